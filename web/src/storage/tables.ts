// What this browser knows of a host: its key, and the seats that were taken at its tables.
//
// Each key has an entry of its own, so that neither a link nor another tab can overwrite a key.

export interface Move {
  command: string;
  version: number;
  id: string;
}

export interface HeldSeat {
  /** The table's code. */
  code: string;
  key: string;
  /** For the list of games. A seat has none until the host has accepted its key. */
  title?: string;
  played?: number;
  /** The last version that the seat's player saw. */
  seen?: number;
  /** A move that the host has not answered yet. */
  pending?: Move;
  /** The number of the last change of hands that this seat's player has read. */
  read_change?: number;
}

/** Two hosts can share an origin, each in a subfolder. */
export const FOLDER: string = new URL(".", location.href).pathname;
// The first key has the entry that release 1.3 knows. Any further key is part of its entry's name.
const FIRST_SEAT = `stop-thief:table:${FOLDER}`;
const FURTHER_SEAT = `stop-thief:seat:${FOLDER}`;
const HOST = `stop-thief:host:${FOLDER}`;

/** Where storage is refused, a seat lasts as long as the page. */
const inMemory = new Map<string, string>();

function write(name: string, value: string | undefined): void {
  inMemory.delete(name);
  try {
    if (value) localStorage.setItem(name, value);
    else localStorage.removeItem(name);
  } catch {
    if (value) inMemory.set(name, value);
  }
}

/** The values of this host's entries whose names start with `prefix`, by name. */
function entries(prefix: string): Map<string, string> {
  let all = [...inMemory];
  try {
    all = [...Object.entries<string>(localStorage), ...all];
  } catch {
    // Only the entries of this visit are known.
  }
  return new Map(
    all.filter(([name]) => name.startsWith(prefix) && !name.includes("/", prefix.length)),
  );
}

/** A host has one key. If links have brought several, only the host can say which of them works. */
export const hostKeys = (): string[] => [...entries(HOST).values()];

export function keepHostKey(key: string): void {
  if (!hostKeys().includes(key)) write(entries(HOST).has(HOST) ? HOST + key : HOST, key);
}

export function forgetHostKey(key: string): void {
  for (const [name, value] of entries(HOST)) if (value === key) write(name, undefined);
}

function seatEntries(): Map<string, HeldSeat> {
  const seats = new Map<string, HeldSeat>();
  for (const [name, value] of [...entries(FIRST_SEAT), ...entries(FURTHER_SEAT)]) {
    try {
      const seat = JSON.parse(value);
      if (seat.code && seat.key) seats.set(name, seat);
    } catch {
      // A damaged entry must not hide the others.
    }
  }
  return seats;
}

/** The seats that this browser has keys to, the last played first. */
export function heldSeats(): HeldSeat[] {
  return [...seatEntries().values()].sort((one, other) => (other.played ?? 0) - (one.played ?? 0));
}

export function keepSeat(code: string, key: string): void {
  if (heldSeats().some((seat) => seat.code === code && seat.key === key)) return;
  const isFirst = !seatEntries().has(FIRST_SEAT + code);
  const name = isFirst ? FIRST_SEAT + code : `${FURTHER_SEAT}${code}:${key}`;
  write(name, JSON.stringify({ code, key }));
}

/** A seat that has been forgotten stays forgotten. */
export function updateSeat(
  code: string,
  key: string | undefined,
  changes: Partial<HeldSeat>,
): void {
  for (const [name, seat] of seatEntries())
    if (seat.code === code && seat.key === key)
      write(name, JSON.stringify({ ...seat, ...changes }));
}

export function forgetSeat(code: string, key: string | undefined): void {
  for (const [name, seat] of seatEntries())
    if (seat.code === code && seat.key === key) write(name, undefined);
}
