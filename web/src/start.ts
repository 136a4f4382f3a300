// Opens the first game of a visit.

import { historyState, isHostLink } from "./device/address";
import { errorMessage } from "./engine/client";
import { notice, openLocalGame } from "./game/current";
import { loadHostedCode } from "./game/hosting";
import { openNewGame } from "./sheets/new-game";

/** Follows the address. If a host's link fails, it says why and opens a local game. */
export async function openFirstGame(): Promise<void> {
  if (!isHostLink()) return openLocalGame();
  // The board asks for this only once its own code has come. It reports any failure.
  import("./board/viewport").catch(() => {});
  try {
    const isAtTable = await (await loadHostedCode()).follow();
    if (isAtTable) return;
    await openLocalGame();
    openNewGame("play");
  } catch (error) {
    notice.value = `This link could not be opened. ${errorMessage(error)}`;
    const { href } = location;
    await openLocalGame();
    history.replaceState(historyState(), "", href);
  }
}
