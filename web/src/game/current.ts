// Which game this tab is playing, and how its address leads there.

import { batch, effect, type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import { place, setAddress } from "../device/address";
import { about, breakdown, reason } from "../engine/client";
import { closeSheet } from "../parts/sheet";
import type { Chase } from "../play/chase";
import type { Scanner } from "../scanner/scanner";
import type { Entry, GameId } from "../storage/entry";
import { otherTabs } from "../storage/keeper";
import * as shelf from "../storage/shelf";
import type { Game, Hosted } from "./game";

import { fromAddress, isCurrent, isLinkTo, linkTo, puzzleOfTheDay, type Wishes } from "./links";
import { Session } from "./session";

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
  /** Starts another game with the same people. */
  again(): void;
}

export interface CurrentGame extends Game {
  readonly hosted?: HostedScreens;
}

export const current: Signal<CurrentGame | undefined> = signal();
/** Something that went wrong outside a command, until it is dismissed. */
export const notice: Signal<string | undefined> = signal();
/** The game that each mode last showed in this tab. */
const visited = new Map<string | undefined, GameId>();

/** Shows another game. The previous game stays in the database. */
export function switchTo(session: CurrentGame): void {
  void current.value?.close();
  batch(() => {
    closeSheet();
    current.value = session;
  });
  void session.noteSeen();
  if (session.started.cut_short) {
    notice.value = "The file's last line was cut short, so the game goes on from the line before.";
  }
}

/** The game that a link began, or else a new one. */
export async function follow(wishes: Wishes): Promise<Session> {
  const entry = (await shelf.list()).find(({ link }) => isLinkTo(link, wishes));
  return entry ? Session.resume(entry.id) : Session.start(wishes, null, linkTo(wishes));
}

/** A puzzle that was in sight this recently counts as still being solved. */
const PAUSE = 3 * 60 * 60 * 1000;

/** Whether a game is the puzzle of a past day, and nobody is solving it. */
function isOutdated({ daily, link, seen = 0 }: Entry): boolean {
  return Boolean(daily) && !isCurrent(link) && Date.now() - seen > PAUSE;
}

async function resumeFirst(fits: (game: Entry) => boolean): Promise<Session | undefined> {
  const entry = (await shelf.list()).find(fits);
  if (!entry) return undefined;
  return isOutdated(entry) ? follow(puzzleOfTheDay()) : Session.resume(entry.id);
}

let isOpening = false;

/** Shows the game that `find` returns, if any. A second call meanwhile does nothing. */
export async function open(find: () => Promise<Session | undefined>): Promise<void> {
  if (isOpening) return;
  isOpening = true;
  try {
    const session = await find();
    if (session) switchTo(session);
  } finally {
    isOpening = false;
  }
}

/** Opens a game that somebody has chosen, which makes it the last one played. */
export async function choose(find: () => Promise<Session>): Promise<void> {
  await open(async () => {
    const session = await find();
    // An old puzzle that is asked for by name must not give way to today's.
    if (isOutdated(session.entry.value))
      session.entry.value = { ...session.entry.value, daily: false };
    await session.touch();
    return session;
  });
}

function latest(mode: Mode): Promise<Session | undefined> {
  return resumeFirst(({ played, settings }) => played > 0 && settings.mode === mode);
}

async function scanner(): Promise<Session> {
  return (await latest("scanner")) ?? Session.start({}, null, null);
}

/** Shows a mode's game. If the mode has none yet, `whenNone` asks for its settings. */
export async function turnTo(mode: Mode, whenNone?: () => void): Promise<void> {
  const usual = { scanner, play: () => latest("play"), puzzle: () => follow(puzzleOfTheDay()) };
  const shown = current.value?.entry.value;
  if (shown?.settings.mode === mode && !isOutdated(shown) && !current.value?.hosted) return;
  await open(async () => {
    const session =
      (await resumeFirst(({ id }) => id === visited.get(mode))) ?? (await usual[mode]());
    if (!session) whenNone?.();
    return session;
  }).catch((error) => {
    notice.value = `The last game could not be opened. ${reason(error)} Try again, or start another from the menu.`;
  });
}

async function lastPlayed(): Promise<Session> {
  return (await resumeFirst(({ played }) => played > 0)) ?? Session.start({}, null, null);
}

/** The game that this tab had before a reload, or else the link's, or else the last one played. */
async function find(wishes: Wishes): Promise<Session> {
  const before = place().game && (await resumeFirst(({ id }) => id === place().game));
  return before || (linkTo(wishes) ? follow(wishes) : lastPlayed());
}

/** Opens a local game. If the address or the storage leads to none, it says why and starts one. */
export async function beginAlone(): Promise<void> {
  const wishes = fromAddress();
  const failed =
    (what: string, advice: string, then: () => Promise<Session>) =>
    (error: unknown): Promise<Session> => {
      if (!breakdown.value)
        notice.value ??= `${what} could not be opened. ${reason(error)}${advice}`;
      return then();
    };
  const fresh = failed("Your last game", " It is kept: reload to try again.", Session.standIn);
  const first = find(wishes).catch(
    linkTo(wishes) ? failed("This link", "", () => lastPlayed().catch(fresh)) : fresh,
  );
  // Without an engine nothing can start, and a notice says so already.
  const [session] = await Promise.all([first, about]).catch(() => []);
  if (session) switchTo(session);
}

effect(() => {
  const entry = current.value?.entry.value;
  const hosted = current.value?.hosted;
  if (entry && hosted) return setAddress(entry.id, location.pathname + hosted.address);
  if (entry) visited.set(entry.settings.mode, entry.id);
  // A stand-in leaves the address alone, so that a reload looks for the real game again.
  if (!entry || (entry.played === 0 && entry.link === null)) return;
  // Safari limits the rate of changes to the history, so the address is not set at every move.
  if (place().game === entry.id) return;
  const keepsLink = isLinkTo(entry.link, fromAddress()) || entry.settings.mode === "puzzle";
  setAddress(entry.id, keepsLink ? `?${entry.link}` : location.pathname);
});

document.addEventListener("visibilitychange", () => {
  if (current.value?.mode !== "puzzle") return;
  void (document.hidden ? current.value.noteSeen() : turnTo("puzzle"));
});

const refresh = (): void => void current.value?.refresh().catch(() => {});
otherTabs?.addEventListener("message", refresh);
document.addEventListener("visibilitychange", refresh);
