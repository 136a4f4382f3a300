// Hands a case's result to the record, and asks the record what it holds.

import { useEffect, useState } from "preact/hooks";
import type { Aftermath, RecordSummary, SoloState } from "../engine/types";
import type { GameEntry } from "../storage/entry";
import { dateOf } from "./links";
import { recordChanges, withRecord } from "./record";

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
