// Opens the first game of a visit.

import { namesHost, place } from "./device/address";
import { reason } from "./engine/client";
import { beginAlone, notice } from "./game/current";
import { hosting } from "./game/hosting";
import { openNewGame } from "./sheets/new-game";

/** Follows the address. If a host's link fails, it says why and opens a local game. */
export async function begin(): Promise<void> {
  if (!namesHost()) return beginAlone();
  try {
    const isAtTable = await (await hosting()).follow();
    if (isAtTable) return;
    await beginAlone();
    openNewGame("play");
  } catch (error) {
    notice.value = `This link could not be opened. ${reason(error)}`;
    const { href } = location;
    await beginAlone();
    history.replaceState(place(), "", href);
  }
}
