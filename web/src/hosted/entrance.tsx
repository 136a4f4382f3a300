// Getting to a hosted table: by a link, from New game or from Earlier games.

import type { JSX } from "preact";
import { current, notice, switchTo } from "../game/current";
import type { Hosted } from "../game/game";
import type { Wishes } from "../game/links";
import { openNewGame } from "../sheets/new-game";
import { forgetVisit, hostKey, keepHostKey, noteVisit, visitTo } from "../storage/tables";
import { HostedChase } from "./chase";
import { Banner, Notices, send } from "./company";
import { type Answer, FORM, Line } from "./line";
import { Lobby, type View } from "./lobby";
import { fetchJson, insist, Refusal, randomId } from "./requests";
import { HostedScanner } from "./scanner";
import { Table } from "./table";
import { Television } from "./television";
import "./hosted.css";

const fewTimes = (failures: number): boolean => failures < 4;
const hasStatus = (error: unknown, status: number): boolean =>
  error instanceof Refusal && error.status === status;
const FREED = "Your seat has been freed.";

/** The same for every try in this page, so that a seat whose answer was lost can be had after all. */
const SITTING = randomId();
let sittings = 0;
let isSitting = false;

async function sit(code: string, seat: number): Promise<void> {
  if (isSitting) return;
  isSitting = true;
  try {
    const body = { id: `${SITTING}${sittings}` };
    const { key } = await insist<{ key: string }>(
      `tables/${code}/seats/${seat}`,
      { body },
      fewTimes,
    );
    sittings++;
    noteVisit(code, { key, seen: undefined, pending: undefined });
    await visit(code);
  } finally {
    isSitting = false;
  }
}

function screens(table: Table, view: View, onNext: () => void): Hosted {
  const { code } = table.line;
  let chase: HostedChase | undefined;
  const own: Record<View, JSX.Element | undefined> = {
    lobby: (
      <Lobby
        table={table}
        onSit={(seat) => sit(code, seat)}
        onWatch={(chosen) => visit(code, chosen)}
      />
    ),
    tv: <Television table={table} />,
    game: undefined,
  };
  return {
    address: `#table=${code}${view === "lobby" || table.line.key ? "" : `&view=${view}`}`,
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

/** Shows the table's game, and each later one in its turn. */
function stay(line: Line, view: View, first: Answer, isLate: boolean): Table {
  const leaving = new AbortController();
  let [table, next]: [Table | undefined, Table | undefined] = [undefined, undefined];
  const goOn = (): void => {
    if (!next) return;
    [table, next] = [next, undefined];
    switchTo(table);
  };
  line.onNews = (answer, late): void => {
    if (answer.page.started) {
      const made: Table = new Table(
        line,
        answer.page.started,
        (it) => screens(it, view, goOn),
        () => {
          if (table !== made) return;
          line.close();
          leaving.abort();
        },
      );
      next = made;
    }
    if (view !== "lobby") (next ?? table)?.takeIn(answer, late);
    if (!table?.isStudied) goOn();
  };
  line.onNews(first, isLate);
  for (const name of ["online", "pageshow"])
    addEventListener(name, line.wake, { signal: leaving.signal });
  void line.listen().then(() => {
    if (hasStatus(line.end.peek(), 404)) forgetVisit(line.code);
    if (hasStatus(line.end.peek(), 401)) return visit(line.code).catch(() => {});
  });
  if (!table) throw new Error("the host sent no game");
  return table;
}

/** Goes to a table: to this browser's seat there, unless a `view` is chosen. */
export async function visit(code: string, view?: View, goOn = fewTimes): Promise<void> {
  const {
    key,
    seen = 0,
    pending,
  } = view ? { key: undefined, seen: 0, pending: undefined } : visitTo(code);
  let first: Answer;
  try {
    first = await insist(`tables/${code}?after=${seen}&start=1&${FORM}`, { key }, goOn);
  } catch (error) {
    if (hasStatus(error, 404)) forgetVisit(code);
    // A host that was put back from a backup has not come so far.
    if (hasStatus(error, 400) && seen > 0) noteVisit(code, { seen: undefined });
    else if (hasStatus(error, 401) && key) {
      forgetVisit(code);
      notice.value = FREED;
    } else throw error;
    return visit(code, view, goOn);
  }
  if (key && notice.peek() === FREED) notice.value = undefined;
  const table = stay(new Line(code, key, first), view ?? (key ? "game" : "lobby"), first, seen > 0);
  if (!pending) return;
  table.line.isInDoubt.value = true;
  table.move(pending).catch(() => {});
}

export async function openTable(wishes: Wishes, board: string | null): Promise<void> {
  try {
    const { table } = await fetchJson<{ table: string }>("tables", {
      key: hostKey(),
      body: { ...wishes, board },
      patience: 60_000,
    });
    await visit(table);
  } catch (error) {
    if (!hasStatus(error, 401)) throw error;
    keepHostKey(undefined);
    throw new Error("the host has another key now: open its own link again");
  }
}

/** Follows the address. Its keys are put away at once, so that nobody passes them on with it. */
export async function follow(beginAlone: () => Promise<void>): Promise<void> {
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
  if (code && key) noteVisit(code, { key, seen: undefined });
  if (host || key) history.replaceState({}, "", location.pathname + (code ? `#table=${code}` : ""));
  if (host && !code) {
    await beginAlone();
    return openNewGame("play");
  }
  const keepTrying = (): boolean => {
    notice.value = "The host is out of reach. Trying again...";
    return current.peek() === undefined;
  };
  await visit(code || "none", view === "tv" || view === "game" ? view : undefined, keepTrying);
  if (notice.peek()?.endsWith("Trying again...")) notice.value = undefined;
}
