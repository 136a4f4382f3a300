// Which game this tab is playing, and how its address leads there.

import { effect, type Signal, signal } from "@preact/signals";
import { about, reason } from "../engine/client";
import type { Settings } from "../engine/types";
import * as shelf from "../storage/shelf";
import { otherTabs, Session } from "./session";

const KEYS = [
  "mode",
  "seed",
  "players",
  "coop",
  "clues",
  "stay",
  "escape",
  "max-escapes",
  "grab",
] as const;

export const current: Signal<Session | undefined> = signal();
/** Something that went wrong outside a command, until it is dismissed. */
export const notice: Signal<string | undefined> = signal();

/** The settings as a link's query, always in one order. */
export function linkTo(settings: Settings): string {
  const given = KEYS.flatMap((key) => (settings[key] ? [[key, settings[key]]] : []));
  return new URLSearchParams(given).toString();
}

/** Goes on with another game. The one before stays on the shelf. */
export function switchTo(session: Session): void {
  void current.value?.close();
  current.value = session;
  if (session.started.cut_short) {
    notice.value = "The file's last line was cut short, so the game goes on from the line before.";
  }
}

/** The game that this tab had before a reload, or else the link's, or else the latest. */
async function find(settings: Settings): Promise<Session> {
  const link = linkTo(settings) || null;
  const games = await shelf.list();
  const entry =
    games.find(({ id }) => id === history.state?.game) ??
    games.find((game) => (link ? game.link === link : game.played > 0));
  return entry ? Session.resume(entry.id) : Session.start(settings, null, link);
}

/** Finds the first game. If the address or the storage leads to none, it says why and starts one. */
export async function begin(): Promise<void> {
  const settings: Settings = Object.fromEntries(new URLSearchParams(location.search));
  const failed =
    (what: string, then: () => Promise<Session>) =>
    (error: unknown): Promise<Session> => {
      notice.value ??= `${what} could not be opened. ${reason(error)}`;
      return then();
    };
  const fresh = failed("The last game", () => Session.start({}, null, null));
  try {
    const first = find(settings).catch(
      linkTo(settings) ? failed("This link", () => find({}).catch(fresh)) : fresh,
    );
    switchTo((await Promise.all([first, about]))[0]);
  } catch (error) {
    notice.value = `The scanner cannot run in this browser. ${reason(error)}`;
  }
}

effect(() => {
  const entry = current.value?.entry.value;
  // Safari allows only so many of these in a row, so it is not done at every move.
  if (!entry || history.state?.game === entry.id) return;
  const keepsLink = entry.link === linkTo(Object.fromEntries(new URLSearchParams(location.search)));
  history.replaceState({ game: entry.id }, "", keepsLink ? location.href : location.pathname);
});

const refresh = (): void => void current.value?.refresh().catch(() => {});
otherTabs?.addEventListener("message", refresh);
document.addEventListener("visibilitychange", refresh);
