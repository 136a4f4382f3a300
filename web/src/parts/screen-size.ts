// The size of the screen.

import { type ReadonlySignal, signal } from "@preact/signals";

const roomy = matchMedia("(min-width: 740px) and (min-height: 600px)");
const matches = signal(roomy.matches);
roomy.addEventListener("change", (event) => {
  matches.value = event.matches;
});

/** Whether the screen is a tablet's or a laptop's, which has room for notes beside the board. */
export const isLargeScreen: ReadonlySignal<boolean> = matches;
