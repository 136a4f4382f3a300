// The cards, the notebook, the log and the summary.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { play } from "../device/speaker";
import type { Described, HeldCard, Holding } from "../engine/types";
import { Button } from "../parts/buttons";
import { Lines } from "../parts/log";
import { Prose } from "../parts/prose";
import type { Chase } from "./chase";
import type { Show } from "./show";

export function tipInWords({ tip }: Holding): string {
  if (!tip) return "";
  const [space, moves] = tip;
  return moves === 0
    ? `The tip: he is on ${space} now.`
    : `The tip: he was on ${space}, ${moves} ${moves === 1 ? "move" : "moves"} ago.`;
}

export function Cards({ chase }: { chase: Chase }): JSX.Element {
  const own = chase.own.value;
  const pawns = chase.told.value.state?.pawns ?? [];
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
      <Prose text={effect} /> {refusal && <em>Not now: {refusal}.</em>}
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
  const [own, told] = [chase.own.value, chase.known.value];
  const [clues, setClues] = useState<Described[]>([]);
  useEffect(
    () =>
      void chase.session.run("history").then(
        (step) => setClues(step.clues),
        () => {},
      ),
    [chase],
  );
  const likeliest = told.chances.slice(0, 8).map(({ space, text }) => `${space}: ${text}`);
  return (
    <>
      {own?.tip && <p>{tipInWords(own)}</p>}
      {own && own.notes.marks.length > 0 ? (
        <div class="row">
          <p class="grow">
            Marked:{" "}
            {own.notes.marks
              .map(({ space, behind }) => (behind ? `${space} (${behind} behind)` : space))
              .join(", ")}
          </p>
          {chase.actor && <Button label="Rub all out" onPress={() => chase.clearMarks()} />}
        </div>
      ) : (
        <p class="quiet">Tap a number on the board to see its neighbours, and again to mark it.</p>
      )}
      {likeliest.length > 0 && <p>Likeliest: {likeliest.join(", ")}</p>}
      <h3>This thief's clues, the latest first</h3>
      {clues
        .slice(-200)
        .reverse()
        .map(({ display, text, sounds }, back) => (
          <button key={back} type="button" class="choice" onClick={() => play(sounds)}>
            <span class="count">{clues.length - back}</span>
            <b class="code">{display}</b> <Prose text={text} />
          </button>
        ))}
    </>
  );
}

export function Log({ show }: { show: Show }): JSX.Element {
  return <Lines lines={show.log.value} />;
}

interface SummaryProps {
  lines: string[];
  onAgain: () => void;
  onPlayback: () => void;
  onReview: () => void;
}

export function Summary({ lines, onAgain, onPlayback, onReview }: SummaryProps): JSX.Element {
  return (
    <>
      {lines.map((line, index) => (
        <p key={index}>
          <Prose text={line} />
        </p>
      ))}
      <div class="row">
        <Button label="Review" onPress={onReview} />
        <Button label="Watch it" onPress={onPlayback} />
        <Button label="Another game" onPress={onAgain} main />
      </div>
    </>
  );
}
