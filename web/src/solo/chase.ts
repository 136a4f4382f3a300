// A lesson or a case in play. Help costs stars here, so the engine's warning comes first.

import type { Slide, SoloState, Step } from "../engine/types";
import { closeSheet } from "../parts/sheet";
import { Chase } from "../play/chase";
import { ask } from "../sheets/question";

export function soloIn({ state }: Step): SoloState {
  if (!state?.solo) throw new Error("this is not a lesson or a case");
  return state.solo;
}

export class SoloChase extends Chase {
  /** How the try stood when the telling last came to rest. */
  get solo(): SoloState {
    return soloIn(this.told.value);
  }

  override get hasPawn(): boolean {
    return !this.solo.lesson?.names_from_afar;
  }

  /** A lesson explains a wrong answer by itself, and for free. */
  override get canAskWhy(): boolean {
    return this.solo.lesson === null;
  }

  override async explain(): Promise<void> {
    if (await this.takeHelp(`why ${this.selection.value?.square?.space}`)) await super.explain();
  }

  async hint(): Promise<void> {
    if (await this.takeHelp("hint")) await this.choose({ isHint: true }, "hint");
  }

  async showChances(): Promise<void> {
    closeSheet();
    await this.takeHelp("where");
  }

  /** The way to three stars. It gives up a try that is under way, if the player agrees to that. */
  async solve(): Promise<Slide[]> {
    closeSheet();
    const step = await this.runIfAgreed("solve");
    if (step) await this.proceed(async () => ({ ...step, beats: [] }));
    return step?.slides ?? [];
  }

  /** Returns whether the player has accepted what the command costs. */
  private async takeHelp(line: string): Promise<boolean> {
    const step = await this.runIfAgreed(line);
    if (step) await this.quietly(Promise.resolve(step));
    return step !== undefined;
  }

  private async runIfAgreed(line: string): Promise<Step | undefined> {
    const step = await this.game.run(line);
    if (!step.question) return step;
    return (await ask(step.question)) ? this.game.run(line, true) : undefined;
  }
}
