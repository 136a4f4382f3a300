// Something small that belongs to a square, and steps aside so that it covers no number.

import { type ComponentChildren, type Context, createContext, type JSX } from "preact";
import { useContext, useLayoutEffect, useState } from "preact/hooks";
import { distance } from "./geometry";
import type { Placer, TagRequest } from "./placer";

/** The board's placer. The samples in the board's key have none. */
export const PlacerContext: Context<Placer | undefined> = createContext<Placer | undefined>(
  undefined,
);

/** A tag that is moved further than this from its preferred place gets a line to its anchor. */
const MAX_SHIFT_WITHOUT_STEM = 9;

interface Props extends TagRequest {
  /** Whether the line to the anchor is always drawn. */
  hasStem?: boolean;
  children: ComponentChildren;
}

/** Its parent must have its origin at the anchor. Its children are drawn around their own origin. */
export function Tag({ hasStem, children, ...request }: Props): JSX.Element {
  const placer = useContext(PlacerContext);
  const [offset, setOffset] = useState(request.preferred);
  useLayoutEffect(() => placer?.add(request, setOffset), [placer, JSON.stringify(request)]);
  const isMoved = distance(offset, request.preferred) > MAX_SHIFT_WITHOUT_STEM;
  return (
    <>
      {(hasStem || isMoved) && <line class="stem" x2={offset.x} y2={offset.y} />}
      <g transform={`translate(${offset.x} ${offset.y})`}>{children}</g>
    </>
  );
}
