// Which game this tab is playing, and how its address leads there.

import { batch, effect, type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import { historyState, setAddress } from "../device/address";
import { engine, errorMessage, fatalError } from "../engine/client";
import { closeSheet } from "../parts/sheet";
import type { Chase } from "../play/chase";
import type { Scanner } from "../scanner/scanner";
import * as database from "../storage/database";
import type { GameEntry, GameId } from "../storage/entry";
import { otherTabs } from "../storage/writer";
import type { Game, Hosted } from "./game";
import {
  fromAddress,
  type GameOptions,
  isCurrent,
  isLinkTo,
  linkTo,
  puzzleOfTheDay,
} from "./links";
import { LocalGame } from "./local";

export type Mode = "scanner" | "play" | "puzzle";

/** What a hosted table adds to the screens. Its code is loaded only at such a table. */
export interface HostedScreens extends Hosted {
  chase(atlas: Atlas): Chase;
  scanner(): Scanner;
  /** A screen that replaces the game's, such as the lobby. */
  screen(): JSX.Element | undefined;
  /** Replaces the modes in the top bar. */
  banner(): JSX.Element;
  notices(): JSX.Element;
  menuItem(): JSX.Element;
  /** The wins so far and the next thief, for the end of a game. */
  tally(): JSX.Element;
  /** Starts another game with the same people. A watcher cannot. */
  again: (() => void) | undefined;
  /** Takes a watcher to the list of seats. */
  takeSeat: (() => void) | undefined;
}

export interface CurrentGame extends Game {
  readonly hosted?: HostedScreens;
}

export const current: Signal<CurrentGame | undefined> = signal();
/** What a table's link shows if it has led to no game. */
export const arrivalScreen: Signal<JSX.Element | undefined> = signal();
/** Something that went wrong outside a command, until it is dismissed. */
export const notice: Signal<string | undefined> = signal();
/** Whether the list of lessons, cases and puzzles is shown in place of the current game. */
export const showsSoloMenu: Signal<boolean> = signal(false);
/** The game that each mode last showed in this tab. */
const visited = new Map<string | undefined, GameId>();

/** Shows another game. The previous game stays in the database. */
export function switchTo(game: CurrentGame): void {
  void current.value?.close();
  batch(() => {
    closeSheet();
    current.value = game;
    showsSoloMenu.value = false;
  });
  void game.noteSeen();
  if (game.started.cut_short) {
    notice.value = "The file's last line was cut short, so the game goes on from the line before.";
  }
}

/** The game that a link began, or else a new one. */
export async function follow(options: GameOptions): Promise<LocalGame> {
  const entry = (await database.list()).find(({ link }) => isLinkTo(link, options));
  return entry ? LocalGame.resume(entry.id) : LocalGame.start(options, null, linkTo(options));
}

/** A puzzle that was in sight this recently counts as still being solved. */
const MAX_PUZZLE_PAUSE_MS = 3 * 60 * 60 * 1000;

/** Whether a game is the puzzle of a past day, and nobody is solving it. */
function isOutdated({ daily, link, seen = 0 }: GameEntry): boolean {
  return Boolean(daily) && !isCurrent(link) && Date.now() - seen > MAX_PUZZLE_PAUSE_MS;
}

async function resumeFirst(fits: (game: GameEntry) => boolean): Promise<LocalGame | undefined> {
  const entry = (await database.list()).find(fits);
  if (!entry) return undefined;
  return isOutdated(entry) ? follow(puzzleOfTheDay()) : LocalGame.resume(entry.id);
}

let isOpening = false;

/** Shows the game that `find` returns, if any. A second call meanwhile does nothing. */
export async function open(find: () => Promise<LocalGame | undefined>): Promise<void> {
  if (isOpening) return;
  isOpening = true;
  try {
    const game = await find();
    if (game) switchTo(game);
  } finally {
    isOpening = false;
  }
}

/** Opens a game that somebody has chosen, which makes it the last one played. */
export async function choose(find: () => Promise<LocalGame>): Promise<void> {
  await open(async () => {
    const game = await find();
    // An old puzzle that is asked for by name must not give way to today's.
    if (isOutdated(game.entry.value)) game.entry.value = { ...game.entry.value, daily: false };
    await game.touch();
    return game;
  });
}

function latest(mode: Mode): Promise<LocalGame | undefined> {
  return resumeFirst(({ played, settings }) => played > 0 && settings.mode === mode);
}

async function scanner(): Promise<LocalGame> {
  return (await latest("scanner")) ?? LocalGame.start({}, null, null);
}

/** Shows a mode's game. If the mode has none yet, `whenNone` asks for its settings. */
export async function turnTo(mode: Mode, whenNone?: () => void): Promise<void> {
  const usual = { scanner, play: () => latest("play"), puzzle: () => follow(puzzleOfTheDay()) };
  const shown = current.value?.entry.value;
  const isInSight = !current.value?.hosted && !showsSoloMenu.value;
  if (shown?.settings.mode === mode && !isOutdated(shown) && isInSight) return;
  await open(async () => {
    const game = (await resumeFirst(({ id }) => id === visited.get(mode))) ?? (await usual[mode]());
    if (!game) whenNone?.();
    return game;
  }).catch((error) => {
    notice.value = `The last game could not be opened. ${errorMessage(error)} Try again, or start another from the menu.`;
  });
}

async function lastPlayed(): Promise<LocalGame> {
  return (await resumeFirst(({ played }) => played > 0)) ?? LocalGame.start({}, null, null);
}

/** The game that this tab had before a reload, or else the link's, or else the last one played. */
async function find(options: GameOptions): Promise<LocalGame> {
  const before = historyState().game && (await resumeFirst(({ id }) => id === historyState().game));
  if (before) return before;
  if (options.mode !== "solo") return linkTo(options) ? follow(options) : lastPlayed();
  if (!options.case) return lastPlayed();
  return (await import("./cases")).openCase({ ...options, case: options.case });
}

/** Opens a local game. If the address or the storage leads to none, it says why and starts one. */
export async function openLocalGame(): Promise<void> {
  const options = fromAddress();
  const failed =
    (what: string, advice: string, then: () => Promise<LocalGame>) =>
    (error: unknown): Promise<LocalGame> => {
      if (!fatalError.value)
        notice.value ??= `${what} could not be opened. ${errorMessage(error)}${advice}`;
      return then();
    };
  const fresh = failed("Your last game", " It is kept: reload to try again.", LocalGame.fallback);
  const first = find(options).catch(
    linkTo(options) ? failed("This link", "", () => lastPlayed().catch(fresh)) : fresh,
  );
  // Without an engine nothing can start, and a notice says so already.
  const [game] = await Promise.all([first, engine.about()]).catch(() => []);
  if (!game) return;
  // A link to a case that could not be opened leads to the list of cases.
  const isCaseOpen = Boolean(options.case) && game.mode === "solo" && !notice.value;
  batch(() => {
    switchTo(game);
    showsSoloMenu.value = options.mode === "solo" && !isCaseOpen;
  });
}

effect(() => {
  const entry = current.value?.entry.value;
  const hosted = current.value?.hosted;
  if (entry && hosted) return setAddress(entry.id, location.pathname + hosted.address);
  if (entry) visited.set(entry.settings.mode, entry.id);
  if (showsSoloMenu.value) return setAddress(undefined, "?mode=solo");
  // A fallback game leaves the address alone, so that a reload looks for the real game again.
  if (!entry || (entry.played === 0 && entry.link === null)) return;
  // Safari limits the rate of changes to the history, so the address is not set at every move.
  if (historyState().game === entry.id) return;
  const { mode } = entry.settings;
  const keepsLink = isLinkTo(entry.link, fromAddress()) || mode === "puzzle" || mode === "solo";
  setAddress(entry.id, keepsLink && entry.link !== null ? `?${entry.link}` : location.pathname);
});

document.addEventListener("visibilitychange", () => {
  if (current.value?.mode !== "puzzle" || showsSoloMenu.value) return;
  void (document.hidden ? current.value.noteSeen() : turnTo("puzzle"));
});

const refresh = (): void => void current.value?.refresh().catch(() => {});
otherTabs?.addEventListener("message", refresh);
document.addEventListener("visibilitychange", refresh);
