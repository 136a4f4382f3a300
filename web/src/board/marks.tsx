// What is drawn on the board in every mode.

import type { JSX } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { Area, Odds, Route, Space } from "../engine/types";
import type { Atlas, Spot } from "./atlas";
import { distance, ORIGIN, type Point } from "./geometry";
import { PlacerContext, Tag } from "./tag";

interface On {
  atlas: Atlas;
}

export const at = ({ x, y }: Point): string => `translate(${x} ${y})`;

/** A line through some squares, which stops short of each number so that it can be read. */
export function links(atlas: Atlas, spots: Spot[]): string {
  const link = (to: Spot, index: number): string => {
    const from = spots[index] ?? to;
    const start = atlas.point(from);
    const end = atlas.point(to);
    const gap = (spot: Spot): number =>
      atlas.get(spot)?.space ? Math.min(0.45, 16 / (distance(start, end) || 1)) : 0;
    const along = (share: number): string =>
      `${start.x + (end.x - start.x) * share} ${start.y + (end.y - start.y) * share}`;
    return `M${along(gap(from))}L${along(1 - gap(to))}`;
  };
  return spots.slice(1).map(link).join("");
}

/** A ring round each possible space, thicker the likelier. */
export function Heat({ atlas, chances }: On & { chances: Odds[] }): JSX.Element {
  return (
    <g class="heat">
      {chances.map(({ space, p }) => (
        <g key={space} data-space={space} transform={at(atlas.point(space))}>
          <circle r={18 + 3 * p} stroke-width={2.5 + 6 * p} />
        </g>
      ))}
    </g>
  );
}

/** Each chance that is worth reading. Draw these last, so that no line crosses one. */
export function Chances({ atlas, chances }: On & { chances: Odds[] }): JSX.Element {
  const tag = ({ space, label }: Odds): JSX.Element => {
    const anchor = atlas.point(space);
    const width = 10 * label.length + 8;
    const height = 18;
    return (
      <g key={space} data-space={space} transform={at(anchor)}>
        <Tag
          kind="chance"
          anchor={anchor}
          preferred={{ x: 0, y: -24 }}
          width={width}
          height={height}
        >
          <rect x={-width / 2} y={-height / 2} width={width} height={height} rx={6} />
          <text y={5.5} textLength={width - 5} lengthAdjust="spacingAndGlyphs">
            {label}
          </text>
        </Tag>
      </g>
    );
  };
  return (
    <g class="chances">{chances.filter(({ p }) => p >= 0.03 || chances.length <= 12).map(tag)}</g>
  );
}

export const spacesOf = (route: Route): Space[] => route.map(([space]) => space);

/** Says where on a route the thief used his trick. */
export function tricksOf(route: Route): string {
  const uses = route.flatMap(([, clue, trick]) => (trick ? `at clue ${clue}, ${trick}` : []));
  return uses.length > 0 ? `Orange squares show where he used his trick: ${uses.join("; ")}.` : "";
}

/** A route as a line, with the number of the last clue that he made on each space. */
export function Trail({ atlas, route }: On & { route: Route }): JSX.Element {
  const isTrick = (space: Space): boolean =>
    route.some(([there, , trick]) => there === space && trick);
  const scale = useContext(PlacerContext)?.magnification.value ?? 1;
  const size = 26 * scale;
  // A trick can take him over two spaces with one clue. Only the second gets that clue's number.
  const stops = route.filter(([, clue], index) => clue !== route[index + 1]?.[1]);
  return (
    <g class="trail">
      <path d={links(atlas, spacesOf(route))} />
      {Array.from(new Map(stops.map(([space, clue]) => [space, clue])), ([space, clue]) => (
        <g key={space} transform={at(atlas.point(space))}>
          <Tag
            kind="clue"
            anchor={atlas.point(space)}
            preferred={{ x: 17, y: -9 - size / 2 }}
            width={size}
            height={size}
          >
            <g class={isTrick(space) ? "number trick" : "number"} transform={`scale(${scale})`}>
              {isTrick(space) && <rect x={-13} y={-13} width={26} height={26} />}
              <circle r={12} class={clue === route.at(-1)?.[1] ? "last" : undefined} />
              <text y={5}>{clue}</text>
            </g>
          </Tag>
        </g>
      ))}
    </g>
  );
}

/** An area, which flashes each time that `flashes` grows. */
export function Light({
  atlas,
  area,
  flashes,
}: On & { area: Area | undefined; flashes: number }): JSX.Element {
  const [shape, border, isStreet] = useMemo(() => {
    const squares = atlas.inArea(area);
    const block = atlas.building(squares);
    return [...(block ?? [atlas.shape(squares), atlas.outline(squares)]), !block] as const;
  }, [atlas, area]);
  return (
    <g class="light">
      <path key={flashes} class={isStreet ? "flash street" : "flash"} d={shape} />
      <path class="border" d={border} />
    </g>
  );
}

/** The class that gives a ring its look. */
export type RingKind =
  | "mark"
  | "shared"
  | "tip"
  | "miss"
  | "possible"
  | "passed"
  | "thief"
  | "arrest"
  | "way"
  | "forced"
  | "robbed"
  | "faded"
  | "onward";

interface RingProps {
  kind: RingKind;
  badge?: string;
}

export function Badged({
  kind,
  badge,
  space,
  point,
}: RingProps & { space?: Space; point?: Point }): JSX.Element {
  return (
    <g class={`ring ${kind}`} data-space={space} transform={point && at(point)}>
      <circle r={20} />
      {badge && (
        <Tag
          kind="badge"
          anchor={point ?? ORIGIN}
          preferred={{ x: 18, y: 19 }}
          width={21}
          height={21}
        >
          <circle class="badge" r={10} />
          <text y={5.5} class={badge.length > 1 ? "small" : undefined}>
            {badge}
          </text>
        </Tag>
      )}
    </g>
  );
}

export function Rings({
  atlas,
  spaces,
  ...look
}: On & RingProps & { spaces: Space[] }): JSX.Element {
  return (
    <>
      {spaces.map((space) => (
        <Badged key={space} {...look} space={space} point={atlas.point(space)} />
      ))}
    </>
  );
}

/** The square that was picked, with a line to each space that the thief can go to from it. */
export function Cursor({
  atlas,
  spot,
  neighbours,
}: On & { spot: Spot; neighbours: Space[] }): JSX.Element {
  return (
    <g class="cursor">
      <path class="ways" d={neighbours.map((space) => links(atlas, [spot, space])).join("")} />
      {neighbours.map((space) => (
        <path key={space} class="way" d={atlas.outline([space])} />
      ))}
      <path class="halo" d={atlas.outline([spot])} />
      <path d={atlas.outline([spot])} />
    </g>
  );
}
