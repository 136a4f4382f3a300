// Listeners that last as long as a part of the page.

import { type Inputs, useLayoutEffect } from "preact/hooks";

/** They are added as the part is drawn: a plain effect runs a frame later, and would miss a key. */
export function useListeners(listen: (signal: AbortSignal) => void, inputs?: Inputs): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    listen(listening.signal);
    return () => listening.abort();
  }, inputs);
}
