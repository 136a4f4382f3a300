// Getting to a hosted table: by a link, from New game or from Earlier games.

import type { JSX } from "preact";
import { errorMessage } from "../engine/client";
import { arrivalScreen, current, type HostedScreens, notice, switchTo } from "../game/current";

import type { GameOptions } from "../game/links";
import { Button } from "../parts/buttons";
import { closeSheet } from "../parts/sheet";
import {
  forgetSeat,
  type HeldSeat,
  heldSeats,
  keepHostKey,
  keepSeat,
  updateSeat,
} from "../storage/tables";
import { Banner } from "./banner";
import { HostedChase } from "./chase";
import { setClaim } from "./claims";
import { CodeForm } from "./code-form";
import { PAGE_QUERY, TableConnection } from "./connection";
import { withHostKey } from "./host-key";
import { readLink, type TableLink } from "./link";
import { Lobby, type View } from "./lobby";
import { Notices } from "./notices";
import { fetchJson, hasStatus, type RetryRule, retry, retryFewTimes } from "./requests";
import { HostedScanner } from "./scanner";
import { tabState, updateTab } from "./tab";
import { type Navigation, Table } from "./table";
import { openTableSheet } from "./table-sheet";
import { Tally } from "./tally";
import { Television } from "./television";
import { type Answer, isAnswer, isDone, isNewTable } from "./type-guards";
import "./without-engine";
import "./hosted.css";

const SEAT_LOST = "Your seat was freed, or given to another device. Tap your name to get it back.";
const OUTDATED_LINK = "This private link no longer opens a seat.";

/** The seat that `key` opens, or else a `view` that needs no seat. */
interface Destination {
  key?: string;
  view?: View;
  /** Why the person has come here, if they did not choose to. */
  why?: string;
}

function screens(table: Table, view: View): HostedScreens {
  const { code, key } = table.connection;
  let chase: HostedChase | undefined;
  const own: Record<View, JSX.Element | undefined> = {
    lobby: (
      <Lobby
        table={table}
        onSit={(taken) => visit(code, { key: taken })}
        onWatch={(chosen) => visit(code, { view: chosen })}
      />
    ),
    tv: (
      <Television
        table={table}
        onNext={table.navigation.toNextGame}
        onLeave={table.navigation.toLobby}
      />
    ),
    game: undefined,
  };
  return {
    address: `#table=${code}${view === "lobby" || key ? "" : `&view=${view}`}`,
    key,
    chase(atlas): HostedChase {
      chase = new HostedChase(table, atlas);
      return chase;
    },
    scanner: () => new HostedScanner(table),
    screen: () => own[view],
    banner: () => <Banner table={table} onTurn={() => chase?.follow()} />,
    notices: () => <Notices table={table} />,
    menuItem: () => <Button label="Seats and invitation" onPress={() => openTableSheet(table)} />,
    tally: () => <Tally connection={table.connection} />,
    again: key ? (): void => table.playAgain() : undefined,
    takeSeat: key || view === "lobby" ? undefined : table.navigation.toLobby,
  };
}

function navigationFrom(
  connection: TableConnection,
  view: View,
  toNextGame: () => void,
): Navigation {
  const go = (code: string, to: Destination): void => {
    visit(code, to).catch((error) => {
      closeSheet();
      connection.say(errorMessage(error));
    });
  };
  return {
    toNextGame,
    toLobby: () => go(connection.code, { view: "lobby" }),
    toTable: (code) => go(code, view === "tv" ? { view } : usualDestination(code)),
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
    // Somebody else may start this game before the last one's end has been shown here.
    const verdict = table?.isAnimating.peek() && table.step.peek().state?.ending?.at(-1);
    if (verdict) connection.recap.show([verdict, `Game ${next.number} has begun.`]);
    notice.value = undefined;
    table = next;
    next = undefined;
    switchTo(table);
  };
  connection.onNews = (answer, late): void => {
    if (answer.page.started) {
      const made: Table = new Table(
        connection,
        answer.page.started,
        navigationFrom(connection, view, showNextGame),
        (shown) => screens(shown, view),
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
  for (const name of ["online", "offline", "pageshow"])
    addEventListener(name, connection.wake, { signal: leaving.signal });
  const { code, key } = connection;
  // If this fails, the connection shows the host's reason and tries again.
  connection.onAhead = (): Promise<void> => visit(code, { key, view }).catch(() => {});
  void connection.listen().then(async () => {
    if (!connection.end.peek()) return;
    forgetSeat(code, key);
    if (connection.isClosed) return;
    closeSheet();
    if (!hasStatus(connection.end.peek(), 401)) return;
    await visit(code, { view: "lobby", why: SEAT_LOST }, () => !connection.isClosed).catch(
      () => {},
    );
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
  const looked = seen > 0 ? `&looked=${seen}` : "";
  const layout = view === "lobby" ? "&skip_layout=1" : "";
  try {
    return await retry(
      `tables/${code}?after=${seen}&start=1&${PAGE_QUERY}${looked}${layout}`,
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
  { key, view, why }: Destination,
  shouldRetry: RetryRule,
): Promise<void> {
  const seat = heldSeats().find((held) => held.code === code && held.key === key);
  const seen = view === "game" && !key ? tabState(code).watched : seat?.seen;
  const first = await fetchStart(code, { key, view, seen }, shouldRetry);
  const connection = new TableConnection(code, key, first, seen);
  if (why) connection.say(why, false);
  if (key) {
    updateTab(code, { key });
    // Whoever has just sat down needs no notice of what happened before.
    connection.readChange.value = seat?.read_change ?? first.table.seat_changes.at(-1)?.n ?? 0;
    updateSeat(code, key, { read_change: connection.readChange.peek() });
  }
  // Only the lobby goes on with a claim, as after a reload.
  setClaim(code, view === "lobby" ? tabState(code).claim : undefined);
  const table = followTable(connection, view ?? "game", first, Boolean(seen));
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
    await enter(code, { view: "lobby", why: SEAT_LOST }, shouldRetry);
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
    await visit(code, { ...usualDestination(code), why: OUTDATED_LINK }, shouldRetry);
  }
}

/** Tells the people at the table that is shown, if one is, where the next game will be. */
async function inviteToNextTable(code: string): Promise<void> {
  const shown = current.peek();
  if (!(shown instanceof Table) || shown.connection.end.peek()) return;
  const path = `${shown.connection.path}/next-table`;
  // If this fails, they can still scan the new table's QR code.
  await withHostKey((key) =>
    retry(path, isDone, { key, body: { table: code } }, retryFewTimes),
  ).catch(() => {});
}

export async function openTable(options: GameOptions, board: string | null): Promise<void> {
  const body = { ...options, board };
  const { table } = await withHostKey((key) =>
    fetchJson("tables", isNewTable, { key, body, timeoutMs: 60_000 }),
  );
  await inviteToNextTable(table);
  await visit(table, { view: "lobby" });
}

function followLink(code: string, { key, view }: TableLink, shouldRetry: RetryRule): Promise<void> {
  if (view === "tv" || view === "game") {
    if (key) keepSeat(code, key);
    return visit(code, { view }, shouldRetry);
  }
  if (key) return followPrivateLink(code, key, shouldRetry);
  return visit(code, usualDestination(code), shouldRetry);
}

/**
 * Goes to the table in the address, or else asks for a code.
 * Returns false for the host's own link, which names no table.
 * Keys are moved from the address to storage at once, so that nobody shares them by mistake.
 */
export async function follow(): Promise<boolean> {
  const link = readLink(location.hash);
  const { code, host, key } = link;
  if (host) keepHostKey(host);
  if (host || key) history.replaceState({}, "", location.pathname + (code ? `#table=${code}` : ""));
  if (host && !code) return false;
  const keepTrying = (_: number, error: unknown): boolean => {
    notice.value = `${errorMessage(error)} Trying again...`;
    return current.peek() === undefined;
  };
  try {
    if (code) await followLink(code, link, keepTrying);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
  }
  if (current.peek()) return true;
  notice.value = undefined;
  arrivalScreen.value = (
    <CodeForm wrongCode={code} onCode={(typed) => followLink(typed, link, retryFewTimes)} />
  );
  return true;
}
