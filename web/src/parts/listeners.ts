// Event listeners that last as long as a component.

import { type Inputs, useLayoutEffect } from "preact/hooks";

/** Adds listeners during layout, because a plain effect runs a frame later and would miss a key. */
export function useListeners(listen: (signal: AbortSignal) => void, inputs?: Inputs): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    listen(listening.signal);
    return () => listening.abort();
  }, inputs);
}
