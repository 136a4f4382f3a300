// What the signs on the board mean. It lists only those that are there.

import type { JSX } from "preact";
import { Prose } from "../parts/prose";
import { Badged, type RingKind } from "./marks";

const RINGS: [kind: RingKind, badge: string | undefined, meaning: string][] = [
  ["thief", "T", "The thief"],
  ["way", "3", "A move for the thief, or a space that you keep marked"],
  ["forced", "»", "Where you would have to go next"],
  ["onward", "›", "One move away from your marks"],
  ["mark", "4", "Your mark, with the number of its clue"],
  ["faded", "2", "Your mark for another clue"],
  ["shared", "?", "A space that somebody else suspects"],
  ["tip", "!", "Your tip. A number counts his moves since then"],
  ["possible", undefined, "A possible space"],
  ["passed", undefined, "Possible one clue earlier"],
  ["miss", "×", "The thief is not there"],
];

const OTHERS: [selector: string, sample: JSX.Element, meaning: string][] = [
  [
    ".light .border:not([d=''])",
    <g key="light" class="light">
      <path class="border" d="M-18-18h36v36h-36z" />
    </g>,
    "The area of the clue",
  ],
  [
    ".reach path:not([d=''])",
    <g key="reach" class="reach seat-0">
      <path d="M-18-18h36v36h-36z" />
      <path class="dots" d="M0 0h0" />
    </g>,
    "Where you can go with your roll, or with the outlined card",
  ],
  [
    ".heat g",
    <g key="heat" class="heat">
      <circle r={19} stroke-width={5} />
    </g>,
    "A possible space. A thicker ring is likelier",
  ],
  [
    ".trail .number",
    <g key="trail" class="trail">
      <path d="M-22 0h44" />
      <circle r={12} />
      <text y={5}>4</text>
    </g>,
    "A route: where the thief was after each clue",
  ],
  [
    ".cursor .way",
    <g key="cursor" class="cursor">
      <path class="way" d="M-16-16h32v32h-32z" />
    </g>,
    "One move from the space that you tapped",
  ],
];

const PRINTED =
  "A white number on red is a crime space. An arch is a door, two bars are a window, and S is a subway station.";

export function BoardKey({ drawing }: { drawing: Element | null }): JSX.Element {
  const rings = RINGS.map(([kind, badge, meaning]): (typeof OTHERS)[number] => [
    `.ring.${kind}`,
    <Badged key={kind} kind={kind} badge={badge} />,
    meaning,
  ]);
  const drawn = [...OTHERS, ...rings].filter(([selector]) => drawing?.querySelector(selector));
  return (
    <section class="board-key" aria-label="The key to the board" tabindex={0}>
      {drawn.map(([selector, sample, meaning]) => (
        <p key={selector}>
          <svg viewBox="-28 -28 60 60" aria-hidden="true">
            {sample}
          </svg>
          <Prose text={meaning} />
        </p>
      ))}
      <p>
        <Prose text={PRINTED} />
      </p>
    </section>
  );
}
