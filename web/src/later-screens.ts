// The screens that the scanner's first clue does not need. They are downloaded after the engine.

export { PlayScreen } from "./play/screen";
export { PuzzleScreen } from "./puzzle/screen";
