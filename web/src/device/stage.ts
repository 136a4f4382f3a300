// Shows beats in step with their sounds.

import { type Signal, signal } from "@preact/signals";
import type { Beat, Sounding } from "../engine/types";
import { hush, play } from "./speaker";

/** The second half of a double tap comes within this many milliseconds. */
const DOUBLE_TAP = 400;

export function lengthOf(sounds: Sounding[]): number {
  return sounds.reduce((sum, sound) => sum + sound.milliseconds, 0);
}

export class Stage {
  /** Whether a beat is being waited for, which `skip` ends. */
  readonly waiting: Signal<boolean> = signal(false);
  /** Whether a tap would still be the second half of the last one. */
  readonly settling: Signal<boolean> = signal(false);
  /** While this is set, nothing sounds and nothing is waited for. */
  skipped = false;
  private wake: () => void = () => {};

  async perform(beats: Beat[], show: (beat: Beat) => void): Promise<void> {
    this.skipped = false;
    for (const beat of beats) {
      show(beat);
      this.sound(beat.sounds);
      if (beat.waits && !this.skipped) await this.pause(lengthOf(beat.sounds));
    }
    this.waiting.value = false;
  }

  sound(sounds: Sounding[]): void {
    if (!this.skipped && sounds.length > 0) void play(sounds);
  }

  async pause(milliseconds: number): Promise<void> {
    if (this.skipped) return;
    this.waiting.value = true;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, milliseconds);
    });
  }

  skip(): void {
    this.skipped = true;
    this.settle();
    hush();
    this.wake();
  }

  /** Call it when a tap has put another button under the finger. */
  settle(): void {
    this.settling.value = true;
    setTimeout(() => {
      this.settling.value = false;
    }, DOUBLE_TAP);
  }
}
