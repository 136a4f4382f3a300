// What a table's link shows: its seats. Only a tap takes one, since chats open links by themselves.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { Sitter } from "../engine/types";
import { ActionButton, Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { nameOnScreen } from "../parts/names";
import { Prose } from "../parts/prose";
import { claimSeat, waitingClaim } from "./claims";
import { hasHostKey } from "./host-key";
import { Invite } from "./invitation";
import type { Table } from "./table";
import { openTableSheet } from "./table-sheet";
import { Waiting } from "./waiting";

export type View = "lobby" | "game" | "tv";

interface Props {
  table: Table;
  onSit: (key: string) => Promise<void>;
  onWatch: (view: View) => Promise<void>;
}

export function Lobby({ table, onSit, onWatch }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const seating = table.connection.seating.value;
  const attempt = (work: Promise<void>): Promise<void> =>
    work.catch((error) => setProblems([errorMessage(error)]));
  const isClaiming = useRef(false);
  const claim = async (index: number): Promise<void> => {
    if (isClaiming.current) return;
    isClaiming.current = true;
    setProblems([]);
    table.connection.remark.value = undefined;
    try {
      const key = await claimSeat(table.connection, index);
      if (key) await onSit(key);
    } finally {
      isClaiming.current = false;
    }
  };
  if (waitingClaim.value)
    return (
      <Waiting
        connection={table.connection}
        claim={waitingClaim.value}
        onAdmitted={onSit}
        onRefused={(why) => setProblems([why])}
      />
    );
  const seat = (sitter: Sitter, index: number): JSX.Element => {
    const { player, is_thief: isThief, is_free: isFree, is_bot: isBot } = sitter;
    const isScanner = seating.mode === "scanner" && !isThief;
    return (
      <li key={index} class={`seat-${index}`}>
        <span class="token" aria-hidden="true">
          {isThief ? "T" : index + 1}
        </span>
        {isBot ? (
          <span class="taken">
            <b>
              <bdi>{nameOnScreen(player)}</bdi>
            </b>
          </span>
        ) : (
          <>
            <ActionButton
              label={isScanner ? "I am the scanner" : `I am ${player}`}
              look={isFree ? "main" : "short"}
              onPress={() => attempt(claim(index))}
            />
            <small class="seat-state">
              <Prose text={isFree ? "free" : "taken"} />
            </small>
          </>
        )}
      </li>
    );
  };
  const thief = seating.seats.find((sitter) => sitter.is_thief);
  const mayHaveToAsk = seating.seats.some(
    (sitter) => !sitter.is_bot && (sitter.is_guarded || !sitter.is_free),
  );
  return (
    <main class="lobby">
      <h1>
        <Prose text="Who are you?" />
      </h1>
      <ul>{seating.seats.map(seat)}</ul>
      <Problems lines={problems} />
      <p translate>
        {thief && `${nameOnScreen(thief.player, thief.is_bot)} is the thief. `}
        {mayHaveToAsk &&
          "Have you lost your seat? Tap your name, and the others can let you back in. "}
        {table.connection.summary.value.terms}
      </p>
      <div class="row">
        <Button label="Watch" onPress={() => attempt(onWatch("game"))} />
        <Button label="Be the television" onPress={() => attempt(onWatch("tv"))} />
        {hasHostKey() && <Button label="Manage seats" onPress={() => openTableSheet(table)} />}
      </div>
      <Invite table={table} />
    </main>
  );
}
