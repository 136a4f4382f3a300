// The board, with his chances or his trail.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Heat, spacesOf, Trail, tricksOf } from "../board/marks";
import { reason } from "../engine/client";
import type { Route, Step } from "../engine/types";
import { Button } from "../parts/buttons";
import { ask } from "../sheets/question";
import type { Scanner } from "./scanner";

export function CaseMap({ scanner }: { scanner: Scanner }): JSX.Element {
  const { session } = scanner;
  const { layout } = session.started;
  const told = scanner.told.value;
  const [trail, setTrail] = useState<Route>([]);
  const [refusal, setRefusal] = useState("");
  useEffect(() => {
    setTrail([]);
    setRefusal("");
  }, [session, told.how_far]);

  const follow = async (change: Promise<Step>): Promise<void> => {
    try {
      const step = await change;
      scanner.told.value = step;
      setTrail(step.trail);
      setRefusal("");
    } catch (error) {
      setRefusal(reason(error));
    }
  };
  const run = (line: string): Promise<void> => follow(session.runAsking(line, ask));
  // Once the table has said yes, every step brings the chances with it.
  const chances = trail.length > 0 ? [] : told.chances;

  const atlas = layout && Atlas.of(layout);
  const spaces = trail.length > 0 ? spacesOf(trail) : chances.map(({ space }) => space);
  const area = told.under_way ? told.case?.last_move?.area : undefined;
  const framing = useMemo(
    () => ({ wish: spaces.length > 0 ? spaces : (atlas?.inArea(area) ?? []) }),
    [spaces.join(), area],
  );
  const likeliest = chances.slice(0, 8).map(({ space, text }) => `${space}: ${text}`);
  const more = chances.length > 8 ? ` and ${chances.length - 8} more` : "";
  return (
    <div class="case-map">
      {atlas ? (
        <Board atlas={atlas} name={session.started.board_name} framing={framing}>
          <Heat atlas={atlas} chances={chances} />
          <Trail atlas={atlas} route={trail} />
        </Board>
      ) : (
        <p class="quiet">This board has no squares to draw.</p>
      )}
      <p class="caption" aria-live="polite" tabindex={0}>
        {refusal ||
          (trail.length > 0
            ? `His trail, by clue: ${trail.map(([space, clue]) => `(${clue}) ${space}`).join(" ")}. ${tricksOf(trail)}`
            : likeliest.join(", ") + more)}
      </p>
      <div class="row">
        {chances.length > 0 ? (
          <Button label="Hide chances" onPress={() => follow(session.assist(false))} />
        ) : (
          <Button label="Show chances" onPress={() => run("where")} />
        )}
        <Button label="Last thief's trail" onPress={() => run("trail")} />
      </div>
    </div>
  );
}
