// The page's address, and the browser's Back, which closes an open sheet.
//
// The first sheet adds one entry to the history, which later ones share. Taking it out again would
// race with the next navigation, so Back without a sheet passes over it instead.

interface Place {
  game?: string;
  isSpare?: boolean;
}

let closers: (() => void)[] = [];
let address: [Place, string] | undefined;
let wasSpare = Boolean(place().isSpare);

export function place(): Place {
  return history.state ?? {};
}

export function setAddress(game: string, url: string): void {
  address = [{ game }, url];
  history.replaceState({ ...place(), game }, "", url);
}

function addSpare(): void {
  if (!place().isSpare) history.pushState({ ...place(), isSpare: true }, "");
  wasSpare = true;
}

/** Has Back call `close`, until the function that this gives is called. */
export function onBack(close: () => void): () => void {
  closers.push(close);
  addSpare();
  return () => {
    closers = closers.filter((other) => other !== close);
  };
}

addEventListener("popstate", () => {
  const wentBack = wasSpare && !place().isSpare;
  wasSpare = Boolean(place().isSpare);
  // The game may have changed since this entry was last seen.
  if (address) history.replaceState({ ...place(), ...address[0] }, "", address[1]);
  if (!wentBack) return;
  if (closers.length > 1) addSpare();
  // It goes at once, since a second Back may come before its sheet has gone.
  (closers.pop() ?? (() => history.back()))();
});
