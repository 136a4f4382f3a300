// A game as the screens know it, whether it runs in this browser or at a host.

import type { ReadonlySignal, Signal } from "@preact/signals";

import type {
  Chapter,
  Crook,
  Layout,
  LogLine,
  Picked,
  PlaybackFrame,
  Seat,
  Started,
  Step,
} from "../engine/types";
import type { Paper, PickTarget } from "../engine/worker";

import type { GameEntry } from "../storage/entry";

export interface Hosted {
  /** The fragment of the table's address. */
  readonly address: string;
  /** The key of the seat that is shown. A watcher has none. */
  readonly key: string | undefined;
}

export interface Game {
  /** The latest step, which has only what everybody at this screen may see. */
  readonly step: Signal<Step>;
  /** Counts the times that another tab's moves were taken in. */
  readonly reloads: Signal<number>;
  readonly started: Started;
  readonly entry: Signal<GameEntry>;
  readonly mode: string | undefined;
  /** The board's picture, for the modes that cannot start without one. */
  readonly layout: Layout;
  readonly isStored: ReadonlySignal<boolean>;
  readonly hosted?: Hosted;
  /** Runs a command as the prompt would read it. `answer` is to the question that it raised. */
  run(line: string, answer?: boolean): Promise<Step>;
  /** Runs a command, and uses `ask` for any question that it raises. */
  runAsking(line: string, ask: (question: string) => Promise<boolean>): Promise<Step>;
  /** Makes the moves of a choice, unless the position in which it was offered has passed. */
  take(moves: string): Promise<Step>;
  stepBot(): Promise<Step>;
  assist(on: boolean): Promise<Step>;
  pick(aim: PickTarget): Promise<Picked>;
  /** The game as one person knows it, with the answer to any question, for their eyes alone. */
  look(seat: Seat, question?: string): Promise<Step>;
  example(crook: Crook): Promise<string[]>;
  kit(paper: Paper): Promise<string>;
  log(): Promise<LogLine[]>;
  review(onProgress: (share: number) => void): Promise<Chapter[]>;
  playback(): Promise<PlaybackFrame[]>;
  save(): Promise<string>;
  /** Catches up with what has been played elsewhere. */
  refresh(): Promise<void>;
  /** Keeps midnight from swapping a puzzle of the day that is still being solved. */
  noteSeen(): Promise<void>;
  close(): Promise<void>;
}

export function layoutOf({ layout }: Started): Layout {
  if (!layout) throw new Error("this board has no squares to draw");
  return layout;
}
