// Every clue, arrest and roll of this game.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LogLine } from "../engine/types";
import { LogLines } from "../parts/log";
import type { Scanner } from "./scanner";

export function History({ scanner }: { scanner: Scanner }): JSX.Element {
  const [lines, setLines] = useState<LogLine[]>();
  const told = scanner.told.value;
  useEffect(() => void scanner.game.log().then(setLines), [scanner, told]);
  if (lines?.length === 0) return <p class="quiet">The clues will be listed here.</p>;
  return <LogLines lines={lines ?? []} />;
}
