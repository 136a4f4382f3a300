// Who is at the table: the top bar's line, and the sheet behind it.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { Sitter } from "../engine/types";
import { notice, turnTo } from "../game/current";
import { Button } from "../parts/buttons";
import { Fold, Problems, Switch } from "../parts/fields";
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
import { isDone } from "./type-guards";

interface Props {
  table: Table;
}

export function send(table: Table, command: string): void {
  table.sendMove(command).catch((error) => {
    notice.value ??= errorMessage(error);
  });
}

export function TableSheet({ table }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { seating, code, key, path } = table.connection;
  const { seats, you, game, is_over: isOver, mode } = seating.value;
  const summary = table.connection.summary.value;
  const host = hasHostKey();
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
    const isManaged = host && !isBot && seat !== you;
    const afterwards = sitter.is_guarded
      ? "A device must then be let in to take it."
      : "Anybody with the table's link can then take it.";
    const free = (): Promise<void> =>
      request(
        `/seats/${seat}`,
        "DELETE",
        `Free the seat of ${player}? ${afterwards}`,
        seat === you ? key : undefined,
      );
    return (
      <li key={seat} class={`sitter seat-${seat}`} aria-label={player}>
        <span class="token" aria-hidden="true">
          {isThief ? "T" : seat + 1}
        </span>
        <span class="grow">
          <b>
            <bdi>{player}</bdi>
          </b>{" "}
          <Prose text={`(${seat === you ? "you" : summary.seat_states[seat]})`} />
        </span>
        {isManaged && (mode === "play" || isThief) && (
          <Button
            label={hasBot ? "Stop the bot" : "Bot plays"}
            onPress={() => request(`/seats/${seat}/bot`, hasBot ? "DELETE" : "POST")}
          />
        )}
        {(seat === you || (isManaged && !isFree)) && <Button label="Free" onPress={free} />}
      </li>
    );
  };
  return (
    <>
      <SeatRequests connection={table.connection} onProblem={(text) => setProblems([text])} />
      <ul class="choices">{seats.map(row)}</ul>
      <Problems lines={problems} />
      <SeatChanges connection={table.connection} />
      <p class="quiet" translate>
        Game {game}. {(game > 1 || isOver) && `${summary.wins}.`} {summary.terms}
      </p>
      {isOver && you !== null && (
        <div class="row">
          <Button label="Another game" onPress={() => send(table, "new")} main />
        </div>
      )}
      <Fold
        title="Invite"
        answer="the code and the link"
        isOpen={seats.some((sitter) => sitter.is_free)}
      >
        <Invite table={table} />
        <ShareLink
          link={`#table=${code}`}
          hint="Whoever has this link can watch, or take a seat that nobody has had yet. For any other seat, they must be let in."
        />
      </Fold>
      {key && (
        <Fold title="Move my seat" answer="to another browser">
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
        Sound every clue here: I am in another room
      </Switch>
      <div class="row">
        <Button label="Play alone" onPress={() => turnTo("scanner")} />
        {host && (
          <Button
            label="Close the table"
            onPress={() => request("", "DELETE", "Delete this table and its games, for everybody?")}
          />
        )}
      </div>
    </>
  );
}

/** The banner keeps its height, so that nothing on the board moves under a finger. */
export function Banner({ table, onTurn }: Props & { onTurn: () => void }): JSX.Element {
  const { seating, isReachable } = table.connection;
  const summary = table.connection.summary.value;
  const isMine = summary.is_your_turn && isReachable.value;
  const { seats, you } = seating.value;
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
    openSheet("The table", <TableSheet table={table} />);
  };
  const isEnding = seating.value.is_over && table.isAnimating.value;
  const turn = isEnding ? "Others are moving" : summary.turn;
  const own = you === null ? "You are watching" : `You are ${seats[you]?.player}`;
  return (
    <button
      type="button"
      class={isMine ? "banner mine" : "banner"}
      aria-label="The table"
      aria-describedby="whose-turn"
      onClick={open}
    >
      <span id="whose-turn" aria-live="polite">
        <b>
          <Prose text={isMine ? "Your turn" : turn} />
        </b>
        <small>
          <Prose text={summary.absent || own} />
        </small>
      </span>
    </button>
  );
}
