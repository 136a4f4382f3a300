// The full game's screen.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Bar } from "../bar";
import { Atlas } from "../board/atlas";
import { Board, PICKING_KEYS } from "../board/board";
import type { LayoutSquare } from "../engine/types";
import type { CurrentGame } from "../game/current";
import { Button } from "../parts/buttons";
import { Switch } from "../parts/fields";
import { useListeners } from "../parts/listeners";
import { isLargeScreen } from "../parts/screen-size";
import { closeSheet, openSheet } from "../parts/sheet";
import { openReview } from "../review/sheet";
import { Menu } from "../sheets/menu";
import { openNewGame } from "../sheets/new-game";
import { Chase } from "./chase";
import { Floating, Note } from "./coach";
import { Controls } from "./controls";
import { LessonsOffer } from "./lessons-offer";
import { Aids, Pieces } from "./pieces";
import { Playback, PlaybackControls } from "./playback";
import { Cards, Log, Summary } from "./sheets";
import { Status } from "./status";

function PlayMenu({ chase }: { chase: Chase }): JSX.Element {
  const { game } = chase;
  return (
    <Menu
      game={game}
      item={
        chase.told.value.state?.has_capture ? (
          <Button label="Review" onPress={() => openReview(game)} />
        ) : undefined
      }
      keys={`${PICKING_KEYS} Escape cancels, or skips ahead.`}
    >
      {!game.hosted && (
        <Switch on={game.entry.value.assist ?? false} onChange={(on) => chase.assist(on)}>
          Show chances and hints
        </Switch>
      )}
    </Menu>
  );
}

function LiveBoard({ chase }: { chase: Chase }): JSX.Element {
  const { atlas, animator, game } = chase;
  const thief = chase.thief.aim.value ?? chase.thief.secrets.value?.space ?? undefined;
  const from = thief ?? chase.selection.value?.square?.square ?? chase.actor?.square;
  const needsAim = ({ square }: LayoutSquare): boolean =>
    Boolean(chase.actor && chase.told.value.state?.reach.includes(square));
  const showsChances = !chase.busy.value && !chase.freshTip && !chase.thief.secrets.value;
  return (
    <Board
      atlas={atlas}
      name={game.started.board_name}
      framing={animator.framing.value}
      picking={{
        from,
        needsAim,
        numbersOnly: chase.stepper.isOn,
        onPick: (square) => chase.tap(square),
      }}
      isPrivate={!game.hosted && Boolean(chase.thief.secrets.value ?? chase.uncovered.value)}
      onTouch={() => chase.touch()}
      isHeld={() => animator.isHeld}
      note={<Floating chase={chase} />}
      extraButton={<LessonsOffer chase={chase} />}
    >
      <Pieces
        atlas={atlas}
        animator={animator}
        chances={showsChances ? chase.known.value.chances : []}
        thiefDrawnOn={chase.thief.secrets.value?.space}
        areaInView={chase.stepper.clueInView?.area}
        hidesTrail={Boolean(chase.selection.value?.why)}
      >
        <Aids chase={chase} />
      </Pieces>
    </Board>
  );
}

function WatchedBoard({
  chase,
  playback: { animator },
}: {
  chase: Chase;
  playback: Playback;
}): JSX.Element {
  return (
    <Board
      atlas={chase.atlas}
      name={chase.game.started.board_name}
      framing={animator.framing.value}
    >
      <Pieces atlas={chase.atlas} animator={animator} />
    </Board>
  );
}

/** Escape backs out, a phone that is put away hides secrets, and a touch ends a hand-over. */
export function useInterruptions(chase: Chase): void {
  useListeners(
    (signal) => {
      const escaped = ({ key }: KeyboardEvent): void => {
        if (key !== "Escape" || document.querySelector("dialog[open]")) return;
        if (chase.canSkip && !chase.selection.value) chase.skip();
        else chase.cancel();
      };
      const touched = (): void => {
        if (chase.actor) chase.handOver.value = "";
      };
      addEventListener("keydown", escaped, { signal });
      addEventListener("pointerdown", touched, { capture: true, signal });
      document.addEventListener("visibilitychange", () => chase.cover(), { signal });
    },
    [chase],
  );
}

export function PlayScreen({ game }: { game: CurrentGame }): JSX.Element {
  const atlas = Atlas.of(game.layout);
  const chase = useMemo(() => game.hosted?.chase(atlas) ?? new Chase(game, atlas), [game]);
  const [playback, setPlayback] = useState<Playback>();
  useEffect(() => chase.open(), [chase]);
  useEffect(() => {
    void playback?.play();
    return () => void playback?.pause();
  }, [playback]);
  useInterruptions(chase);

  const ending = chase.busy.value ? undefined : chase.told.value.state?.ending;
  const again = game.hosted ? game.hosted.again : (): void => openNewGame("play");
  const takeSeat = game.hosted?.takeSeat;
  const watch = async (): Promise<void> => {
    const [first, ...rest] = await game.playback();
    closeSheet();
    if (first) setPlayback(new Playback(chase.atlas, [first, ...rest]));
  };
  const summarise = (): void => {
    if (ending)
      openSheet(
        ending.at(-1) ?? "",
        <Summary
          lines={ending.slice(0, -1)}
          challenge={(!game.hosted && chase.told.value.state?.challenge) || undefined}
          tally={game.hosted?.tally()}
          onAgain={again}
          onTakeSeat={takeSeat}
          onPlayback={watch}
          onReview={() => openReview(game)}
        />,
      );
  };
  useEffect(summarise, [Boolean(ending)]);

  const animator = (playback ?? chase).animator;
  const hasCards = animator.scene.value.pawns.some(({ cards }) => cards.length > 0);
  return (
    <main class={hasCards ? "table with-cards" : "table"}>
      <Bar menu={<PlayMenu chase={chase} />} />
      <Status animator={animator} />
      {playback ? <WatchedBoard chase={chase} playback={playback} /> : <LiveBoard chase={chase} />}
      {playback ? (
        <PlaybackControls playback={playback} onLeave={() => setPlayback(undefined)} />
      ) : (
        <Controls
          chase={chase}
          onSummary={summarise}
          onAgain={again}
          onTakeSeat={takeSeat}
          onPlayback={watch}
        />
      )}
      {isLargeScreen.value && (
        <section class="side" aria-label="Cards and log" tabindex={0}>
          <div aria-live="polite">
            <Note chase={chase} />
          </div>
          {!playback && !ending && <Cards chase={chase} />}
          <Log animator={animator} />
        </section>
      )}
    </main>
  );
}
