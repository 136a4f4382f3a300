// What is drawn on the board.

import type { JSX } from "preact";
import type { Layout, Odds, Space } from "../engine/types";
import { boxOf, centre, type Point, squareOf } from "./geometry";

function pointOf(layout: Layout, space: Space): Point {
  const square = squareOf(layout, space);
  return square ? centre(boxOf(square)) : { x: 0, y: 0 };
}

/** A ring round each possible space, thicker the likelier, with its chance written over it. */
export function Heat({ layout, chances }: { layout: Layout; chances: Odds[] }): JSX.Element {
  return (
    <g class="heat">
      {chances.map(({ space, p, text }) => {
        const { x, y } = pointOf(layout, space);
        return (
          <g key={space} transform={`translate(${x} ${y})`}>
            <circle r={18 + 3 * p} stroke-width={2.5 + 6 * p} />
            {(p >= 0.03 || chances.length <= 12) && <text y={-24}>{text}</text>}
          </g>
        );
      })}
    </g>
  );
}

/** A route as a line, with each space's place in it. */
export function Trail({ layout, route }: { layout: Layout; route: Space[] }): JSX.Element {
  const points = route.map((space) => pointOf(layout, space));
  const lastVisits = new Map(route.map((space, index) => [space, index + 1]));
  return (
    <g class="trail">
      <polyline points={points.map(({ x, y }) => `${x},${y}`).join(" ")} />
      {Array.from(lastVisits, ([space, place]) => {
        const { x, y } = pointOf(layout, space);
        return (
          <g key={space} transform={`translate(${x + 14} ${y - 14})`}>
            <circle r={10} class={place === route.length ? "last" : undefined} />
            <text y={4}>{place}</text>
          </g>
        );
      })}
    </g>
  );
}
