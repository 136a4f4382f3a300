// How the evening stands when a game is over.

import type { JSX } from "preact";
import { Prose } from "../parts/prose";
import type { TableConnection } from "./connection";

export function Tally({ connection }: { connection: TableConnection }): JSX.Element {
  const nextThief = connection.seating.value.next_thief;
  return (
    <p class="tally">
      <Prose text={`${connection.summary.value.wins}.`} />{" "}
      {nextThief && <Prose text={`${nextThief} plays the thief in the next game.`} />}
    </p>
  );
}
