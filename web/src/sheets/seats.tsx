// Who sits down to a full game.

import type { JSX } from "preact";
import { Select } from "../parts/fields";

const BOTS = { easy: "Easy bot", medium: "Medium bot", hard: "Hard bot" };
const COLOURS = ["Blue", "Green", "Pink", "Black"];

export interface Seat {
  /** `person`, a bot's level, or `nobody`. */
  kind: string;
  name: string;
}

const isBot = (name: string): boolean => Object.hasOwn(BOTS, name.trim().toLowerCase());

/** Every seat, given a list such as `Ann,hard`. */
export function seatsOf(players = "You,medium"): Seat[] {
  const names = players.split(",");
  return COLOURS.map((_, index) => {
    const name = names[index];
    if (name === undefined) return { kind: "nobody", name: "" };
    return isBot(name)
      ? { kind: name, name: "" }
      : { kind: "person", name: ["You", ...COLOURS].includes(name) ? "" : name };
  });
}

export function taken(seats: Seat[]): Seat[] {
  return seats.filter(({ kind }) => kind !== "nobody");
}

/** What a person is called who types no name: their pawn's colour, where "You" would not do. */
function usualName(seats: Seat[], seat: Seat): string {
  if (seats.filter(({ kind }) => kind === "person").length === 1) return "You";
  return COLOURS[taken(seats).indexOf(seat)] ?? "";
}

/** The list for the engine. It fails for a name that would be read as something else. */
export function playersOf(seats: Seat[]): string {
  const listed = (seat: Seat): string => {
    const { kind, name } = seat;
    if (kind !== "person") return kind;
    if (name.includes(",")) throw new Error(`a name cannot have a comma, as "${name}" does`);
    if (isBot(name)) throw new Error(`"${name}" is the name of a bot: choose another`);
    return name.trim() || usualName(seats, seat);
  };
  if (taken(seats).length === 0) throw new Error("nobody is playing: fill a seat");
  return taken(seats).map(listed).join(",");
}

export function Seats({
  seats,
  onChange,
}: {
  seats: Seat[];
  onChange: (seats: Seat[]) => void;
}): JSX.Element {
  const row = (seat: Seat, index: number): JSX.Element => {
    const change = (part: Partial<Seat>): void =>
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
            placeholder={usualName(seats, seat)}
            value={seat.name}
            onInput={(event) => change({ name: event.currentTarget.value })}
          />
        )}
      </div>
    );
  };
  return <>{seats.map(row)}</>;
}
