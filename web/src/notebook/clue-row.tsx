// A row of this thief's clues, to choose the one that new marks go to.

import type { JSX } from "preact";
import type { Game } from "../game/game";
import { useClues } from "./clues";
import type { Stepper } from "./stepper";

interface ClueRowProps {
  game: Game;
  stepper: Stepper;
  latest: number;
}

export function ClueRow({ game, stepper, latest }: ClueRowProps): JSX.Element {
  const choose = (n: number): void => {
    stepper.clue.value = n === latest ? undefined : n;
  };
  return (
    <fieldset class="clues in-a-row" aria-label="The clue that a mark goes to">
      {useClues(game, latest)
        .filter(({ is_move: isMove }) => isMove)
        .map(({ n, display }) => (
          <button
            key={n}
            type="button"
            aria-label={`Clue ${n}: ${display}`}
            aria-current={n === (stepper.clue.value ?? latest)}
            onClick={() => choose(n)}
          >
            <small>{n}</small>
            {display}
          </button>
        ))}
    </fieldset>
  );
}
