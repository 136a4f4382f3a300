// The choice between the classic thief, the gang and one of them.

import type { ComponentChildren, JSX } from "preact";
import { Prose } from "../parts/prose";
import { GANG, gang, thiefOf } from "./members";

export const CLASSIC = "classic";

interface Props {
  value: string;
  onChange: (wanted: string) => void;
}

export function ThiefPicker({ value, onChange }: Props): JSX.Element {
  const option = (key: string, name: string, face: ComponentChildren): JSX.Element => (
    <label key={key} class={key === value ? "chosen" : undefined}>
      <input
        type="radio"
        name="wanted"
        aria-label={name}
        value={key}
        checked={key === value}
        onChange={() => onChange(key)}
      />
      <span>{face}</span>
    </label>
  );
  const thief = thiefOf(value);
  const usual =
    value === GANG
      ? "The ten thieves of the gang come in turn, and each has a trick."
      : "The thief of the 1979 game.";
  return (
    <fieldset class="lineup" aria-label="Who is wanted">
      <div>
        {option(CLASSIC, "The classic thief", "Classic")}
        {option(GANG, "The gang", "The gang")}
        {gang().map(({ key, name, picture }) => option(key, name, <img src={picture} alt="" />))}
      </div>
      <p class="quiet" aria-live="polite">
        <Prose text={thief ? `${thief.name}: ${thief.trick}` : usual} />
      </p>
    </fieldset>
  );
}
