// Goes to a lesson or a case that somebody has chosen.

import { type Signal, signal } from "@preact/signals";
import { errorMessage } from "../engine/client";
import { type CaseRequest, openCase } from "../game/cases";
import { choose, notice } from "../game/current";
import { closeSheet } from "../parts/sheet";

/** Finding a fair route takes long enough to need a word on the screen. */
export const isOpeningCase: Signal<boolean> = signal(false);

export async function goToCase(request: CaseRequest): Promise<void> {
  closeSheet();
  isOpeningCase.value = true;
  try {
    await choose(() => openCase(request));
  } catch (error) {
    notice.value = `That case could not be opened. ${errorMessage(error)}`;
  } finally {
    isOpeningCase.value = false;
  }
}
