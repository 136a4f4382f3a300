// The page's address, and the browser's Back, which closes an open sheet or returns to a table.
//
// The tap that opens a sheet adds an entry to the history, because Back skips entries that were
// added without a tap. Removing an entry would race with the next navigation. So later sheets reuse
// the entry, and Back passes over it when no sheet is open.

interface HistoryState {
  game?: string;
  /** How many of the sheets' entries lead here. */
  depth?: number;
  /** Entries with the same number share one address. Leaving a hosted table starts a new visit. */
  visit?: number;
}

let closers: (() => void)[] = [];
let address: [HistoryState, string] | undefined;
let lastDepth = depth();
let visit = historyState().visit ?? Math.random();

export function historyState(): HistoryState {
  return history.state ?? {};
}

function depth(): number {
  return historyState().depth ?? 0;
}

const tableIn = (url = ""): string | undefined => url.match(/#table=(\w+)/)?.[1];

export function setAddress(game: string | undefined, url: string): void {
  const table = tableIn(address?.[1]);
  if (table && table !== tableIn(url)) {
    visit = Math.random();
    lastDepth = 0;
    history.pushState({}, "", url);
  }
  address = [{ game, visit }, url];
  history.replaceState({ ...historyState(), game, visit }, "", url);
}

/** Makes Back call `close`. Returns a function that cancels this. */
export function onBack(close: () => void): () => void {
  closers.push(close);
  while (depth() < closers.length) history.pushState({ ...historyState(), depth: depth() + 1 }, "");
  lastDepth = depth();
  return () => {
    closers = closers.filter((other) => other !== close);
  };
}

/** Whether the address is a hosted table's link, or its host's. */
export const isHostLink = (): boolean => /[#&](table|host)(=|%3D)/i.test(location.hash);

addEventListener("popstate", () => {
  // A link that differs only after the # does not load the page by itself.
  if (history.state === null && isHostLink()) return location.reload();
  if ((historyState().visit ?? visit) !== visit) return location.reload();
  const wentBack = depth() < lastDepth;
  lastDepth = depth();
  // The game may have changed since this entry was last seen.
  if (address) history.replaceState({ ...historyState(), ...address[0] }, "", address[1]);
  if (!wentBack) return;
  if (closers.length === 0) return history.back();
  // Back can pass several entries, as when a sheet opens meanwhile. Each one's sheet must close.
  const staying = Math.min(closers.length - 1, depth());
  // The callbacks are removed now, since a second Back may come before their sheets have closed.
  for (const close of closers.splice(staying).reverse()) close();
});
