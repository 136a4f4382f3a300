// A watcher's view for a wide screen across a room. It is sent no secret, and needs no touch.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Light } from "../board/marks";
import { thiefOf } from "../gang/members";
import { Poster, type Wanted } from "../gang/poster";
import { useClues } from "../notebook/clues";
import { Button } from "../parts/buttons";
import { useListeners } from "../parts/listeners";
import { Prose } from "../parts/prose";
import { Pieces } from "../play/pieces";
import { Dice, Status, wantedIn } from "../play/status";
import { muted } from "../storage/preferences";
import { HostedChase } from "./chase";
import { Invite } from "./invitation";
import { HostedScanner } from "./scanner";
import type { Table } from "./table";
import { TelevisionClues } from "./television-clues";
import { TelevisionEnding, useEnding } from "./television-ending";
import "./television.css";

const WHOLE = {};

interface Props {
  table: Table;
  /** Shows the game that has begun after this one. */
  onNext: () => void;
  /** Goes back to choosing a seat. */
  onLeave: () => void;
}

/** A browser makes no sound before a touch. Until then, the phones go on sounding the clues. */
function useSpeaker({ connection }: Table): boolean {
  const [isTouched, setTouched] = useState(navigator.userActivation?.hasBeenActive ?? false);
  useListeners((signal) => {
    for (const name of ["click", "keydown"])
      addEventListener(name, () => setTouched(true), { signal });
  }, []);
  useEffect(() => {
    connection.isSpeaker = isTouched && !muted.value;
    connection.wake();
  }, [isTouched, muted.value]);
  return isTouched;
}

interface ScreenProps extends Props {
  drawing: ComponentChildren;
  clues: JSX.Element;
  words: ComponentChildren;
  wanted: Wanted | undefined;
  standing: ComponentChildren;
  /** Whether moves are still being acted out. */
  isTelling: boolean;
  turn?: string;
}

function Screen(props: ScreenProps): JSX.Element {
  const { table, drawing, clues, words, wanted, standing, isTelling, turn } = props;
  const seating = table.connection.seating.value;
  const summary = table.connection.summary.value;
  const isTouched = useSpeaker(table);
  const showsEnding = useEnding(table, isTelling, props.onNext);
  const { layout, board_name: name } = table.started;
  // While a game's end is being told, the tally would give its winner away.
  const showsWins = seating.game > 1 && !table.isOver;
  const notes = [summary.absent, showsWins && summary.wins, !isTouched && "Click once for sound"];
  return (
    <main class="television">
      {layout && (
        <Board atlas={Atlas.of(layout)} name={name} framing={WHOLE}>
          {drawing}
        </Board>
      )}
      <footer>
        <Button label="Take a seat" onPress={props.onLeave} />
        <Prose text={notes.filter(Boolean).join(". ")} />
      </footer>
      <h1>
        <Prose text={turn ?? (table.isReplaced ? "The game is over" : summary.turn)} />
      </h1>
      <output class="words" aria-label="News">
        {words}
      </output>
      {showsEnding ? <TelevisionEnding table={table} /> : clues}
      <div class="standing">{standing}</div>
      <div class="wall">
        <Invite table={table} />
        {wanted && <Poster {...wanted} />}
      </div>
    </main>
  );
}

function FullGame(props: Props): JSX.Element {
  const { table } = props;
  const chase = useMemo(() => new HostedChase(table, Atlas.of(table.layout)), [table]);
  useEffect(() => chase.open(), [chase]);
  const { animator, atlas, canSkip: isTelling } = chase;
  const scene = animator.scene.value;
  const { state, chances, clues } = chase.told.value;
  const acting = isTelling ? `${scene.pawns[scene.active]?.name}'s turn` : undefined;
  // A clue that is being told may be of a thief whom the same news has caught. Only the log has it.
  const meaningOf = (clue: string): string | undefined =>
    [...clues, ...table.step.value.clues].find(({ display }) => display === clue)?.text ??
    animator.log.value.findLast((line) => line.clue === clue)?.text;
  const latestFirst = [...scene.clues].reverse();
  return (
    <Screen
      {...props}
      drawing={<Pieces atlas={atlas} animator={animator} chances={isTelling ? [] : chances} />}
      clues={
        <TelevisionClues display={latestFirst[0] ?? ""} clues={latestFirst} meaningOf={meaningOf} />
      }
      words={
        <>
          <Dice animator={animator} />
          <Prose text={animator.words.value} />
        </>
      }
      wanted={wantedIn(scene)}
      standing={<Status animator={animator} />}
      isTelling={isTelling}
      turn={state?.ending?.at(-1) ?? acting}
    />
  );
}

function WithTheBox(props: Props): JSX.Element {
  const { table } = props;
  const scanner = useMemo(() => new HostedScanner(table), [table]);
  useEffect(() => scanner.open(), [scanner]);
  const { display, words } = scanner.reading.value;
  const told = scanner.told.value;
  const history = useClues(table, table.step.value.latest);
  const meaningOf = (clue: string): string | undefined =>
    [...told.clues, ...history].find((known) => known.display === clue)?.text;
  const recent = told.case?.at_large ? told.case.recent : [];
  const thief = thiefOf(told.wanted);
  const layout = table.started.layout;
  return (
    <Screen
      {...props}
      drawing={
        layout && (
          <Light atlas={Atlas.of(layout)} area={told.case?.last_move?.area} flashes={told.latest} />
        )
      }
      clues={<TelevisionClues display={display} clues={recent} meaningOf={meaningOf} />}
      words={<Prose text={words} />}
      wanted={thief && { thief }}
      standing={
        <>
          <p>
            <Prose text={told.score ?? ""} />
          </p>
          <p>
            <Prose text={thief?.trick} />
          </p>
        </>
      }
      isTelling={told !== table.step.value}
    />
  );
}

export function Television(props: Props): JSX.Element {
  const Game = props.table.mode === "play" ? FullGame : WithTheBox;
  return <Game key={props.table} {...props} />;
}
