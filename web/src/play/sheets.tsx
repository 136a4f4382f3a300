// The cards, the notebook, the log and the summary.

import type { JSX } from "preact";
import type { HeldCard, Holding, MovementCard, NextChallenge, Pawn } from "../engine/types";
import { open } from "../game/current";
import { LocalGame } from "../game/local";
import { useClues } from "../notebook/clues";
import { marksInWords } from "../notebook/stepper";
import { Button } from "../parts/buttons";
import { LogLines } from "../parts/log";
import { Prose } from "../parts/prose";
import { closeSheet } from "../parts/sheet";
import type { Animator } from "./animator";
import type { Chase } from "./chase";

/** What each movement card does, and who holds it. */
function Movements({ pawns }: { pawns: Pawn[] }): JSX.Element {
  const card = ({ name, effect }: MovementCard, index: number): JSX.Element => {
    const holders = pawns.filter(({ cards }) => cards[index]?.is_held).map((pawn) => pawn.name);
    return (
      <div key={name} class="card movement">
        <b>{name}</b> <Prose text={effect} />{" "}
        <em>
          <bdi>{new Intl.ListFormat("en-GB").format(holders) || "Nobody"}</bdi>{" "}
          {holders.length > 1 || holders[0] === "You" ? "hold" : "holds"} this card.
        </em>
      </div>
    );
  };
  return <div class="hand">{pawns[0]?.cards.map(card)}</div>;
}

export function Cards({ chase }: { chase: Chase }): JSX.Element {
  const own = chase.own.value;
  const pawns = chase.told.value.state?.pawns ?? [];
  if (pawns[0]?.cards.length) return <Movements pawns={pawns} />;
  const card = ({ title, effect, refusal }: HeldCard, index: number): JSX.Element => (
    <button
      key={index}
      type="button"
      class="card"
      aria-disabled={refusal !== null || !chase.actor}
      onClick={() => refusal ?? chase.choose({ card: index + 1 })}
    >
      <b>
        <Prose text={title} />
      </b>{" "}
      <Prose text={effect} /> {refusal && <em>You cannot play this now: {refusal}.</em>}
    </button>
  );
  const partner = ({ seat, cards }: Holding): JSX.Element => (
    <p key={seat} class="quiet">
      <bdi>{pawns[seat]?.name}</bdi> holds: {cards.map(({ title }) => title).join("; ")}.
    </p>
  );
  return (
    <>
      <div class="hand">{own?.cards.map(card)}</div>
      {chase.holdings.value.filter((holding) => holding !== own).map(partner)}
    </>
  );
}

export function Notebook({ chase }: { chase: Chase }): JSX.Element {
  const { stepper } = chase;
  const own = chase.own.value;
  const told = chase.known.value;
  const clues = useClues(chase.game, told.latest);
  const likeliest = told.chances.slice(0, 8).map(({ space, text }) => `${space} (${text})`);
  const marks = own?.notes.marks.length ? own.notes : undefined;
  const choose = (n: number): Promise<void> => {
    closeSheet();
    return chase.turnToClue(n);
  };
  const moveBack = (): Promise<void> => {
    closeSheet();
    return stepper.back();
  };
  return (
    <>
      {own?.tip && <p>{own.tip.text}</p>}
      {marks && <p>Your marks: {marksInWords(marks)}.</p>}
      {chase.canMark && (
        <div class="grid">
          {marks?.next && <Button label="Move marks on" onPress={() => chase.moveMarksOn()} main />}
          {own?.notes.has_earlier && <Button label="Move marks back" onPress={moveBack} />}
          {marks && <Button label="Clear marks" onPress={() => chase.clearMarks()} />}
        </div>
      )}
      {likeliest.length > 0 && <p>The likeliest spaces are {likeliest.join(", ")}.</p>}
      <h3>Choose a clue, to mark where the thief could be then</h3>
      {/* A lesson or a case lists its clues in the order of the strip above its board. */}
      {(told.state?.solo ? [...clues].reverse() : clues).map((clue) => (
        <button
          key={clue.n}
          type="button"
          class="choice"
          aria-current={clue.n === (stepper.clue.value ?? told.latest)}
          onClick={() => choose(clue.n)}
        >
          <span class="count">{clue.n}</span>
          <b class="code">{clue.display}</b> <Prose text={clue.text} />
        </button>
      ))}
    </>
  );
}

export function Log({ animator }: { animator: Animator }): JSX.Element {
  return <LogLines lines={animator.log.value} />;
}

interface SummaryProps {
  lines: string[];
  challenge: NextChallenge | undefined;
  tally: JSX.Element | undefined;
  onAgain: (() => void) | undefined;
  onTakeSeat: (() => void) | undefined;
  onPlayback: () => void;
  onReview: () => void;
}

function Challenge({ name, settings }: NextChallenge): JSX.Element {
  const start = (): Promise<void> =>
    open(() => LocalGame.start({ ...settings, mode: "play" }, null, null));
  return (
    <p class="row">
      <span class="grow">
        <Prose text={`Next, try ${name}.`} />
      </span>
      <Button label="Start that game" onPress={start} />
    </p>
  );
}

export function Summary(props: SummaryProps): JSX.Element {
  const { lines, challenge, tally, onAgain, onTakeSeat, onPlayback, onReview } = props;
  return (
    <>
      {tally}
      {lines.map((line, index) => (
        <p key={index}>
          <Prose text={line} />
        </p>
      ))}
      {challenge && <Challenge {...challenge} />}
      <div class="row">
        <Button label="Review" onPress={onReview} />
        <Button label="Playback" onPress={onPlayback} />
        {onAgain && <Button label="Another game" onPress={onAgain} main />}
        {onTakeSeat && <Button label="Take a seat" onPress={onTakeSeat} main />}
      </div>
    </>
  );
}
