// The screens that the scanner's first clue does not need. They are downloaded after the engine.

import "./styles/later.css";

export { PlayScreen } from "./play/screen";
export { PuzzleScreen } from "./puzzle/screen";
export { SoloMenu } from "./solo/menu";
export { CaseScreen } from "./solo/screen";
