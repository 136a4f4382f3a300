// Getting the key of a seat: from this browser's storage, from the host, or by being let in.

import { type Signal, signal } from "@preact/signals";
import type { RequestStatus } from "../engine/types";
import { ask } from "../sheets/question";
import { forgetSeat, heldSeats, keepSeat } from "../storage/tables";
import type { TableConnection } from "./connection";
import { hasHostKey, withHostKey } from "./host-key";
import { fetchJson, hasStatus, randomId, retry, retryFewTimes } from "./requests";
import { type Claim, tabState, updateTab } from "./tab";
import { isDone, isNews, isRequestStatus, isSeatKey } from "./type-guards";

/** The claim for which this tab is waiting to be let in. */
export const waitingClaim: Signal<Claim | undefined> = signal();

export function setClaim(code: string, claim: Claim | undefined): void {
  updateTab(code, { claim });
  waitingClaim.value = claim?.isAsking ? claim : undefined;
}

/** The host says which seat each key opens, since people change seats from game to game. */
async function findHeldKey(
  { code, path, version }: TableConnection,
  seat: number,
): Promise<string | undefined> {
  for (const { key } of heldSeats().filter((held) => held.code === code)) {
    try {
      const query = `after=${version.peek()}&now=1`;
      const { table } = await retry(`${path}?${query}`, isNews, { key }, retryFewTimes);
      if (table.you === seat) return key;
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      forgetSeat(code, key);
    }
  }
  return undefined;
}

/** Has the host give out the seat's key, and stores that key. */
export async function fetchKey(
  connection: TableConnection,
  { seat, id }: Claim,
  hostKey?: string,
): Promise<string> {
  const request = { key: hostKey, body: { id } };
  const { key } = await retry(
    `${connection.path}/seats/${seat}`,
    isSeatKey,
    request,
    retryFewTimes,
  );
  keepSeat(connection.code, key);
  return key;
}

/** Returns the seat's key, unless the person changes their mind or has to wait to be let in. */
export async function claimSeat(
  connection: TableConnection,
  seat: number,
): Promise<string | undefined> {
  const heldKey = await findHeldKey(connection, seat);
  if (heldKey) return heldKey;

  let { claim } = tabState(connection.code);
  if (claim?.seat !== seat) claim = { seat, id: randomId(), isAsking: false };
  setClaim(connection.code, claim);
  try {
    return await fetchKey(connection, claim);
  } catch (error) {
    // The seat is guarded or taken.
    if (!hasStatus(error, 403, 409)) throw error;
  }
  if (!hasHostKey()) {
    setClaim(connection.code, { ...claim, isAsking: true });
    return undefined;
  }
  const player = connection.seating.peek().seats[seat]?.player;
  const question = `Take ${player}'s seat and see their secrets? The device that has the seat will lose it, and all the players will be told.`;
  if (!(await ask(question, true))) return undefined;
  return withHostKey((hostKey) => fetchKey(connection, claim, hostKey));
}

/** Asks to be let in. Repeating the request keeps it alive, and gives its latest state. */
export function askForSeat({ path }: TableConnection, { seat, id }: Claim): Promise<RequestStatus> {
  return fetchJson(`${path}/seats/${seat}/requests`, isRequestStatus, { body: { id } });
}

export async function withdraw({ path }: TableConnection, { seat, id }: Claim): Promise<void> {
  await fetchJson(`${path}/seats/${seat}/requests`, isDone, { method: "DELETE", body: { id } });
}
