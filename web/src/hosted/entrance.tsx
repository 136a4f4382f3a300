// Getting to a hosted table: by a link, from New game or from Earlier games.

import type { JSX } from "preact";
import { errorMessage } from "../engine/client";
import { current, type HostedScreens, notice, switchTo } from "../game/current";

import type { GameOptions } from "../game/links";

import {
  forgetSeat,
  type HeldSeat,
  heldSeats,
  keepHostKey,
  keepSeat,
  updateSeat,
} from "../storage/tables";
import { HostedChase } from "./chase";
import { setClaim } from "./claims";
import { PAGE_QUERY, TableConnection } from "./connection";
import { withHostKey } from "./host-key";
import { Lobby, type View } from "./lobby";
import { Notices } from "./notices";
import { fetchJson, hasStatus, type RetryRule, retry, retryFewTimes } from "./requests";
import { HostedScanner } from "./scanner";
import { tabState, updateTab } from "./tab";
import { Table } from "./table";
import { Banner, send } from "./table-sheet";
import { Television } from "./television";
import { type Answer, isAnswer, isNewTable } from "./type-guards";
import "./without-engine";
import "./hosted.css";

const SEAT_LOST = "Your seat was freed, or given to another device. Tap your name to get it back.";
const OUTDATED_LINK = "This private link no longer opens a seat.";

/** The seat that `key` opens, or else a `view` that needs no seat. */
interface Destination {
  key?: string;
  view?: View;
}

function screens(table: Table, view: View, onNext: () => void): HostedScreens {
  const { code } = table.connection;
  let chase: HostedChase | undefined;
  const own: Record<View, JSX.Element | undefined> = {
    lobby: (
      <Lobby
        table={table}
        onSit={(key) => visit(code, { key })}
        onWatch={(chosen) => visit(code, { view: chosen })}
      />
    ),
    tv: <Television table={table} onNext={onNext} onLeave={() => visit(code, { view: "lobby" })} />,
    game: undefined,
  };
  return {
    address: `#table=${code}${view === "lobby" || table.connection.key ? "" : `&view=${view}`}`,
    key: table.connection.key,
    chase(atlas): HostedChase {
      chase = new HostedChase(table, atlas);
      return chase;
    },
    scanner: () => new HostedScanner(table),
    screen: () => own[view],
    banner: () => <Banner table={table} onTurn={() => chase?.follow()} />,
    notices: () => <Notices table={table} onNext={onNext} />,
    again: () => send(table, "new"),
  };
}

/** Shows the table's game, and each later game when it begins. */
function followTable(
  connection: TableConnection,
  view: View,
  first: Answer,
  isLate: boolean,
): Table {
  const leaving = new AbortController();
  let table: Table | undefined;
  let next: Table | undefined;
  const showNextGame = (): void => {
    if (!next) return;
    table = next;
    next = undefined;
    switchTo(table);
  };
  connection.onNews = (answer, late): void => {
    if (answer.page.started) {
      const made: Table = new Table(
        connection,
        answer.page.started,
        (shown) => screens(shown, view, showNextGame),
        () => {
          if (table !== made) return;
          connection.close();
          leaving.abort();
        },
      );
      next = made;
    }
    if (view !== "lobby") (next ?? table)?.receive(answer, late);
    if (!table?.isStudied) showNextGame();
  };
  connection.onNews(first, isLate);
  for (const name of ["online", "pageshow"])
    addEventListener(name, connection.wake, { signal: leaving.signal });
  const { code, key } = connection;
  // If this fails, the connection shows the host's reason and tries again.
  connection.onAhead = (): Promise<void> => visit(code, { key, view }).catch(() => {});
  void connection.listen().then(async () => {
    if (!connection.end.peek()) return;
    forgetSeat(code, key);
    if (connection.isClosed || !hasStatus(connection.end.peek(), 401)) return;
    notice.value = SEAT_LOST;
    await visit(code, { view: "lobby" }, () => !connection.isClosed).catch(() => {});
  });
  if (!table) throw new Error("the host sent no game");
  return table;
}

/**
 * Where a table's plain link leads: to this tab's seat, or in a new tab to this browser's only seat.
 * Otherwise the person chooses in the lobby, so that no tab shows somebody else's secrets unasked.
 */
function usualDestination(code: string): Destination {
  const { key, claim } = tabState(code);
  const seats = heldSeats().filter((seat) => seat.code === code && (!key || seat.key === key));
  if (seats.length !== 1 || claim?.isAsking) return { view: "lobby" };
  return { key: seats[0]?.key };
}

/** The game and what has happened in it since the version `seen`. */
async function fetchStart(
  code: string,
  { key, view, seen = 0 }: Destination & Partial<HeldSeat>,
  shouldRetry: RetryRule,
): Promise<Answer> {
  try {
    return await retry(
      `tables/${code}?after=${seen}&start=1&${PAGE_QUERY}${view === "lobby" ? "&skip_layout=1" : ""}`,
      isAnswer,
      { key },
      shouldRetry,
    );
  } catch (error) {
    // A host that was restored from a backup has not reached that version.
    if (hasStatus(error, 400) && seen > 0) return fetchStart(code, { key, view }, shouldRetry);
    if (hasStatus(error, 401, 404)) forgetSeat(code, key);
    throw error;
  }
}

/** Shows a table. It fails with the host's refusal if the key opens no seat. */
async function enter(
  code: string,
  { key, view }: Destination,
  shouldRetry: RetryRule,
): Promise<void> {
  const seat = heldSeats().find((held) => held.code === code && held.key === key);
  const first = await fetchStart(code, { ...seat, key, view }, shouldRetry);
  const connection = new TableConnection(code, key, first);
  if (key) {
    updateTab(code, { key });
    if (notice.peek() === SEAT_LOST) notice.value = undefined;
    // Whoever has just sat down needs no notice of what happened before.
    connection.readChange.value = seat?.read_change ?? first.table.seat_changes.at(-1)?.n ?? 0;
    updateSeat(code, key, { read_change: connection.readChange.peek() });
  }
  // Only the lobby goes on with a claim, as after a reload.
  setClaim(code, view === "lobby" ? tabState(code).claim : undefined);
  const table = followTable(connection, view ?? "game", first, Boolean(seat?.seen));
  if (!seat?.pending) return;
  connection.isMoveUnconfirmed.value = true;
  table.move(seat.pending).catch(() => {});
}

/** Goes to a table, and to its lobby if the key opens no seat. */
export async function visit(
  code: string,
  to: Destination,
  shouldRetry = retryFewTimes,
): Promise<void> {
  try {
    await enter(code, to, shouldRetry);
  } catch (error) {
    if (!to.key || !hasStatus(error, 401)) throw error;
    notice.value = SEAT_LOST;
    await enter(code, { view: "lobby" }, shouldRetry);
  }
}

/** A link whose key opens no seat leads where the table's plain link would have. */
async function followPrivateLink(code: string, key: string, shouldRetry: RetryRule): Promise<void> {
  const earlierKey = tabState(code).key;
  // The key has left the address, so it must outlast a reload while the host is out of reach.
  keepSeat(code, key);
  updateTab(code, { key });
  try {
    await enter(code, { key }, shouldRetry);
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    updateTab(code, { key: earlierKey });
    await visit(code, usualDestination(code), shouldRetry);
    notice.value = OUTDATED_LINK;
  }
}

export async function openTable(options: GameOptions, board: string | null): Promise<void> {
  const body = { ...options, board };
  const { table } = await withHostKey((key) =>
    fetchJson("tables", isNewTable, { key, body, timeoutMs: 60_000 }),
  );
  await visit(table, { view: "lobby" });
}

/**
 * Goes to the table in the address. Returns false for the host's own link, which names no table.
 * Keys are moved from the address to storage at once, so that nobody shares them by mistake.
 */
export async function follow(): Promise<boolean> {
  const link = new URLSearchParams(location.hash.slice(1));
  const [host, key, view] = ["host", "key", "view"].map(
    (name) => link.get(name)?.match(/^\w+/)?.[0],
  );
  const code = link
    .get("table")
    ?.toUpperCase()
    .replace(/[^\dA-Z]/g, "")
    .replace(/O/g, "0")
    .replace(/[IL]/g, "1");
  if (host) keepHostKey(host);
  if (host || key) history.replaceState({}, "", location.pathname + (code ? `#table=${code}` : ""));
  if (host && !code) return false;
  const keepTrying = (_: number, error: unknown): boolean => {
    notice.value = `${errorMessage(error)} Trying again...`;
    return current.peek() === undefined;
  };
  const table = code || "none";
  if (view === "tv" || view === "game") {
    if (key) keepSeat(table, key);
    await visit(table, { view }, keepTrying);
  } else if (key) await followPrivateLink(table, key, keepTrying);
  else await visit(table, usualDestination(table), keepTrying);
  if (notice.peek()?.endsWith("Trying again...")) notice.value = undefined;
  return true;
}
