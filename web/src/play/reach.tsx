// How far the detective can go: on the board, and the buttons that choose a movement card for that.

import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import type { CardReach, Square } from "../engine/types";
import { capitalize, Prose } from "../parts/prose";
import type { Chase } from "./chase";

/** A line round the squares in reach, and a dot on each that has nothing printed on it. */
export function Reach({ atlas, squares }: { atlas: Atlas; squares: Square[] }): JSX.Element {
  const blank = squares.filter((square) => atlas.isBlank(square));
  const dots = blank.map((square) => atlas.point(square)).map(({ x, y }) => `M${x} ${y}h0`);
  return (
    <g class="reach">
      <path d={atlas.outline(squares)} />
      <path class="dots" d={dots.join("")} />
    </g>
  );
}

/** The movement cards in hand, the longest first. While the offers name cards, they take over. */
export function ReachPicker({ chase }: { chase: Chase }): JSX.Element | null {
  const cards = chase.known.value.state?.card_reach;
  if (!cards || !chase.showsReach || chase.previewedOffer?.movement) return null;
  const button = ({ name, steps }: CardReach): JSX.Element => (
    <button
      key={name}
      type="button"
      aria-pressed={name === chase.cardInView?.name}
      onClick={() => {
        chase.chosenCard.value = name;
      }}
    >
      <b>
        <Prose text={capitalize(name)} />
      </b>{" "}
      <small>{steps} steps</small>
    </button>
  );
  return (
    <fieldset class="reach-picker" aria-label="Show how far a card goes">
      {[...cards].reverse().map(button)}
    </fieldset>
  );
}
