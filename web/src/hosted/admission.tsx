// What the people at a table see when a device asks for a seat, and when a seat changes hands.

import type { JSX } from "preact";
import { errorMessage } from "../engine/client";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { updateSeat } from "../storage/tables";
import type { TableConnection } from "./connection";
import { hasHostKey, withHostKey } from "./host-key";
import { fetchJson } from "./requests";
import { isDone } from "./type-guards";

interface Props {
  connection: TableConnection;
  onProblem: (text: string) => void;
}

export function SeatRequests({ connection, onProblem }: Props): JSX.Element | null {
  const answer = async (number: number, admit: boolean): Promise<void> => {
    const send = (key: string | undefined): Promise<object> =>
      fetchJson(`${connection.path}/requests/${number}`, isDone, { key, body: { admit } });
    const usesHostKey = hasHostKey();
    try {
      if (usesHostKey) await withHostKey(send);
      else await send(connection.key);
    } catch (error) {
      // The host's key has proved outdated and is forgotten, but the seat may have a say of its own.
      if (usesHostKey && !hasHostKey() && connection.key) return answer(number, admit);
      onProblem(errorMessage(error));
    }
  };
  const { requests } = connection.seating.value;
  if (requests.length === 0) return null;
  return (
    <div class="seat-requests">
      {requests.map(({ number, text, can_answer: canAnswer }) => (
        <p key={number} class="long">
          <Prose text={text} />
          {(canAnswer || hasHostKey()) && (
            <span class="answers">
              <Button label="Refuse" onPress={() => answer(number, false)} />
              <Button label="Let in" onPress={() => answer(number, true)} uncovers />
            </span>
          )}
        </p>
      ))}
    </div>
  );
}

/** The notice stays, through reloads too, until the seat's player has read it. */
export function NewSeatChanges({
  connection,
}: {
  connection: TableConnection;
}): JSX.Element | null {
  const { code, key, seating, readChange } = connection;
  const unread = seating.value.seat_changes.filter(({ n }) => n > readChange.value);
  const [oldest] = unread;
  if (!key || !oldest) return null;
  const markAsRead = (): void => {
    readChange.value = oldest.n;
    updateSeat(code, key, { read_change: oldest.n });
  };
  return (
    <p key={oldest.n}>
      <Prose text={oldest.text} />
      <Button label="OK" onPress={markAsRead} />
    </p>
  );
}

export function SeatChanges({ connection }: { connection: TableConnection }): JSX.Element | null {
  const changes = connection.seating.value.seat_changes;
  if (changes.length === 0) return null;
  return (
    <ul class="seat-changes" aria-label="Seats that changed hands">
      {changes.map(({ n, text }) => (
        <li key={n}>
          <Prose text={text} />
        </li>
      ))}
    </ul>
  );
}
