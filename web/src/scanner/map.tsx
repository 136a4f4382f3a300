// The board, with the table's marks, his chances, his trail, or why he can be on a space.

import { signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Atlas } from "../board/atlas";
import { Board, type Framing } from "../board/board";
import { Chances, Cursor, Heat, Light, spacesOf, Trail, tricksOf } from "../board/marks";
import { errorMessage } from "../engine/client";
import type { LayoutSquare, Picked, Route, Space, Step, Why } from "../engine/types";
import { ClueRow } from "../notebook/clue-row";
import { Explanation, Marks, routeTail } from "../notebook/marks";
import { marksInWords, Stepper } from "../notebook/stepper";
import { Button } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { ask } from "../sheets/question";
import type { Scanner } from "./scanner";

/** What is being looked at. */
interface Focus {
  trail?: Route;
  space?: Space;
  picked?: Picked;
  why?: Why;
  refusal?: string;
}

function caption(
  { trail, picked, why, refusal }: Focus,
  { chances, notes, under_way: underWay }: Step,
): string {
  const route = trail?.map(([space, clue]) => `(${clue}) ${space}`).join(" ");
  const likeliest = chances.slice(0, 8).map(({ space, text }) => `${space}: ${text}`);
  const more = chances.length > 8 ? ` and ${chances.length - 8} more` : "";
  const marks = notes.marks.length > 0 && `Your marks: ${marksInWords(notes)}.`;
  const advice =
    marks || (underWay ? "Tap a number to see its neighbours, and again to mark it." : "");
  const usual = trail
    ? `${tricksOf(trail)} His route, with his space after each clue: ${route}.`.trim()
    : likeliest.join(", ") + more;
  return refusal ?? why?.text ?? picked?.text ?? (usual || advice);
}

/** `asked` is an answer to start with. */
export function CaseMap({ scanner, asked }: { scanner: Scanner; asked?: Why }): JSX.Element {
  const { game } = scanner;
  const { layout, board_name: name } = game.started;
  const told = scanner.told.value;
  const atlas = layout && Atlas.of(layout);
  const [focus, setFocus] = useState<Focus>({});
  const framing = useMemo(() => signal<Framing>({}), []);

  const follow = async (change: Promise<Step>, kept: Focus = {}): Promise<void> => {
    try {
      const step = await change;
      scanner.told.value = step;
      setFocus({
        ...kept,
        trail: step.trail.length > 0 ? step.trail : undefined,
        why: step.why ?? undefined,
      });
    } catch (error) {
      setFocus({ refusal: errorMessage(error) });
    }
  };
  const run = (line: string, kept?: Focus): Promise<void> =>
    follow(game.runAsking(line, ask), kept);
  const stepper = useMemo(
    () => new Stepper(game, () => scanner.told.value.notes, framing, run),
    [scanner],
  );
  useEffect(() => {
    setFocus({ why: asked });
    stepper.stop();
    stepper.clue.value = undefined;
  }, [game, told.how_far]);

  const { trail, space, picked, why } = focus;
  // Once the table has said yes, every step brings the chances with it.
  const chances = trail || why ? [] : told.chances;
  let spaces = chances.map((chance) => chance.space);
  if (trail) spaces = spacesOf(trail);
  else if (why) spaces = [why.space, ...routeTail(why)];
  const area = told.under_way ? told.case?.last_move?.area : undefined;
  useEffect(() => {
    framing.value = { wish: spaces.length > 0 ? spaces : (atlas?.inArea(area) ?? []) };
  }, [spaces.join(), area]);

  const isPencilled = space !== undefined && stepper.isMarked(space);
  const toggleMark = async (): Promise<void> => {
    const command = space && (await stepper.toggling(space, told.latest));
    if (command) await run(command, { space, picked });
  };
  const onPick = async (square: LayoutSquare): Promise<void> => {
    if (stepper.isOn) stepper.toggle(square.space);
    else if (square.space === space && told.under_way) await toggleMark();
    else if (square.space)
      setFocus({
        space: square.space,
        picked: await game.pick({ place: String(square.space) }),
      });
  };
  const stepping = (label: string, start: () => unknown): JSX.Element => (
    <Button
      key={label}
      label={label}
      onPress={() => {
        setFocus({});
        start();
      }}
    />
  );
  const step = told.notes.escape
    ? stepping("Follow the escape", () => stepper.followEscape())
    : told.notes.next && stepping("Move marks on", () => stepper.start());
  const back = told.notes.has_earlier && stepping("Move marks back", () => stepper.back());
  const buttons = (): ComponentChildren => {
    if (stepper.isOn) {
      return [
        <Button key="stop" label="Cancel" onPress={() => stepper.stop()} />,
        back,
        stepper.keepLabel && (
          <Button key="keep" label={stepper.keepLabel} onPress={() => stepper.keep()} main />
        ),
      ];
    }
    if (space || why) {
      return [
        <Button key="back" label="Back" onPress={() => setFocus({})} />,
        space && told.under_way && (
          <Button
            key="mark"
            label={isPencilled ? "Unmark" : `Mark at clue ${stepper.clue.value ?? told.latest}`}
            onPress={toggleMark}
          />
        ),
        isPencilled && told.notes.next && step,
        space && <Button key="why" label="Why?" onPress={() => run(`why ${space}`)} />,
      ];
    }
    return [
      step,
      back,
      chances.length > 0 ? (
        <Button key="hide" label="Hide chances" onPress={() => follow(game.assist(false))} />
      ) : (
        <Button key="show" label="Show chances" onPress={() => run("where")} />
      ),
      told.case?.has_trail && (
        <Button key="trail" label="Last thief's route" onPress={() => run("trail")} />
      ),
      trail && <Button key="review" label="Review" onPress={() => scanner.review()} />,
    ];
  };
  return (
    <div class="case-map">
      {atlas ? (
        <Board
          atlas={atlas}
          name={name}
          framing={framing.value}
          picking={{ from: space, numbersOnly: true, ownKeys: true, needsAim: () => true, onPick }}
        >
          {stepper.isOn && <Light atlas={atlas} area={stepper.clueInView?.area} flashes={0} />}
          <Heat atlas={atlas} chances={chances} />
          {!trail && <Marks atlas={atlas} notes={told.notes} stepper={stepper} />}
          <Trail atlas={atlas} route={trail ?? []} />
          {why && <Explanation atlas={atlas} why={why} />}
          {space && <Cursor atlas={atlas} spot={space} neighbours={picked?.neighbours ?? []} />}
          <Chances atlas={atlas} chances={chances} />
        </Board>
      ) : (
        <p class="quiet">This board has no squares to draw.</p>
      )}
      <p class={why || trail ? "caption long" : "caption"} aria-live="polite" tabindex={0}>
        <Prose text={stepper.isOn ? stepper.words : caption(focus, told)} />
      </p>
      {space && told.under_way && !why && !stepper.isOn && (
        <ClueRow game={game} stepper={stepper} latest={told.latest} />
      )}
      <div class="row">{buttons()}</div>
    </div>
  );
}
