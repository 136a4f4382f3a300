// The board of a lesson or a case, with the route that a lesson shows and its correction.

import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Rings, Trail } from "../board/marks";
import type { LayoutSquare, LessonView, Route } from "../engine/types";
import { Aids, Pieces } from "../play/pieces";
import type { SoloChase } from "./chase";

function LessonMarks({ atlas, lesson }: { atlas: Atlas; lesson: LessonView }): JSX.Element {
  const { shown_route: shown, correction } = lesson;
  const route: Route = shown.map((space, index) => [space, index + 1, null]);
  return (
    <>
      {correction && (
        <>
          <Rings atlas={atlas} spaces={correction.earlier_spaces} kind="possible" />
          <Rings atlas={atlas} spaces={[correction.space]} kind="miss" badge="×" />
        </>
      )}
      <Trail atlas={atlas} route={route} />
    </>
  );
}

export function SoloBoard({ chase }: { chase: SoloChase }): JSX.Element {
  const { atlas, animator, game } = chase;
  const { solo, trail, area } = animator.scene.value;
  const lesson = solo?.lesson;
  const selection = chase.selection.value;
  const pawn = chase.hasPawn ? chase.actor?.square : atlas.inArea(area)[0];
  const needsAim = ({ square }: LayoutSquare): boolean =>
    Boolean(chase.actor && chase.told.value.state?.reach.includes(square));
  return (
    <Board
      atlas={atlas}
      name={game.started.board_name}
      framing={animator.framing.value}
      isClose
      picking={{
        from: selection?.square?.square ?? pawn,
        needsAim,
        numbersOnly: chase.stepper.isOn || !chase.hasPawn,
        onPick: (square) => chase.tap(square),
      }}
    >
      <Pieces
        atlas={atlas}
        animator={animator}
        chances={chase.busy.value ? [] : chase.known.value.chances}
        areaInView={chase.stepper.clueInView?.area}
        hidesTrail={Boolean(selection?.why)}
      >
        {lesson && trail.length === 0 && <LessonMarks atlas={atlas} lesson={lesson} />}
        <Aids chase={chase} />
      </Pieces>
    </Board>
  );
}
