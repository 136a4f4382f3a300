// The end of a game on the television, which stays for a moment even if another game has begun.

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { nameOnScreen } from "../parts/names";
import { Prose } from "../parts/prose";
import type { Table } from "./table";

/** Long enough for a room to read who has won. */
const MIN_ENDING_MS = 8000;

/** Returns whether to show the end. Calls `onNext` when a later game may take the screen. */
export function useEnding(table: Table, isTelling: boolean, onNext: () => void): boolean {
  const { isReplaced } = table;
  // A game that was abandoned for another has no end to show.
  const hasEnded = useRef(false);
  if (!isReplaced) hasEnded.current = table.isOver;
  const showsEnding = hasEnded.current && !isTelling;
  const [isRead, setRead] = useState(false);
  useEffect(() => {
    // This keeps a later game waiting until `onNext` is called.
    table.isStudied = true;
  }, [table]);
  useEffect(() => {
    setRead(false);
    const timer = showsEnding ? setTimeout(() => setRead(true), MIN_ENDING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [showsEnding]);
  const isDone = isReplaced && !isTelling && (isRead || !showsEnding);
  useEffect(() => {
    if (isDone) onNext();
  }, [isDone]);
  return showsEnding;
}

export function TelevisionEnding({ table }: { table: Table }): JSX.Element {
  const { seats, next_thief: announced } = table.connection.seating.value;
  // Once the next game has begun, its thief is in his seat.
  const seated = seats.find((sitter) => sitter.is_thief && !sitter.is_bot)?.player;
  const nextThief = table.isReplaced ? seated : announced;
  return (
    <section class="ending" aria-label="The end of the game">
      <h2>
        <Prose text="Games won" />
      </h2>
      <ul>
        {seats.map(({ player, is_bot: isBot, wins }) => (
          <li key={player}>
            <bdi>{nameOnScreen(player, isBot)}</bdi> <b>{wins}</b>
          </li>
        ))}
      </ul>
      {nextThief && (
        <p>
          <Prose text={`${nextThief} is the thief in the next game.`} />
        </p>
      )}
    </section>
  );
}
