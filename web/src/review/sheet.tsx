// Opens the review of a game.

import type { Game } from "../game/game";
import { loadedLater } from "../parts/later";
import { openSheet } from "../parts/sheet";

const Review = loadedLater(async () => (await import("./review")).Review);

export function openReview(game: Game): void {
  openSheet("Review", <Review game={game} />, "map");
}
