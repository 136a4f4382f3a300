// A person's results on this device. They outlast the games that they came from.

import type { Crook, Step } from "../engine/types";
import type { GameEntry, GameId } from "../storage/entry";
import { dateIn, dateOf, isCurrent, isDaily } from "./links";

const KEY = "stop-thief:record";

export interface Results {
  /** The guesses that each solved puzzle took, by its link. */
  puzzles: Record<string, number>;
  /** The dates, as in 20270131, on which one of that day's puzzles was solved. */
  days: string[];
  /** The thieves whom releases before 1.3 counted as caught. */
  caught: Crook[];
  /** The thieves in jail in each game, so that an undo can let one out again. */
  jails: Record<GameId, Crook[]>;
}

/** Reads the record from storage each time, since another tab may have added to it. */
export function results(): Results {
  const none: Results = { puzzles: {}, days: [], caught: [], jails: {} };
  try {
    return { ...none, ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return none;
  }
}

/** The days in a row up to today, or to yesterday while today's puzzle can still be solved. */
export function streak({ days }: Results): number {
  const isSolved = (daysAgo: number): boolean => days.includes(dateOf(daysAgo));
  const start = isSolved(0) ? 0 : 1;
  let count = 0;
  while (isSolved(start + count)) count++;
  return count;
}

export function everCaught({ caught, jails }: Results): Set<Crook> {
  return new Set([...caught, ...Object.values(jails).flat()]);
}

const union = <T>(one: T[], other: T[]): T[] => [...new Set([...one, ...other])];

function keep(all: Results): void {
  localStorage.setItem(KEY, JSON.stringify(all));
}

/** Takes note of a puzzle that a step has solved, and of a capture or its undoing. */
export function noteResult({ id, link, daily }: GameEntry, { events, puzzle, jailed }: Step): void {
  const isCapture = events.some((event) => event.event === "arrest" && event.outcome === "caught");
  if (!isCapture && !events.some(({ event }) => event === "undo")) return;
  const all = results();
  if (jailed.length > 0) all.jails[id] = union(jailed, []);
  else delete all.jails[id];
  if (puzzle && link) {
    all.puzzles[link] ??= puzzle.misses.length + 1;
    // A puzzle that was begun on its day counts for that day after midnight too.
    const counts = isCurrent(link) || (daily && isDaily(link, 1));
    const date = dateIn(link);
    if (counts && date) all.days = union(all.days, [date]);
  }
  try {
    keep(all);
  } catch {
    // The game's own storage fails too, and says so.
  }
}

const isStringList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((word) => typeof word === "string");

function isResults(file: Partial<Record<keyof Results, unknown>> | null): file is Results {
  const all = (table: unknown, test: (value: unknown) => boolean): boolean =>
    typeof table === "object" && table !== null && Object.values(table).every(test);
  return (
    isStringList(file?.days) &&
    isStringList(file.caught) &&
    all(file.puzzles, Number.isInteger) &&
    all(file.jails, isStringList)
  );
}

/** Adds the record of another device to this one's. */
export async function mergeRecord(text: string): Promise<void> {
  const other = await new Response(text).json().catch(() => null);
  if (!isResults(other)) throw new Error("this is not a record of stop-thief");
  const { puzzles, days, caught, jails } = results();
  keep({
    puzzles: { ...other.puzzles, ...puzzles },
    days: union(days, other.days),
    caught: union(caught, other.caught),
    jails: { ...other.jails, ...jails },
  });
}
