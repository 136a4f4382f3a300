// One game: each command is run in the engine and stored, and only then handed on to be shown.

import { batch, type Signal, signal } from "@preact/signals";
import { proxy } from "comlink";
import { engine } from "../engine/client";
import type {
  Chapter,
  Crook,
  Frame,
  Layout,
  Line,
  Picked,
  Secrets,
  Started,
  Step,
} from "../engine/types";
import type { Aim, Handle, Paper } from "../engine/worker";
import { within } from "../parts/patience";
import { exclusively } from "../storage/lock";
import * as shelf from "../storage/shelf";
import { hold } from "../storage/unstored";
import { isTodays, randomSeed, type Wishes, wantsAssistance } from "./links";
import { noteResult } from "./record";

/** Tells other tabs which game has grown. Over plain http some browsers have no such thing. */
export const otherTabs: BroadcastChannel | undefined =
  "BroadcastChannel" in self ? new BroadcastChannel("stop-thief") : undefined;

/** How many milliseconds a move waits for the storage, and a failed write for the next try. */
const PATIENCE = 400;
const RETRY = 3000;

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
  private writing: Promise<void> = Promise.resolve();
  private isQueued = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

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
    played: number = link === null ? Date.now() : 0,
  ): Promise<Session> {
    const { settings, board_name: board } = started;
    const session = new Session(handle, started, {
      id: shelf.newId(),
      link,
      settings,
      board,
      played,
      daily: isTodays(link),
      how_far: started.opening.how_far,
      length: 0,
    });
    await session.store();
    return session;
  }

  static async start(wishes: Wishes, board: string | null, link: string | null): Promise<Session> {
    const [handle, started] = await engine.start(wishes, board, randomSeed());
    // The engine keeps only the board. A puzzle has no save, and is drawn again from its settings.
    if (wishes.town) started.settings.town = wishes.town.trim();
    const session = await Session.shelve([handle, started], link);
    if (session.mode === "play" && wantsAssistance(wishes)) await session.assist(true);
    return session;
  }

  /** A scanner to go on with when the last game cannot be had. Until it is played, that stays the last. */
  static async standIn(): Promise<Session> {
    return Session.shelve(await engine.start({}, null, randomSeed()), null, 0);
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
    if (entry.length !== text.length || !entry.how_far) {
      session.entry.value = { ...entry, how_far: session.step.value.how_far };
      await session.store();
    }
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

  /** The same, with any question that it raises put by `ask`. */
  async runAsking(line: string, ask: (question: string) => Promise<boolean>): Promise<Step> {
    const step = await this.run(line);
    return step.question ? this.run(line, await ask(step.question)) : step;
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

  secrets(): Promise<Secrets | null> {
    return engine.secrets(this.handle);
  }

  example(crook: Crook): Promise<string[]> {
    return engine.example(this.handle, crook);
  }

  kit(paper: Paper): Promise<string> {
    return engine.kit(this.handle, paper);
  }

  log(): Promise<Line[]> {
    return engine.log(this.handle);
  }

  review(onProgress: (share: number) => void): Promise<Chapter[]> {
    return engine.review(this.handle, proxy(onProgress));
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
        this.entry.value = { ...this.entry.value, how_far: step.how_far };
        await this.store(Date.now());
      }
      this.step.value = step;
      noteResult(this.entry.value, step);
      return step;
    });
  }

  /** Does one thing at a time, and one tab at a time. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(() => exclusively(`stop-thief:${this.entry.value.id}`, work));
    this.queue = result.catch(() => {});
    return result;
  }

  /** Stores the game. If that takes long it says so, and the writing goes on behind the game. */
  private async store(played: number = this.entry.value.played): Promise<void> {
    this.entry.value = { ...this.entry.value, played };
    clearTimeout(this.retry);
    // A write that is still waiting its turn will take this move along.
    if (!this.isQueued) this.writing = this.writing.catch(() => {}).then(() => this.write());
    this.isQueued = true;
    const patience = this.stored.value ? PATIENCE : PATIENCE / 4;
    await within(patience, this.writing, "the storage").catch(() => {
      hold({ entry: this.entry.value, text: this.text });
      this.stored.value = false;
      this.retry = setTimeout(() => this.store(), RETRY);
    });
  }

  private async write(): Promise<void> {
    this.isQueued = false;
    const { id, length } = await shelf.store(this.entry.value, this.text);
    batch(() => {
      this.entry.value = { ...this.entry.value, id, length };
      if (length === this.text.length) this.stored.value = true;
    });
    if (this.stored.value) clearTimeout(this.retry);
    otherTabs?.postMessage(id);
  }

  private async takeInOtherTabs(): Promise<void> {
    const { id, length } = this.entry.value;
    if (!this.stored.value) return;
    const stored = await within(PATIENCE, shelf.storedLength(id), "the storage").catch(() => 0);
    if (stored <= length) return;
    const later = await Session.resume(id).catch(() => undefined);
    if (!later) return;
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
