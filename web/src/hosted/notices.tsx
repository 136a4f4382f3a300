// The notices at the top of a hosted table's screens.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { UndoOffer } from "../engine/types";
import { notice, turnTo } from "../game/current";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { NewSeatChanges, SeatRequests } from "./admission";
import { waitingClaim } from "./claims";
import type { Table } from "./table";
import { send } from "./table-sheet";

interface Props {
  table: Table;
}

function Offer({ table, offer }: Props & { offer: UndoOffer }): JSX.Element | null {
  const [isRead, setRead] = useState(false);
  const { you } = table.connection.seating.value;
  const text = table.connection.summary.value.undo_offer;
  const { seat, waiting, refused_by: refuser } = offer;
  if (text === null || isRead) return null;
  if (refuser !== null) {
    return (
      <p>
        <Prose text={text} />
        <Button label="OK" onPress={() => setRead(true)} />
      </p>
    );
  }
  const isAsked = you !== null && waiting.includes(you);
  return (
    <p>
      <Prose text={text} />
      {(isAsked || seat === you) && (
        <Button label={isAsked ? "Refuse" : "Never mind"} onPress={() => send(table, "refuse")} />
      )}
      {isAsked && <Button label="Agree" onPress={() => send(table, "agree")} />}
    </p>
  );
}

export function Notices({ table, onNext }: Props & { onNext: () => void }): JSX.Element {
  const { seating, isReachable, isMoveUnconfirmed, refusal, end } = table.connection;
  const { seats, you, offer, game } = seating.value;
  if (end.value)
    return (
      <p>
        <Prose text={errorMessage(end.value)} />
        <Button label="Play alone" onPress={() => turnTo("scanner")} />
      </p>
    );
  if (refusal.value && isReachable.value)
    return (
      <p>
        <Prose text={`${errorMessage(refusal.value)} Trying again...`} />
      </p>
    );
  if (isMoveUnconfirmed.value)
    return (
      <p>
        <Prose text="The host is out of reach, and has not confirmed your move. Trying again..." />
      </p>
    );
  if (!isReachable.value)
    return (
      <p>
        <Prose
          text={`The host is out of reach. ${you === null ? "" : "Your seat is kept. "}Trying again...`}
        />
      </p>
    );
  const showProblem = (text: string): void => {
    notice.value = text;
  };
  const aboutSeats = (
    <>
      {!waitingClaim.value && (
        <SeatRequests connection={table.connection} onProblem={showProblem} />
      )}
      <NewSeatChanges connection={table.connection} />
    </>
  );
  if (game !== table.number)
    return (
      <>
        {aboutSeats}
        <p>
          <Prose text={`Game ${game} has begun.`} />
          <Button label="Go to it" onPress={onNext} />
        </p>
      </>
    );
  return (
    <>
      {aboutSeats}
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
