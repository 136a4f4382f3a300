// This thief's clues, with their numbers.

import { useEffect, useState } from "preact/hooks";
import type { DescribedClue } from "../engine/types";
import type { Game } from "../game/game";

/** No thief of a real game leaves this many clues. */
const MAX_CLUES = 200;

export type NumberedClue = DescribedClue & { n: number };

export const clueInWords = ({ n, display, text }: NumberedClue): string =>
  `Clue ${n}, ${display}: ${text}`;

/** This thief's clues, the oldest first. There are none while a host cannot be reached. */
export async function fetchClues(game: Game): Promise<NumberedClue[]> {
  const step = await game.run("history").catch(() => undefined);
  return step?.clues.map((clue, index) => ({ ...clue, n: index + 1 })).slice(-MAX_CLUES) ?? [];
}

/** This thief's clues, the latest first. They are fetched again whenever `latest` changes. */
export function useClues(game: Game, latest: number): NumberedClue[] {
  const [clues, setClues] = useState<NumberedClue[]>([]);
  useEffect(() => void fetchClues(game).then((all) => setClues(all.reverse())), [game, latest]);
  return clues;
}
