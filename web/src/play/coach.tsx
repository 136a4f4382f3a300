// One line of advice, the first time that something comes up.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Deed } from "../engine/types";
import { PosterButton } from "../gang/poster";
import { RoundButton } from "../parts/buttons";
import { Prose } from "../parts/prose";
import { isLargeScreen } from "../parts/screen-size";
import { preference } from "../storage/preferences";
import type { Chase } from "./chase";
import { wantedIn } from "./status";

const LESSONS = {
  walk: "The thief is in the area with the yellow outline. Tap a square to walk to it, or toward it.",
  movement:
    "There are no dice. Tap a card to see how far it goes. To move, tap a square, and then a card.",
  choose: "Each amber card gets there. Play the shortest, since only Regroup brings cards back.",
  far: "No card gets there in this turn. A card takes you as far toward that square as it can.",
  count: "The players' cards are at the top. Regroup brings yours back, and Ask locates the thief.",
  confirm: "The line is your path. Tap Walk to take it, or tap another square.",
  near: "Dashes show where the thief could go from this space. Tap the space again to mark it.",
  ride: "From a subway station you can ride to any other station, for free.",
  arrest: "You can reach a space that fits the clue. To arrest the thief there, tap its number.",
  pass: "Pass the phone round. Your secrets stay hidden until you ask to see them.",
  cards: "You may play one card in each turn, and you then draw another. Tap Cards to see yours.",
  deduce: "With each clue, the thief moves to a neighbouring number. The Notebook lists his clues.",
  rob: "You are the thief. Each green ring is a move. Its number is how many spaces they would then suspect.",
  hide: "Dashed rings are where they think you may be. Keep robbing, and keep them unsure when a pawn is near.",
  ruse: "Tap Muffle or Dash to read what that card does. Slip plays itself, and saves you from one arrest.",
  skip: "While others move, tap the board to skip ahead. The Log keeps all that happened.",
};
type Lesson = keyof typeof LESSONS;

const taught = new Map(Object.keys(LESSONS).map((name) => [name, preference(`taught-${name}`)]));

/** The lessons that fit this moment, the most pressing first. */
function due(chase: Chase): Lesson[] {
  const { state } = chase.known.value;
  const selection = chase.selection.value;
  const secrets = chase.thief.secrets.value;
  if (chase.stepper.isOn) return [];
  if (secrets && chase.thiefTurn)
    return secrets.space
      ? ["rob", "hide", ...(secrets.cards.length > 0 ? ["ruse" as const] : [])]
      : ["rob"];
  const offers = (deed: Deed): boolean =>
    selection?.picked?.choices.some((choice) => choice.deed === deed) ?? false;
  const cardOffers = selection?.picked?.choices.filter(({ movement }) => movement) ?? [];
  const hasMovements = Boolean(state?.pawns[0]?.cards.length);
  const fitting: Partial<Record<Lesson, boolean>> = selection
    ? {
        choose: cardOffers.some(({ deed, is_short: isShort }) => deed === "walk" && !isShort),
        far: cardOffers.length > 0 && cardOffers.every(({ is_short: isShort }) => isShort),
        confirm: !state?.card_reach && offers("walk"),
        ride: offers("ride"),
        near: !selection.card && Boolean(selection.picked?.neighbours.length),
      }
    : {
        movement: Boolean(state?.card_reach),
        count: Boolean(state?.card_reach),
        walk: !hasMovements,
        pass: chase.game.started.is_shared,
        arrest: state?.is_close,
        cards: !hasMovements,
        deduce: true,
        skip: !chase.game.hosted,
      };
  return chase.actor ? (Object.keys(fitting) as Lesson[]).filter((name) => fitting[name]) : [];
}

/** A poster while it is turned up or stamped, or else a note. */
export function Floating({ chase }: { chase: Chase }): JSX.Element | null {
  const scene = chase.animator.scene.value;
  // Only a capture that goes on a person's record is stamped.
  const wanted = wantedIn(scene);
  const isCaught = Boolean(chase.animator.goOn.value) && scene.is_last_ours;
  const isShown = isCaught || (scene.isNew && scene.has_trick);
  const dismiss = (): void => {
    chase.animator.putPosterAway();
    chase.animator.frameTurn();
  };
  // The button that hands the phone to the thief lies here, so the dock has the news.
  if (chase.thiefTurn && !chase.thief.secrets.value) return null;
  if (!isShown) return isLargeScreen.value ? null : <Note chase={chase} />;
  return (
    <div class="turned-up">
      <PosterButton {...wanted} isLarge isCaught={isCaught} />
      {!isCaught && <RoundButton icon="close" label="Put the poster away" onPress={dismiss} />}
    </div>
  );
}

/** The news that a skip passed over, or else a lesson. */
export function Note({ chase }: { chase: Chase }): JSX.Element | null {
  const missed = chase.missed.value.join(" ");
  const lesson = missed ? undefined : due(chase).find((name) => !taught.get(name)?.value);
  const learn = (): void => {
    const flag = lesson && taught.get(lesson);
    if (flag) flag.value = true;
  };
  // A lesson has been read once it has been on the screen and something else happens.
  useEffect(() => learn, [lesson]);
  const dismiss = (): void => {
    chase.missed.value = [];
    learn();
  };
  const text = lesson ? LESSONS[lesson] : missed;
  if (!text) return null;
  return (
    <p class={lesson ? "note lesson" : "note"}>
      <span tabindex={lesson ? undefined : 0}>
        <Prose text={text} />
      </span>
      <RoundButton icon="close" label="Dismiss" onPress={dismiss} />
    </p>
  );
}
