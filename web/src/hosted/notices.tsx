// The notices at the top of a hosted table's screens. Each one goes when it stops being true.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { turnTo } from "../game/current";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { NewSeatChanges, SeatRequests } from "./admission";
import { waitingClaim } from "./claims";
import type { TableConnection } from "./connection";
import { useDismissal } from "./dismissal";
import { hasHostKey } from "./host-key";
import { hasStandIn } from "./recap";
import { hasStatus, isOnline } from "./requests";
import type { Table } from "./table";
import { openInvitation } from "./table-sheet";
import { UndoNotice } from "./undo-notice";

/** How long a brief remark stays. */
const BRIEF_REMARK_MS = 8000;

interface Props {
  table: Table;
}

/** Why no news is coming for now, if that is so. */
function outage(connection: TableConnection): string | undefined {
  const { refusal, isReachable, isMoveUnconfirmed, key } = connection;
  if (refusal.value && isReachable.value) return `${errorMessage(refusal.value)} Trying again...`;
  if (isReachable.value && !isMoveUnconfirmed.value) return undefined;
  const seatIsKept = key ? " Your seat is kept." : "";
  if (!isOnline.value) {
    const state = isMoveUnconfirmed.value ? " The host has not confirmed your move." : seatIsKept;
    return `This device is offline.${state} Check its Wi-Fi or mobile data.`;
  }
  if (isMoveUnconfirmed.value)
    return "The host is out of reach, and has not confirmed your move. Trying again...";
  return `The host is out of reach.${seatIsKept} Trying again...`;
}

function Remark({ table }: Props): JSX.Element | null {
  const { remark } = table.connection;
  const shown = remark.value;
  const dismiss = (): void => {
    remark.value = undefined;
  };
  useEffect(() => {
    const timer = shown?.isBrief ? setTimeout(dismiss, BRIEF_REMARK_MS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) return null;
  return (
    <p>
      <Prose text={shown.text} />
      <Button label="OK" onPress={dismiss} />
    </p>
  );
}

function NextTable({ table }: Props): JSX.Element | null {
  const { code, seating } = table.connection;
  const next = seating.value.next_table;
  const [declined, decline] = useDismissal(code, "nextTable");
  if (next === null || next === declined) return null;
  return (
    <p class="long">
      <Prose text="Whoever opened this table has started a new game at another table." />
      <span class="answers">
        <Button label="Stay here" onPress={() => decline(next)} />
        <Button label="Go to the new table" onPress={() => table.navigation.toTable(next)} />
      </span>
    </p>
  );
}

/** Whoever opened the table loses sight of its QR code by sitting down, while others still need it. */
function InvitationReminder({ table }: Props): JSX.Element | null {
  const { code, key, seating } = table.connection;
  const [dismissed, dismiss] = useDismissal(code, "invitation");
  const isAnybodyAwaited = seating.value.seats.some(
    (sitter) => sitter.is_free && !sitter.is_guarded,
  );
  if (!key || !hasHostKey() || !isAnybodyAwaited || dismissed) return null;
  const show = (): void => {
    dismiss(code);
    openInvitation(table);
  };
  return (
    <p>
      <Prose text="Not everybody has joined yet." />
      <Button label="Show the QR code" onPress={show} />
    </p>
  );
}

/** The scanner's screens have no place of their own for this note. */
function ScannerRecap({ table }: Props): JSX.Element | null {
  const { recap, key } = table.connection;
  if (table.mode === "play" || !key || recap.lines.value.length === 0) return null;
  return (
    <p>
      <Prose text={recap.lines.value.join(" ")} />
      <Button label="OK" onPress={() => recap.clear()} />
    </p>
  );
}

function Closed({ table }: Props): JSX.Element {
  return (
    <>
      <p class="long">
        <Prose text="Whoever opened this table has closed it." />
        <span class="answers">
          <Button label="Play alone" onPress={() => turnTo("scanner")} />
          <Button label="Join another table" onPress={() => location.assign("#table=")} />
        </span>
      </p>
      <NextTable table={table} />
      <Remark table={table} />
    </>
  );
}

export function Notices({ table }: Props): JSX.Element {
  const { connection, navigation } = table;
  const { game } = connection.seating.value;
  if (hasStatus(connection.end.value, 404)) return <Closed table={table} />;
  if (connection.end.value)
    return (
      <p>
        <Prose text="This device no longer has its seat." />
        <Button label="Take a seat" onPress={navigation.toLobby} />
      </p>
    );
  const trouble = outage(connection);
  if (trouble)
    return (
      <p>
        <Prose text={trouble} />
      </p>
    );
  const isLatestGame = game === table.number;
  return (
    <>
      <Remark table={table} />
      <NextTable table={table} />
      {!waitingClaim.value && (
        <SeatRequests connection={connection} onProblem={(text) => connection.say(text)} />
      )}
      <NewSeatChanges connection={connection} />
      <InvitationReminder table={table} />
      <ScannerRecap table={table} />
      {isLatestGame ? (
        <UndoNotice table={table} />
      ) : (
        <p>
          <Prose text={`Game ${game} has begun.`} />
          <Button label="Go to it" onPress={navigation.toNextGame} />
        </p>
      )}
      {!table.isOver && hasStandIn(connection.seating.value) && (
        <p>
          <Prose text="A bot is playing for you." />
          <Button label="I am back" onPress={() => table.send("continue")} />
        </p>
      )}
    </>
  );
}
