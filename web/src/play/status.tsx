// What is always in sight: the money, the poster and the recent clues. And the dice.

import type { JSX } from "preact";
import type { MovementCard } from "../engine/types";
import { PLAIN_THIEF, thiefOf } from "../gang/members";
import { openPoster, type Wanted } from "../gang/poster";
import { Prose } from "../parts/prose";
import type { Animator, Scene } from "./animator";

/** Which of nine places have a pip, for each face. */
const FACES = ["", "4", "26", "246", "0268", "02468", "023568"];

export function Dice({ animator }: { animator: Animator }): JSX.Element | null {
  const { dice, rolls, clues } = animator.scene.value;
  if (clues.length === 0 || dice[0] === 0) return null;
  const pip = (place: number): JSX.Element => (
    <circle key={place} cx={7 + 7 * (place % 3)} cy={7 + 7 * Math.floor(place / 3)} r={2.6} />
  );
  return (
    <span key={rolls} class="dice" aria-hidden="true">
      {dice.map((face, index) => (
        <svg key={index} viewBox="0 0 28 28" aria-hidden="true">
          {Array.from(FACES[face] ?? "", Number).map(pip)}
        </svg>
      ))}
    </span>
  );
}

/** A detective's movement cards by their steps. A played one keeps its place. */
function Hand({ cards }: { cards: MovementCard[] }): JSX.Element | null {
  if (cards.length === 0) return null;
  const held = cards.filter(({ is_held: isHeld }) => isHeld).map(({ name }) => name);
  return (
    <span class="movements" role="img" aria-label={`Holds ${held.join(", ")}`}>
      {cards.map(({ name, steps, is_held: isHeld }) => (
        <i key={name} class={isHeld ? "held" : undefined}>
          {isHeld && steps}
        </i>
      ))}
    </span>
  );
}

/** The poster that is on the table. */
export function wantedIn({ face, has_trick: hasTrick, reward }: Scene): Wanted {
  return { thief: (hasTrick && thiefOf(face)) || PLAIN_THIEF, reward };
}

export function Status({ animator }: { animator: Animator }): JSX.Element {
  const {
    pawns,
    active,
    reward,
    progress,
    clues,
    chooser,
    thief_cards: ruses,
  } = animator.scene.value;
  const wanted = wantedIn(animator.scene.value);
  return (
    <section class="status" aria-label="How the game stands">
      <ul class={pawns.length > 2 ? "purses many" : "purses"}>
        {pawns.map(({ name, money, sits_out: sitsOut, cards }, seat) => (
          <li key={seat} class={`seat-${seat}`} aria-current={seat === active}>
            <span class="token" aria-hidden="true">
              {seat + 1}
            </span>
            <bdi class={sitsOut ? "out" : undefined}>{name}</bdi>
            {sitsOut && <span class="unseen">sits out a turn</span>} <b>{money}</b>
            <Hand cards={cards} />
          </li>
        ))}
      </ul>
      <button type="button" class="poster" onClick={() => openPoster(wanted)}>
        <img src={wanted.thief.picture} alt="" />
        <span>
          {wanted.thief.name && <span class="unseen">Wanted: </span>}
          {wanted.thief.name || "Wanted"}
        </span>{" "}
        <b>{reward}</b>
      </button>
      <ol
        class={clues.length > 0 ? "heard" : "heard none"}
        aria-label="The last moves, the latest first"
      >
        {[...clues].reverse().map((clue, back) => (
          <li key={clues.length - back}>{clue}</li>
        ))}
      </ol>
      <p class="terms">
        <span>{progress}</span>{" "}
        {chooser && chooser !== "You" && <bdi>{chooser} plays the thief</bdi>}{" "}
        {ruses && <span>Thief's cards: {ruses.join(", ") || "none"}</span>}{" "}
        {wanted.thief.brief && (
          <b>
            <Prose text={wanted.thief.brief} />
          </b>
        )}
      </p>
    </section>
  );
}
