// What this browser knows of a host: its key, and the seats that were taken at its tables.

export interface Move {
  command: string;
  version: number;
  id: string;
}

export interface Visit {
  code: string;
  /** A seat's key. Without one, this browser watches. */
  key?: string;
  /** For the list of games. */
  title?: string;
  played?: number;
  /** The last version that was shown. */
  seen?: number;
  /** A move that the host has not answered yet. */
  pending?: Move;
}

/** Two hosts can share an origin, each in a subfolder. */
const FOLDER = new URL(".", location.href).pathname;
const TABLE = `stop-thief:table:${FOLDER}`;
const HOST = `stop-thief:host:${FOLDER}`;

/** Where storage is refused, a seat lasts as long as the page. */
const held = new Map<string, string>();

function read(name: string): string | undefined {
  try {
    return localStorage.getItem(name) ?? held.get(name);
  } catch {
    return held.get(name);
  }
}

function write(name: string, value: string | undefined): void {
  held.delete(name);
  try {
    if (value) localStorage.setItem(name, value);
    else localStorage.removeItem(name);
  } catch {
    if (value) held.set(name, value);
  }
}

export const hostKey = (): string | undefined => read(HOST);
export const keepHostKey = (key: string | undefined): void => write(HOST, key);

export function visitTo(code: string): Visit {
  try {
    return { ...JSON.parse(read(TABLE + code) ?? "{}"), code };
  } catch {
    return { code };
  }
}

export function noteVisit(code: string, changes: Partial<Visit>): void {
  write(TABLE + code, JSON.stringify({ ...visitTo(code), ...changes }));
}

export const forgetVisit = (code: string): void => write(TABLE + code, undefined);

/** The latest first. */
export function visits(): Visit[] {
  const names = new Set(held.keys());
  try {
    for (const name of Object.keys(localStorage)) names.add(name);
  } catch {
    // Only those of this visit are known.
  }
  const codes = [...names].flatMap((name) =>
    name.startsWith(TABLE) ? name.slice(TABLE.length) : [],
  );
  const known = codes
    .filter((code) => !code.includes("/"))
    .map(visitTo)
    .filter(({ title }) => title);
  return known.sort((one, other) => (other.played ?? 0) - (one.played ?? 0));
}
