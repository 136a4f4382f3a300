// The connection to one table. It receives each version once and in order, and sends each command once.

import { batch, type Signal, signal } from "@preact/signals";
import type { Seating, TableSummary } from "../engine/types";
import { reloadNewerPage } from "../game/outdated";
import { type Move, updateSeat } from "../storage/tables";
import { fetchJson, hasStatus, Refusal, type RetryRule, randomId, retry } from "./requests";
import { type Answer, isAnswer } from "./type-guards";

/** A host answers a long poll after 25 s at the latest. */
const LONG_POLL_TIMEOUT_MS = 30_000;
const QUICK_POLL_TIMEOUT_MS = 5000;
const RETRY_DELAY_MS = 500;
const REFUSAL_DELAY_MS = 1000;
/** A browser allows six connections to a host, so a hidden tab polls briefly and holds none open. */
const HIDDEN_POLL_INTERVAL_MS = 2000;

/** This page's main file. A host that lacks it has a newer page. */
const SCRIPT = document
  .querySelector<HTMLScriptElement>("script[type=module]")
  ?.src.split("/")
  .at(-1);
export const PAGE_QUERY = `form=page&script=${SCRIPT}`;

export class TableConnection {
  readonly seating: Signal<Seating>;
  readonly summary: Signal<TableSummary>;
  readonly isReachable: Signal<boolean> = signal(true);
  /** Why the host sends no news for now, such as a rate limit or a damaged table. */
  readonly refusal: Signal<Refusal | undefined> = signal();
  /** Why nothing more will come: the key no longer opens a seat, or the table has gone. */
  readonly end: Signal<Refusal | undefined> = signal();
  /** Whether a move was sent, and has had no answer in spite of a second try. */
  readonly isMoveUnconfirmed: Signal<boolean> = signal(false);
  readonly version: Signal<number>;
  /** The number of the last change of hands that this seat's player has read. */
  readonly readChange: Signal<number> = signal(0);
  /** Whether this device sounds the clues for the whole room. */
  isSpeaker = false;
  /** `isLate` says that the news arose while this device was out of touch or out of sight. */
  onNews: (answer: Answer, isLate: boolean) => void = () => {};
  /** Called when the host has not reached this device's version, as after it was restored from a backup. */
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
    this.summary = signal(first.page.summary);
    this.version = signal(first.version);
    this.stamp = first.stamp;
  }

  get path(): string {
    return `tables/${this.code}`;
  }

  /** Restarts the poll. A request from before a locked screen or a change of network may never end. */
  readonly wake = (): void => this.poll.abort();

  close(): void {
    this.isClosed = true;
    this.wake();
  }

  async listen(): Promise<void> {
    let wasAnswered = true;
    while (!this.isClosed) {
      const from = this.version.peek();
      const stamp = this.stamp;
      const poll = new AbortController();
      const isQuick: boolean = !wasAnswered || document.hidden;
      const query = `after=${from}&seen=${stamp}&${PAGE_QUERY}${isQuick ? "&now=1" : ""}${this.isSpeaker ? "&speaker=1" : ""}`;
      this.poll = poll;
      this.isLate ||= isQuick;
      let delayMs = document.hidden ? HIDDEN_POLL_INTERVAL_MS : 0;
      try {
        // The request has its own controller, so that a timeout can be told from a call of `wake`.
        const cancel = new AbortController();
        poll.signal.addEventListener("abort", () => cancel.abort());
        const answer = await fetchJson(`${this.path}?${query}`, isAnswer, {
          key: this.key,
          cancel,
          timeoutMs: isQuick ? QUICK_POLL_TIMEOUT_MS : LONG_POLL_TIMEOUT_MS,
        });
        if (stamp === this.stamp) this.receive(from, answer);
        if (answer.page.is_outdated) delayMs = HIDDEN_POLL_INTERVAL_MS;
        this.isReachable.value = true;
        this.isLate = false;
        wasAnswered = true;
        this.clearRefusalSoon();
      } catch (error) {
        if (error instanceof Refusal) {
          if (hasStatus(error, 401, 404)) {
            this.end.value = error;
            return;
          }
          clearTimeout(this.refusalTimer);
          this.refusal.value = error;
          this.isReachable.value = true;
          delayMs = REFUSAL_DELAY_MS;
          if (error.status === 400) await this.onAhead();
        } else if (!poll.signal.aborted && !wasAnswered) {
          this.isReachable.value = false;
          delayMs = RETRY_DELAY_MS;
        }
        wasAnswered = false;
      }
      if (delayMs > 0 && !poll.signal.aborted)
        await new Promise((resolve) => {
          setTimeout(resolve, delayMs);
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
    }, RETRY_DELAY_MS);
  }

  /** Sends a question, or a change to the notebook. */
  async ask(command: string): Promise<Answer> {
    return this.post(this.moveOf(command), (failures) => failures < 2);
  }

  /** Retries a move until the host accepts or refuses it, and then waits for the move's news. */
  async move(move: Move): Promise<Answer> {
    updateSeat(this.code, this.key, { pending: move });
    const shouldRetry: RetryRule = (_, error) => {
      // A temporary refusal does not say whether an earlier try got through.
      if (error instanceof Refusal && !this.isMoveUnconfirmed.peek()) return false;
      this.isMoveUnconfirmed.value = true;
      return !this.isClosed;
    };
    try {
      const answer = await this.post(move, shouldRetry);
      await this.waitForVersion(answer.version);
      return answer;
    } finally {
      if (!this.isClosed) updateSeat(this.code, this.key, { pending: undefined });
    }
  }

  moveOf(command: string): Move {
    if (this.end.peek()) throw this.end.peek();
    if (!this.isReachable.peek())
      throw new Error("nothing was sent, since the host was out of reach. Try again");
    return { command, version: this.version.peek(), id: randomId() };
  }

  private async post(move: Move, shouldRetry: RetryRule): Promise<Answer> {
    const answer = await retry(
      `${this.path}/commands?${PAGE_QUERY}`,
      isAnswer,
      { key: this.key, body: move },
      (failures, error) => {
        this.wake();
        return shouldRetry(failures, error);
      },
    );
    this.receive(move.version, answer);
    return answer;
  }

  private waitForVersion(version: number): Promise<void> {
    return new Promise((resolve) => {
      const stop = this.version.subscribe(
        (now) => now >= version && queueMicrotask(() => resolve(stop())),
      );
    });
  }

  /** Ignores an answer to a request from an older version. The next poll brings what is missing. */
  private receive(from: number, answer: Answer): void {
    if (answer.page.is_outdated) void reloadNewerPage();
    if (this.isClosed || from !== this.version.peek()) return;
    this.stamp = answer.stamp;
    batch(() => {
      this.version.value = answer.version;
      this.seating.value = answer.table;
      this.summary.value = answer.page.summary;
      this.onNews(answer, this.isLate);
    });
  }
}
