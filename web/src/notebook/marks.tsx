// A notebook on the board, and the route that answers "why?".

import type { JSX } from "preact";
import type { Atlas } from "../board/atlas";
import { Rings, Trail } from "../board/marks";
import type { Notes, Route, Space, Why } from "../engine/types";
import type { Stepper } from "./stepper";

interface Props {
  atlas: Atlas;
  notes: Notes;
  stepper: Stepper;
  /** Marks that are more clues behind than this fade. */
  fresh?: number;
}

/** What a mark says that is so many clues behind. */
export const badgeOf = (behind: number): string => (behind > 0 ? `-${Math.min(99, behind)}` : "?");

export function Marks({ atlas, notes, stepper, fresh = 0 }: Props): JSX.Element {
  const picked = (stepper.isOn && stepper.picked.value) || [];
  const open = stepper.isOn ? notes.onward.filter((space) => !picked.includes(space)) : [];
  return (
    <>
      {notes.marks.map(({ space, behind }) => (
        <Rings
          key={space}
          atlas={atlas}
          spaces={[space]}
          kind={behind > fresh ? "faded" : "mark"}
          badge={badgeOf(behind - fresh)}
        />
      ))}
      <Rings atlas={atlas} spaces={open} kind="onward" />
      <Rings atlas={atlas} spaces={picked} kind="way" badge="✓" />
    </>
  );
}

/** As much of a route as can be followed by eye. */
export const endOf = (why: Why | null | undefined): Space[] => why?.route?.slice(-8) ?? [];

export function Explanation({ atlas, why }: { atlas: Atlas; why: Why }): JSX.Element {
  const route: Route = endOf(why).map((space, index) => [space, index + 1, null]);
  return why.route ? (
    <Trail atlas={atlas} route={route} />
  ) : (
    <Rings atlas={atlas} spaces={[why.space]} kind="miss" badge="×" />
  );
}
