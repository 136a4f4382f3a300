// A watcher's view for a wide screen across a room. It is sent no secret, and needs no touch.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board } from "../board/board";
import { Light } from "../board/marks";
import { thiefOf } from "../gang/members";
import { Poster, type Wanted } from "../gang/poster";
import { useListeners } from "../parts/listeners";
import { Prose } from "../parts/prose";
import { Pieces } from "../play/pieces";
import { Dice, Status, wantedIn } from "../play/status";
import { Digits } from "../scanner/digits";
import { muted } from "../storage/preferences";
import { HostedChase } from "./chase";
import { Invite } from "./invitation";
import { HostedScanner } from "./scanner";
import type { Table } from "./table";
import "./television.css";

const WHOLE = {};

interface Props {
  table: Table;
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
  /** The latest first. */
  clues: string[];
  words: ComponentChildren;
  wanted: Wanted | undefined;
  standing: ComponentChildren;
  turn?: string;
}

function Screen({
  table,
  drawing,
  clues: [latest = "", ...earlier],
  words,
  wanted,
  standing,
  turn,
}: ScreenProps): JSX.Element {
  const seating = table.connection.seating.value;
  const summary = table.connection.summary.value;
  const isTouched = useSpeaker(table);
  const { layout, board_name: name } = table.started;
  const hasWins = seating.is_over ? !table.isAnimating.value : seating.game > 1;
  const notes = [summary.absent, hasWins && summary.wins, !isTouched && "Click once for sound"];
  return (
    <main class="television">
      {layout && (
        <Board atlas={Atlas.of(layout)} name={name} framing={WHOLE}>
          {drawing}
        </Board>
      )}
      <section class="glass" aria-label="The clues">
        <span class="unseen">{latest}</span>
        <Digits text={latest.padStart(3)} />
        <ol>
          {earlier.slice(0, 5).map((clue, back) => (
            <li key={back}>{clue}</li>
          ))}
        </ol>
      </section>
      <h1>
        <Prose text={turn ?? summary.turn} />
      </h1>
      <output class="words" aria-label="News">
        {words}
      </output>
      <div class="standing">
        {standing}
        <p>
          <Prose text={notes.filter(Boolean).join(". ")} />
        </p>
      </div>
      <div class="wall">
        {wanted && <Poster {...wanted} />}
        <Invite table={table} />
      </div>
    </main>
  );
}

function FullGame({ table }: Props): JSX.Element {
  const chase = useMemo(() => new HostedChase(table, Atlas.of(table.layout)), [table]);
  useEffect(() => chase.open(), [chase]);
  const { animator, atlas } = chase;
  const scene = animator.scene.value;
  const { state, chances } = chase.told.value;
  const acting = chase.canSkip ? `${scene.pawns[scene.active]?.name}'s turn` : undefined;
  return (
    <Screen
      table={table}
      drawing={<Pieces atlas={atlas} animator={animator} chances={chase.canSkip ? [] : chances} />}
      clues={[...scene.clues].reverse()}
      words={
        <>
          <Dice animator={animator} />
          <Prose text={animator.words.value} />
        </>
      }
      wanted={wantedIn(scene)}
      standing={<Status animator={animator} />}
      turn={state?.ending?.at(-1) ?? acting}
    />
  );
}

function WithTheBox({ table }: Props): JSX.Element {
  const scanner = useMemo(() => new HostedScanner(table), [table]);
  useEffect(() => scanner.open(), [scanner]);
  const { display, words } = scanner.reading.value;
  const told = scanner.told.value;
  const thief = thiefOf(told.wanted);
  const layout = table.started.layout;
  return (
    <Screen
      table={table}
      drawing={
        layout && (
          <Light atlas={Atlas.of(layout)} area={told.case?.last_move?.area} flashes={told.latest} />
        )
      }
      clues={[display, ...(told.case?.recent ?? [])]}
      words={<Prose text={words} />}
      wanted={thief && { thief, hasTrick: true }}
      standing={
        <p>
          <Prose text={told.score ?? ""} />
        </p>
      }
    />
  );
}

export function Television({ table }: Props): JSX.Element {
  return table.mode === "play" ? (
    <FullGame key={table} table={table} />
  ) : (
    <WithTheBox key={table} table={table} />
  );
}
