// Opens the form for a new game.

import { current } from "../game/current";
import { loadedLater } from "../parts/later";
import { openSheet } from "../parts/sheet";

const NewGame = loadedLater(async () => (await import("./new-game-form")).NewGame);

/** Opens the form with the present game's settings. */
export function openNewGame(mode: "scanner" | "play", asksForThief = false): void {
  const like = current.value;
  if (like)
    openSheet("New game", <NewGame mode={mode} like={like} asksForThief={asksForThief} />, "form");
}
