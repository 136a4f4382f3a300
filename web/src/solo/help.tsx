// The help in a lesson or a case: what is free, and what costs stars.

import type { JSX } from "preact";
import { thiefOf } from "../gang/members";
import { Button } from "../parts/buttons";
import { Topics } from "../sheets/teaching";
import type { SoloChase } from "./chase";

interface Props {
  chase: SoloChase;
  onExample: () => void;
  onSolution: () => void;
}

export function SoloHelp({ chase, onExample, onSolution }: Props): JSX.Element {
  const { terms, lesson } = chase.solo;
  const thief = thiefOf(chase.told.value.wanted);
  return (
    <>
      {thief && (
        <p translate>
          <b>{thief.name}.</b> {thief.trick} {thief.advice}
        </p>
      )}
      {terms && <p translate>{terms}</p>}
      <div class="grid">
        {thief && <Button label="See an example (free)" onPress={onExample} />}
        {chase.actor && (
          <>
            <Button label="Get a hint" onPress={() => chase.hint()} />
            {!lesson && <Button label="Show the chances" onPress={() => chase.showChances()} />}
            <Button label="Show the solution" onPress={onSolution} />
          </>
        )}
      </div>
      <Topics topics={chase.game.started.topics} />
    </>
  );
}
