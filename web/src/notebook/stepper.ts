// Stepping marks on by one clue: one tap for each space that he can have reached.

import { type Signal, signal } from "@preact/signals";
import type { Framing } from "../board/board";
import type { Mark, Notes, Space } from "../engine/types";

export const NO_NOTES: Notes = { marks: [], next: null, onward: [], has_earlier: false };

/** How many clues behind the newest marks are. */
export const lag = ({ marks }: Notes): number => Math.min(...marks.map(({ behind }) => behind));

export function newest(notes: Notes): Mark[] {
  const least = lag(notes);
  return notes.marks.filter(({ behind }) => behind === least);
}

export const isMarked = ({ marks }: Notes, space: Space, behind = 0): boolean =>
  marks.some((mark) => mark.space === space && mark.behind === behind);

export class Stepper {
  /** The spaces that have been tapped. Without them, no step is being made. */
  readonly picked: Signal<Space[] | undefined> = signal();

  constructor(
    readonly notes: () => Notes,
    private readonly framing: Signal<Framing>,
    private readonly run: (line: string) => Promise<unknown>,
  ) {}

  get isOn(): boolean {
    return this.picked.value !== undefined && this.notes().next !== null;
  }

  start(): void {
    const notes = this.notes();
    this.picked.value = notes.next ? [] : undefined;
    if (notes.next)
      this.framing.value = { must: [...newest(notes).map(({ space }) => space), ...notes.onward] };
  }

  stop(): void {
    this.picked.value = undefined;
  }

  toggle(space: Space | null): void {
    const picked = this.picked.value ?? [];
    if (!space || !this.notes().onward.includes(space)) return;
    this.picked.value = picked.includes(space)
      ? picked.filter((it) => it !== space)
      : [...picked, space];
  }

  /** Moves the marks, and goes on to the next clue while they are behind. */
  async keep(): Promise<void> {
    const picked = this.picked.value ?? [];
    if (picked.length === 0) return;
    this.picked.value = [];
    await this.run(`step ${picked.join(", ")}`);
    this.start();
  }

  /** Takes back a step, and offers it again. */
  async back(): Promise<void> {
    await this.run("step back");
    this.start();
  }

  get words(): string {
    const notes = this.notes();
    const more = lag(notes) > 1 ? ` ${lag(notes) - 1} more to go after this one.` : "";
    return `The next clue is ${notes.next}. Tap each green ring that he can have reached.${more}`;
  }

  /** What the button that ends a step says. */
  get verdict(): string {
    const count = this.picked.value?.length ?? 0;
    return count === 0 ? "None picked yet" : `Keep ${count === 1 ? "this one" : `these ${count}`}`;
  }
}
