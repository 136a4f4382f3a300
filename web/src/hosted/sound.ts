// Which device sounds what, so that a room full of phones hears each clue once.

import type { Signal } from "@preact/signals";
import type { PageBeat, Seating, Step } from "../engine/types";
import { preference } from "../storage/preferences";

/** For somebody who is not in the same room as the others. */
export const soundsAll: Signal<boolean> = preference("sounds-all");

/** The first person who is present, counting from a detective's seat. The thief comes last. */
function listener({ seats }: Seating, detective: number): number | undefined {
  const order = seats.map((_, step) => (detective + step) % seats.length);
  const present = order.filter((seat) => {
    const sitter = seats[seat];
    return sitter && !(sitter.is_bot || sitter.is_free || sitter.is_away);
  });
  return present.find((seat) => !seats[seat]?.is_thief) ?? present[0];
}

/** A television sounds everything. Without one, each clue sounds where its turn begins. */
export function heardHere(step: Step, table: Seating, isSpeaker: boolean): Step {
  if (isSpeaker || soundsAll.peek()) return step;
  const own = (beat: PageBeat, index: number): PageBeat => {
    const later = step.beats
      .slice(index)
      .flatMap(({ action }) => (action?.kind === "roll" ? action.seat : []));
    const isHere =
      !table.has_speaker && listener(table, later[0] ?? step.state?.active ?? 0) === table.you;
    // The silence keeps every screen at the same pace.
    return isHere
      ? beat
      : { ...beat, sounds: beat.sounds.map((sound) => ({ ...sound, name: null })) };
  };
  return { ...step, beats: step.beats.map(own) };
}
