// Hands the result of a step to the record.

import type { Step } from "../engine/types";
import type { GameEntry } from "../storage/entry";
import { dateOf, dayOfPuzzle } from "./links";
import { withRecord } from "./record";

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
