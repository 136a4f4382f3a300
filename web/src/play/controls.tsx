// What the dock says and offers in a full game.

import type { ComponentChildren, JSX } from "preact";
import { tricksOf } from "../board/marks";
import type { OfferButton, PlaceButton } from "../engine/types";
import { clueInWords } from "../notebook/clues";
import { ActionButton, ToolButton } from "../parts/buttons";
import { Dock } from "../parts/dock";
import { capitalize, Prose } from "../parts/prose";
import { openSheet } from "../parts/sheet";
import { openReview } from "../review/sheet";
import { Topics } from "../sheets/teaching";
import { ThiefControls } from "../thief/parts";
import type { Chase, Selection } from "./chase";
import { ReachPicker } from "./reach";
import { Cards, Log, Notebook } from "./sheets";
import { Dice } from "./status";

interface Props {
  chase: Chase;
  onSummary: () => void;
  /** A watcher at a hosted table cannot start another game, but can take a seat. */
  onAgain: (() => void) | undefined;
  onTakeSeat: (() => void) | undefined;
  onPlayback: () => void;
}

const steps = (count: number): string => `${count} ${count === 1 ? "step" : "steps"}`;

function aboutSelection(chase: Chase, { square, card, isHint, picked, why }: Selection): string {
  if (why) return why.text;
  const held = card ? chase.own.value?.cards[card - 1] : undefined;
  if (held?.needs_place && !square) return "Tap the square to move to.";
  if (held) return `${held.title}: ${held.effect}`;
  const adviser = chase.told.value.state?.solo ? "A careful detective" : "The hard bot";
  if (isHint) return picked ? `${adviser} would do this.` : "Thinking...";
  if (!square)
    return chase.told.value.state?.card_reach
      ? "Staying here takes a card too. Which one?"
      : "End the turn here?";
  const stuck =
    picked?.choices.length === 0 && chase.actor ? " You cannot get any nearer now." : "";
  const { stepper, told } = chase;
  const isMarked = square.space && stepper.isMarked(square.space);
  const mark = isMarked ? ` Marked at clue ${stepper.clue.value ?? told.value.latest}.` : "";
  return (picked?.text || `${capitalize(square.name)}.`) + (mark || stuck);
}

export function dockWords(chase: Chase): ComponentChildren {
  const { animator, actor } = chase;
  const { state, clues, stay } = chase.known.value;
  const selection = chase.selection.value;

  if (chase.refusal.value) return <Prose text={chase.refusal.value} />;
  if (chase.stepper.isOn) return <Prose text={chase.stepper.words} />;
  if (selection) return <Prose text={aboutSelection(chase, selection)} />;
  const earlier = chase.stepper.clueInView;
  if (earlier)
    return <Prose text={`${clueInWords(earlier)} Tap a number twice to mark it at this clue.`} />;
  if (!chase.busy.value && state?.ending)
    return (
      <b>
        <Prose text={state.ending.at(-1)} />
      </b>
    );
  const turn = actor?.name === "You" || chase.game.hosted ? "Your turn" : `${actor?.name}'s turn`;
  return (
    <>
      <Dice animator={animator} />
      <span>
        {actor && state ? (
          <>
            <b>
              <bdi>{turn}</bdi>:{" "}
              {state.card_reach ? "tap a square, then a card" : steps(state.steps)}.
            </b>{" "}
            <Prose text={(chase.newTip ?? stay ?? clues.at(-1))?.text} />
            {state.omits_tips && (
              <Prose text=" Open the Notebook to count your tip in the chances." />
            )}
          </>
        ) : (
          <Prose
            text={`${animator.words.value} ${tricksOf(animator.scene.value.trail.slice(-12))}`.trim()}
          />
        )}
        {chase.handOver.value && (
          <b>
            {" "}
            <Prose text={chase.handOver.value} />
          </b>
        )}
      </span>
    </>
  );
}

function lookOf(choice: OfferButton, chase: Chase): "risky" | "short" | "main" | undefined {
  // Somebody who is marking an earlier clue is not about to answer.
  if (!chase.hasPawn) return chase.stepper.clue.value ? undefined : "main";
  if (choice.deed === "arrest") return "risky";
  if (choice.is_short) return "short";
  return choice.goes_on ? undefined : "main";
}

function choiceButton(chase: Chase, choice: OfferButton): JSX.Element {
  const { moves, label, detail } = choice;
  const preview = (): void => {
    chase.preview.value = choice;
  };
  return (
    <ActionButton
      key={moves}
      label={capitalize(label)}
      look={lookOf(choice, chase)}
      onPress={() => chase.confirm(choice)}
      isOutlined={choice.movement !== null && choice === chase.previewedOffer}
      onNear={preview}
    >
      {detail}
      {choice.movement && (
        <>
          , <span class="unbroken">{choice.ends_turn ? "ends turn" : "turn goes on"}</span>
        </>
      )}
    </ActionButton>
  );
}

/** Splits the choices into the usual ones, with arrests last, and those that leave the turn open. */
function splitChoices({ picked }: Selection): Record<"usual" | "rare", OfferButton[]> {
  const choices = picked?.choices ?? [];
  const rare = choices.filter((choice) => choice.goes_on && choices.length > 1);
  const usual = choices.filter((choice) => !rare.includes(choice));
  usual.sort((one, other) => Number(one.deed === "arrest") - Number(other.deed === "arrest"));
  return { usual, rare };
}

/** The button that leaves a caught thief's route. */
export function goOnButton(goOn: () => void): JSX.Element {
  return (
    <ActionButton key="on" label="Go on" look="main" onPress={goOn}>
      The line shows where he was after each clue
    </ActionButton>
  );
}

function actions({ chase, onAgain, onTakeSeat, onPlayback, onSummary }: Props): ComponentChildren {
  const { state } = chase.known.value;
  const goOn = chase.animator.goOn.value;
  const { game } = chase;
  const review = <ActionButton key="review" label="Review" onPress={() => openReview(game)} />;
  const seat = onTakeSeat && <ActionButton key="seat" label="Take a seat" onPress={onTakeSeat} />;
  if (goOn) {
    return [review, goOnButton(goOn)];
  }
  if (state?.ending && !chase.busy.value) {
    return [
      <ActionButton key="summary" label="Summary" onPress={onSummary} />,
      review,
      <ActionButton key="playback" label="Playback" onPress={onPlayback} />,
      onAgain && <ActionButton key="again" label="Another game" look="main" onPress={onAgain} />,
      seat,
    ];
  }
  return [turnActions(chase), seat];
}

/** The buttons of a game that is under way. */
export function turnActions(chase: Chase): ComponentChildren {
  const { state } = chase.known.value;
  const selection = chase.selection.value;
  const { stepper } = chase;
  if (chase.canSkip && !selection && !stepper.isOn)
    return <ActionButton key="skip" label="Skip ahead" onPress={() => chase.skip()} />;
  if (chase.busy.value) return null;
  if (stepper.isOn) {
    const label = stepper.keepLabel;
    return (
      label && <ActionButton key="keep" label={label} look="main" onPress={() => stepper.keep()} />
    );
  }
  const { next, escape: flight } = stepper.notes();
  const covered = chase.actor && !chase.own.value ? chase.coveredNews.value : {};
  const tip = covered.hasTip && (
    <ActionButton key="tip" label="See your tip" look="main" onPress={() => chase.showTip()} />
  );
  const moveOn = next && (
    <ActionButton
      key="step"
      label="Move marks on"
      look={chase.hasPawn ? undefined : "main"}
      onPress={() => chase.moveMarksOn()}
    >
      to the next clue
    </ActionButton>
  );
  if (selection) {
    const space = selection.square?.space;
    return [
      tip,
      space && stepper.isMarked(space) && moveOn,
      chase.actor && splitChoices(selection).usual.map((choice) => choiceButton(chase, choice)),
    ];
  }
  const suggestion = ({ square, label, detail }: PlaceButton): JSX.Element => (
    <ActionButton
      key={square}
      label={capitalize(label)}
      look="optional"
      onPress={() => chase.choose({ square: chase.atlas.get(square) })}
    >
      {detail}
    </ActionButton>
  );
  const step =
    flight || covered.hasEscape ? (
      <ActionButton key="escape" label="Follow the escape" onPress={() => chase.followEscape()} />
    ) : (
      moveOn
    );
  if (!chase.actor || !chase.hasPawn) return step;
  const end = (
    <ActionButton key="end" label="End turn" onPress={() => chase.choose({}, "end")}>
      no steps are left
    </ActionButton>
  );
  const here = chase.atlas.get(chase.actor?.square ?? "");
  const ride = (
    <ActionButton key="ride" label="Ride" onPress={() => chase.choose({ square: here })}>
      the subway from here
    </ActionButton>
  );
  return [
    tip,
    step,
    state?.suggestions.map(suggestion),
    state?.can_ride && ride,
    state?.steps === 0 && !state.card_reach && end,
  ];
}

export function selectionTools(chase: Chase, selection: Selection): ComponentChildren {
  const space = selection.card || !chase.canMark ? undefined : selection.square?.space;
  const marked = space && chase.stepper.isMarked(space);
  const canAsk = chase.canAskWhy && selection.square?.space && !selection.card && !selection.why;
  return [
    <ToolButton key="cancel" icon="close" label="Cancel" onPress={() => chase.cancel()} />,
    space && (
      <ToolButton
        key="mark"
        icon="pencil"
        label={marked ? "Unmark" : "Mark"}
        onPress={() => chase.toggleMark()}
      />
    ),
    chase.stepper.isOn && chase.stepper.notes().has_earlier && (
      <ToolButton
        key="undo"
        icon="undo"
        label="Move marks back"
        onPress={() => chase.stepper.back()}
      />
    ),
    canAsk && <ToolButton key="why" icon="help" label="Why?" onPress={() => chase.explain()} />,
    chase.actor && splitChoices(selection).rare.map((choice) => choiceButton(chase, choice)),
  ];
}

/** The tools that both the detectives and the thief have. */
export function commonTools(chase: Chase): Record<"log" | "help" | "undo", JSX.Element> {
  const { topics } = chase.game.started;
  const log = (): void => openSheet("Log", <Log animator={chase.animator} />, "tall");
  const help = (): void => openSheet("Help", <Topics topics={topics} />);
  const cannotUndo = chase.busy.value || !chase.told.value.can_undo;
  return {
    log: <ToolButton key="log" icon="list" label="Log" onPress={log} />,
    help: <ToolButton key="help" icon="help" label="Help" onPress={help} />,
    undo: (
      <ToolButton
        key="undo"
        icon="undo"
        label="Undo"
        off={cannotUndo}
        onPress={() => chase.undo()}
      />
    ),
  };
}

function tools(chase: Chase): ComponentChildren {
  const { log, help, undo } = commonTools(chase);
  const { game, actor } = chase;
  const closed = !actor && !chase.own.value;
  const cards = <Cards chase={chase} />;
  const isFaceUp = Boolean(chase.told.value.state?.pawns[0]?.cards.length);
  const privately = (title: string, paper: JSX.Element) => async (): Promise<void> => {
    if (await chase.uncover()) openSheet(title, paper);
  };
  return [
    <ToolButton
      key="cards"
      icon="cards"
      label="Cards"
      off={closed && !isFaceUp}
      onPress={isFaceUp ? () => openSheet("Cards", cards) : privately("Cards", cards)}
    />,
    <ToolButton
      key="notes"
      icon="pencil"
      label="Notebook"
      off={closed || chase.busy.value}
      onPress={privately("Notebook", <Notebook chase={chase} />)}
    />,
    log,
    game.entry.value.assist && (
      <ToolButton
        key="hint"
        icon="bulb"
        label="Hint"
        off={!actor}
        onPress={() => chase.choose({ isHint: true }, "hint")}
      />
    ),
    chase.uncovered.value ? (
      <ToolButton key="hide" icon="mask" label="Hide" onPress={() => chase.cover()} />
    ) : (
      // A narrow phone has no room for both Hint and Help, and the menu has the rules too.
      !game.entry.value.assist && help
    ),
    undo,
    <ToolButton
      key="end"
      icon="flag"
      label="End turn"
      off={!actor}
      onPress={() => chase.choose({}, "end")}
    />,
  ];
}

export function Controls(props: Props): JSX.Element {
  const { chase } = props;
  const selection = chase.selection.value;
  const turn = chase.thiefTurn;
  if (turn) {
    const news =
      chase.refusal.value ?? (chase.missed.value.join(" ") || chase.animator.words.value);
    return (
      <ThiefControls seat={chase.thief} turn={turn} news={news} onHide={() => chase.cover()}>
        {Object.values(commonTools(chase))}
      </ThiefControls>
    );
  }
  return (
    <Dock
      words={dockWords(chase)}
      picker={<ReachPicker chase={chase} />}
      actions={actions(props)}
      tools={
        selection || chase.stepper.isOn ? selectionTools(chase, selection ?? {}) : tools(chase)
      }
    />
  );
}
