// Notices that stay dismissed through a reload.

import { useState } from "preact/hooks";
import { type Dismissible, tabState, updateTab } from "./tab";

type Dismissal = [dismissed: string | undefined, dismiss: (subject: string | undefined) => void];

/** Gives what the last dismissed notice of this kind was about, and a function that sets it. */
export function useDismissal(code: string, kind: Dismissible): Dismissal {
  const [, redraw] = useState<string | undefined | null>(null);
  const dismiss = (subject: string | undefined): void => {
    updateTab(code, { dismissed: { ...tabState(code).dismissed, [kind]: subject } });
    redraw(subject);
  };
  return [tabState(code).dismissed?.[kind], dismiss];
}
