// What has happened, the latest first.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { LogLine } from "../engine/types";
import { Button } from "./buttons";
import { Prose } from "./prose";

/** Only a screenful is drawn at first, so that the log opens quickly. */
const INITIAL_LINES = 10;
/** More lines would make every clue slower where the list is always in sight. */
const DEFAULT_LINES = 50;

export function LogLines({ lines }: { lines: LogLine[] }): JSX.Element {
  const [limit, setLimit] = useState(INITIAL_LINES);
  useEffect(() => void setTimeout(() => setLimit(DEFAULT_LINES), 200), []);
  return (
    <>
      <ol class="log" aria-label="What happened, the latest first">
        {lines
          .slice(-limit)
          .reverse()
          .map(({ text, clue, n }, back) => (
            <li key={lines.length - back} class={n === 1 ? "first" : undefined}>
              {n && <span class="count">{n}</span>}
              {clue && <b class="code">{clue}</b>}
              <Prose text={text} />
            </li>
          ))}
      </ol>
      {lines.length > limit && limit >= DEFAULT_LINES && (
        <Button label="Show earlier ones" onPress={() => setLimit(limit * 5)} />
      )}
    </>
  );
}
