// A game as it is stored.

import type { Settings } from "../engine/types";

export type GameId = string;

/** What the list of games knows about one. */
export interface GameEntry {
  id: GameId;
  /** The link that began the game, if any. */
  link: string | null;
  settings: Settings;
  board: string;
  /** Whether a full game shows the chances and gives hints. */
  assist?: boolean;
  /** How far the game has come, in words. Games from release 1.1 lack this until they are listed. */
  how_far?: string;
  /** Whether it was opened as the puzzle of the day. */
  daily?: boolean;
  /** When such a puzzle was last in sight unfinished, in milliseconds. 0 once it is finished. */
  seen?: number;
  /** For a lesson or a case, the local date on which it was started, as in 20270131. */
  begun?: string;
  /** When it was last played or chosen, in milliseconds. 0 for a link that was only opened. */
  played: number;
  /** How many characters of its save are stored. */
  length: number;
}

export interface StoredGame {
  entry: GameEntry;
  text: string;
}
