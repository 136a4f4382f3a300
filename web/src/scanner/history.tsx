// This thief's clues and arrests.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Step } from "../engine/types";
import { Button } from "../parts/buttons";
import type { Scanner } from "./scanner";

/** More would make every clue slower where the list is always in sight. */
const AT_FIRST = 40;

export function History({ scanner }: { scanner: Scanner }): JSX.Element {
  const [step, setStep] = useState<Step>();
  const [limit, setLimit] = useState(AT_FIRST);
  const told = scanner.told.value;
  useEffect(() => void scanner.session.run("history").then(setStep, () => {}), [scanner, told]);

  const history = step?.events.find((event) => event.event === "history" && "arrests" in event);
  if (!step || !history) return <p />;
  const rows = step.clues.map(({ display, text }, index) => ({ display, text, n: index + 1 }));
  return (
    <>
      {rows.length === 0 && <p class="quiet">His clues will be listed here.</p>}
      <ol class="log" reversed>
        {rows
          .slice(-limit)
          .reverse()
          .map(({ display, text, n }) => (
            <li key={n}>
              <span class="count">{n}</span>
              <b class="code">{display}</b>
              <span>
                {text}
                {history.arrests
                  .filter(({ after }) => after === n)
                  .map(({ space, outcome }) => (
                    <strong key={space}>{` Arrest at ${space}: ${outcome}.`}</strong>
                  ))}
              </span>
            </li>
          ))}
      </ol>
      {rows.length > limit && (
        <Button label="Show earlier ones" onPress={() => setLimit(limit * 5)} />
      )}
      {history.undos > 0 && <p class="quiet">Undos in this game: {history.undos}</p>}
    </>
  );
}
