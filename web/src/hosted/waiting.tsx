// The screen of a device that waits to be let in to a seat.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import type { RequestStatus } from "../engine/types";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { askForSeat, fetchKey, setClaim, withdraw } from "./claims";
import type { TableConnection } from "./connection";
import { isTemporary } from "./requests";
import type { Claim } from "./tab";
import { hiddenForMs, pauseBeforeRepeat, untilShown } from "./visibility";

/** How often the request is repeated, in milliseconds. */
const REPEAT_INTERVAL_MS = 1000;
/** A tab that stays hidden for longer lets its request lapse, and asks again when it is shown. */
const MAX_HIDDEN_MS = 5 * 60_000;

interface Props {
  connection: TableConnection;
  claim: Claim;
  onAdmitted: (key: string) => Promise<void>;
  onRefused: (why: string) => void;
}

export function Waiting({ connection, claim, onAdmitted, onRefused }: Props): JSX.Element {
  const [request, setRequest] = useState<RequestStatus>();
  const [problem, setProblem] = useState("");
  useEffect(() => {
    let isShown = true;
    let isAdmitted = false;
    let isSettled = false;
    const giveUp = (why: string): void => {
      isSettled = true;
      setClaim(connection.code, undefined);
      onRefused(why);
    };
    const askOnce = async (): Promise<void> => {
      // An admitted device must not ask again just because the answer with its key was lost.
      if (!isAdmitted) {
        const answer = await askForSeat(connection, claim);
        if (!isShown) return;
        setRequest(answer);
        setProblem("");
        if (answer.state === "refused") giveUp(answer.text);
        isAdmitted = answer.state === "admitted";
      }
      if (isAdmitted) {
        await onAdmitted(await fetchKey(connection, claim));
        isSettled = true;
      }
    };
    const keepAsking = async (): Promise<void> => {
      while (isShown) {
        try {
          await askOnce();
        } catch (error) {
          if (isTemporary(error)) setProblem(`${errorMessage(error)} Trying again...`);
          else if (isShown) giveUp(errorMessage(error));
        }
        if (isSettled) return;
        if (isShown) await pauseBeforeRepeat(REPEAT_INTERVAL_MS);
        if (hiddenForMs() > MAX_HIDDEN_MS) await untilShown();
      }
      // The withdrawal follows the last repeat, which would otherwise make the request again.
      // If the host cannot be reached, the request lapses by itself.
      await withdraw(connection, claim).catch(() => {});
    };
    void keepAsking();
    return () => {
      isShown = false;
    };
  }, [claim.id]);
  return (
    <main class="lobby waiting">
      <h1>
        <Prose text="Waiting to be let in" />
      </h1>
      <div role="status">
        {request && <p class="number">{request.number}</p>}
        <p>
          <Prose text={request?.text ?? "Asking the other players..."} />
        </p>
        {problem && connection.isReachable.value && (
          <p>
            <Prose text={problem} />
          </p>
        )}
      </div>
      <div class="row">
        <Button label="Never mind" onPress={() => setClaim(connection.code, undefined)} />
      </div>
    </main>
  );
}
