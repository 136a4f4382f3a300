// What an address asks for.

import { SETTINGS, type Settings } from "../engine/types";

/** A new game's settings, each named like its flag. Assistance is no part of a save. */
export type Wishes = Settings & { assist?: string };

const KEYS = [...SETTINGS, "assist"] as const;

/** Nine digits are easy to read out and to type again. */
export function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1_000_000_000;
}

export function wantsAssistance({ assist }: Wishes): boolean {
  return /^(on|yes|true|1)$/i.test(assist ?? "");
}

/** The seed is the local date, as in 20270131. The gang has one of its own each day. */
export function puzzleOfTheDay(daysAgo = 0, wanted?: string): Wishes {
  const now = new Date();
  now.setDate(now.getDate() - daysAgo);
  const seed = now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate();
  return { mode: "puzzle", seed: String(seed), clues: "7", wanted };
}

/** The settings as a link's query, always in one order. */
export function linkTo(wishes: Wishes): string {
  const given = KEYS.flatMap((key) => (wishes[key] ? [[key, wishes[key]]] : []));
  return new URLSearchParams(given).toString();
}

/** Whether a stored link, which may have another order, asks for the same. */
export function isLinkTo(link: string | null, wishes: Wishes): boolean {
  return link !== null && linkTo(Object.fromEntries(new URLSearchParams(link))) === linkTo(wishes);
}

/** Whether a link is to either puzzle of the day that was so many days ago. */
export function isDaily(link: string | null, daysAgo = 0): boolean {
  return [undefined, "gang"].some((wanted) => isLinkTo(link, puzzleOfTheDay(daysAgo, wanted)));
}

/** Today's, or tomorrow's from a friend for whom that day has begun. */
export const isCurrent = (link: string | null): boolean => isDaily(link) || isDaily(link, -1);

export function fromAddress(): Wishes {
  const wishes: Wishes = Object.fromEntries(new URLSearchParams(location.search));
  // Like the flag, it needs no value.
  if (wishes.assist === "") wishes.assist = "on";
  return wishes.mode === "puzzle" && !wishes.seed
    ? { ...puzzleOfTheDay(), ...wishes, seed: puzzleOfTheDay().seed }
    : wishes;
}
