import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app";
import { guardAgainstStrayTaps } from "./device/taps";
import { errorMessage, fatalError, isEngineLoaded } from "./engine/client";
import { notice } from "./game/current";
import { openFirstGame } from "./start";
import "./styles/base.css";
import "./styles/handheld.css";
import "./styles/paper.css";
import "./styles/gang.css";
import "./styles/settings.css";

guardAgainstStrayTaps();
void openFirstGame();
render(<App />, document.getElementById("app") ?? document.body);
document.getElementById("trouble")?.remove();

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (!fatalError.value) notice.value = `That did not work. ${errorMessage(event.reason)}`;
});

// The offline copy is fetched last, so that it does not slow the first clue. It has the engine
// in it, so a device that only sits at a hosted table never fetches it.
effect(() => {
  if (isEngineLoaded()) navigator.serviceWorker?.register("sw.js").catch(() => {});
});
