// Plays the engine's sounds.

import { about, engine } from "../engine/client";
import type { TimedSound } from "../engine/types";
import { muted } from "../storage/preferences";

declare global {
  interface Navigator {
    audioSession?: { type: string };
  }
}

let context: AudioContext | undefined;
const buffers = new Map<string, Promise<AudioBuffer | null>>();
let samplesOf: (name: string) => Promise<Int16Array> = engine.samples;
const playing = new Set<AudioBufferSourceNode>();
/** Counts the calls of `stopSounds`, so that a sound that was still being made stays silent. */
let round = 0;

/** Whether the context's clock stood still when it was last looked at. */
let isFrozen = false;
let lastClock = -1;

setInterval(() => {
  isFrozen = context?.currentTime === lastClock;
  lastClock = context?.currentTime ?? -1;
}, 500);

/** Closes the audio context, which keeps the phone's own music stopped while it is open. */
function releaseAudio(): void {
  stopSounds();
  context?.close().catch(() => {});
  context = undefined;
  isFrozen = false;
  lastClock = -1;
  if (navigator.audioSession) navigator.audioSession.type = "auto";
}

/**
 * Safari stops the audio after a lock or a call, and only a tap can start it again. The context may then
 * claim to run while its clock stands still, and only a new context helps.
 */
function wake(): void {
  if (muted.value || !("AudioContext" in self)) return;
  if (isFrozen || context?.state === "closed") releaseAudio();
  // Without this, an iPhone's silent switch mutes the page.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  context ??= new AudioContext();
  if (context.state !== "running") context.resume().catch(() => {});
}

document.addEventListener("visibilitychange", () => document.hidden && releaseAudio());
for (const gesture of ["pointerdown", "pointerup", "touchend", "click", "keydown"]) {
  addEventListener(gesture, wake, { capture: true, passive: true });
}

/** Replaces the engine as the source of each sound's samples. */
export function setSampleSource(source: typeof samplesOf): void {
  samplesOf = source;
}

async function make(name: string): Promise<AudioBuffer> {
  const [samples, { sample_rate: sampleRate }] = await Promise.all([samplesOf(name), about]);
  const buffer = new AudioBuffer({ length: samples.length, sampleRate });
  const channel = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) channel[at] = (samples[at] ?? 0) / 32768;
  return buffer;
}

/** A sound that cannot be fetched is left out, and is tried again the next time. */
function bufferOf(name: string): Promise<AudioBuffer | null> {
  const forget = (): null => {
    buffers.delete(name);
    return null;
  };
  const buffer = buffers.get(name) ?? make(name).catch(forget);
  buffers.set(name, buffer);
  return buffer;
}

/** Fetches sounds that are about to be played, so that they start on time. */
export function preloadSounds(sounds: TimedSound[]): void {
  if (context) for (const { name } of sounds) if (name) void bufferOf(name);
}

export function stopSounds(): void {
  round++;
  for (const source of playing) source.stop();
  playing.clear();
}

/** Plays sounds and silences in a row, in place of whatever is playing. */
export async function play(sounds: TimedSound[]): Promise<void> {
  stopSounds();
  if (muted.value || !context) return;
  const mine = round;
  const made = await Promise.all(sounds.map(({ name }) => (name ? bufferOf(name) : null)));
  if (mine !== round || !context) return;
  let time = context.currentTime;
  for (const [index, buffer] of made.entries()) {
    if (buffer) {
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start(time);
      playing.add(source);
    }
    time += (sounds[index]?.milliseconds ?? 0) / 1000;
  }
}

export function playOne(name: string): void {
  void play([{ name, milliseconds: 0 }]);
}

muted.subscribe((silent) => silent && releaseAudio());
