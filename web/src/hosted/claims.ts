// Getting the key of a seat: from this browser's storage, from the host, or by being let in.

import { type Signal, signal } from "@preact/signals";
import type { RequestStatus } from "../engine/types";
import { ask } from "../sheets/question";
import { forgetSeat, heldSeats, keepSeat } from "../storage/tables";
import { hasHostKey, withHostKey } from "./host-key";
import type { Line } from "./line";
import { fetchJson, fewTimes, hasStatus, insist, randomId } from "./requests";
import { isDone, isNews, isRequestStatus, isSeatKey } from "./shapes";
import { type Claim, tabState, updateTab } from "./tab";

/** The claim for which this tab is waiting to be let in. */
export const waitingClaim: Signal<Claim | undefined> = signal();

export function setClaim(code: string, claim: Claim | undefined): void {
  updateTab(code, { claim });
  waitingClaim.value = claim?.isAsking ? claim : undefined;
}

/** The host says which seat each key opens, since people change seats from game to game. */
async function findHeldKey(
  { code, path, version }: Line,
  seat: number,
): Promise<string | undefined> {
  for (const { key } of heldSeats().filter((held) => held.code === code)) {
    try {
      const query = `after=${version.peek()}&now=1`;
      const { table } = await insist(`${path}?${query}`, isNews, { key }, fewTimes);
      if (table.you === seat) return key;
    } catch (error) {
      if (!hasStatus(error, 401)) throw error;
      forgetSeat(code, key);
    }
  }
  return undefined;
}

/** Has the host give out the seat's key, and stores that key. */
export async function fetchKey(line: Line, { seat, id }: Claim, hostKey?: string): Promise<string> {
  const request = { key: hostKey, body: { id } };
  const { key } = await insist(`${line.path}/seats/${seat}`, isSeatKey, request, fewTimes);
  keepSeat(line.code, key);
  return key;
}

/** Returns the seat's key, unless the person changes their mind or has to wait to be let in. */
export async function claimSeat(line: Line, seat: number): Promise<string | undefined> {
  const heldKey = await findHeldKey(line, seat);
  if (heldKey) return heldKey;

  let { claim } = tabState(line.code);
  if (claim?.seat !== seat) claim = { seat, id: randomId(), isAsking: false };
  setClaim(line.code, claim);
  try {
    return await fetchKey(line, claim);
  } catch (error) {
    // The seat is guarded or taken.
    if (!hasStatus(error, 403, 409)) throw error;
  }
  if (!hasHostKey()) {
    setClaim(line.code, { ...claim, isAsking: true });
    return undefined;
  }
  const player = line.seating.peek().seats[seat]?.player;
  const question = `Take ${player}'s seat and see its secrets? Any other device loses the seat, and all the players will be told.`;
  if (!(await ask(question, true))) return undefined;
  return withHostKey((hostKey) => fetchKey(line, claim, hostKey));
}

/** Asks to be let in. Repeating the request keeps it alive, and gives its latest state. */
export function askForSeat({ path }: Line, { seat, id }: Claim): Promise<RequestStatus> {
  return fetchJson(`${path}/seats/${seat}/requests`, isRequestStatus, { body: { id } });
}

export async function withdraw({ path }: Line, { seat, id }: Claim): Promise<void> {
  await fetchJson(`${path}/seats/${seat}/requests`, isDone, { method: "DELETE", body: { id } });
}
