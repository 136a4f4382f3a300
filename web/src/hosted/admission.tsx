// What the people at a table see when a device asks for a seat, and when a seat changes hands.

import type { JSX } from "preact";
import { reason } from "../engine/client";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { updateSeat } from "../storage/tables";
import { hasHostKey, withHostKey } from "./host-key";
import type { Line } from "./line";
import { fetchJson } from "./requests";
import { isDone } from "./shapes";

interface Props {
  line: Line;
  onProblem: (text: string) => void;
}

export function SeatRequests({ line, onProblem }: Props): JSX.Element | null {
  const answer = async (number: number, admit: boolean): Promise<void> => {
    const send = (key: string | undefined): Promise<object> =>
      fetchJson(`${line.path}/requests/${number}`, isDone, { key, body: { admit } });
    const usesHostKey = hasHostKey();
    try {
      if (usesHostKey) await withHostKey(send);
      else await send(line.key);
    } catch (error) {
      // The host's key has proved outdated and is forgotten, but the seat may have a say of its own.
      if (usesHostKey && !hasHostKey() && line.key) return answer(number, admit);
      onProblem(reason(error));
    }
  };
  const { requests } = line.seating.value;
  if (requests.length === 0) return null;
  return (
    <div class="seat-requests">
      {requests.map(({ number, text, can_answer: canAnswer }) => (
        <p key={number}>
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
export function NewSeatChanges({ line }: { line: Line }): JSX.Element | null {
  const { code, key, seating, readChange } = line;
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

export function SeatChanges({ line }: { line: Line }): JSX.Element | null {
  const changes = line.seating.value.seat_changes;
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
