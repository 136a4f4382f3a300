// What one tab remembers of a table through reloads. Other tabs have their own seats.

import { FOLDER } from "../storage/tables";

/** An attempt to get a seat. */
export interface Claim {
  seat: number;
  /** The same for every try, so that a key whose answer was lost can be fetched again. */
  id: string;
  /** Whether the people at the table have been asked to let this device in. */
  isAsking: boolean;
}

export type Dismissible = "undo" | "nextTable" | "invitation";

interface TabState {
  /** The key of the seat that this tab shows, or showed last. */
  key?: string;
  claim?: Claim;
  /** The last version that this tab showed without a seat. A seat's is stored with its key. */
  watched?: number;
  /** For each kind of notice, what the last dismissed one was about. */
  dismissed?: Partial<Record<Dismissible, string>>;
}

/** Where storage is refused, the state lasts as long as the page. */
const inMemory = new Map<string, TabState>();
const entryName = (code: string): string => `stop-thief:tab:${FOLDER}${code}`;

export function tabState(code: string): TabState {
  try {
    return inMemory.get(code) ?? JSON.parse(sessionStorage.getItem(entryName(code)) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

export function updateTab(code: string, changes: TabState): void {
  const state = { ...tabState(code), ...changes };
  inMemory.set(code, state);
  try {
    sessionStorage.setItem(entryName(code), JSON.stringify(state));
  } catch {
    // The state is in memory.
  }
}
