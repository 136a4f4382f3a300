// What a full game draws on the board.

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Atlas } from "../board/atlas";
import { at, Cursor, Heat, Light, links, Rings, Token, Trail } from "../board/marks";
import type { OfferButton, Pawn, Square } from "../engine/types";
import { badgeOf, Explanation, Marks } from "../notebook/marks";
import { newest } from "../notebook/stepper";
import { ThiefMarks } from "../thief/parts";
import type { Animator } from "./animator";
import type { Chase } from "./chase";

/** Where pawns stand that share a square, or that would hide its number. */
const CORNERS = [
  [-17, -19],
  [17, -19],
  [-17, 19],
  [17, 19],
] as const;

function offsetOf(place: number, sharers: number, isNumbered: boolean): readonly [number, number] {
  if (isNumbered) return CORNERS[place] ?? [0, 0];
  return [(place - (sharers - 1) / 2) * 24, 0];
}

interface PawnsProps {
  atlas: Atlas;
  pawns: Pawn[];
  active: number;
}

function Pawns({ atlas, pawns, active }: PawnsProps): JSX.Element {
  const piece = (pawn: Pawn, seat: number): JSX.Element => {
    const sharers = pawns.filter(({ square }) => square === pawn.square);
    const place = sharers.indexOf(pawn);
    const { x, y } = atlas.point(pawn.square);
    const numbered = Boolean(atlas.get(pawn.square)?.space);
    const [right, down] = offsetOf(place, sharers.length, numbered);
    return (
      <g key={seat} class={`seat-${seat}`}>
        {numbered && <path class="stand" d={atlas.outline([pawn.square])} />}
        <Token
          seat={seat}
          square={pawn.square}
          at={{ x: x + right, y: y + down }}
          active={seat === active}
        />
      </g>
    );
  };
  return <>{pawns.map(piece)}</>;
}

interface PiecesProps {
  atlas: Atlas;
  animator: Animator;
  hidesTrail?: boolean;
  children?: JSX.Element;
}

/** What the whole table sees. `children` go under the pawns. */
export function Pieces({ atlas, animator, hidesTrail, children }: PiecesProps): JSX.Element {
  const { area, heard, pawns, active, arrest, hideout, seenAt, trail } = animator.scene.value;
  const thief = seenAt ?? hideout;
  return (
    <>
      <Light atlas={atlas} area={trail.length > 0 ? undefined : area} flashes={heard} />
      {children}
      <Rings atlas={atlas} spaces={thief ? [thief] : []} kind="thief" badge="T" />
      <Rings atlas={atlas} spaces={arrest ? [arrest] : []} kind="arrest" />
      <Pawns atlas={atlas} pawns={pawns} active={active} />
      {!hidesTrail && <Trail atlas={atlas} route={trail} />}
    </>
  );
}

/** A line round the squares in reach, and a dot on each that has no number to hide. */
function Reach({ atlas, squares }: { atlas: Atlas; squares: Square[] }): JSX.Element {
  const bare = squares.filter((square) => !atlas.get(square)?.space);
  const dots = bare.map((square) => atlas.point(square)).map(({ x, y }) => `M${x} ${y}h0`);
  return (
    <g class="reach">
      <path d={atlas.outline(squares)} />
      <path class="dots" d={dots.join("")} />
    </g>
  );
}

/** How far each movement card goes: a line round its squares, and its steps on each bare one. */
function Ranges({ atlas, ranges }: { atlas: Atlas; ranges: [Square, number][] }): JSX.Element {
  const within = (most: number): Square[] =>
    ranges.flatMap(([square, steps]) => (steps <= most ? [square] : []));
  const lengths = [...new Set(ranges.map(([, steps]) => steps))];
  const label = ([square, steps]: [Square, number]): JSX.Element => (
    <text key={square} {...atlas.point(square)}>
      {steps}
    </text>
  );
  return (
    <g class="reach ranges">
      <path d={lengths.map((most) => atlas.outline(within(most))).join("")} />
      {ranges.filter(([square]) => !atlas.get(square)?.space).map(label)}
    </g>
  );
}

interface PathProps {
  atlas: Atlas;
  from: Square;
  choice: OfferButton;
}

function Path({ atlas, from, choice }: PathProps): JSX.Element {
  const walked = [from, ...choice.path];
  const stop = walked.at(-1) ?? from;
  return (
    <g class="path">
      <path d={links(atlas, walked)} />
      {choice.leap && <path class="leap" d={links(atlas, [stop, choice.leap])} />}
      <circle r={19} transform={at(atlas.point(choice.leap ?? stop))} />
    </g>
  );
}

/** What belongs to a person's turn: the reach, the notebook, and what is picked. */
export function Aids({ chase }: { chase: Chase }): JSX.Element {
  const { atlas, actor } = chase;
  const { state, chances } = chase.known.value;
  const { square, picked, card, why } = chase.selection.value ?? {};
  const own = chase.own.value;
  const resting = !chase.busy.value;
  const choices = picked?.choices ?? [];
  const choice = chase.preview.value ?? choices.find(({ deed }) => deed === "walk") ?? choices[0];
  const reach = actor && !card && !why && !chase.stepper.isOn ? (state?.reach ?? []) : [];
  const ranges = reach.length > 0 ? state?.ranges : undefined;
  const partners = chase.holdings.value.filter((holding) => holding !== own);
  // A partner's marks were made on their own turn, so even the newest are usually behind.
  const shared = partners.flatMap(({ notes }) => newest(notes));
  const showsTrail = chase.animator.scene.value.trail.length > 0;
  return (
    <g class={`seat-${state?.active}`}>
      {useMemo(
        () =>
          ranges ? (
            <Ranges atlas={atlas} ranges={ranges} />
          ) : (
            <Reach atlas={atlas} squares={reach} />
          ),
        [(ranges ?? reach).join()],
      )}
      {resting && !chase.freshTip && !chase.thief.secrets.value && (
        <Heat atlas={atlas} chances={chances} />
      )}
      <ThiefMarks atlas={atlas} seat={chase.thief} />
      {!showsTrail && (
        <>
          {shared.map(({ space, behind }, key) => (
            <Rings key={key} atlas={atlas} spaces={[space]} kind="shared" badge={badgeOf(behind)} />
          ))}
          <Marks atlas={atlas} notes={chase.stepper.notes()} stepper={chase.stepper} />
          <Rings
            atlas={atlas}
            spaces={own?.tip && resting ? [own.tip.space] : []}
            kind="tip"
            badge={String(own?.tip?.moves_since || "!")}
          />
        </>
      )}
      {why && <Explanation atlas={atlas} why={why} />}
      {actor && choice && !why && <Path atlas={atlas} from={actor.square} choice={choice} />}
      {square && !why && (
        <Cursor atlas={atlas} spot={square.square} neighbours={picked?.neighbours ?? []} />
      )}
    </g>
  );
}
