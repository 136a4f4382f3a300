// The screens that the scanner's first clue does not need. `loadAfterEngine` downloads them.

import "./styles/later.css";

export { PlayScreen } from "./play/screen";
export { PuzzleScreen } from "./puzzle/screen";
export { SoloMenu } from "./solo/menu";
export { CaseScreen } from "./solo/screen";
