// The top bar's line at a hosted table: whose turn it is, and the way to the seats and the invitation.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../parts/icon";
import { Prose } from "../parts/prose";
import type { Table } from "./table";
import { openTableSheet } from "./table-sheet";

/** A longer heading takes both of the banner's lines. */
const MAX_SHORT_HEADING = 19;

interface Props {
  table: Table;
  onTurn: () => void;
}

/** The banner keeps its height, so that nothing on the board moves under a finger. */
export function Banner({ table, onTurn }: Props): JSX.Element {
  const { seating, isReachable } = table.connection;
  const summary = table.connection.summary.value;
  const isMine = summary.is_your_turn && isReachable.value;
  const { seats, you, is_over: isOver } = seating.value;
  useEffect(() => {
    if (!isMine) return;
    const usual = document.title;
    document.title = `Your turn! ${usual}`;
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(200);
    return () => {
      document.title = usual;
    };
  }, [isMine]);
  const open = (): void => {
    if (isMine) onTurn();
    openTableSheet(table);
  };
  const isEnding = isOver && table.isAnimating.value;
  const turn = isEnding ? "Others are moving" : summary.turn;
  const heading = isMine ? "Your turn" : turn;
  const own = you === null ? "You are watching" : `You are ${seats[you]?.player}`;
  return (
    <button
      type="button"
      class={isMine ? "banner mine" : "banner"}
      aria-label="The table"
      aria-describedby="whose-turn"
      onClick={open}
    >
      <span
        id="whose-turn"
        aria-live="polite"
        class={heading.length > MAX_SHORT_HEADING ? "two-lines" : undefined}
      >
        <b>
          <Prose text={heading} />
        </b>
        <small>
          <Prose text={isOver && !isEnding ? summary.wins : summary.absent || own} />
        </small>
      </span>
      <Icon name="people" />
    </button>
  );
}
