// Switches that outlast a visit, where the browser allows that.

import { type Signal, signal } from "@preact/signals";

export function preference(name: string): Signal<boolean> {
  const key = `stop-thief:${name}`;
  const on = signal(false);
  try {
    on.value = localStorage.getItem(key) === "on";
  } catch {
    // Storage is refused, so it starts off.
  }
  on.subscribe((value) => {
    try {
      if (value) localStorage.setItem(key, "on");
      else localStorage.removeItem(key);
    } catch {
      // It still holds for this visit.
    }
  });
  return on;
}

export const muted: Signal<boolean> = preference("mute");
/** For those who cannot hold a key: a tip stays until the next press. */
export const stickyTip: Signal<boolean> = preference("sticky-tip");
