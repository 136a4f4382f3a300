// A notebook on the board, and the route that answers "why?".

import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import { Rings, Trail } from "../board/marks";
import type { Mark, Notes, Route, Space, Why } from "../engine/types";
import { clueOf, type Stepper } from "./stepper";

interface Props {
  atlas: Atlas;
  notes: Notes;
  stepper: Stepper;
  /** The clue whose marks stand out, if that is not the latest one. */
  shown?: number;
}

export function Marks({ atlas, notes, stepper, shown }: Props): JSX.Element {
  const picked = (stepper.isOn && stepper.picked.value) || [];
  const open = stepper.isOn ? notes.onward.filter((space) => !picked.includes(space)) : [];
  const isFresh = (mark: Mark): boolean =>
    shown ? clueOf(notes, mark) === shown : mark.behind === 0;
  return (
    <>
      {notes.marks.map((mark) => (
        <Rings
          key={mark.space}
          atlas={atlas}
          spaces={[mark.space]}
          kind={isFresh(mark) ? "mark" : "faded"}
          badge={clueOf(notes, mark)?.toString()}
        />
      ))}
      <Rings atlas={atlas} spaces={open} kind="onward" badge="›" />
      <Rings atlas={atlas} spaces={picked} kind="way" badge="✓" />
    </>
  );
}

/** As much of a route as can be followed by eye. */
export const routeTail = (why: Why | null | undefined): Space[] => why?.route?.slice(-8) ?? [];

export function Explanation({ atlas, why }: { atlas: Atlas; why: Why }): JSX.Element {
  const numbers = why.numbers?.slice(-routeTail(why).length) ?? [];
  const route: Route = routeTail(why).map((space, index) => [space, numbers[index] ?? 0, null]);
  return why.route ? (
    <Trail atlas={atlas} route={route} />
  ) : (
    <Rings atlas={atlas} spaces={[why.space]} kind="miss" badge="×" />
  );
}
