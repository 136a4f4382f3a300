// What a full game draws on the board.

import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Atlas } from "../board/atlas";
import { at, Chances, Cursor, Heat, Light, links, Rings, Trail } from "../board/marks";
import { Pawns, Stands } from "../board/pawns";
import type { Area, Odds, OfferButton, Space, Square } from "../engine/types";
import { Explanation, Marks } from "../notebook/marks";
import { clueOf, newest } from "../notebook/stepper";
import { ThiefMarks } from "../thief/parts";
import type { Animator } from "./animator";
import type { Chase } from "./chase";
import { Reach } from "./reach";

interface PiecesProps {
  atlas: Atlas;
  animator: Animator;
  chances?: Odds[];
  /** Where `children` already draw the thief, if they do. */
  thiefDrawnOn?: Space | null;
  hidesTrail?: boolean;
  /** The area to outline, if that is not the latest clue's. */
  areaInView?: Area;
  children?: ComponentChildren;
}

/** What the whole table sees. `children` go under the pawns. */
export function Pieces({
  atlas,
  animator,
  chances = [],
  thiefDrawnOn,
  hidesTrail,
  areaInView,
  children,
}: PiecesProps): JSX.Element {
  const { area, heard, pawns, active, arrest, hideout, seenAt, trail, solo } = animator.scene.value;
  const places = solo?.lesson?.names_from_afar
    ? []
    : pawns.map(({ square }, seat) => ({ seat, square }));
  const thief = seenAt ?? hideout;
  return (
    <>
      <Light
        atlas={atlas}
        area={trail.length > 0 ? undefined : (areaInView ?? area)}
        flashes={heard}
      />
      <Stands atlas={atlas} pawns={places} />
      <Heat atlas={atlas} chances={chances} />
      {children}
      <Rings
        atlas={atlas}
        spaces={thief && thief !== thiefDrawnOn ? [thief] : []}
        kind="thief"
        badge="T"
      />
      <Rings atlas={atlas} spaces={arrest ? [arrest] : []} kind="arrest" />
      {!hidesTrail && <Trail atlas={atlas} route={trail} />}
      <Pawns atlas={atlas} pawns={places} active={active} isAlone={pawns.length === 1} />
      <Chances atlas={atlas} chances={chances} />
    </>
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
  const { state } = chase.known.value;
  const { square, picked, why } = chase.selection.value ?? {};
  const own = chase.own.value;
  const resting = !chase.busy.value;
  const choice = chase.previewedOffer;
  const reach = chase.showsReach ? (chase.cardInView?.squares ?? state?.reach ?? []) : [];
  const partners = chase.holdings.value.filter((holding) => holding !== own);
  // A partner's marks were made on their own turn, so even the newest are usually behind.
  const shared = partners.flatMap(({ notes }) =>
    newest(notes).map((mark) => ({ ...mark, badge: clueOf(notes, mark)?.toString() })),
  );
  const showsTrail = chase.animator.scene.value.trail.length > 0;
  return (
    <g class={`seat-${state?.active}`}>
      {useMemo(
        () => (
          <Reach atlas={atlas} squares={reach} />
        ),
        [reach.join()],
      )}
      <ThiefMarks atlas={atlas} seat={chase.thief} />
      {!showsTrail && (
        <>
          {shared.map(({ space, badge }, key) => (
            <Rings key={key} atlas={atlas} spaces={[space]} kind="shared" badge={badge} />
          ))}
          <Marks
            atlas={atlas}
            notes={chase.stepper.notes()}
            stepper={chase.stepper}
            shown={chase.stepper.clue.value}
          />
          <Rings
            atlas={atlas}
            spaces={own?.tip && resting ? [own.tip.space] : []}
            kind="tip"
            badge={String(own?.tip?.moves_since || "!")}
          />
        </>
      )}
      {why && <Explanation atlas={atlas} why={why} />}
      {actor && chase.hasPawn && choice && !why && (
        <Path atlas={atlas} from={actor.square} choice={choice} />
      )}
      {square && !why && (
        <Cursor atlas={atlas} spot={square.square} neighbours={picked?.neighbours ?? []} />
      )}
    </g>
  );
}
