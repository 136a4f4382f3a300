// The board, with his chances or his trail.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Heat, Trail } from "../board/marks";
import { reason, trailOf } from "../engine/client";
import type { Odds, Space } from "../engine/types";
import { Button } from "../parts/buttons";
import { ask } from "../sheets/question";
import type { Scanner } from "./scanner";

export function CaseMap({ scanner }: { scanner: Scanner }): JSX.Element {
  const { session } = scanner;
  const { layout } = session.started;
  const told = scanner.told.value;
  const [chances, setChances] = useState<Odds[]>([]);
  const [trail, setTrail] = useState<Space[]>([]);
  const [refusal, setRefusal] = useState("");
  const show = (odds: Odds[], route: Space[], why = ""): void => {
    setChances(odds);
    setTrail(route);
    setRefusal(why);
  };
  // Once the table has said yes, every step brings the chances with it.
  useEffect(() => show(session.step.peek().chances, []), [session, told]);

  const run = async (line: string): Promise<void> => {
    try {
      const first = await session.run(line);
      const step = first.question ? await session.run(line, await ask(first.question)) : first;
      const route = trailOf(step);
      show(route.length > 0 ? [] : step.chances, route);
    } catch (error) {
      show([], [], reason(error));
    }
  };

  const atlas = layout && Atlas.of(layout);
  const spaces = trail.length > 0 ? trail : chances.map(({ space }) => space);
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
      <p class="caption" aria-live="polite">
        {refusal ||
          (trail.length > 0 ? `His trail: ${trail.join(" ")}` : likeliest.join(", ") + more)}
      </p>
      <div class="row">
        <Button label="Show chances" onPress={() => run("where")} />
        <Button label="Last thief's trail" onPress={() => run("trail")} />
      </div>
    </div>
  );
}
