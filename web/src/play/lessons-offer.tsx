// Offers the lessons to a newcomer, until the first move of their first full game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { showsSoloMenu } from "../game/current";
import { withRecord } from "../game/record";
import type { Chase } from "./chase";

export function LessonsOffer({ chase }: { chase: Chase }): JSX.Element | null {
  const [isOffered, setIsOffered] = useState(false);
  const { game } = chase;
  const { can_undo: hasBegun, under_way: underWay, state } = chase.told.value;
  const isStart = underWay && !hasBegun && !game.hosted && !state?.is_watched;
  useEffect(() => {
    // The game needs no record, so a failed download is not worth a message.
    if (isStart) withRecord((record) => record.offer_lessons()).then(setIsOffered, () => {});
  }, [game]);
  const goToLessons = (): void => {
    showsSoloMenu.value = true;
  };
  // Somebody who is choosing a move needs the board more than the offer.
  if (!isOffered || !isStart || chase.selection.value || chase.thiefTurn) return null;
  return (
    <button type="button" class="lessons-offer" translate onClick={goToLessons}>
      New here? <br />
      Take the lessons
    </button>
  );
}
