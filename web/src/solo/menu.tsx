// The Solo tab: what to play next, the lessons, the day's case and puzzles, and the campaign.

import type { JSX } from "preact";
import { Bar } from "../bar";
import { PICKING_KEYS } from "../board/board";
import type { Overview, OverviewCase } from "../engine/types";
import { anyTryAt } from "../game/cases";
import { choose, follow } from "../game/current";
import type { Game } from "../game/game";
import { type GameOptions, puzzleOfTheDay, trickOfTheDay } from "../game/links";
import { withRecord } from "../game/record";
import { useRecordSummary } from "../game/results";
import { Button } from "../parts/buttons";
import { Fold } from "../parts/fields";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import { AnotherPuzzle } from "../puzzle/sheets";
import { Menu } from "../sheets/menu";
import { OwnRecord } from "../sheets/record";
import { Campaign } from "./campaign";
import { goToCase, isOpeningCase } from "./navigation";
import { Stars } from "./stars";

function CaseLine({ listed }: { listed: OverviewCase }): JSX.Element {
  return (
    <button type="button" class="choice" onClick={() => goToCase(anyTryAt(listed.id))}>
      <Prose text={listed.title} /> <Stars count={listed.stars} />
    </button>
  );
}

function NextUp({ overview }: { overview: Overview }): JSX.Element {
  const { next, lessons, ending } = overview;
  const isLesson = lessons.some(({ id }) => id.name === next.id.name);
  const skip = (): Promise<void> => withRecord((record) => record.skip_lessons());
  const invitation = isLesson
    ? "Track a hidden thief by the sounds that he makes. Short lessons teach you how."
    : undefined;
  return (
    <>
      {(ending ?? invitation) && (
        <p>
          <Prose text={ending ?? invitation} />
        </p>
      )}
      <button type="button" class="button main next-up" onClick={() => goToCase(anyTryAt(next.id))}>
        <small>Play next</small> <Prose text={next.title} />
      </button>
      {isLesson && <Button label="I know the game: skip the lessons" onPress={skip} />}
    </>
  );
}

function Contents({ overview, game }: { overview: Overview; game: Game }): JSX.Element {
  const { lessons, daily, streak, thieves } = overview;
  const passed = lessons.filter(({ stars }) => stars > 0).length;
  const openPuzzle = (options: GameOptions): Promise<void> => choose(() => follow(options));
  return (
    <>
      <NextUp overview={overview} />
      <Fold title="Lessons" answer={`${passed} of ${lessons.length} passed`}>
        {lessons.map((lesson) => (
          <CaseLine key={lesson.id.name} listed={lesson} />
        ))}
      </Fold>
      <h2>
        Today <small class="tally">Streak: {streak === 1 ? "1 day" : `${streak} days`}</small>
      </h2>
      <CaseLine listed={daily} />
      <p class="quiet">
        A puzzle has no chase: you hear all its clues, and then say where the thief is.
      </p>
      <div class="grid">
        <Button label="Today's puzzle" onPress={() => openPuzzle(puzzleOfTheDay())} />
        <Button label="Today's puzzle with a trick" onPress={() => openPuzzle(trickOfTheDay())} />
        <Button
          label="Another puzzle"
          onPress={() => openSheet("Another puzzle", <AnotherPuzzle like={game} />)}
        />
        <Button label="Your record" onPress={() => openSheet("Your record", <OwnRecord />)} />
      </div>
      <h2>
        The campaign{" "}
        <small class="tally">
          {overview.stars} of {overview.max_stars} stars
        </small>
      </h2>
      <p class="quiet">Earn one star in a case to open the next case.</p>
      <Campaign thieves={thieves} />
    </>
  );
}

/** `game` is the one that was shown last, which the bar's menu is about. */
export function SoloMenu({ game }: { game: Game }): JSX.Element {
  const overview = useRecordSummary()?.overview;
  return (
    <main class="solo-menu">
      <Bar menu={<Menu game={game} keys={PICKING_KEYS} />} />
      <section class="contents" aria-label="Playing alone">
        {overview ? <Contents overview={overview} game={game} /> : <p>Loading the cases...</p>}
      </section>
      {isOpeningCase.value && <output class="opening">Opening the case...</output>}
    </main>
  );
}
