// Every game that was played in this browser. docs/page.md describes the storage.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Settings } from "../engine/types";

export type GameId = string;

/** What the list of games knows about one. */
export interface Entry {
  id: GameId;
  /** The link that began it, if one did. */
  link: string | null;
  settings: Settings;
  board: string;
  /** Whether a full game shows the chances and gives hints. */
  assist?: boolean;
  /** When it was last played or chosen, in milliseconds. 0 for a link that was only opened. */
  played: number;
  /** How many characters of its save are stored. */
  length: number;
}

interface Schema extends DBSchema {
  games: { key: GameId; value: Entry };
  /** A save, or a puzzle's commands, in the pieces that were added, by the game and where each piece starts. */
  pieces: { key: [GameId, number]; value: string };
}

const NAME = "stop-thief";
const VERSION = 1;
/** Some browsers never answer, and a game must not wait for ever. */
const PATIENCE = 3000;

let connection: Promise<IDBPDatabase<Schema>> | undefined;
/** The games that could not be stored. They last as long as the page. */
const unstored = new Map<GameId, { entry: Entry; text: string }>();

function database(): Promise<IDBPDatabase<Schema>> {
  const forget = (): void => {
    connection?.then((open) => open.close()).catch(() => {});
    connection = undefined;
  };
  connection ??= new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the storage does not answer")), PATIENCE);
    openDB<Schema>(NAME, VERSION, {
      upgrade(created): void {
        created.createObjectStore("games", { keyPath: "id" });
        created.createObjectStore("pieces");
      },
      blocking: forget,
      terminated: forget,
    }).then(resolve, reject);
  });
  return connection;
}

/** Works with the database. After a failure, a later call connects again. */
async function using<T>(work: (open: IDBPDatabase<Schema>) => Promise<T>): Promise<T> {
  try {
    return await work(await database());
  } catch (error) {
    const failed = connection;
    setTimeout(() => {
      if (connection === failed) connection = undefined;
    }, 1000);
    throw error;
  }
}

const piecesOf = (id: GameId): IDBKeyRange => IDBKeyRange.bound([id, 0], [id, Infinity]);

export function newId(): GameId {
  return Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join(
    "",
  );
}

/** The latest first. */
export async function list(): Promise<Entry[]> {
  const stored = await using((open) => open.getAll("games")).catch(() => []);
  const held = Array.from(unstored.values(), ({ entry }) => entry);
  const all = [...stored.filter(({ id }) => !unstored.has(id)), ...held];
  return all.sort((one, other) => other.played - one.played);
}

/** How much of a game is stored, which another tab may have added to. */
export async function storedLength(id: GameId): Promise<number> {
  const entry = await using((open) => open.get("games", id)).catch(() => undefined);
  return entry?.length ?? 0;
}

export async function read(id: GameId): Promise<{ entry: Entry; text: string }> {
  const stored = (open: IDBPDatabase<Schema>): Promise<[Entry | undefined, string[]]> => {
    const reading = open.transaction(["games", "pieces"]);
    const pieces = reading.objectStore("pieces").getAll(piecesOf(id));
    return Promise.all([reading.objectStore("games").get(id), pieces]);
  };
  const held = unstored.get(id);
  if (held) return held;
  const [entry, pieces] = await using(stored);
  if (!entry) throw new Error("this game is no longer stored");
  return { entry, text: pieces.join("") };
}

/**
 * Stores what a game's text has beyond `entry.length`, and gives its new entry. If another tab has
 * gone on with the game meanwhile, this one gets an id of its own, so that neither loses a move.
 */
export async function store(entry: Entry, text: string): Promise<{ entry: Entry; ok: boolean }> {
  const write = async (open: IDBPDatabase<Schema>): Promise<Entry> => {
    const writing = open.transaction(["games", "pieces"], "readwrite");
    writing.done.catch(() => {});
    const found = (await writing.objectStore("games").get(entry.id))?.length ?? 0;
    const continues = found === entry.length;
    const id = continues || found === 0 ? entry.id : newId();
    const from = continues ? found : 0;
    const next = { ...entry, id, length: text.length };
    if (from < text.length) await writing.objectStore("pieces").put(text.slice(from), [id, from]);
    await writing.objectStore("games").put(next);
    await writing.done;
    return next;
  };
  try {
    const next = await using(write);
    unstored.delete(entry.id);
    return { entry: next, ok: true };
  } catch {
    unstored.set(entry.id, { entry, text });
    return { entry, ok: false };
  }
}

export async function remove(id: GameId): Promise<void> {
  unstored.delete(id);
  await using(async (open) => {
    const writing = open.transaction(["games", "pieces"], "readwrite");
    const pieces = writing.objectStore("pieces").delete(piecesOf(id));
    await Promise.all([pieces, writing.objectStore("games").delete(id), writing.done]);
  }).catch(() => {});
}
