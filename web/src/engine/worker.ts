// Runs the engine away from the screen, so that no tap waits for it.

import { expose } from "comlink";
import initDecoder, { decode } from "../../wasm/decoder";
import init, { about, check_board, completed, Game, samples, town } from "../../wasm/engine";
import initNames, { fault_in_names } from "../../wasm/names";
import type {
  About,
  Chapter,
  Crook,
  LogLine,
  Picked,
  PlaybackFrame,
  Seat,
  Settings,
  Started,
  Step,
} from "./types";

/** A game that the worker holds. */
export type Handle = number;

/** What a person has pointed at. A place is a square or a space, and cards count from 1. */
export type PickTarget = { place?: string; card?: number } | "end" | "hint";

/** A game that has been started or opened, and its whole save. */
export type OpenedGame = { handle: Handle; started: Started; save: string };

/** What a command gave, and the text to add to the stored game before that is shown. */
export type CommandResult = { step: Step; save: string };

export type Paper = "a4" | "letter";

const ready = init();
// A failure to load is reported by each call that awaits `ready`.
ready.catch(() => {});
const games = new Map<Handle, Game>();
let lastHandle: Handle = 0;

function hold(game: Game): OpenedGame {
  games.set(++lastHandle, game);
  return { handle: lastHandle, started: JSON.parse(game.started()), save: game.unsaved() };
}

function held(handle: Handle): Game {
  const game = games.get(handle);
  if (!game) throw new Error("this game has been closed");
  return game;
}

function change(handle: Handle, work: (game: Game) => string): CommandResult {
  return { step: JSON.parse(work(held(handle))), save: held(handle).unsaved() };
}

function words(settings: Settings): string[] {
  return Object.entries(settings).flatMap(([name, value]) => (value ? [name, value] : []));
}

/** The engine itself can tell names apart that have only these letters and single spaces. */
const PLAIN_NAMES = /^( ?[A-Za-z,])*$/;

/** Refuses a new game whose names are invisible or look the same. */
async function checkNames({ players, thief }: Settings): Promise<void> {
  const names = [players?.trim(), thief?.trim()].filter(Boolean).join(",");
  if (PLAIN_NAMES.test(names)) return;
  try {
    await initNames();
  } catch {
    throw new Error("the check of names could not be downloaded: try again");
  }
  const fault = fault_in_names(names);
  if (fault) throw new Error(fault);
}

const api = {
  about: (): Promise<About> => ready.then(() => JSON.parse(about())),
  samples: (name: string): Promise<Int16Array> => ready.then(() => samples(name)),
  decode: (bytes: Uint8Array): Promise<string> =>
    initDecoder().then(
      () => decode(bytes),
      () => Promise.reject(new Error("the reader of files could not be downloaded: try again")),
    ),
  checkBoard: (text: string): Promise<string> => ready.then(() => check_board(text)),
  async town(seed: string): Promise<{ name: string; svg: string }> {
    await ready;
    const [name = "", svg = ""] = town(seed);
    return { name, svg };
  },
  async start(settings: Settings, board: string | null, seed: number): Promise<OpenedGame> {
    await Promise.all([ready, checkNames(settings)]);
    return hold(Game.start(words(settings), board, seed));
  },
  startCase: (settings: Settings): Promise<OpenedGame> =>
    ready.then(() => hold(Game.start_case(words(settings)))),
  open: (text: string): Promise<OpenedGame> => ready.then(() => hold(Game.open(text))),
  completed: (settings: Settings): Promise<Settings> =>
    ready.then(() => JSON.parse(completed(words(settings)))),
  run: (handle: Handle, line: string, answer?: boolean): CommandResult =>
    change(handle, (game) => game.run(line, answer)),
  take: (handle: Handle, moves: string): CommandResult =>
    change(handle, (game) => game.take(moves)),
  stepBot: (handle: Handle): CommandResult => change(handle, (game) => game.step_bot()),
  assist: (handle: Handle, on: boolean): CommandResult => change(handle, (game) => game.assist(on)),
  pick(handle: Handle, aim: PickTarget): Picked {
    const game = held(handle);
    if (aim === "end") return JSON.parse(game.pick_end());
    return JSON.parse(aim === "hint" ? game.pick_hint() : game.pick(aim.place, aim.card));
  },
  look: (handle: Handle, seat: Seat, question?: string): Step =>
    JSON.parse(held(handle).look(seat, question)),
  example: (handle: Handle, crook: Crook): string[] => held(handle).example(crook),
  kit: (handle: Handle, paper: Paper): string => held(handle).kit(paper),
  log: (handle: Handle): LogLine[] => JSON.parse(held(handle).log()),
  review: (handle: Handle, tell: (share: number) => void): Chapter[] =>
    JSON.parse(held(handle).review({ tell: (share) => void tell(share) })),
  playback: (handle: Handle): PlaybackFrame[] => JSON.parse(held(handle).playback()),
  close(handle: Handle): void {
    games.get(handle)?.free();
    games.delete(handle);
  },
};

export type Api = typeof api;
expose(api);
