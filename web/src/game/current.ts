// Which game this tab is playing, and how its address leads there.

import { batch, effect, type Signal, signal } from "@preact/signals";
import { about, reason } from "../engine/client";
import { closeSheet } from "../parts/sheet";
import * as shelf from "../storage/shelf";
import { fromAddress, isLinkTo, linkTo, puzzleOfTheDay, type Wishes } from "./links";
import { otherTabs, Session } from "./session";

export type Mode = "scanner" | "play" | "puzzle";

export const current: Signal<Session | undefined> = signal();
/** Something that went wrong outside a command, until it is dismissed. */
export const notice: Signal<string | undefined> = signal();
/** The game that each mode last showed in this tab. */
const visited = new Map<string | undefined, shelf.GameId>();

/** Goes on with another game. The one before stays on the shelf. */
export function switchTo(session: Session): void {
  void current.value?.close();
  batch(() => {
    closeSheet();
    current.value = session;
  });
  if (session.started.cut_short) {
    notice.value = "The file's last line was cut short, so the game goes on from the line before.";
  }
}

/** The game that a link began, or else a new one. */
export async function follow(wishes: Wishes): Promise<Session> {
  const entry = (await shelf.list()).find(({ link }) => isLinkTo(link, wishes));
  return entry ? Session.resume(entry.id) : Session.start(wishes, null, linkTo(wishes));
}

async function resumeFirst(fits: (game: shelf.Entry) => boolean): Promise<Session | undefined> {
  const entry = (await shelf.list()).find(fits);
  return entry && Session.resume(entry.id);
}

function latest(mode: Mode): Promise<Session | undefined> {
  return resumeFirst(({ played, settings }) => played > 0 && settings.mode === mode);
}

async function scanner(): Promise<Session> {
  return (await latest("scanner")) ?? Session.start({}, null, null);
}

/** Turns to a mode's game. Returns false if it has none yet, and so needs its settings. */
export async function turnTo(mode: Mode): Promise<boolean> {
  const usual = { scanner, play: () => latest("play"), puzzle: () => follow(puzzleOfTheDay()) };
  try {
    const session =
      (await resumeFirst(({ id }) => id === visited.get(mode))) ?? (await usual[mode]());
    if (session) switchTo(session);
    return session !== undefined;
  } catch (error) {
    notice.value = `The last game could not be opened. ${reason(error)}`;
    return false;
  }
}

/** The game that this tab had before a reload, or else the link's, or else the scanner. */
async function find(wishes: Wishes): Promise<Session> {
  const before = await resumeFirst(({ id }) => id === history.state?.game);
  return before ?? (linkTo(wishes) ? follow(wishes) : scanner());
}

/** Finds the first game. If the address or the storage leads to none, it says why and starts one. */
export async function begin(): Promise<void> {
  const wishes = fromAddress();
  const failed =
    (what: string, then: () => Promise<Session>) =>
    (error: unknown): Promise<Session> => {
      notice.value ??= `${what} could not be opened. ${reason(error)}`;
      return then();
    };
  const fresh = failed("The last game", () => Session.start({}, null, null));
  try {
    const first = find(wishes).catch(
      linkTo(wishes) ? failed("This link", () => find({}).catch(fresh)) : fresh,
    );
    switchTo((await Promise.all([first, about]))[0]);
  } catch (error) {
    notice.value = `The scanner cannot run in this browser. ${reason(error)}`;
  }
}

effect(() => {
  const entry = current.value?.entry.value;
  if (entry) visited.set(entry.settings.mode, entry.id);
  // Safari allows only so many of these in a row, so it is not done at every move.
  if (!entry || history.state?.game === entry.id) return;
  const keepsLink = isLinkTo(entry.link, fromAddress()) || entry.settings.mode === "puzzle";
  history.replaceState({ game: entry.id }, "", keepsLink ? `?${entry.link}` : location.pathname);
});

const refresh = (): void => void current.value?.refresh().catch(() => {});
otherTabs?.addEventListener("message", refresh);
document.addEventListener("visibilitychange", refresh);
