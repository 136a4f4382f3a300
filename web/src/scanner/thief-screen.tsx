// The scanner's screen while a person chooses the thief's move.

import type { ComponentChildren, JSX } from "preact";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import type { LayoutSquare } from "../engine/types";
import { thiefOf } from "../gang/members";
import { PosterButton } from "../gang/poster";
import { ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { useListeners } from "../parts/listeners";
import { Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import { Topics } from "../sheets/teaching";
import { ThiefControls, ThiefMarks } from "../thief/parts";
import type { Scanner } from "./scanner";

interface Props {
  scanner: Scanner;
  bar: ComponentChildren;
}

export function ThiefScreen({ scanner, bar }: Props): JSX.Element {
  const { thief: seat, game } = scanner;
  const { layout, board_name: name, topics } = game.started;
  const { score, wanted, under_way: underWay, thief_turn: turn } = scanner.told.value;
  const atlas = layout && Atlas.of(layout);
  const secrets = seat.secrets.value;
  const thief = thiefOf(underWay ? wanted : undefined);
  const cover = (): void => seat.cover();
  useListeners(
    (signal) => {
      if (!game.hosted) document.addEventListener("visibilitychange", cover, { signal });
    },
    [seat],
  );
  const onPick = ({ space }: LayoutSquare): void => seat.aimAt(space ?? undefined);
  const from = seat.aim.value ?? secrets?.space ?? undefined;
  const tools = (
    <>
      <ToolButton
        icon="help"
        label="Help"
        onPress={() => openSheet("Help", <Topics topics={topics} />)}
      />
      {(!secrets || game.hosted) && (
        <ToolButton icon="undo" label="Undo" onPress={() => scanner.undo()} />
      )}
    </>
  );
  return (
    <main class="table">
      {bar}
      <section class="status" aria-label="How the game stands">
        <p class="terms">{score}</p>
        {thief && <PosterButton thief={thief} />}
      </section>
      {atlas && (secrets || game.hosted) && (
        <Board
          atlas={atlas}
          name={name}
          framing={scanner.framing.value}
          picking={{ from, numbersOnly: true, needsAim: () => false, onPick }}
        >
          <ThiefMarks atlas={atlas} seat={seat} />
        </Board>
      )}
      {turn && (secrets || !game.hosted) ? (
        <ThiefControls seat={seat} turn={turn} news={scanner.news} onHide={cover}>
          {tools}
        </ThiefControls>
      ) : (
        <Dock words={<Prose text={scanner.reading.value.words} />} actions={null} tools={tools} />
      )}
    </main>
  );
}
