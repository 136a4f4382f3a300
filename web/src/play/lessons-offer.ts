// Offers the lessons to a newcomer, at the start of their first full game.

import { useEffect, useState } from "preact/hooks";
import { withRecord } from "../game/record";
import type { Chase } from "./chase";

export function useLessonsOffer({ game, told }: Chase): boolean {
  const [isOffered, setIsOffered] = useState(false);
  const { can_undo: hasBegun, under_way: underWay, state } = told.value;
  const isStart = underWay && !hasBegun && !game.hosted && !state?.is_watched;
  useEffect(() => {
    // The game needs no record, so a failed download is not worth a message.
    if (isStart) withRecord((record) => record.offer_lessons()).then(setIsOffered, () => {});
  }, [game]);
  return isOffered && isStart;
}
