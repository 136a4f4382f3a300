// The line to one table: it hears each version once and in order, and sends each command once.

import { batch, type Signal, signal } from "@preact/signals";
import type { Delivery, Seating } from "../engine/types";
import { update } from "../game/hosting";
import { type Move, noteVisit } from "../storage/tables";
import { fetchJson, insist, Refusal, randomId } from "./requests";

export interface Answer {
  version: number;
  stamp: string;
  table: Seating;
  page: Delivery;
}

/** In milliseconds. A host answers a request for news after 25 s at the latest. */
const LONG_WAIT = 30_000;
const SHORT_WAIT = 5000;
const RETRY = 500;
/** A browser has six connections to a host, so a hidden tab keeps none and asks this often. */
const GLANCE = 2000;

/** This page's main file. A host that lacks it has a newer page. */
const SCRIPT = document
  .querySelector<HTMLScriptElement>("script[type=module]")
  ?.src.split("/")
  .at(-1);
export const FORM = `form=page&script=${SCRIPT}`;

export class Line {
  readonly seating: Signal<Seating>;
  readonly isUp: Signal<boolean> = signal(true);
  /** Why nothing more will come: the seat was freed, or the table has gone. */
  readonly end: Signal<Refusal | undefined> = signal();
  /** Whether a move was sent, and has had no answer in spite of a second try. */
  readonly isInDoubt: Signal<boolean> = signal(false);
  readonly version: Signal<number>;
  /** Whether this device sounds the clues for the whole room. */
  isSpeaker = false;
  /** `isLate` says that it happened while this device was out of touch or out of sight. */
  onNews: (answer: Answer, isLate: boolean) => void = () => {};
  private stamp: string;
  private isLate = false;
  private isClosed = false;
  private poll = new AbortController();

  constructor(
    readonly code: string,
    readonly key: string | undefined,
    first: Answer,
  ) {
    this.seating = signal(first.table);
    this.version = signal(first.version);
    this.stamp = first.stamp;
  }

  get path(): string {
    return `tables/${this.code}`;
  }

  /** Asks at once. A request from before a locked screen or another network may never end. */
  readonly wake = (): void => this.poll.abort();

  close(): void {
    this.isClosed = true;
    this.wake();
  }

  async listen(): Promise<void> {
    for (let isSure = true; !this.isClosed; ) {
      const [from, stamp, poll] = [this.version.peek(), this.stamp, new AbortController()];
      const isQuick: boolean = !isSure || document.hidden;
      const query = `after=${from}&seen=${stamp}&${FORM}${isQuick ? "&now=1" : ""}${this.isSpeaker ? "&speaker=1" : ""}`;
      this.poll = poll;
      this.isLate ||= isQuick;
      let rest = document.hidden ? GLANCE : 0;
      try {
        // Its own controller, so that a time-out can be told from a wish to ask again.
        const cancel = new AbortController();
        poll.signal.addEventListener("abort", () => cancel.abort());
        const answer = await fetchJson<Answer>(`${this.path}?${query}`, {
          key: this.key,
          cancel,
          patience: isQuick ? SHORT_WAIT : LONG_WAIT,
        });
        if (stamp === this.stamp) this.takeIn(from, answer);
        if (answer.page.is_outdated) rest = GLANCE;
        [this.isUp.value, this.isLate, isSure] = [true, false, true];
      } catch (error) {
        if (error instanceof Refusal && error.status !== 429) {
          this.end.value = error;
          return;
        }
        if (!poll.signal.aborted && !isSure) [this.isUp.value, rest] = [false, RETRY];
        isSure = false;
      }
      if (rest > 0 && !poll.signal.aborted)
        await new Promise((resolve) => {
          setTimeout(resolve, rest);
          poll.signal.addEventListener("abort", resolve);
        });
    }
  }

  /** A question, or a change to the notebook. */
  async ask(command: string): Promise<Answer> {
    return this.post(this.moveOf(command), (failures) => failures < 2);
  }

  /** It is tried until the host has said yes or no, and ends once its news has been passed on. */
  async move(move: Move): Promise<Answer> {
    noteVisit(this.code, { pending: move });
    const goOn = (): boolean => {
      this.isInDoubt.value = true;
      return !this.isClosed;
    };
    try {
      const answer = await this.post(move, goOn);
      await this.reach(answer.version);
      return answer;
    } finally {
      if (!this.isClosed) noteVisit(this.code, { pending: undefined });
    }
  }

  moveOf(command: string): Move {
    if (this.end.peek()) throw this.end.peek();
    if (!this.isUp.peek())
      throw new Error("nothing was sent, since the host was out of reach. Try again");
    return { command, version: this.version.peek(), id: randomId() };
  }

  private async post(move: Move, goOn: (failures: number) => boolean): Promise<Answer> {
    const answer = await insist<Answer>(
      `${this.path}/commands?${FORM}`,
      { key: this.key, body: move },
      (failures) => {
        this.wake();
        return goOn(failures);
      },
    );
    this.takeIn(move.version, answer);
    return answer;
  }

  private reach(version: number): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.version.subscribe(
        (now) => now >= version && queueMicrotask(() => resolve(stop())),
      );
    });
  }

  /** An answer from another version overlaps with news that has come already, and the rest will follow. */
  private takeIn(from: number, answer: Answer): void {
    if (answer.page.is_outdated) void update();
    if (this.isClosed || from !== this.version.peek()) return;
    this.stamp = answer.stamp;
    batch(() => {
      this.version.value = answer.version;
      this.seating.value = answer.table;
      this.onNews(answer, this.isLate);
    });
  }
}
