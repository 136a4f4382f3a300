// How much room the screen has.

import { type ReadonlySignal, signal } from "@preact/signals";

const roomy = matchMedia("(min-width: 740px) and (min-height: 600px)");
const matches = signal(roomy.matches);
roomy.addEventListener("change", (event) => {
  matches.value = event.matches;
});

/** Whether it is a tablet's or a laptop's, which keeps notes in sight. */
export const isRoomy: ReadonlySignal<boolean> = matches;
