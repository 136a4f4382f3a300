// A finished game once more, with the thief in sight.

import { batch, type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import type { PlaybackFrame } from "../engine/types";
import { ActionButton, ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { Prose } from "../parts/prose";
import { Animator, linesOf } from "./animator";
import { Dice } from "./status";

/** All that happened in a frame, with each clue as its display. */
function inWords({ beats }: PlaybackFrame): string {
  return linesOf(beats)
    .map(({ text, clue }) => (clue ? `${clue}.` : text))
    .join(" ");
}

export class Playback {
  readonly animator: Animator;
  /** How many frames have been shown to their end. */
  readonly shown: Signal<number> = signal(0);
  readonly playing: Signal<boolean> = signal(false);
  private running: Promise<void> = Promise.resolve();

  constructor(
    atlas: Atlas,
    readonly frames: [PlaybackFrame, ...PlaybackFrame[]],
  ) {
    this.animator = new Animator(atlas, frames[0]);
  }

  async play(): Promise<void> {
    await this.pause();
    if (this.shown.value === this.frames.length) this.jump(1);
    this.playing.value = true;
    this.animator.player.skipped = false;
    this.running = this.run();
  }

  pause(): Promise<void> {
    this.playing.value = false;
    this.animator.player.skip();
    return this.running;
  }

  async stepBy(count: number): Promise<void> {
    await this.pause();
    this.jump(Math.max(1, Math.min(this.frames.length, this.shown.value + count)));
  }

  private async run(): Promise<void> {
    for (const frame of this.frames.slice(this.shown.value)) {
      if (!this.playing.value) return;
      await this.animator.perform(frame.beats, frame);
      this.shown.value++;
      await this.animator.player.pause(400);
    }
    this.playing.value = false;
  }

  private jump(shown: number): void {
    const frames = this.frames.slice(0, shown);
    const last = frames.at(-1) ?? this.frames[0];
    const beats = frames.flatMap((frame) => frame.beats);
    const spaces = beats.flatMap(({ action }) =>
      action?.kind === "clue" ? (action.space ?? []) : [],
    );
    const [arrest] = last.beats.flatMap(({ action }) =>
      action?.kind === "arrest" ? action.space : [],
    );
    batch(() => {
      this.shown.value = shown;
      this.animator.log.value = linesOf(beats);
      this.animator.words.value = inWords(last);
      this.animator.settle(last);
      this.animator.scene.value = { ...this.animator.scene.value, seenAt: spaces.at(-1), arrest };
      this.animator.frameTurn(arrest);
    });
  }
}

export function PlaybackControls({
  playback,
  onLeave,
}: {
  playback: Playback;
  onLeave: () => void;
}): JSX.Element {
  const { animator, frames } = playback;
  const shown = playback.shown.value;
  const playing = playback.playing.value;
  return (
    <Dock
      words={[
        <Dice key="dice" animator={animator} />,
        <Prose key="words" text={animator.words.value} />,
      ]}
      actions={
        <ActionButton
          label={playing ? "Pause" : "Play"}
          look="main"
          onPress={() => (playing ? playback.pause() : playback.play())}
        >
          Move {shown} of {frames.length}. The red T is the thief
        </ActionButton>
      }
      tools={
        <>
          <ToolButton
            icon="back"
            label="Back"
            repeats
            off={shown <= 1}
            onPress={() => playback.stepBy(-1)}
          />
          <ToolButton
            icon="next"
            label="Next"
            repeats
            off={shown === frames.length}
            onPress={() => playback.stepBy(1)}
          />
          <ToolButton icon="close" label="Leave" onPress={onLeave} />
        </>
      }
    />
  );
}
