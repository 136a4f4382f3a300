// The connection to one table. It receives each version once and in order, and sends each command once.

import { batch, type Signal, signal } from "@preact/signals";
import type { Seating, TableSummary } from "../engine/types";
import { reloadNewerPage } from "../game/outdated";
import { type Move, updateSeat } from "../storage/tables";
import { Recap } from "./recap";
import {
  fetchJson,
  hasStatus,
  Refusal,
  type RetryRule,
  randomId,
  retry,
  whyUnanswered,
} from "./requests";
import { updateTab } from "./tab";
import { type Answer, isAnswer } from "./type-guards";
import { requestDelayMs, untilShown } from "./visibility";

/** A host answers a long poll after 25 s at the latest. */
const LONG_POLL_TIMEOUT_MS = 30_000;
const QUICK_POLL_TIMEOUT_MS = 5000;
const RETRY_DELAY_MS = 500;
const REFUSAL_DELAY_MS = 1000;
const OUTDATED_DELAY_MS = 2000;

/** This page's main file. A host that lacks it has a newer page. */
const SCRIPT = document
  .querySelector<HTMLScriptElement>("script[type=module]")
  ?.src.split("/")
  .at(-1);
export const PAGE_QUERY = `form=page&script=${SCRIPT}`;

/** A notice of something that has happened once. The next command or game removes it. */
interface Remark {
  text: string;
  /** Whether it also goes by itself after a few seconds. */
  isBrief: boolean;
}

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
  readonly remark: Signal<Remark | undefined> = signal();
  readonly recap: Recap;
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
  private isPollHidden = false;
  private refusalTimer: ReturnType<typeof setTimeout> | undefined;
  private poll = new AbortController();

  constructor(
    readonly code: string,
    readonly key: string | undefined,
    first: Answer,
    /** The version that the person saw last, on an earlier visit. */
    looked = first.version,
  ) {
    this.seating = signal(first.table);
    this.summary = signal(first.page.summary);
    this.version = signal(first.version);
    this.stamp = first.stamp;
    this.recap = new Recap(Math.min(looked, first.version), (seen) =>
      key ? updateSeat(code, key, { seen }) : updateTab(code, { watched: seen }),
    );
    this.recap.noteSummary(first.version, first);
  }

  get path(): string {
    return `tables/${this.code}`;
  }

  /** Restarts the poll. A request from before a locked screen or a change of network may never end. */
  readonly wake = (): void => {
    // A tab that stays hidden keeps to its slow pace.
    if (!document.hidden || !this.isPollHidden) this.poll.abort();
  };

  say(text: string, isBrief = true): void {
    this.remark.value = { text, isBrief };
  }

  close(): void {
    this.isClosed = true;
    this.poll.abort();
  }

  async listen(): Promise<void> {
    let wasAnswered = true;
    while (!this.isClosed) {
      const from = this.version.peek();
      const stamp = this.stamp;
      const poll = new AbortController();
      // A browser allows six connections to a host, so a hidden tab holds none open.
      // A tab that has just been shown may have missed much since its last poll.
      const isQuick: boolean = !wasAnswered || document.hidden || this.isPollHidden;
      this.isLate ||= isQuick || this.recap.isDue(from, this.seating.peek());
      this.isPollHidden = document.hidden;
      const wantsSummary = this.isLate && !document.hidden;
      const looked = wantsSummary ? `&looked=${this.recap.looked}` : "";
      const query = `after=${from}&seen=${stamp}&${PAGE_QUERY}${looked}${isQuick ? "&now=1" : ""}${this.isSpeaker ? "&speaker=1" : ""}`;
      this.poll = poll;
      let delayMs = 0;
      try {
        // The request has its own controller, so that a timeout can be told from a call of `wake`.
        const cancel = new AbortController();
        poll.signal.addEventListener("abort", () => cancel.abort());
        const answer = await fetchJson(`${this.path}?${query}`, isAnswer, {
          key: this.key,
          cancel,
          timeoutMs: isQuick ? QUICK_POLL_TIMEOUT_MS : LONG_POLL_TIMEOUT_MS,
        });
        if (stamp === this.stamp) this.receive(from, answer, wantsSummary);
        if (answer.page.is_outdated) delayMs = OUTDATED_DELAY_MS;
        this.isReachable.value = true;
        this.isLate = false;
        wasAnswered = true;
        this.clearRefusalSoon();
      } catch (error) {
        if (error instanceof Refusal) {
          if (hasStatus(error, 401, 404)) return this.finish(error);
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
      delayMs = requestDelayMs(delayMs);
      if (delayMs > 0 && !poll.signal.aborted)
        await new Promise((resolve) => {
          setTimeout(resolve, delayMs);
          poll.signal.addEventListener("abort", resolve);
        });
    }
  }

  /** Nobody's turn will come at this device any more. */
  private finish(why: Refusal): void {
    const turn = why.status === 404 ? "The table is closed" : "You have no seat";
    batch(() => {
      this.end.value = why;
      this.summary.value = { ...this.summary.peek(), turn, is_your_turn: false, absent: "" };
    });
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
    // Any command ends a stand-in, and an open sheet asks questions by itself.
    await untilShown();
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
      throw new Error(`nothing was sent, because ${whyUnanswered()}. Try again`);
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
  private receive(from: number, answer: Answer, hasSummary = false): void {
    if (answer.page.is_outdated) void reloadNewerPage();
    if (this.isClosed || from !== this.version.peek()) return;
    this.stamp = answer.stamp;
    batch(() => {
      this.version.value = answer.version;
      this.seating.value = answer.table;
      this.summary.value = answer.page.summary;
      if (answer.page.started) this.remark.value = undefined;
      if (hasSummary) this.recap.noteSummary(from, answer);
      else if (!this.isLate) this.recap.noteLiveNews(from, answer);
      this.onNews(answer, this.isLate);
    });
  }
}
