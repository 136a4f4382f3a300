// Stepping marks on by one clue: one tap for each space that he can have reached.

import { type Signal, signal } from "@preact/signals";
import type { Framing } from "../board/board";
import type { Mark, Notes, Space } from "../engine/types";

export const NO_NOTES: Notes = { marks: [], clues: [], next: null, onward: [], has_earlier: false };

/** How many clues old the newest marks are. */
export const cluesBehind = ({ clues }: Notes): number => clues[0]?.behind ?? 0;

export function newest(notes: Notes): Mark[] {
  const least = cluesBehind(notes);
  return notes.marks.filter(({ behind }) => behind === least);
}

/** Such as "125, 127 at clue 1; 300 at clue 4". */
export function marksInWords({ marks, clues }: Notes): string {
  const spaces = (behind: number): string =>
    marks.flatMap((mark) => (mark.behind === behind ? mark.space : [])).join(", ");
  return clues.map(({ n, behind }) => `${spaces(behind)} at clue ${n}`).join("; ");
}

export class Stepper {
  /** The spaces that have been tapped. Without them, no step is being made. */
  readonly picked: Signal<Space[] | undefined> = signal();

  /** The number of the clue that a person has chosen for new marks. Without one, it is the latest. */
  readonly clue: Signal<number | undefined> = signal();

  constructor(
    readonly notes: () => Notes,
    private readonly framing: Signal<Framing>,
    private readonly run: (line: string) => Promise<unknown>,
  ) {}

  get isOn(): boolean {
    return this.picked.value !== undefined && this.notes().next !== null;
  }

  /** Whether a space is marked for the clue that new marks go to. */
  isMarked(space: Space): boolean {
    const { marks, clues } = this.notes();
    const chosen = this.clue.value;
    const behind = chosen ? clues.find(({ n }) => n === chosen)?.behind : 0;
    return marks.some((mark) => mark.space === space && mark.behind === behind);
  }

  /** The command that marks a space, or removes its mark. `latest` is the last clue's number. */
  toggling(space: Space, latest: number): string {
    return this.isMarked(space)
      ? `unmark ${space}`
      : `mark ${space} at ${this.clue.value ?? latest}`;
  }

  /** Marks the start of the latest escape, and offers its first step. */
  async followEscape(): Promise<void> {
    const { escape: start } = this.notes();
    if (start) await this.run(`mark ${start.space} at ${start.n}`);
    this.start();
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
      ? picked.filter((other) => other !== space)
      : [...picked, space];
  }

  /** Moves the marks, and goes on to the next clue while they are behind. */
  async keep(): Promise<void> {
    const picked = this.picked.value ?? [];
    if (picked.length === 0) return;
    this.picked.value = [];
    this.clue.value = undefined;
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
    const more =
      cluesBehind(notes) > 1 ? ` ${cluesBehind(notes) - 1} more to go after this one.` : "";
    return `From clue ${notes.clues[0]?.n}: the next clue is ${notes.next}. Tap each ring with a › that fits it.${more}`;
  }

  /** What the button that ends a step says. */
  get verdict(): string {
    const count = this.picked.value?.length ?? 0;
    return count === 0 ? "None picked yet" : `Keep ${count === 1 ? "this one" : `these ${count}`}`;
  }
}
