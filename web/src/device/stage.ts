// Shows beats in step with their sounds.

import { type Signal, signal } from "@preact/signals";
import type { Beat } from "../engine/types";
import { hush, play } from "./speaker";

/** The second half of a double tap comes within this many milliseconds. */
const DOUBLE_TAP = 400;

export class Stage {
  /** Whether a beat is being waited for, which `skip` ends. */
  readonly waiting: Signal<boolean> = signal(false);
  /** Whether a tap would still be the rest of the one that skipped. */
  readonly settling: Signal<boolean> = signal(false);
  private skipped = false;
  private wake: () => void = () => {};

  async perform(beats: Beat[], show: (beat: Beat) => void): Promise<void> {
    this.skipped = false;
    for (const beat of beats) {
      show(beat);
      if (this.skipped || beat.sounds.length === 0) continue;
      void play(beat.sounds);
      if (beat.waits)
        await this.pause(beat.sounds.reduce((sum, sound) => sum + sound.milliseconds, 0));
    }
    this.waiting.value = false;
  }

  skip(): void {
    this.skipped = true;
    this.settling.value = true;
    setTimeout(() => {
      this.settling.value = false;
    }, DOUBLE_TAP);
    hush();
    this.wake();
  }

  private pause(milliseconds: number): Promise<void> {
    this.waiting.value = true;
    return new Promise((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }
}
