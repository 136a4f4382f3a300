// Every game that was played in this browser. docs/page-reference.md describes the storage.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { withTimeout } from "../parts/timeout";
import type { GameEntry, GameId, StoredGame } from "./entry";
import * as unstored from "./unstored";

interface Schema extends DBSchema {
  games: { key: GameId; value: GameEntry };
  /** A save, in the pieces that were added, by the game and where each piece starts. */
  pieces: { key: [GameId, number]; value: string };
}

const NAME = "stop-thief";
const VERSION = 1;
/** Some browsers never answer, and a game must not wait for ever. */
const DATABASE_TIMEOUT_MS = 1500;
const MAX_READ_ATTEMPTS = 3;

type Database = IDBPDatabase<Schema>;

let connection: Promise<Database> | undefined;

function disconnect(): void {
  connection?.then((open) => open.close()).catch(() => {});
  connection = undefined;
}

/** Works with the database. After a failure, the next call connects again. */
async function withDatabase<T>(work: (open: Database) => Promise<T>): Promise<T> {
  try {
    connection ??= openDB<Schema>(NAME, VERSION, {
      upgrade(created): void {
        created.createObjectStore("games", { keyPath: "id" });
        created.createObjectStore("pieces");
      },
      blocking: disconnect,
      terminated: disconnect,
    });
    return await withTimeout(DATABASE_TIMEOUT_MS, connection.then(work), "the browser's storage");
  } catch (error) {
    disconnect();
    throw error;
  }
}

async function readWithRetries<T>(
  work: (open: Database) => Promise<T>,
  attempts = MAX_READ_ATTEMPTS,
): Promise<T> {
  try {
    return await withDatabase(work);
  } catch (error) {
    if (attempts === 1) throw error;
    await new Promise((resolve) => setTimeout(resolve, 100));
    return readWithRetries(work, attempts - 1);
  }
}

/** Whether the browser keeps nothing for this page, so that there can be no earlier game. */
function isRefused(error: unknown): boolean {
  return error instanceof ReferenceError || (error as Error | null)?.name === "SecurityError";
}

const piecesOf = (id: GameId): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

export function newId(): GameId {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join(
    "",
  );
}

/** All games, the latest first. Fails if they cannot be read, which differs from having none. */
export async function list(): Promise<GameEntry[]> {
  const stored = await readWithRetries((open) => open.getAll("games")).catch((error) => {
    if (!isRefused(error)) throw error;
    return [];
  });
  const held = unstored.all();
  const all = stored.filter(({ id }) => !held.has(id));
  all.push(...Array.from(held.values(), ({ entry }) => entry));
  return all.sort((one, other) => other.played - one.played);
}

/** How much of a game is stored, which another tab may have added to. */
export async function storedLength(id: GameId): Promise<number> {
  return (await withDatabase((open) => open.get("games", id)))?.length ?? 0;
}

export async function read(id: GameId): Promise<StoredGame> {
  const stored = (open: Database): Promise<[GameEntry | undefined, string[]]> => {
    const both = open.transaction(["games", "pieces"]);
    const pieces = both.objectStore("pieces").getAll(piecesOf(id));
    return Promise.all([both.objectStore("games").get(id), pieces]);
  };
  const held = unstored.all().get(id);
  if (held) return held;
  const [entry, pieces] = await readWithRetries(stored);
  if (!entry) throw new Error("this game is no longer stored");
  return { entry, text: pieces.join("") };
}

/**
 * Appends the unstored end of a game's text, and returns the new entry. If another tab has made
 * different moves meanwhile, this game gets a new id, so that neither tab loses a move.
 */
export async function store(entry: GameEntry, text: string): Promise<GameEntry> {
  const next = await withDatabase(async (open) => {
    const writing = open.transaction(["games", "pieces"], "readwrite");
    const games = writing.objectStore("games");
    const pieces = writing.objectStore("pieces");
    writing.done.catch(() => {});
    const found = (await games.get(entry.id))?.length ?? 0;
    // A write that was given up on may have gone through after all.
    const there =
      found === entry.length
        ? text.slice(0, found)
        : (await pieces.getAll(piecesOf(entry.id))).join("");
    if (there.length > text.length && there.startsWith(text))
      return { ...entry, length: text.length };
    const hasDiverged = !text.startsWith(there);
    const id = hasDiverged ? newId() : entry.id;
    const from = hasDiverged ? 0 : there.length;
    const stored = { ...entry, id, length: text.length };
    if (from < text.length) await pieces.put(text.slice(from), [id, from]);
    await games.put(stored);
    await writing.done;
    return stored;
  });
  unstored.release(entry.id, text);
  return next;
}

export async function remove(id: GameId): Promise<void> {
  unstored.release(id);
  await withDatabase(async (open) => {
    const writing = open.transaction(["games", "pieces"], "readwrite");
    const pieces = writing.objectStore("pieces").delete(piecesOf(id));
    await Promise.all([pieces, writing.objectStore("games").delete(id), writing.done]);
  }).catch((error) => {
    if (!isRefused(error)) throw error;
  });
}
