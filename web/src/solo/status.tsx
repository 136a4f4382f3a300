// What is always in sight in a lesson or a case: how far it has come, its task or trick, and the clues.

import type { JSX } from "preact";
import type { Clue } from "../engine/types";
import { thiefOf } from "../gang/members";
import { Prose } from "../parts/prose";
import type { Animator } from "../play/animator";

/** As many as fit across the narrowest phone. */
const MAX_CLUES_SHOWN = 8;

/** The last clues with their numbers, the oldest first. `latest` is the number of the last one. */
export function NumberedClues({ clues, latest }: { clues: Clue[]; latest: number }): JSX.Element {
  const shown = clues.slice(-MAX_CLUES_SHOWN);
  const first = latest - shown.length + 1;
  return (
    <ol class="numbered-clues" aria-label="The clues, the oldest first">
      {shown.map((clue, index) => (
        <li key={first + index}>
          <small>{first + index}</small> {clue}
        </li>
      ))}
    </ol>
  );
}

export function SoloStatus({ animator }: { animator: Animator }): JSX.Element | null {
  const { solo, clues, latest_clue: latest, face, has_trick: hasTrick } = animator.scene.value;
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
          {thief && <Prose text={`Trick: ${thief.brief}`} />}{" "}
          <b>
            <Prose text={starsLeft ?? undefined} />
          </b>
        </p>
      )}
      <NumberedClues clues={clues} latest={latest} />
    </section>
  );
}
