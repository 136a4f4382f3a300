import { render } from "preact";
import { App } from "./app";
import { guardAgainstDoubleTaps } from "./device/taps";
import { begin } from "./game/current";
import "./styles/base.css";
import "./styles/handheld.css";
import "./styles/paper.css";
import "./styles/board.css";
import "./styles/table.css";

guardAgainstDoubleTaps();
void begin();
render(<App />, document.getElementById("app") ?? document.body);
