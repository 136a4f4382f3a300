// The games that the database has not taken yet. They wait in `localStorage`, if that has room.

import type { GameId, StoredGame } from "./entry";

const PREFIX = "stop-thief:unstored:";
const held = new Map<GameId, StoredGame>();

/** Storage may be refused altogether, and then the games last as long as the page. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

export function hold(game: StoredGame): void {
  held.set(game.entry.id, game);
  attempt(() => localStorage.setItem(PREFIX + game.entry.id, JSON.stringify(game)));
}

/** Forgets a game, unless it has grown beyond the `text` that is now stored. */
export function release(id: GameId, text?: string): void {
  const game = all().get(id);
  if (!game || (text !== undefined && !text.startsWith(game.text))) return;
  held.delete(id);
  attempt(() => localStorage.removeItem(PREFIX + id));
}

export function all(): Map<GameId, StoredGame> {
  const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)));
  const games = (keys ?? []).flatMap(
    (key): StoredGame | [] => attempt(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? [],
  );
  return new Map([...games.map((game): [GameId, StoredGame] => [game.entry.id, game]), ...held]);
}
