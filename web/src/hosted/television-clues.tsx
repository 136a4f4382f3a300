// The television's clues: the scanner's display, and what each recent clue means.

import type { JSX } from "preact";
import { Prose } from "../parts/prose";
import { Digits } from "../scanner/digits";

const MAX_CLUES = 4;

interface Props {
  display: string;
  /** The latest first. */
  clues: string[];
  meaningOf: (clue: string) => string | undefined;
}

export function TelevisionClues({ display, clues, meaningOf }: Props): JSX.Element {
  return (
    <section class="glass" aria-label="The clues">
      <header>
        <span class="unseen">{display}</span>
        <Digits text={display.padStart(3)} />
        <Prose text={clues.length > 0 ? "Clues, the latest first" : "No clue yet"} />
      </header>
      <ol>
        {clues.slice(0, MAX_CLUES).map((clue, back) => (
          <li key={back}>
            <b>{clue}</b> <Prose text={meaningOf(clue)} />
          </li>
        ))}
      </ol>
    </section>
  );
}
