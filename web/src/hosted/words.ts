// How a table stands, in words.

import type { Seating, Sitter } from "../engine/types";

export const listed = (names: string[]): string => new Intl.ListFormat("en").format(names);

export function stateOf(sitter: Sitter): string {
  if (sitter.is_bot) return "a bot";
  if (sitter.has_stand_in) return "a bot stands in";
  if (sitter.is_free) return "missing";
  return sitter.is_away ? "away" : "here";
}

export function isMyTurn({ you, to_act: toAct, seats, mode }: Seating): boolean {
  const own = you === null ? undefined : seats[you];
  // The scanner is always in the detectives' hands.
  return (
    own !== undefined && you === toAct && !own.has_stand_in && (mode !== "scanner" || own.is_thief)
  );
}

export function turnInWords({ to_act: toAct, seats, is_over: isOver, mode }: Seating): string {
  const sitter = toAct === null ? undefined : seats[toAct];
  if (isOver || !sitter) return "The game is over";
  const state = stateOf(sitter);
  const who =
    mode === "scanner" && !sitter.is_thief ? "Detectives' turn" : `${sitter.player}'s turn`;
  return state === "here" || sitter.is_bot ? who : `${who} (${state})`;
}

/** Who is missing or away, but for the one whose turn it is. */
export function absentInWords({ seats, to_act: toAct }: Seating): string {
  const those = (state: string): string[] => {
    const names = seats.filter((sitter, seat) => seat !== toAct && stateOf(sitter) === state);
    return names.length > 0 ? [`${listed(names.map(({ player }) => player))} ${state}`] : [];
  };
  return [...those("missing"), ...those("away")].join(", ");
}

export function winsInWords({ seats }: Seating): string {
  return `Wins: ${seats.map(({ player, wins }) => `${player} ${wins}`).join(", ")}`;
}

/** What everybody should know of the table's terms. */
export function termsInWords({ assist, is_seed_chosen: isChosen }: Seating): string {
  const seed = isChosen
    ? " Whoever opened the table chose the seed, and so could know every secret."
    : "";
  return `Assistance is ${assist ? "on" : "off"}.${seed}`;
}
