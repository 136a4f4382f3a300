// The detectives' pawns.

import type { JSX } from "preact";
import type { Square } from "../engine/types";
import type { Atlas } from "./atlas";
import type { Point } from "./geometry";
import { Tag } from "./tag";

/** With its rim, a pawn just fits on a square between two numbers. */
const PAWN_SIZE = 26;
/** A pawn on a numbered space stands at a corner, since a chance goes above and a badge opposite. */
const BESIDE_NUMBER: Point = { x: -15, y: 22 };

const PAWN_SHAPE = "M-6 8q4-4 4-9a4.2 4.2 0 1 1 4 0q0 5 4 9z";

interface PawnPlace {
  seat: number;
  square: Square;
}

interface Props {
  atlas: Atlas;
  pawns: PawnPlace[];
  /** The seat whose turn it is. */
  active?: number;
  /** The only detective needs no number, which would look like a clue's. */
  isAlone?: boolean;
}

/** Outlines each square that a pawn has no room to stand in the middle of. Draw these under all else. */
export function Stands({ atlas, pawns }: Props): JSX.Element {
  const isCrowded = ({ seat, square }: PawnPlace): boolean =>
    Boolean(atlas.get(square)?.space) ||
    pawns.some((other) => other.square === square && other.seat !== seat);
  return (
    <>
      {pawns.filter(isCrowded).map(({ seat, square }) => (
        <path key={seat} class={`stand seat-${seat}`} d={atlas.outline([square])} />
      ))}
    </>
  );
}

export function Pawns({ atlas, pawns, active, isAlone }: Props): JSX.Element {
  const piece = (pawn: PawnPlace): JSX.Element => {
    const { seat, square } = pawn;
    const anchor = atlas.point(square);
    const isNumbered = Boolean(atlas.get(square)?.space);
    const sharers = pawns.filter((other) => other.square === square);
    const inRow = { x: (sharers.indexOf(pawn) - (sharers.length - 1) / 2) * PAWN_SIZE, y: 0 };
    return (
      <g key={seat} class={`seat-${seat}`}>
        <g class="piece" style={{ transform: `translate(${anchor.x}px, ${anchor.y}px)` }}>
          <Tag
            kind={isNumbered ? "pawn beside a number" : "pawn on its square"}
            anchor={anchor}
            preferred={isNumbered ? BESIDE_NUMBER : inRow}
            width={PAWN_SIZE}
            height={PAWN_SIZE}
            hasStem={isNumbered}
          >
            <circle class="glow" r={PAWN_SIZE / 2} />
            <g class={seat === active ? "pawn active" : "pawn"} data-square={square}>
              <circle r={PAWN_SIZE / 2 - 1} />
              {isAlone ? <path d={PAWN_SHAPE} /> : <text y={6}>{seat + 1}</text>}
            </g>
          </Tag>
        </g>
      </g>
    );
  };
  return <>{pawns.map(piece)}</>;
}
