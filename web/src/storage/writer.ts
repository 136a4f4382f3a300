// Writes one game to the database as it grows, in step with any other tab that plays it.

import { batch, type Signal, signal } from "@preact/signals";
import { withTimeout } from "../parts/timeout";
import * as database from "./database";
import type { GameEntry, StoredGame } from "./entry";
import { exclusively } from "./lock";
import { hold } from "./unstored";

/** Tells other tabs which game has grown. Over plain http some browsers have no channel. */
export const otherTabs: BroadcastChannel | undefined =
  "BroadcastChannel" in self ? new BroadcastChannel("stop-thief") : undefined;

/** How long a move waits for the storage before it is shown anyway. */
const WRITE_TIMEOUT_MS = 400;
const RETRY_DELAY_MS = 3000;

export class GameWriter {
  readonly stored: Signal<boolean> = signal(true);
  readonly entry: Signal<GameEntry>;
  text: string;
  private queue: Promise<unknown> = Promise.resolve();
  private writing: Promise<void> = Promise.resolve();
  private isQueued = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor({ entry, text }: StoredGame) {
    this.entry = signal(entry);
    this.text = text;
  }

  /** Runs `work` after all earlier work, while holding the game's lock against other tabs. */
  runExclusively<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => exclusively(`stop-thief:${this.entry.value.id}`, work));
    this.queue = result.catch(() => {});
    return result;
  }

  /** Stores the game. After a timeout `stored` turns false, and the write goes on in the background. */
  async store(changes: Partial<GameEntry> = {}): Promise<void> {
    this.entry.value = { ...this.entry.value, ...changes };
    clearTimeout(this.retry);
    // A write that is still waiting its turn will take this move along.
    if (!this.isQueued) this.writing = this.writing.catch(() => {}).then(() => this.write());
    this.isQueued = true;
    const timeoutMs = this.stored.value ? WRITE_TIMEOUT_MS : WRITE_TIMEOUT_MS / 4;
    await withTimeout(timeoutMs, this.writing, "the storage").catch(() => {
      hold({ entry: this.entry.value, text: this.text });
      this.stored.value = false;
      this.retry = setTimeout(() => this.store(), RETRY_DELAY_MS);
    });
  }

  /** Whether another tab has added to the game. */
  async isBehind(): Promise<boolean> {
    const { id, length } = this.entry.value;
    if (!this.stored.value) return false;
    return (
      (await withTimeout(WRITE_TIMEOUT_MS, database.storedLength(id), "the storage").catch(
        () => 0,
      )) > length
    );
  }

  private async write(): Promise<void> {
    this.isQueued = false;
    const { id, length } = await database.store(this.entry.value, this.text);
    batch(() => {
      this.entry.value = { ...this.entry.value, id, length };
      if (length === this.text.length) this.stored.value = true;
    });
    if (this.stored.value) clearTimeout(this.retry);
    otherTabs?.postMessage(id);
  }
}
