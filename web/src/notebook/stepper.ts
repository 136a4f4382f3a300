// Moves marks on by one clue. The player taps each space that the thief can have reached.

import { type Signal, signal } from "@preact/signals";
import type { Framing } from "../board/board";
import type { Mark, Notes, Space } from "../engine/types";
import type { Game } from "../game/game";
import { ask } from "../sheets/question";
import { clueInWords, fetchClues, type NumberedClue } from "./clues";

export const NO_NOTES: Notes = { marks: [], clues: [], next: null, onward: [], has_earlier: false };

/** How many clues old the newest marks are. */
export const cluesBehind = ({ clues }: Notes): number => clues[0]?.behind ?? 0;

export function newest(notes: Notes): Mark[] {
  const least = cluesBehind(notes);
  return notes.marks.filter(({ behind }) => behind === least);
}

/** The number of the clue that a mark belongs to. */
export const clueOf = ({ clues }: Notes, { behind }: Mark): number | undefined =>
  clues.find((clue) => clue.behind === behind)?.n;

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

  /** This thief's clues as they were last fetched, the oldest first. */
  private readonly clues: Signal<NumberedClue[]> = signal([]);

  constructor(
    private readonly game: Game,
    readonly notes: () => Notes,
    private readonly framing: Signal<Framing>,
    private readonly run: (line: string) => Promise<unknown>,
  ) {}

  get isOn(): boolean {
    return this.picked.value !== undefined && this.notes().next !== null;
  }

  /** The clue that the marks are moving on to, or else an earlier clue that has been chosen. */
  get clueInView(): NumberedClue | undefined {
    const from = this.notes().clues[0]?.n ?? 0;
    return this.clues.value.find(({ n, is_move: isMove }) =>
      this.isOn ? isMove && n > from : n === this.clue.value,
    );
  }

  async loadClues(): Promise<NumberedClue[]> {
    this.clues.value = await fetchClues(this.game);
    return this.clues.value;
  }

  /** Whether a space is marked for the clue that new marks go to. */
  isMarked(space: Space): boolean {
    const { marks, clues } = this.notes();
    const chosen = this.clue.value;
    const behind = chosen ? clues.find(({ n }) => n === chosen)?.behind : 0;
    return marks.some((mark) => mark.space === space && mark.behind === behind);
  }

  /**
   * The command that marks a space, or removes its mark. `latest` is the last clue's number.
   * A space has only one mark, so there is no command if the player would rather keep a later one.
   */
  async toggling(space: Space, latest: number): Promise<string | undefined> {
    if (this.isMarked(space)) return `unmark ${space}`;
    const chosen = this.clue.value ?? latest;
    const mark = this.notes().marks.find((each) => each.space === space);
    const marked = (mark && clueOf(this.notes(), mark)) ?? 0;
    const question = `${space} is marked at clue ${marked}, and a space can have only one mark. Move that mark to clue ${chosen}?`;
    return marked <= chosen || (await ask(question)) ? `mark ${space} at ${chosen}` : undefined;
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
    if (!notes.next) return;
    this.framing.value = { must: [...newest(notes).map(({ space }) => space), ...notes.onward] };
    void this.loadClues();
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
    const clue = this.clueInView;
    const next = clue ? clueInWords(clue) : `The next clue is ${this.notes().next}.`;
    return `${next} Tap each green ring that fits this clue.`;
  }

  /** The label of the button that moves the marks. There is no button until a ring is tapped. */
  get keepLabel(): string | undefined {
    const count = this.picked.value?.length;
    if (!count) return undefined;
    return count === 1 ? "Keep this space" : `Keep these ${count} spaces`;
  }
}
