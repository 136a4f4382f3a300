// Shows beats in step with their sounds.

import { type Signal, signal } from "@preact/signals";
import type { PageBeat, TimedSound } from "../engine/types";
import { play, stopSounds } from "./speaker";

export function lengthOf(sounds: TimedSound[]): number {
  return sounds.reduce((sum, sound) => sum + sound.milliseconds, 0);
}

export class BeatPlayer {
  /** Whether a beat is being waited for, which `skip` ends. */
  readonly waiting: Signal<boolean> = signal(false);
  /** While this is true, nothing sounds and no pause is made. */
  skipped = false;
  private wake: () => void = () => {};

  async perform(beats: PageBeat[], show: (beat: PageBeat) => void): Promise<void> {
    this.skipped = false;
    for (const beat of beats) {
      show(beat);
      this.sound(beat.sounds);
      if (beat.waits && !this.skipped) await this.pause(lengthOf(beat.sounds));
    }
    this.waiting.value = false;
  }

  sound(sounds: TimedSound[]): void {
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
    stopSounds();
    this.wake();
  }
}
