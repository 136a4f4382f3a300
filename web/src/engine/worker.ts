// Runs the engine away from the screen, so that no tap waits for it.

import { expose } from "comlink";
import init, { about, check_board, Game, samples } from "../../wasm/engine";
import type { About, Settings, Started, Step } from "./types";

/** A game that the worker holds. */
export type Handle = number;

const ready = init();
const games = new Map<Handle, Game>();
let lastHandle: Handle = 0;

function hold(game: Game): [Handle, Started] {
  games.set(++lastHandle, game);
  return [lastHandle, JSON.parse(game.started())];
}

function held(handle: Handle): Game {
  const game = games.get(handle);
  if (!game) throw new Error("this game has been closed");
  return game;
}

const api = {
  about: (): Promise<About> => ready.then(() => JSON.parse(about())),
  samples: (name: string): Promise<Int16Array> => ready.then(() => samples(name)),
  checkBoard: (bytes: Uint8Array): Promise<string> => ready.then(() => check_board(bytes)),
  start: (settings: Settings, board: Uint8Array | null, seed: number): Promise<[Handle, Started]> =>
    ready.then(() => hold(Game.start(JSON.stringify(settings), board, seed))),
  open: (bytes: Uint8Array): Promise<[Handle, Started]> => ready.then(() => hold(Game.open(bytes))),
  run: (handle: Handle, line: string, answer?: boolean): Step =>
    JSON.parse(held(handle).run(line, answer)),
  close(handle: Handle): void {
    games.get(handle)?.free();
    games.delete(handle);
  },
};

export type Api = typeof api;
expose(api);
