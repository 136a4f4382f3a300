// The sheet behind the top bar: who is at the table, and how to invite others.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { Sitter } from "../engine/types";
import { turnTo } from "../game/current";
import { Button } from "../parts/buttons";
import { Fold, Problems, Switch } from "../parts/fields";
import { nameOnScreen } from "../parts/names";
import { Prose } from "../parts/prose";
import { ShareLink } from "../parts/share";
import { openSheet } from "../parts/sheet";
import { ask } from "../sheets/question";
import { SeatChanges, SeatRequests } from "./admission";
import { hasHostKey, withHostKey } from "./host-key";
import { Invite } from "./invitation";
import { fetchJson, type RequestOptions } from "./requests";
import { soundsAll } from "./sound";
import type { Table } from "./table";
import { Tally } from "./tally";
import { isDone } from "./type-guards";

interface Props {
  table: Table;
}

export function openTableSheet(table: Table): void {
  openSheet("The table", <TableSheet table={table} />);
}

export function openInvitation(table: Table): void {
  openSheet(
    "Invite players",
    <>
      <Invite table={table} />
      <ShareLink
        link={`#table=${table.connection.code}`}
        hint="Whoever has this link can watch, or take a seat that nobody has had yet. For any other seat, the players must let them in."
      />
      <p class="quiet" translate>
        To see this again, tap the bar at the top of the game.
      </p>
    </>,
  );
}

function TableSheet({ table }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { seating, code, key, path, end } = table.connection;
  const { seats, you, game, is_over: isOver, mode, next_table: nextTable } = seating.value;
  const summary = table.connection.summary.value;
  const { again, takeSeat } = table.hosted;
  const host = hasHostKey();
  if (end.value) return <Prose text={`${summary.turn}.`} />;
  /** Sends a request with `seatKey`, or else with the host's key, once any question has had a yes. */
  const request = async (
    to: string,
    method: RequestOptions["method"],
    question?: string,
    seatKey?: string,
  ): Promise<void> => {
    setProblems([]);
    if (question && !(await ask(question))) return;
    const sendWith = (key: string): Promise<object> =>
      fetchJson(path + to, isDone, { method, key });
    try {
      if (seatKey) await sendWith(seatKey);
      else await withHostKey(sendWith);
    } catch (error) {
      setProblems([errorMessage(error)]);
    }
  };
  const row = (sitter: Sitter, seat: number): JSX.Element => {
    const {
      player,
      is_bot: isBot,
      is_free: isFree,
      has_stand_in: hasBot,
      is_thief: isThief,
    } = sitter;
    const isOwn = seat === you;
    const isManaged = host && !isBot && !isOwn;
    const question = isOwn
      ? "Give up your seat?"
      : `Take the seat of ${player} away from the phone that has it?`;
    const afterwards = sitter.is_guarded
      ? "Another phone can then ask to be let in."
      : "Anybody with the table's link can then take it.";
    const free = (): Promise<void> =>
      request(`/seats/${seat}`, "DELETE", `${question} ${afterwards}`, isOwn ? key : undefined);
    return (
      <li key={seat} class={`sitter seat-${seat}`} aria-label={player}>
        <span class="token" aria-hidden="true">
          {isThief ? "T" : seat + 1}
        </span>
        <span class="grow">
          <b>
            <bdi>{nameOnScreen(player, isBot)}</bdi>
          </b>{" "}
          {!isBot && <Prose text={`(${isOwn ? "you" : summary.seat_states[seat]})`} />}
        </span>
        <span class="seat-tools">
          {isManaged && (mode === "play" || isThief) && (
            <Button
              label={hasBot ? "Stop the bot" : "Let a bot play"}
              onPress={() => request(`/seats/${seat}/bot`, hasBot ? "DELETE" : "POST")}
            />
          )}
          {isOwn && <Button label="Give up my seat" onPress={free} />}
          {isManaged && !isFree && (
            <Button label="Give this seat to another phone" onPress={free} />
          )}
        </span>
      </li>
    );
  };
  const closing = "Close this table for everybody, and delete its games?";
  return (
    <div class="table-sheet">
      <SeatRequests connection={table.connection} onProblem={(text) => setProblems([text])} />
      <div class="row">
        <Button label="Invite players" onPress={() => openInvitation(table)} />
        {takeSeat && <Button label="Take a seat" onPress={takeSeat} main />}
        {isOver && again && <Button label="Another game" onPress={again} main />}
      </div>
      {nextTable && (
        <div class="row">
          <Button label="Go to the new table" onPress={() => table.navigation.toTable(nextTable)} />
        </div>
      )}
      <ul class="choices">{seats.map(row)}</ul>
      <Problems lines={problems} />
      <SeatChanges connection={table.connection} />
      {(game > 1 || isOver) && <Tally connection={table.connection} />}
      <p class="quiet">
        <Prose text={`This is game ${game} at this table. ${summary.terms}`} />
      </p>
      {key && (
        <Fold title="Move my seat" answer="to another phone or browser">
          <ShareLink
            link={`#table=${code}&key=${key}`}
            hint="This link is private: whoever has it has your seat and your secrets."
          />
        </Fold>
      )}
      <Switch
        on={soundsAll.value}
        onChange={(on) => {
          soundsAll.value = on;
        }}
      >
        I cannot hear the other devices, so play every clue's sound on this one
      </Switch>
      <div class="row">
        <Button label="Play alone" onPress={() => turnTo("scanner")} />
        {host && <Button label="Close the table" onPress={() => request("", "DELETE", closing)} />}
      </div>
    </div>
  );
}
