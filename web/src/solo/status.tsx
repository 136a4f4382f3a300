// What is always in sight in a lesson or a case: how far it has come, its task or trick, and the clues.

import type { JSX } from "preact";
import type { Clue } from "../engine/types";
import { thiefOf } from "../gang/members";
import { Prose } from "../parts/prose";
import type { SoloChase } from "./chase";

/** As many as fit across the narrowest phone. */
const MAX_CLUES_SHOWN = 8;

interface CluesProps {
  clues: Clue[];
  /** The number of the last clue. */
  latest: number;
  /** The number of the clue whose area is outlined, if that is not the last. */
  inView?: number;
  onChoose?: (number: number) => unknown;
}

/** The last clues with their numbers, the oldest first. */
export function NumberedClues({ clues, latest, inView, onChoose }: CluesProps): JSX.Element {
  const item = (clue: Clue, index: number, shown: Clue[]): JSX.Element => {
    const number = latest - shown.length + 1 + index;
    return (
      <li key={number}>
        <button
          type="button"
          aria-current={number === (inView ?? latest)}
          disabled={!onChoose}
          onClick={() => onChoose?.(number)}
        >
          <small>{number}</small> {clue}
        </button>
      </li>
    );
  };
  return (
    <ol class="numbered-clues" aria-label="The clues, the oldest first">
      {clues.slice(-MAX_CLUES_SHOWN).map(item)}
    </ol>
  );
}

export function SoloStatus({ chase }: { chase: SoloChase }): JSX.Element | null {
  const {
    solo,
    clues,
    latest_clue: latest,
    face,
    has_trick: hasTrick,
  } = chase.animator.scene.value;
  if (!solo) return null;
  const { title, standing, lesson, stars_left: starsLeft } = solo;
  const thief = hasTrick ? thiefOf(face) : undefined;
  return (
    <section class="status" aria-label={lesson ? "The lesson" : "The case"}>
      <div class="heading">
        <h2>
          <Prose text={title} />
        </h2>
        <b>
          <Prose text={standing} />
        </b>
      </div>
      {lesson ? (
        <p class="lesson-task" aria-live="polite">
          <Prose text={lesson.task} />
        </p>
      ) : (
        <p class="heading">
          {thief && <Prose text={thief.brief} />}{" "}
          <b>
            <Prose text={starsLeft ?? undefined} />
          </b>
        </p>
      )}
      <NumberedClues
        clues={clues}
        latest={latest}
        inView={chase.stepper.clueInView?.n}
        onChoose={chase.actor && ((number) => chase.turnToClue(number))}
      />
    </section>
  );
}
