// Where a person's record is stored. Its rules are in the library, which is loaded at the first use.

import { type Signal, signal } from "@preact/signals";
import type { PlayerRecord } from "../../wasm/solo";
import { errorMessage } from "../engine/client";
import { exclusively } from "../storage/lock";
import { dateOf } from "./links";

const KEY = "stop-thief:progress";
/** Release 1.3 kept the record here as JSON, and would overwrite any other text. */
const KEY_OF_1_3 = "stop-thief:record";
const DAMAGED_KEY_PREFIX = "stop-thief:damaged-record:";

/** Why a stored record cannot be read, and the key that it is under. */
export const recordDamage: Signal<{ key: string; message: string } | undefined> = signal();
/** The record's text, while it has results that could not be stored. */
export const unstoredRecord: Signal<string | undefined> = signal();
/** Counts the changes to the record, by this tab or another. */
export const recordChanges: Signal<number> = signal(0);

addEventListener("storage", ({ key }) => {
  if (key === KEY) recordChanges.value++;
});

let library: Promise<typeof PlayerRecord> | undefined;

function loadLibrary(): Promise<typeof PlayerRecord> {
  library ??= import("../../wasm/solo")
    .then((module) => module.default().then(() => module.PlayerRecord))
    .catch(() => {
      library = undefined;
      throw new Error("the cases and your record could not be downloaded: check the connection");
    });
  return library;
}

/** Starts the download for a result that is to come. If it fails, that result tries again. */
export function preloadRecord(): void {
  loadLibrary().catch(() => {});
}

function stored(key: string): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Adds all that is stored to `record`. Returns the keys whose text cannot be read. */
function readInto(record: PlayerRecord): string[] {
  const damaged: { key: string; message: string }[] = [];
  for (const key of [KEY, KEY_OF_1_3]) {
    try {
      const text = stored(key);
      if (text !== null) record.merge(text);
    } catch (error) {
      const message = `Your stored record cannot be read, and is left as it is. ${errorMessage(error)}`;
      damaged.push({ key, message });
    }
  }
  if (damaged[0]?.message !== recordDamage.peek()?.message) recordDamage.value = damaged[0];
  const unstored = unstoredRecord.peek();
  if (unstored) record.merge(unstored);
  return damaged.map(({ key }) => key);
}

/** Returns whether the text was stored. A damaged record is never replaced. */
function write(text: string, damagedKeys: string[]): boolean {
  if (damagedKeys.includes(KEY)) return false;
  try {
    localStorage.setItem(KEY, text);
    if (!damagedKeys.includes(KEY_OF_1_3)) localStorage.removeItem(KEY_OF_1_3);
    return true;
  } catch {
    return false;
  }
}

/**
 * Gives `use` the record, and stores any change. The record is read anew each time and under a lock,
 * since another tab may have added to it.
 */
export async function withRecord<T>(use: (record: PlayerRecord) => T): Promise<T> {
  const recordClass = await loadLibrary();
  return exclusively(KEY, async () => {
    const record = recordClass.empty(dateOf(0));
    try {
      const damagedKeys = readInto(record);
      const before = record.text();
      const result = use(record);
      const text = record.text();
      if (text !== before || unstoredRecord.peek())
        unstoredRecord.value = write(text, damagedKeys) ? undefined : text;
      if (text !== before) recordChanges.value++;
      return result;
    } finally {
      record.free();
    }
  });
}

export function damagedText(key: string): string {
  return stored(key) ?? "";
}

/** Moves a damaged record to a key of its own, so that results can be stored again. */
export async function setAside(key: string): Promise<void> {
  localStorage.setItem(DAMAGED_KEY_PREFIX + Date.now(), damagedText(key));
  localStorage.removeItem(key);
  await withRecord(() => {});
}
