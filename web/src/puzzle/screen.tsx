// A puzzle's screen.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Bar } from "../bar";
import { Atlas } from "../board/atlas";
import { Board, PICKING_KEYS } from "../board/board";
import { Cursor, Light, Rings } from "../board/marks";
import { choose, follow } from "../game/current";
import type { Game } from "../game/game";
import { isDaily, trickOfTheDay } from "../game/links";
import { preloadRecord } from "../game/record";
import { thiefOf } from "../gang/members";
import { PosterButton } from "../gang/poster";
import { Explanation, Marks } from "../notebook/marks";
import { ActionButton, ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { capitalize, Prose } from "../parts/prose";
import { isLargeScreen } from "../parts/screen-size";
import { openSheet } from "../parts/sheet";
import { Menu } from "../sheets/menu";
import { Paragraphs, Topics } from "../sheets/teaching";
import { Puzzle } from "./puzzle";
import { AnotherPuzzle, Share } from "./sheets";

interface Props {
  puzzle: Puzzle;
}

function Clues({ puzzle }: Props): JSX.Element {
  const { step, entry, started } = puzzle.game;
  const index = puzzle.index.value;
  const thief = thiefOf(step.value.wanted);
  const { how_far: howFar } = step.value;
  const task = puzzle.isOver ? `${capitalize(howFar)}.` : "Where is the thief now?";
  useEffect(
    () =>
      document.querySelector(".clues [aria-current=true]")?.scrollIntoView({ block: "nearest" }),
    [index],
  );
  return (
    <section class="status" aria-label="The puzzle">
      <h2>
        {isDaily(entry.value.link) ? "Puzzle of the day" : `Puzzle ${started.settings.seed}`}{" "}
        <small class="task">
          <Prose text={task} />
        </small>
      </h2>
      {thief && <PosterButton thief={thief} isCaught={puzzle.state.caught} />}
      <ol class="clues">
        {step.value.clues.map(({ display, text }, place) => (
          <li key={place}>
            <button
              type="button"
              aria-label={`Clue ${place + 1}: ${display}. ${text}`}
              aria-current={place === index}
              onClick={() => puzzle.look(place)}
            >
              <small>{place + 1}</small>
              {display}
            </button>
          </li>
        ))}
      </ol>
    </section>
  );
}

function PuzzleBoard({ puzzle }: Props): JSX.Element {
  const { atlas, game } = puzzle;
  const { misses, solution } = puzzle.state;
  const index = puzzle.index.value;
  const selection = puzzle.selection.value;
  const area = game.step.value.clues[index]?.area;
  const deadEnds = solution[index]?.dead_ends ?? [];
  const before = solution[index - 1]?.spaces ?? [];
  const possible = solution[index]?.spaces ?? [];
  return (
    <Board
      atlas={atlas}
      name={game.started.board_name}
      framing={puzzle.framing.value}
      picking={{
        from: selection?.space ?? atlas.inArea(area)[0],
        numbersOnly: true,
        needsAim: () => true,
        onPick: (square) => puzzle.tap(square),
      }}
    >
      <Light atlas={atlas} area={area} flashes={puzzle.flashes.value} />
      {selection?.why ? (
        <Explanation atlas={atlas} why={selection.why} />
      ) : puzzle.isOver ? (
        <>
          <Rings
            atlas={atlas}
            spaces={before.filter((space) => ![...possible, ...deadEnds].includes(space))}
            kind="passed"
          />
          <Rings atlas={atlas} spaces={deadEnds} kind="miss" badge="×" />
          <Rings atlas={atlas} spaces={possible} kind="possible" badge={String(index + 1)} />
        </>
      ) : (
        <>
          <Marks
            atlas={atlas}
            notes={puzzle.notes}
            stepper={puzzle.stepper}
            shown={puzzle.stepper.isOn ? puzzle.notes.clues[0]?.n : index + 1}
          />
          <Rings atlas={atlas} spaces={misses} kind="miss" badge="×" />
        </>
      )}
      {selection && !selection.why && (
        <Cursor
          atlas={atlas}
          spot={selection.space}
          neighbours={selection.picked?.neighbours ?? []}
        />
      )}
    </Board>
  );
}

function words(puzzle: Puzzle): ComponentChildren {
  const index = puzzle.index.value;
  const selection = puzzle.selection.value;
  const clue = puzzle.game.step.value.clues[index];
  if (puzzle.stepper.isOn) return <Prose text={puzzle.stepper.words} />;
  if (selection)
    return (
      <Prose text={selection.why?.text ?? selection.picked?.text ?? String(selection.space)} />
    );
  if (puzzle.news.value)
    return (
      <b>
        <Prose text={puzzle.news.value} />
      </b>
    );
  const advice = "Tap a number to see its neighbours, to mark it or to guess it.";
  return (
    <span>
      <b>
        <Prose text={clue?.text} />
      </b>{" "}
      <Prose
        text={
          puzzle.isOver
            ? `${puzzle.state.solution[index]?.text} Tap a number for the reason.`
            : advice
        }
      />
    </span>
  );
}

function actions(puzzle: Puzzle): ComponentChildren {
  const index = puzzle.index.value;
  const space = puzzle.selection.value?.space;
  const count = puzzle.game.step.value.clues.length;
  const { stepper } = puzzle;
  const back = !puzzle.isOver && puzzle.notes.has_earlier && (
    <ActionButton key="undo" label="Move marks back" onPress={() => stepper.back()} />
  );
  if (stepper.isOn) {
    return [
      <ActionButton key="stop" label="Cancel" onPress={() => stepper.stop()} />,
      back,
      stepper.keepLabel && (
        <ActionButton
          key="keep"
          label={stepper.keepLabel}
          look="main"
          onPress={() => stepper.keep()}
        />
      ),
    ];
  }
  const step = !puzzle.isOver && puzzle.notes.next && (
    <ActionButton key="step" label="Move marks on" onPress={() => puzzle.moveMarksOn()}>
      to the next clue
    </ActionButton>
  );
  if (space && !puzzle.isOver) {
    const label = `${stepper.isMarked(space) ? "Unmark" : "Mark"} ${space}`;
    return [
      <ActionButton key="mark" label={label} look="main" onPress={() => puzzle.toggleMark(space)}>
        at clue {index + 1}
      </ActionButton>,
      step,
      <ActionButton
        key="guess"
        label={`Guess ${space}`}
        look="risky"
        onPress={() => puzzle.guess(space)}
      />,
    ];
  }
  const next = (index + 1) % count;
  const offersTrick = isDaily(puzzle.game.entry.value.link) && !puzzle.game.step.value.wanted;
  return [
    step || back,
    offersTrick && !step && !back && (
      <ActionButton
        key="gang"
        label="With a trick"
        onPress={() => choose(() => follow(trickOfTheDay()))}
      >
        today's other puzzle
      </ActionButton>
    ),
    <ActionButton
      key="back"
      label="Back"
      repeats
      onPress={() => puzzle.look((index + count - 1) % count)}
    />,
    <ActionButton
      key="next"
      repeats
      label={next === 0 ? "First clue" : "Next clue"}
      look="main"
      onPress={() => puzzle.look(next)}
    />,
  ];
}

function Controls({ puzzle }: Props): JSX.Element {
  const { game, isOver, player } = puzzle;
  const listening = player.waiting.value;
  const tools = (
    <>
      <ToolButton
        icon={listening ? "pause" : "play"}
        label={listening ? "Stop" : "Listen"}
        onPress={() => (listening ? puzzle.stop() : puzzle.listen())}
      />
      <ToolButton
        icon="erase"
        label="Clear marks"
        off={isOver || puzzle.notes.marks.length === 0}
        onPress={() => puzzle.clearMarks()}
      />
      <ToolButton
        icon="bulb"
        label="Show the answer"
        off={isOver}
        onPress={() => puzzle.giveUp()}
      />
      <ToolButton
        icon="help"
        label="Help"
        onPress={() => openSheet("Help", <Topics topics={game.started.topics} />)}
      />
      <ToolButton
        icon="share"
        label="Share"
        onPress={() => openSheet("Share this puzzle", <Share game={game} />)}
      />
      <ToolButton
        icon="plus"
        label="Another puzzle"
        onPress={() => openSheet("Another puzzle", <AnotherPuzzle like={game} />)}
      />
    </>
  );
  return <Dock words={words(puzzle)} actions={actions(puzzle)} tools={tools} />;
}

export function PuzzleScreen({ game }: { game: Game }): JSX.Element {
  const puzzle = useMemo(() => new Puzzle(game, Atlas.of(game.layout)), [game]);
  useEffect(() => () => puzzle.stop(), [puzzle]);
  useEffect(preloadRecord, []);
  const [thief] = game.started.topics;
  return (
    <main class="table puzzle">
      <Bar menu={<Menu game={game} keys={PICKING_KEYS} />} />
      <Clues puzzle={puzzle} />
      <PuzzleBoard puzzle={puzzle} />
      <Controls puzzle={puzzle} />
      {isLargeScreen.value && thief && (
        <section class="side" aria-label={thief.title} tabindex={0}>
          <h3>{thief.title}</h3>
          <Paragraphs topic={thief} />
        </section>
      )}
    </main>
  );
}
