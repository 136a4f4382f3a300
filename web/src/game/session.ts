// One game: each command is run in the engine and stored, and only then handed on to be shown.

import { batch, type Signal, signal } from "@preact/signals";
import { engine } from "../engine/client";
import type { Beat, Frame, Layout, Picked, Started, Step } from "../engine/types";
import type { Aim, Handle } from "../engine/worker";
import * as shelf from "../storage/shelf";
import { randomSeed, type Wishes, wantsAssistance } from "./links";

/** Tells other tabs which game has grown. Over plain http some browsers have no such thing. */
export const otherTabs: BroadcastChannel | undefined =
  "BroadcastChannel" in self ? new BroadcastChannel("stop-thief") : undefined;

export class Session {
  /** The latest step, whose view is how the game stands. */
  readonly step: Signal<Step>;
  /** Counts the times that another tab's moves were taken in. */
  readonly reloads: Signal<number> = signal(0);
  readonly stored: Signal<boolean> = signal(true);
  readonly entry: Signal<shelf.Entry>;
  /** The whole save. A puzzle has none, and keeps its marks and guesses as commands. */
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

  static async start(wishes: Wishes, board: string | null, link: string | null): Promise<Session> {
    const session = await Session.shelve(await engine.start(wishes, board, randomSeed()), link);
    if (session.mode === "play" && wantsAssistance(wishes)) await session.assist(true);
    return session;
  }

  /** A game from a file. It becomes a new entry, so that it overwrites nothing. */
  static async import(text: string): Promise<Session> {
    return Session.shelve(await engine.open(text), null);
  }

  static async resume(id: shelf.GameId): Promise<Session> {
    const { entry, text } = await shelf.read(id);
    const isPuzzle = entry.settings.mode === "puzzle";
    const [handle, started] = await (isPuzzle
      ? engine.start(entry.settings, null, 0)
      : engine.open(text));
    const session = new Session(handle, started, entry);
    for (const line of isPuzzle ? text.split("\n").filter(Boolean) : [])
      session.step.value = await engine.run(handle, line);
    if (entry.assist) session.step.value = await engine.assist(handle, true);
    session.text = text;
    session.stored.value = entry.length === text.length;
    return session;
  }

  get mode(): string | undefined {
    return this.started.settings.mode;
  }

  /** The board's picture, for the modes that cannot start without one. */
  get layout(): Layout {
    if (!this.started.layout) throw new Error("this board has no squares to draw");
    return this.started.layout;
  }

  /** Runs a command as the prompt would read it. `answer` is to the question that it raised. */
  run(line: string, answer?: boolean): Promise<Step> {
    return this.change(() => engine.run(this.handle, line, answer));
  }

  /** Makes the moves of a choice, unless the position in which it was offered has passed. */
  take(moves: string): Promise<Step> {
    const reloads = this.reloads.peek();
    return this.change(() => {
      if (reloads !== this.reloads.peek()) throw new Error("the game went on in another tab");
      return engine.take(this.handle, moves);
    });
  }

  stepBot(): Promise<Step> {
    return this.change(() => engine.stepBot(this.handle));
  }

  assist(on: boolean): Promise<Step> {
    return this.change(async () => {
      this.entry.value = { ...this.entry.value, assist: on };
      await this.store();
      return engine.assist(this.handle, on);
    });
  }

  /** It changes nothing, so it waits for no lock and no storage. */
  pick(aim: Aim): Promise<Picked> {
    return engine.pick(this.handle, aim);
  }

  log(): Promise<Beat[]> {
    return engine.log(this.handle);
  }

  playback(): Promise<Frame[]> {
    return engine.playback(this.handle);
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

  private change(work: () => Promise<Step>): Promise<Step> {
    return this.inTurn(async () => {
      await this.takeInOtherTabs();
      const step = await work();
      if (step.save) {
        this.text += step.save;
        await this.store(Date.now());
      }
      this.step.value = step;
      return step;
    });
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
