// Who is at the table: the top bar's line, the notices, and the sheet behind them.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { reason } from "../engine/client";
import type { Sitter, UndoOffer } from "../engine/types";
import { notice, turnTo } from "../game/current";
import { Button } from "../parts/buttons";
import { Fold, Problems, Switch } from "../parts/fields";
import { Prose } from "../parts/prose";
import { ShareLink } from "../parts/share";
import { openSheet } from "../parts/sheet";
import { ask } from "../sheets/question";
import { hostKey } from "../storage/tables";
import { Invite } from "./invitation";
import { fetchText, type Request } from "./requests";
import { soundsAll } from "./sound";
import type { Table } from "./table";
import {
  absentInWords,
  isMyTurn,
  listed,
  stateOf,
  termsInWords,
  turnInWords,
  winsInWords,
} from "./words";

interface Props {
  table: Table;
}

export function send(table: Table, command: string): void {
  table.run(command).catch((error) => {
    notice.value ??= reason(error);
  });
}

export function Company({ table }: Props): JSX.Element {
  const [problems, setProblems] = useState<string[]>([]);
  const { seating, code, key, path } = table.line;
  const [{ seats, you, game, is_over: isOver, mode }, host] = [seating.value, hostKey()];
  const request = async (
    to: string,
    method: Request["method"],
    question?: string,
    by = host,
  ): Promise<void> => {
    setProblems([]);
    if (!question || (await ask(question)))
      await fetchText(path + to, { method, key: by }).catch((error) =>
        setProblems([reason(error)]),
      );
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
    const free = (): Promise<void> =>
      request(
        `/seats/${seat}`,
        "DELETE",
        `Free the seat of ${player}? Whoever takes it gets its secrets.`,
        seat === you ? key : host,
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
          <Prose text={`(${seat === you ? "you" : stateOf(sitter)})`} />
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
      <ul class="choices">{seats.map(row)}</ul>
      <Problems lines={problems} />
      <p class="quiet" translate>
        Game {game}. {(game > 1 || isOver) && `${winsInWords(seating.value)}.`}{" "}
        {termsInWords(seating.value)}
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
          hint="Whoever has this link can watch, or take a free seat."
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

/** It keeps its height, so that nothing on the board moves under a finger. */
export function Banner({ table, onTurn }: Props & { onTurn: () => void }): JSX.Element {
  const { seating, isUp } = table.line;
  const isMine = isMyTurn(seating.value) && isUp.value;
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
    openSheet("The table", <Company table={table} />);
  };
  const isEnding = seating.value.is_over && table.isTelling.value;
  const turn = isEnding ? "Others are moving" : turnInWords(seating.value);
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
          <Prose text={absentInWords(seating.value) || own} />
        </small>
      </span>
    </button>
  );
}

function Offer({ table, offer }: Props & { offer: UndoOffer }): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  const { seats, you } = table.line.seating.value;
  const { seat, player, waiting, refused_by: refuser } = offer;
  const name = (of: number): string => seats[of]?.player ?? "";
  if (refuser !== null) {
    if (isRead || seat !== you || refuser === you) return null;
    return (
      <p>
        <Prose text={`${name(refuser)} refuses the undo.`} />
        <Button label="OK" onPress={() => setRead(true)} />
      </p>
    );
  }
  const isAsked = you !== null && waiting.includes(you);
  const wish = `${seat === you ? "You ask" : `${player} asks`} to undo the last move that a person made.`;
  return (
    <p>
      <Prose text={isAsked ? wish : `${wish} That is up to ${listed(waiting.map(name))}.`} />
      {(isAsked || seat === you) && (
        <Button label={isAsked ? "Refuse" : "Never mind"} onPress={() => send(table, "refuse")} />
      )}
      {isAsked && <Button label="Agree" onPress={() => send(table, "agree")} />}
    </p>
  );
}

export function Notices({ table, onNext }: Props & { onNext: () => void }): JSX.Element {
  const { seating, isUp, isInDoubt, end } = table.line;
  const { seats, you, offer, game } = seating.value;
  if (end.value)
    return (
      <p>
        <Prose text={reason(end.value)} />
        <Button label="Play alone" onPress={() => turnTo("scanner")} />
      </p>
    );
  if (isInDoubt.value)
    return (
      <p>
        <Prose text="The host is out of reach, and has not confirmed your move. Trying again..." />
      </p>
    );
  if (!isUp.value)
    return (
      <p>
        <Prose text="The host is out of reach. Your seat is kept. Trying again..." />
      </p>
    );
  if (game !== table.number)
    return (
      <p>
        <Prose text={`Game ${game} has begun.`} />
        <Button label="Go to it" onPress={onNext} />
      </p>
    );
  return (
    <>
      {offer && <Offer key={`${offer.what} ${offer.refused_by}`} table={table} offer={offer} />}
      {you !== null && seats[you]?.has_stand_in && (
        <p>
          <Prose text="A bot is playing for you." />
          <Button label="I am back" onPress={() => send(table, "continue")} />
        </p>
      )}
    </>
  );
}
