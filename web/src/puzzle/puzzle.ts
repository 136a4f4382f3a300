// A puzzle in play: the clue that is looked at, the space that is picked, and the solution.

import { batch, type Signal, signal } from "@preact/signals";
import type { Atlas } from "../board/atlas";
import type { Framing } from "../board/board";
import { BeatPlayer, lengthOf } from "../device/player";
import { errorMessage } from "../engine/client";
import type { LayoutSquare, Notes, Picked, PuzzleState, Space, Step, Why } from "../engine/types";
import type { Game } from "../game/game";
import { routeTail } from "../notebook/marks";
import { cluesBehind, Stepper } from "../notebook/stepper";
import { ask } from "../sheets/question";

const BLANK: PuzzleState = { misses: [], caught: false, solution: [] };

export class Puzzle {
  readonly player = new BeatPlayer();
  /** The clue whose area is lit, counted from 0. */
  readonly index: Signal<number> = signal(0);
  readonly framing: Signal<Framing> = signal({});
  readonly flashes: Signal<number> = signal(0);
  readonly selection: Signal<{ space: Space; picked?: Picked; why?: Why } | undefined> = signal();
  readonly stepper: Stepper;
  /** A verdict or a refusal, until the next tap. */
  readonly news: Signal<string> = signal("");
  private listenings = 0;

  constructor(
    readonly game: Game,
    readonly atlas: Atlas,
  ) {
    this.stepper = new Stepper(
      game,
      () => this.notes,
      this.framing,
      (line) => this.run(line).then(() => this.lookAhead()),
    );
    this.turnTo(this.isOver ? this.state.solution.length - 1 : 0, false);
  }

  get state(): PuzzleState {
    return this.game.step.value.puzzle ?? BLANK;
  }

  get notes(): Notes {
    return this.game.step.value.notes;
  }

  moveMarksOn(): void {
    this.lookAhead();
    this.stepper.start();
  }

  /** Turns to the clue that follows the marks' own, or to the last. */
  private lookAhead(): void {
    const count = this.game.step.peek().clues.length;
    this.turnTo(Math.min(count - 1, count - cluesBehind(this.notes)), true);
  }

  get isOver(): boolean {
    return this.state.solution.length > 0;
  }

  /** Looks at a clue, and at its part of the solution if that is known. */
  look(index: number): void {
    this.stop();
    this.stepper.stop();
    this.player.skipped = false;
    this.turnTo(index, true);
  }

  async listen(): Promise<void> {
    const mine = ++this.listenings;
    this.player.skipped = false;
    for (const [index, { sounds }] of this.game.step.peek().clues.entries()) {
      this.turnTo(index, true);
      await this.player.pause(lengthOf(sounds) + 400);
      if (mine !== this.listenings) return;
    }
    this.player.waiting.value = false;
  }

  stop(): void {
    this.listenings++;
    if (this.player.waiting.peek()) this.player.skip();
    this.player.waiting.value = false;
  }

  /** A tap on the board. A second one on a number marks it. */
  async tap({ space }: LayoutSquare): Promise<void> {
    if (this.stepper.isOn) return this.stepper.toggle(space);
    if (space && space === this.selection.value?.space && !this.isOver)
      return this.toggleMark(space);
    const selection = space ? { space } : undefined;
    this.stop();
    this.news.value = "";
    this.selection.value = selection;
    if (!selection) return;
    const picked = await this.game.pick({ place: String(space) });
    const why = (this.isOver && (await this.run(`why ${space}`))?.why) || undefined;
    if (this.selection.value !== selection) return;
    this.selection.value = { ...selection, picked, why };
    if (why?.route) this.framing.value = { must: routeTail(why), gentle: true };
  }

  async toggleMark(space: Space): Promise<void> {
    const command = await this.stepper.toggling(space, this.index.value + 1);
    if (command) await this.run(command);
  }

  async clearMarks(): Promise<void> {
    if (await ask("Clear all your marks?")) await this.run("unmark");
  }

  async guess(space: Space): Promise<void> {
    const verdict = (await this.run(`arrest ${space}`))?.beats[0];
    if (!verdict) return;
    const { caught, solution } = this.state;
    if (caught) this.turnTo(solution.length - 1, false);
    this.player.skipped = false;
    this.player.sound(verdict.sounds);
    this.selection.value = undefined;
    this.news.value = verdict.text;
  }

  async giveUp(): Promise<void> {
    if ((await ask("Give up, and see the answer?")) && (await this.run("solve"))) this.look(0);
  }

  private async run(line: string): Promise<Step | undefined> {
    try {
      return await this.game.run(line);
    } catch (error) {
      this.selection.value = undefined;
      this.news.value = errorMessage(error);
      return undefined;
    }
  }

  private turnTo(index: number, aloud: boolean): void {
    const { clues, puzzle } = this.game.step.peek();
    const clue = clues[index];
    const solution = puzzle?.solution ?? [];
    if (!clue) return;
    if (aloud) this.player.sound(clue.sounds);
    const must = [index - 1, index].flatMap((step) => solution[step]?.spaces ?? []);
    batch(() => {
      this.index.value = index;
      this.stepper.clue.value = index + 1;
      this.flashes.value++;
      this.framing.value = { must, wish: this.atlas.inArea(clue.area) };
      this.selection.value = undefined;
      this.news.value = "";
    });
  }
}
