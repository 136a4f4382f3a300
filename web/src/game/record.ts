// A person's results on this device. They outlast the games that they came from.

import type { Crook, Step } from "../engine/types";
import type { Entry } from "../storage/entry";
import { isTodays, puzzleOfTheDay } from "./links";

const KEY = "stop-thief:record";

export interface Results {
  /** The guesses that each solved puzzle took, by its link. */
  puzzles: Record<string, number>;
  /** The seeds of the days on which that day's puzzle was solved. */
  days: string[];
  caught: Crook[];
}

/** It is read anew each time, since another tab may have added to it. */
export function results(): Results {
  const none: Results = { puzzles: {}, days: [], caught: [] };
  try {
    return { ...none, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return none;
  }
}

/** The days in a row up to today, or to yesterday while today's puzzle can still be solved. */
export function streak({ days }: Results): number {
  const isSolved = (daysAgo: number): boolean => days.includes(puzzleOfTheDay(daysAgo).seed ?? "");
  const start = isSolved(0) ? 0 : 1;
  let count = 0;
  while (isSolved(start + count)) count++;
  return count;
}

/** Takes note of a puzzle that a step has solved, or of a thief whom a person has caught. */
export function noteResult(
  { link, settings }: Entry,
  { events, puzzle, state, case: hunt, wanted }: Step,
): void {
  const capture = events.find((event) => event.event === "arrest" && event.outcome === "caught");
  if (!capture) return;
  const all = results();
  if (puzzle && link) {
    all.puzzles[link] ??= puzzle.misses.length + 1;
    if (isTodays(link) && settings.seed) all.days = [...new Set([...all.days, settings.seed])];
  } else if (hunt || state?.pawns[capture.seat ?? -1]?.is_bot === false) {
    // In a game, the step's own thief is already the next one.
    const crook = hunt ? wanted : state?.last_caught;
    if (crook) all.caught = [...new Set([...all.caught, crook])];
  }
  try {
    localStorage.setItem(KEY, JSON.stringify(all));
  } catch {
    // The game's own storage fails too, and says so.
  }
}
