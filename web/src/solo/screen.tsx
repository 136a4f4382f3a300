// The screen of a lesson or a case: its briefing, its play and its result.

import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Bar } from "../bar";
import { Atlas } from "../board/atlas";
import { PICKING_KEYS } from "../board/board";
import type { Aftermath, Briefing } from "../engine/types";
import type { Game } from "../game/game";
import { finishCase } from "../game/results";
import { isLargeScreen } from "../parts/screen-size";
import { closeSheet, openSheet } from "../parts/sheet";
import { useInterruptions } from "../play/screen";
import { Log } from "../play/sheets";
import { Menu } from "../sheets/menu";
import { SoloBoard } from "./board";
import { BriefingSheet, briefingFor } from "./briefing";
import { SoloChase, soloIn } from "./chase";
import { SoloControls } from "./controls";
import { SoloHelp } from "./help";
import { isOpeningCase } from "./navigation";
import { Result, waysOn } from "./result";
import { SoloStatus } from "./status";
import { type Slideshow, Walkthrough } from "./walkthrough";

/** Puts the try into the record as soon as it ends, without waiting for that to be told. */
function useAftermath(game: Game): Aftermath | undefined {
  const [aftermath, setAftermath] = useState<Aftermath>();
  const solo = soloIn(game.step.value);
  useEffect(() => {
    if (solo.stars !== null) void finishCase(game.entry.peek(), solo).then(setAftermath);
  }, [solo.stars]);
  return aftermath;
}

export function CaseScreen({ game }: { game: Game }): JSX.Element {
  const chase = useMemo(() => new SoloChase(game, Atlas.of(game.layout)), [game]);
  const [briefing, setBriefing] = useState<Briefing>();
  const [slideshow, setSlideshow] = useState<Slideshow>();
  // The first clues wait for the briefing and its example, so that they are heard.
  const [hasStarted, setHasStarted] = useState(false);
  const aftermath = useAftermath(game);
  const play = (): void => {
    setBriefing(undefined);
    setSlideshow(undefined);
    setHasStarted(true);
  };
  useEffect(() => {
    briefingFor(chase).then((found) => (found ? setBriefing(found) : play()), play);
  }, [chase]);
  useEffect(() => (hasStarted ? chase.open() : undefined), [chase, hasStarted]);
  useInterruptions(chase);

  const showExample = async (): Promise<void> => {
    const { slides } = await game.run("example");
    closeSheet();
    if (slides.length === 0) return play();
    setBriefing(undefined);
    const exit = hasStarted ? "Back to the case" : "Start the case";
    setSlideshow({ title: "An example of the trick", slides, exit });
  };
  const showSolution = async (): Promise<void> => {
    const slides = await chase.solve();
    if (slides.length > 0) setSlideshow({ title: "A way to three stars", slides, exit: "Done" });
  };
  const showHelp = (): void =>
    openSheet("Help", <SoloHelp chase={chase} onExample={showExample} onSolution={showSolution} />);
  const ways = aftermath ? waysOn(chase, aftermath, showSolution) : [];
  const showResult = (): void => {
    if (aftermath)
      openSheet(chase.solo.title, <Result chase={chase} aftermath={aftermath} ways={ways} />);
  };
  const isResultDue = aftermath !== undefined && !chase.busy.value && !slideshow;
  useEffect(() => (isResultDue ? showResult() : undefined), [isResultDue]);
  // Giving up ends the try a moment before its solution shows.
  useEffect(() => (slideshow ? closeSheet() : undefined), [slideshow]);

  const hasCards = chase.hasPawn && chase.told.value.under_way && !slideshow;
  return (
    <main class={hasCards ? "table solo with-cards" : "table solo"}>
      <Bar menu={<Menu game={game} keys={`${PICKING_KEYS} Escape cancels, or skips ahead.`} />} />
      {slideshow ? (
        <Walkthrough
          {...slideshow}
          atlas={chase.atlas}
          boardName={game.started.board_name}
          onLeave={play}
        />
      ) : (
        <>
          <SoloStatus chase={chase} />
          <SoloBoard chase={chase} />
          <SoloControls chase={chase} waysOn={ways} onHelp={showHelp} onResult={showResult} />
        </>
      )}
      {isLargeScreen.value && (
        <section class="side" aria-label="Log" tabindex={0}>
          <Log animator={chase.animator} />
        </section>
      )}
      {briefing && (
        <BriefingSheet chase={chase} briefing={briefing} onExample={showExample} onStart={play} />
      )}
      {isOpeningCase.value && <output class="opening">Opening the case...</output>}
    </main>
  );
}
