// What a table's link shows: its seats. Only a tap takes one, since chats open links by themselves.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { reason } from "../engine/client";
import type { Sitter } from "../engine/types";
import { Action, Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import { hostKey } from "../storage/tables";
import { Company } from "./company";
import { Invite } from "./invitation";
import type { Table } from "./table";
import { stateOf, termsInWords } from "./words";

export type View = "lobby" | "game" | "tv";

interface Props {
  table: Table;
  onSit: (seat: number) => Promise<void>;
  onWatch: (view: View) => Promise<void>;
}

export function Lobby({ table, onSit, onWatch }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const seating = table.line.seating.value;
  const attempt = (work: Promise<void>): Promise<void> =>
    work.catch((error) => setProblems([reason(error)]));
  const seat = (sitter: Sitter, index: number): JSX.Element => {
    const { player, is_thief: isThief, is_free: isFree } = sitter;
    const isScanner = seating.mode === "scanner" && !isThief;
    return (
      <li key={index} class={`seat-${index}`}>
        <span class="token" aria-hidden="true">
          {isThief ? "T" : index + 1}
        </span>
        {isFree ? (
          <Action
            label={isScanner ? "I am the scanner" : `I am ${player}`}
            look="main"
            onPress={() => attempt(onSit(index))}
          />
        ) : (
          <span class="taken">
            <b>
              <bdi>{player}</bdi>
            </b>{" "}
            <Prose text={`(${stateOf(sitter)})`} />
          </span>
        )}
      </li>
    );
  };
  const thief = seating.seats.find((sitter) => sitter.is_thief);
  const isFull = !seating.seats.some((sitter) => sitter.is_free);
  return (
    <main class="lobby">
      <h1>
        <Prose text={isFull ? "Every seat is taken" : "Who are you?"} />
      </h1>
      <ul>{seating.seats.map(seat)}</ul>
      <Problems lines={problems} />
      <p translate>
        {thief && `${thief.player} is the thief. `}
        {isFull && "If one is yours, whoever opened the table can free it. "}
        {termsInWords(seating)}
      </p>
      <div class="row">
        <Button label="Watch" onPress={() => attempt(onWatch("game"))} />
        <Button label="Be the television" onPress={() => attempt(onWatch("tv"))} />
        {hostKey() && (
          <Button label="Seats" onPress={() => openSheet("The table", <Company table={table} />)} />
        )}
      </div>
      <Invite table={table} />
    </main>
  );
}
