// What the thief sees on the board and under it.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Atlas } from "../board/atlas";
import { links, Rings } from "../board/marks";
import { HELD_TOO_LONG, wasHeldTooLong, wasLastTapHigh } from "../device/taps";
import type { ThiefTurn, WayButton } from "../engine/types";
import { ActionButton, ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { capitalize, Prose } from "../parts/prose";
import type { ThiefSeat } from "./seat";

/** On a tall screen, up to this many moves are listed one under the other. Any more are in a row that slides. */
const MAX_WAYS_IN_A_LIST = 3;

/** The moves that he would have to make after `way`. */
function ForcedLine({ atlas, way }: { atlas: Atlas; way: WayButton }): JSX.Element {
  return (
    <g class="forced-line">
      <path d={links(atlas, [way.space, ...way.forced])} />
      <Rings atlas={atlas} spaces={[...new Set(way.forced)]} kind="forced" badge="»" />
    </g>
  );
}

export function ThiefMarks({ atlas, seat }: { atlas: Atlas; seat: ThiefSeat }): JSX.Element | null {
  const secrets = seat.secrets.value;
  if (!secrets) return null;
  const { space: here, suspects, robbed } = secrets;
  const path = ({ via, space }: WayButton): string =>
    links(atlas, [...new Set([here ?? [], via ?? [], space].flat())]);
  // Of several ways to one space, the badge counts for the one that hides him best.
  const best = [...seat.ways].sort((one, other) => (one.suspects ?? 0) - (other.suspects ?? 0));
  const ends = new Map(best.map(({ space, suspects: count }) => [space, count]));
  return (
    <g class="ways-on">
      <Rings atlas={atlas} spaces={robbed} kind="robbed" />
      <Rings
        atlas={atlas}
        spaces={suspects.filter((space) => space !== here)}
        kind="shared"
        badge="?"
      />
      <path d={seat.ways.map(path).join("")} />
      {seat.considered && <ForcedLine atlas={atlas} way={seat.considered} />}
      {Array.from(ends, ([space, count]) => (
        <Rings key={space} atlas={atlas} spaces={[space]} kind="way" badge={count?.toString()} />
      ))}
      <Rings atlas={atlas} spaces={here ? [here] : []} kind="thief" badge="T" />
    </g>
  );
}

interface Props {
  seat: ThiefSeat;
  turn: ThiefTurn;
  /** What the table last heard, for the moment before he looks. */
  news?: string;
  onHide: () => void;
  /** The tools that the mode adds. */
  children: ComponentChildren;
}

/** The button that shows the thief's screen. It avoids the last tap, so that no double tap hits it. */
function HandOver({ seat, name }: { seat: ThiefSeat; name: string }): JSX.Element {
  const [isLow, setLow] = useState(wasLastTapHigh);
  // A tap that the button ignored lands on what is behind it, and may well come again.
  const dodge = ({ target, currentTarget }: Event): void => {
    if (target === currentTarget) setLow(!isLow);
  };
  return (
    <div class={isLow ? "actions handover low" : "actions handover"} onPointerUp={dodge}>
      <ActionButton label={`I am ${name}`} look="main" uncovers onPress={() => seat.uncover()}>
        {wasHeldTooLong.value ? HELD_TOO_LONG : "Nobody else may look"}
      </ActionButton>
    </div>
  );
}

export function ThiefControls({ seat, turn, news, onHide, children }: Props): JSX.Element {
  const secrets = seat.secrets.value;
  if (!secrets) {
    const words = `${news ?? ""} The thief is to move. Pass the phone to ${turn.name}.`;
    return (
      <>
        <HandOver seat={seat} name={turn.name} />
        <Dock words={<Prose text={words} />} actions={null} tools={children} />
      </>
    );
  }
  const button = (way: WayButton): JSX.Element => (
    <ActionButton
      key={`${secrets.space} ${way.command}`}
      label={way.label}
      look={seat.ways.length === 1 ? "main" : undefined}
      onPress={() => seat.press(way)}
    >
      {way.detail}
    </ActionButton>
  );
  const keep = seat.isAgain.value ? "Keep the phone: you move again. " : "";
  const isMany = seat.ways.length > MAX_WAYS_IN_A_LIST;
  const isNarrowed = seat.ways.length < secrets.ways.length;
  const forced = seat.considered?.forced_text;
  const situation = `${keep}${secrets.text}${isMany ? " Tap a green ring, or slide the buttons." : ""}`;
  const confirming = `Tap the button to go to ${seat.considered?.space}.`;
  return (
    <Dock
      words={
        <span>
          <Prose text={forced && isNarrowed ? confirming : situation} />{" "}
          {forced && (
            <b>
              <Prose text={forced} />
            </b>
          )}
        </span>
      }
      actions={<div class={isMany ? "ways many" : "ways"}>{seat.ways.map(button)}</div>}
      tools={
        <>
          {isNarrowed && (
            <ToolButton icon="close" label="All moves" onPress={() => seat.aimAt(undefined)} />
          )}
          {secrets.cards.map(([name, command]) => (
            <ToolButton
              key={name}
              icon="cards"
              label={capitalize(name)}
              onPress={() => seat.offerCard(name, command)}
            />
          ))}
          {!turn.secrets && <ToolButton icon="mask" label="Hide" onPress={onHide} />}
          {children}
        </>
      }
    />
  );
}
