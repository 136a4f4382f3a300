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
  /** In a puzzle, the clue in view. Each mark then shows its clue's number, and the others fade. */
  shown?: number;
}

/** The badge of a mark that is `behind` clues old. */
export const badgeOf = (behind: number): string => (behind > 0 ? `-${Math.min(99, behind)}` : "?");

export function Marks({ atlas, notes, stepper, shown }: Props): JSX.Element {
  const picked = (stepper.isOn && stepper.picked.value) || [];
  const open = stepper.isOn ? notes.onward.filter((space) => !picked.includes(space)) : [];
  const numberOf = (behind: number): number | undefined =>
    notes.clues.find((clue) => clue.behind === behind)?.n;
  const isFresh = (behind: number): boolean => (shown ? numberOf(behind) === shown : behind === 0);
  return (
    <>
      {notes.marks.map(({ space, behind }) => (
        <Rings
          key={space}
          atlas={atlas}
          spaces={[space]}
          kind={isFresh(behind) ? "mark" : "faded"}
          badge={shown ? String(numberOf(behind)) : badgeOf(behind)}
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
