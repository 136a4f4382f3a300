// What an address asks for.

import { DAILY_PUZZLE_CLUES, SETTINGS, type Settings } from "../engine/types";

/**
 * A new game's settings, each named like its flag. Assistance is no part of a save.
 * `day` stands for the seed that the engine picks for that date's puzzle with a trick.
 * `case`, `date` and `try` name a lesson or a case.
 */
export type GameOptions = Settings & {
  [key in "assist" | "day" | "case" | "date" | "try"]?: string;
};

const KEYS = [...SETTINGS, "assist", "day"] as const;

/** Nine digits are easy to read out and to type again. */
export function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1_000_000_000;
}

export function wantsAssistance({ assist }: GameOptions): boolean {
  return /^(on|yes|true|1)$/i.test(assist ?? "");
}

/** A local date, as in 20270131. */
export function dateOf(daysAgo: number): string {
  const now = new Date();
  now.setDate(now.getDate() - daysAgo);
  return String(now.getFullYear() * 10_000 + (now.getMonth() + 1) * 100 + now.getDate());
}

/** A day's plain puzzle, whose seed is the date. */
export function puzzleOfTheDay(daysAgo = 0): GameOptions {
  return { mode: "puzzle", seed: dateOf(daysAgo), clues: DAILY_PUZZLE_CLUES };
}

/** A day's second puzzle, which shares no space with the plain one. */
export function trickOfTheDay(daysAgo = 0): GameOptions {
  return { mode: "puzzle", clues: DAILY_PUZZLE_CLUES, wanted: "gang", day: dateOf(daysAgo) };
}

/** The settings as a link's query, always in one order. */
export function linkTo(options: GameOptions): string {
  const given = KEYS.flatMap((key) => (options[key] ? [[key, options[key]]] : []));
  return new URLSearchParams(given).toString();
}

/** A puzzle's link means the same with and without the usual number of clues. */
function fullLinkTo(options: GameOptions): string {
  return linkTo(options.mode === "puzzle" ? { clues: DAILY_PUZZLE_CLUES, ...options } : options);
}

/** Whether a stored link has these options, in any order. */
export function isLinkTo(link: string | null, options: GameOptions): boolean {
  return (
    link !== null &&
    fullLinkTo(Object.fromEntries(new URLSearchParams(link))) === fullLinkTo(options)
  );
}

/** The date that a link's puzzle would belong to, if the link has the form of a daily puzzle's. */
export function dayOfPuzzle(link: string | null): string | undefined {
  const query = new URLSearchParams(link ?? "");
  const day = query.get("day") ?? query.get("seed") ?? "";
  if (!/^2\d{3}[01]\d[0-3]\d$/.test(day)) return undefined;
  const plain = { ...puzzleOfTheDay(), seed: day };
  const trick = { ...trickOfTheDay(), day };
  // Stored games and shared links from release 1.3 have the date as the second puzzle's seed too.
  const oldTrick = { ...plain, wanted: "gang" };
  return [plain, trick, oldTrick].some((options) => isLinkTo(link, options)) ? day : undefined;
}

/** Whether a link is to one of the two daily puzzles of `daysAgo` days ago. */
export function isDaily(link: string | null, daysAgo = 0): boolean {
  return dayOfPuzzle(link) === dateOf(daysAgo);
}

/** Whether a link is to today's puzzle, or to tomorrow's from a friend in another time zone. */
export const isCurrent = (link: string | null): boolean => isDaily(link) || isDaily(link, -1);

export function fromAddress(): GameOptions {
  const options: GameOptions = Object.fromEntries(new URLSearchParams(location.search));
  // Like its flag, `assist` needs no value.
  if (options.assist === "") options.assist = "on";
  if (options.mode !== "puzzle" || options.seed) return options;
  if (options.day || options.wanted?.toLowerCase() === "gang") {
    return { ...trickOfTheDay(), ...options, day: options.day || dateOf(0) };
  }
  return { ...puzzleOfTheDay(), ...options, seed: dateOf(0) };
}
