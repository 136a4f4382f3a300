// Hands a game's results to the record, and asks the record what it holds.

import { useEffect, useState } from "preact/hooks";
import type { Aftermath, RecordSummary, SoloState, Step } from "../engine/types";
import type { GameEntry } from "../storage/entry";
import { dateOf, dayOfPuzzle } from "./links";
import { recordChanges, withRecord } from "./record";

/** How long a result waits for the record's module to download, before it is shown anyway. */
const MAX_WAIT_MS = 1500;

/** Takes note of a puzzle that a step has solved, and of a capture or its undoing. */
export async function noteResult(entry: GameEntry, before: Step, step: Step): Promise<void> {
  const { id, link, daily } = entry;
  const { events, puzzle, jailed } = step;
  const isCapture = events.some((event) => event.event === "arrest" && event.outcome === "caught");
  const isUndo = events.some(({ event }) => event === "undo");
  const concernsRecord = puzzle !== null || before.jailed.length + jailed.length > 0;
  if (!(isCapture || isUndo) || !concernsRecord) return;
  const noting = withRecord((record) => {
    record.set_jail(id, jailed);
    if (!puzzle?.caught || !link) return;
    record.add_puzzle(link, puzzle.misses.length + 1);
    const day = dayOfPuzzle(link);
    if (day) record.add_daily(day, daily ? day : dateOf(0));
  });
  await new Promise<void>((resolve) => {
    setTimeout(resolve, MAX_WAIT_MS);
    void noting.finally(resolve);
  });
}

/** Puts a lesson or a case that has ended into the record. Doing so again changes nothing. */
export function finishCase(entry: GameEntry, { id, stars, turns }: SoloState): Promise<Aftermath> {
  const begun = entry.begun ?? dateOf(0);
  return withRecord((record) =>
    JSON.parse(record.finish(id.name, id.date, id.try, stars ?? 0, turns, begun)),
  );
}

/** What the record holds, once it has been read. It follows every change, and a new day. */
export function useRecordSummary(): RecordSummary | undefined {
  const [summary, setSummary] = useState<RecordSummary>();
  useEffect(() => {
    const read = (): void =>
      void withRecord((record): RecordSummary => JSON.parse(record.summary())).then(setSummary);
    read();
    document.addEventListener("visibilitychange", read);
    return () => document.removeEventListener("visibilitychange", read);
  }, [recordChanges.value]);
  return summary;
}
