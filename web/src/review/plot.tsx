// How many spaces were possible after each clue, with the arrests. Dragging over it picks a clue.

import type { JSX } from "preact";
import type { Outcome, Review } from "../engine/types";

const BAR_HEIGHT = 30;
/** The room over the bars for the signs of the arrests. */
const SIGNS_HEIGHT = 14;

const SIGNS: Record<Outcome, [sign: string, meaning: string]> = {
  wrong: ["×", "wrong arrest"],
  escaped: ["!", "escape"],
  caught: ["✓", "caught"],
};

interface Props {
  review: Review;
  /** Counted from 0. */
  index: number;
  onPick: (index: number) => void;
}

export function Plot({ review: { clues, arrests }, index, onPick }: Props): JSX.Element {
  const most = clues.reduce((most, { suspects }) => Math.max(most, suspects), 1);
  const bar = (place: number): string => {
    const height = (BAR_HEIGHT * (clues[place]?.suspects ?? 0)) / most;
    return `M${place + 0.1} ${SIGNS_HEIGHT + BAR_HEIGHT}v${-height}h0.8v${height}z`;
  };
  return (
    <div class="plot">
      <small aria-hidden="true">
        Spaces possible after each clue (at most {most}).{" "}
        {Object.entries(SIGNS).map(([kind, [sign, meaning]]) =>
          arrests.some(({ outcome }) => outcome === kind) ? (
            <span key={kind} class="unbroken">
              {sign} {meaning}{" "}
            </span>
          ) : null,
        )}
      </small>
      <div>
        <svg
          viewBox={`0 0 ${clues.length} ${SIGNS_HEIGHT + BAR_HEIGHT}`}
          preserveAspectRatio="none"
          aria-hidden="true"
        >
          <path d={clues.map((_, place) => bar(place)).join("")} />
          <path class="now" d={bar(index)} />
        </svg>
        {arrests.slice(-100).map(({ after, outcome }, place) => (
          <b
            key={place}
            class={outcome}
            style={{ left: `${(100 * (after - 0.5)) / clues.length}%` }}
            aria-hidden="true"
          >
            {SIGNS[outcome][0]}
          </b>
        ))}
        <input
          type="range"
          aria-label="Clue"
          min={1}
          max={clues.length}
          value={index + 1}
          onInput={(event) => onPick(event.currentTarget.valueAsNumber - 1)}
        />
      </div>
    </div>
  );
}
