// What a person has not seen of a game, and the note that tells them when they come back.

import { type Signal, signal } from "@preact/signals";
import type { Seating } from "../engine/types";
import type { Answer } from "./type-guards";

/** After this long, the next move removes the note. */
const READING_MS = 15_000;

export function hasStandIn({ seats, you }: Seating): boolean {
  return you !== null && seats[you]?.has_stand_in === true;
}

export class Recap {
  /** The note's sentences. */
  readonly lines: Signal<string[]> = signal([]);
  private shownAt = 0;
  /** The host sends one game at a time, so a summary that ends a game may lack a later one. */
  private mayBePartial = false;

  constructor(
    /** The last version that the person saw, or was told about. */
    public looked: number,
    private readonly store: (looked: number) => void,
  ) {
    store(looked);
  }

  show(lines: string[]): void {
    this.lines.value = lines;
    this.shownAt = Date.now();
  }

  clear(): void {
    this.lines.value = [];
  }

  /** Whether the person has yet to be told of something up to this version. */
  isDue(version: number, seating: Seating): boolean {
    return this.mayBePartial || (this.looked < version && !hasStandIn(seating));
  }

  /** Takes note of news that follows the version `from`, and is shown as it happens. */
  noteLiveNews(from: number, answer: Answer): void {
    if (answer.version === from) return;
    if (answer.page.started || Date.now() - this.shownAt > READING_MS) this.clear();
    if (this.looked === from) this.markAsSeen(answer);
  }

  /** Shows the host's answer to a request with `looked`. */
  noteSummary(from: number, answer: Answer): void {
    if (answer.meanwhile) this.show(["Meanwhile:", ...answer.meanwhile]);
    this.mayBePartial = answer.table.is_over && answer.version > from;
    if (!this.mayBePartial) this.markAsSeen(answer);
  }

  /** While a bot stands in, its person counts as absent even if their screen is on. */
  private markAsSeen({ version, table }: Answer): void {
    if (document.hidden || hasStandIn(table)) return;
    this.looked = version;
    this.store(version);
  }
}
