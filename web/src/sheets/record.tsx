// What a person has solved and caught on this device.

import type { JSX } from "preact";
import { results, streak } from "../game/record";
import { gang } from "../gang/members";

export function OwnRecord(): JSX.Element {
  const all = results();
  const [guesses, days] = [Object.values(all.puzzles), streak(all)];
  return (
    <>
      <p translate>
        Puzzles solved: {guesses.length}. At the first guess:{" "}
        {guesses.filter((count) => count === 1).length}.
      </p>
      <p translate>Days in a row with the puzzle of the day solved: {days}.</p>
      <h3 translate>
        Caught: {all.caught.length} of the gang's {gang().length}
      </h3>
      <div class="gallery">
        {gang().map(({ key, name, picture }) => {
          const isCaught = all.caught.includes(key);
          const alt = `${name}, ${isCaught ? "caught" : "still free"}`;
          return <img key={key} src={picture} alt={alt} class={isCaught ? undefined : "free"} />;
        })}
      </div>
      <p class="quiet">This record is kept in this browser only.</p>
    </>
  );
}
