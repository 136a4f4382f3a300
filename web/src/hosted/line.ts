// The line to one table: it hears each version once and in order, and sends each command once.

import { batch, type Signal, signal } from "@preact/signals";
import type { Seating } from "../engine/types";
import { update } from "../game/outdated";
import { type Move, updateSeat } from "../storage/tables";
import { fetchJson, hasStatus, insist, Refusal, type RetryRule, randomId } from "./requests";
import { type Answer, isAnswer } from "./shapes";

/** In milliseconds. A host answers a request for news after 25 s at the latest. */
const LONG_WAIT = 30_000;
const SHORT_WAIT = 5000;
const RETRY = 500;
const RETRY_AFTER_REFUSAL = 1000;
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
  /** Why the host sends no news for now, such as a rate limit or a damaged table. */
  readonly refusal: Signal<Refusal | undefined> = signal();
  /** Why nothing more will come: the key no longer opens a seat, or the table has gone. */
  readonly end: Signal<Refusal | undefined> = signal();
  /** Whether a move was sent, and has had no answer in spite of a second try. */
  readonly isInDoubt: Signal<boolean> = signal(false);
  readonly version: Signal<number>;
  /** The number of the last change of hands that this seat's player has read. */
  readonly readChange: Signal<number> = signal(0);
  /** Whether this device sounds the clues for the whole room. */
  isSpeaker = false;
  /** `isLate` says that it happened while this device was out of touch or out of sight. */
  onNews: (answer: Answer, isLate: boolean) => void = () => {};
  /** Called when the host has not reached this line's version, as after it was restored from a backup. */
  onAhead: () => Promise<void> = async () => {};
  isClosed = false;
  private stamp: string;
  private isLate = false;
  private refusalTimer: ReturnType<typeof setTimeout> | undefined;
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
        const answer = await fetchJson(`${this.path}?${query}`, isAnswer, {
          key: this.key,
          cancel,
          patience: isQuick ? SHORT_WAIT : LONG_WAIT,
        });
        if (stamp === this.stamp) this.takeIn(from, answer);
        if (answer.page.is_outdated) rest = GLANCE;
        [this.isUp.value, this.isLate, isSure] = [true, false, true];
        this.clearRefusalSoon();
      } catch (error) {
        if (error instanceof Refusal) {
          if (hasStatus(error, 401, 404)) {
            this.end.value = error;
            return;
          }
          clearTimeout(this.refusalTimer);
          this.refusal.value = error;
          this.isUp.value = true;
          rest = RETRY_AFTER_REFUSAL;
          if (error.status === 400) await this.onAhead();
        } else if (!poll.signal.aborted && !isSure) {
          this.isUp.value = false;
          rest = RETRY;
        }
        isSure = false;
      }
      if (rest > 0 && !poll.signal.aborted)
        await new Promise((resolve) => {
          setTimeout(resolve, rest);
          poll.signal.addEventListener("abort", resolve);
        });
    }
  }

  /** A host may answer a quick request and refuse the next long one, which must not make a notice blink. */
  private clearRefusalSoon(): void {
    if (!this.refusal.peek()) return;
    clearTimeout(this.refusalTimer);
    this.refusalTimer = setTimeout(() => {
      this.refusal.value = undefined;
    }, RETRY);
  }

  /** A question, or a change to the notebook. */
  async ask(command: string): Promise<Answer> {
    return this.post(this.moveOf(command), (failures) => failures < 2);
  }

  /** It is tried until the host has said yes or no, and ends once its news has been passed on. */
  async move(move: Move): Promise<Answer> {
    updateSeat(this.code, this.key, { pending: move });
    const goOn: RetryRule = (_, error) => {
      // A temporary refusal does not say whether an earlier try got through.
      if (error instanceof Refusal && !this.isInDoubt.peek()) return false;
      this.isInDoubt.value = true;
      return !this.isClosed;
    };
    try {
      const answer = await this.post(move, goOn);
      await this.reach(answer.version);
      return answer;
    } finally {
      if (!this.isClosed) updateSeat(this.code, this.key, { pending: undefined });
    }
  }

  moveOf(command: string): Move {
    if (this.end.peek()) throw this.end.peek();
    if (!this.isUp.peek())
      throw new Error("nothing was sent, since the host was out of reach. Try again");
    return { command, version: this.version.peek(), id: randomId() };
  }

  private async post(move: Move, goOn: RetryRule): Promise<Answer> {
    const answer = await insist(
      `${this.path}/commands?${FORM}`,
      isAnswer,
      { key: this.key, body: move },
      (failures, error) => {
        this.wake();
        return goOn(failures, error);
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
