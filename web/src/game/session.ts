// One game: each command is run in the engine and stored, and only then handed on to be shown.

import { batch, type Signal, signal } from "@preact/signals";
import { engine } from "../engine/client";
import type { Settings, Started, Step } from "../engine/types";
import type { Handle } from "../engine/worker";
import * as shelf from "../storage/shelf";

/** Tells other tabs which game has grown. Over plain http some browsers have no such thing. */
export const otherTabs: BroadcastChannel | undefined =
  "BroadcastChannel" in self ? new BroadcastChannel("stop-thief") : undefined;

/** Nine digits are easy to read out and to type again. */
function randomSeed(): number {
  return (crypto.getRandomValues(new Uint32Array(1))[0] ?? 0) % 1_000_000_000;
}

export class Session {
  /** The latest step, whose view is how the game stands. */
  readonly step: Signal<Step>;
  /** Counts the times that another tab's moves were taken in. */
  readonly reloads: Signal<number> = signal(0);
  readonly stored: Signal<boolean> = signal(true);
  readonly entry: Signal<shelf.Entry>;
  /** The whole save. */
  text: string;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    private handle: Handle,
    readonly started: Started,
    entry: shelf.Entry,
  ) {
    this.step = signal(started.opening);
    this.entry = signal(entry);
    this.text = started.opening.save;
  }

  private static async shelve(
    [handle, started]: [Handle, Started],
    link: string | null,
  ): Promise<Session> {
    const { settings, board_name: board } = started;
    const played = link === null ? Date.now() : 0;
    const session = new Session(handle, started, {
      id: shelf.newId(),
      link,
      settings,
      board,
      played,
      length: 0,
    });
    await session.store();
    return session;
  }

  static async start(
    settings: Settings,
    board: Uint8Array | null,
    link: string | null,
  ): Promise<Session> {
    return Session.shelve(await engine.start(settings, board, randomSeed()), link);
  }

  /** A game from a file. It becomes a new entry, so that it overwrites nothing. */
  static async import(bytes: Uint8Array): Promise<Session> {
    return Session.shelve(await engine.open(bytes), null);
  }

  static async resume(id: shelf.GameId): Promise<Session> {
    const { entry, text } = await shelf.read(id);
    const session = new Session(...(await engine.open(new TextEncoder().encode(text))), entry);
    session.text = text;
    session.stored.value = entry.length === text.length;
    return session;
  }

  /** Runs a command as the prompt would read it. `answer` is to the question that it raised. */
  run(line: string, answer?: boolean): Promise<Step> {
    return this.inTurn(async () => {
      await this.takeInOtherTabs();
      const step = await engine.run(this.handle, line, answer);
      if (step.save) {
        this.text += step.save;
        await this.store(Date.now());
      }
      this.step.value = step;
      return step;
    });
  }

  /** Catches up with what other tabs have played. */
  refresh(): Promise<void> {
    return this.inTurn(() => this.takeInOtherTabs());
  }

  /** Makes it the latest game. */
  touch(): Promise<void> {
    return this.inTurn(() => this.takeInOtherTabs().then(() => this.store(Date.now())));
  }

  close(): Promise<void> {
    return this.inTurn(() => engine.close(this.handle));
  }

  /** Does one thing at a time, and where there are locks, one tab at a time. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const locked = async (): Promise<T> => {
      let began = false;
      const start = (): Promise<T> => {
        began = true;
        return work();
      };
      try {
        return await navigator.locks.request(`stop-thief:${this.entry.value.id}`, start);
      } catch (error) {
        if (began) throw error;
        return work();
      }
    };
    const result = this.queue.then(locked);
    this.queue = result.catch(() => {});
    return result;
  }

  private async store(played: number = this.entry.value.played): Promise<void> {
    const { entry, ok } = await shelf.store({ ...this.entry.value, played }, this.text);
    batch(() => {
      this.entry.value = entry;
      this.stored.value = ok;
    });
    otherTabs?.postMessage(entry.id);
  }

  private async takeInOtherTabs(): Promise<void> {
    const { id, length } = this.entry.value;
    if (!this.stored.value || (await shelf.storedLength(id)) <= length) return;
    const later = await Session.resume(id);
    await engine.close(this.handle);
    this.handle = later.handle;
    this.text = later.text;
    batch(() => {
      this.entry.value = later.entry.value;
      this.step.value = later.step.value;
      this.reloads.value++;
    });
  }
}
