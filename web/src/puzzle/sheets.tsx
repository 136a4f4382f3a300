// Choosing another puzzle, and sharing this one.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { errorMessage } from "../engine/client";
import { DAILY_PUZZLE_CLUES, MAX_PUZZLE_CLUES, MIN_PUZZLE_CLUES } from "../engine/types";
import { choose, follow } from "../game/current";
import type { Game } from "../game/game";
import {
  dayOfPuzzle,
  type GameOptions,
  puzzleOfTheDay,
  randomSeed,
  trickOfTheDay,
} from "../game/links";
import { useRecordSummary } from "../game/results";
import { CLASSIC, ThiefPicker } from "../gang/picker";
import { Button } from "../parts/buttons";
import { Problems } from "../parts/fields";
import { ShareLink } from "../parts/share";
import { TownPicker } from "../towns/picker";

export function AnotherPuzzle({ like }: { like: Game }): JSX.Element {
  const [clues, setClues] = useState(like.started.settings.clues ?? DAILY_PUZZLE_CLUES);
  const [wanted, setWanted] = useState(like.started.settings.wanted ?? CLASSIC);
  const [town, setTown] = useState(like.entry.value.settings.town);
  const [problems, setProblems] = useState<string[]>([]);
  const open = (options: GameOptions): Promise<void> =>
    choose(() => follow(options)).catch((error) => setProblems([errorMessage(error)]));
  return (
    <>
      <div class="grid">
        <Button label="Today's puzzle" onPress={() => open(puzzleOfTheDay())} />
        <Button label="Today's puzzle with a trick" onPress={() => open(trickOfTheDay())} />
        <Button label="Yesterday's puzzle" onPress={() => open(puzzleOfTheDay(1))} />
      </div>
      <h3>Or make a new puzzle</h3>
      <ThiefPicker value={wanted} onChange={setWanted} />
      <TownPicker town={town} onChange={setTown} />
      <label class="field">
        {clues} clues
        <input
          type="range"
          min={MIN_PUZZLE_CLUES}
          max={MAX_PUZZLE_CLUES}
          value={clues}
          onInput={(event) => setClues(event.currentTarget.value)}
        />
      </label>
      <Problems lines={problems} />
      <div class="row">
        <Button
          label="New puzzle"
          onPress={() =>
            open({
              mode: "puzzle",
              seed: String(randomSeed()),
              clues,
              town,
              wanted: wanted === CLASSIC ? undefined : wanted,
            })
          }
          main
        />
      </div>
    </>
  );
}

/** A solved daily puzzle in a line that names no space. */
function resultToShare({ step, entry }: Game, days: number): string | undefined {
  const { puzzle, how_far: howFar, wanted } = step.value;
  const day = dayOfPuzzle(entry.value.link)?.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  if (!puzzle?.caught || !day) return undefined;
  const guesses = `${"✗".repeat(Math.min(9, puzzle.misses.length))}✓`;
  const run = days > 1 && entry.value.daily ? `, ${days} days in a row` : "";
  return `Stop Thief ${day}${wanted ? ", with a trick" : ""}: ${guesses} ${howFar}${run}.`;
}

export function Share({ game }: { game: Game }): JSX.Element {
  const summary = useRecordSummary();
  if (!summary) return <p>Reading your record...</p>;
  return (
    <ShareLink
      link={game.entry.value.link ?? ""}
      hint="The link opens this puzzle. It shows neither the answer nor your marks."
      text={resultToShare(game, summary.overview.streak)}
    />
  );
}
