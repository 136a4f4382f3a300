// Three seven-segment digits.

import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { loadedAbout } from "../engine/client";

const glyphs = computed(() => new Map(loadedAbout.value?.glyphs));

const across = (y: number): string => `M7 ${y}l5-5h26l5 5-5 5H12z`;
const down = (x: number, y: number): string => `M${x} ${y}l5 5v24l-5 5-5-5V${y + 5}z`;
const SEGMENTS = Object.entries({
  a: across(5),
  b: down(45, 7),
  c: down(45, 45),
  d: across(81),
  e: down(5, 45),
  f: down(5, 7),
  g: across(43),
});
/** The area's digit stands apart from the other two, as on the 1979 device. */
const PLACES = [12, 98, 160];

export function Digits({ text }: { text: string }): JSX.Element {
  return (
    <svg class="digits" viewBox="0 0 216 86" aria-hidden="true">
      {PLACES.map((x, place) => (
        <g key={x} transform={`translate(${x}) skewX(-6)`}>
          {SEGMENTS.map(([name, path]) => (
            <path
              key={name}
              d={path}
              class={glyphs.value.get(text.charAt(place))?.includes(name) ? "lit" : "dark"}
            />
          ))}
        </g>
      ))}
    </svg>
  );
}
