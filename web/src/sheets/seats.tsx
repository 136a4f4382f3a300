// Who sits down to a full game.

import type { JSX } from "preact";
import { BOT_LEVELS, DEFAULT_PLAYERS } from "../engine/types";
import { Select } from "../parts/fields";
import { nameOnScreen } from "../parts/names";

const BOTS = Object.fromEntries(BOT_LEVELS.map((level) => [level, nameOnScreen(level)]));
const COLOURS = ["Blue", "Green", "Pink", "Black"];

export interface SeatChoice {
  /** `person`, a bot's level, or `nobody`. */
  kind: string;
  name: string;
}

const isBot = (name: string): boolean => Object.hasOwn(BOTS, name.trim().toLowerCase());

/** Every seat, given a list such as `Ann,hard`. */
export function seatsOf(players: string = DEFAULT_PLAYERS): SeatChoice[] {
  const names = players.split(",");
  return COLOURS.map((_, index) => {
    const name = names[index];
    if (name === undefined) return { kind: "nobody", name: "" };
    return isBot(name)
      ? { kind: name, name: "" }
      : { kind: "person", name: ["You", "Thief", ...COLOURS].includes(name) ? "" : name };
  });
}

export function taken(seats: SeatChoice[]): SeatChoice[] {
  return seats.filter(({ kind }) => kind !== "nobody");
}

const isPerson = ({ kind }: SeatChoice): boolean => kind === "person";

/** The same seats, with a person in the first if only bots would play. */
export function withPerson(seats: SeatChoice[]): SeatChoice[] {
  return seats.some(isPerson) ? seats : [{ kind: "person", name: "" }, ...seats.slice(1)];
}

/** What a person is called who types no name: their pawn's colour, where "You" would not do. */
function usualName(
  seats: SeatChoice[],
  seat: SeatChoice,
  thief: SeatChoice,
  isHosted: boolean,
): string {
  if (!isHosted && [...seats, thief].filter(isPerson).length === 1) return "You";
  return seat === thief ? "Thief" : (COLOURS[taken(seats).indexOf(seat)] ?? "");
}

/** A seat's name for the engine. Fails for a name that would be read as something else. */
export function nameOf(
  seats: SeatChoice[],
  seat: SeatChoice,
  thief: SeatChoice,
  isHosted: boolean,
): string {
  const { kind, name } = seat;
  if (kind !== "person") return kind;
  if (name.includes(",")) throw new Error(`a name cannot have a comma, as "${name}" does`);
  if (isBot(name)) throw new Error(`"${name}" is the name of a bot: choose another`);
  return name.trim() || usualName(seats, seat, thief, isHosted);
}

export function playersOf(seats: SeatChoice[], thief: SeatChoice, isHosted: boolean): string {
  if (taken(seats).length === 0) throw new Error("nobody is playing: fill a seat");
  return taken(seats)
    .map((seat) => nameOf(seats, seat, thief, isHosted))
    .join(",");
}

export function thiefSeatOf(name: string | undefined): SeatChoice {
  const [seat] = name ? seatsOf(name) : [];
  return seat ?? { kind: "nobody", name: "" };
}

const CHOOSERS: Record<string, string> = {
  nobody: "at random",
  person: "chosen by a person",
  ...Object.fromEntries(BOT_LEVELS.map((level) => [level, `chosen by ${BOTS[level]}`])),
};

export const chooserInWords = ({ kind }: SeatChoice): string => CHOOSERS[kind] ?? "";

interface ThiefProps {
  seats: SeatChoice[];
  thief: SeatChoice;
  isHosted: boolean;
  onChange: (thief: SeatChoice) => void;
}

/** Who chooses the thief's moves. */
export function ThiefRow({ seats, thief, isHosted, onChange }: ThiefProps): JSX.Element {
  return (
    <>
      <div class="field wide">
        <Select
          label="Who moves the thief"
          options={CHOOSERS}
          value={thief.kind}
          onChange={(kind) => onChange({ ...thief, kind })}
        />
      </div>
      {isPerson(thief) && (
        <label class="field">
          The thief's name
          <input
            autocomplete="off"
            placeholder={usualName(seats, thief, thief, isHosted)}
            value={thief.name}
            onInput={(event) => onChange({ ...thief, name: event.currentTarget.value })}
          />
        </label>
      )}
    </>
  );
}

interface SeatsProps {
  seats: SeatChoice[];
  thief: SeatChoice;
  isHosted: boolean;
  onChange: (seats: SeatChoice[]) => void;
}

export function Seats({ seats, thief, isHosted, onChange }: SeatsProps): JSX.Element {
  const row = (seat: SeatChoice, index: number): JSX.Element => {
    const change = (part: Partial<SeatChoice>): void =>
      onChange(seats.map((other) => (other === seat ? { ...seat, ...part } : other)));
    const place = taken(seats).indexOf(seat);
    return (
      <div key={index} class="field seat">
        <span class={`token seat-${place}`} aria-hidden="true">
          {place + 1 || ""}
        </span>
        <Select
          label={`Seat ${index + 1}`}
          options={{ person: "Person", ...BOTS, nobody: "Nobody" }}
          value={seat.kind}
          onChange={(kind) => change({ kind })}
        />
        {seat.kind === "person" && (
          <input
            aria-label={`Name ${index + 1}`}
            autocomplete="off"
            placeholder={usualName(seats, seat, thief, isHosted)}
            value={seat.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        )}
      </div>
    );
  };
  return <>{seats.map(row)}</>;
}
