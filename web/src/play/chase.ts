// A full game in play: what is picked, who may look, and whose turn comes next.

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Atlas } from "../board/atlas";
import { CELL, distance } from "../board/geometry";
import { reason } from "../engine/client";
import type {
  Holding,
  LayoutSquare,
  OfferButton,
  Pawn,
  Picked,
  Step,
  ThiefTurn,
  Why,
} from "../engine/types";
import type { Aim } from "../engine/worker";
import type { Game } from "../game/game";
import { endOf } from "../notebook/marks";
import { NO_NOTES, Stepper } from "../notebook/stepper";
import { closeSheet } from "../parts/sheet";
import { ask } from "../sheets/question";
import { ThiefSeat } from "../thief/seat";
import { type Position, Show } from "./show";

/** What a person has pointed at, and not yet confirmed. */
export interface Selection {
  square?: LayoutSquare;
  /** A card by its number, from 1. */
  card?: number;
  isHint?: boolean;
  /** Missing until the engine has answered. */
  picked?: Picked;
  why?: Why;
}

/** How long a selection waits for its choices before it is shown without them. */
const PATIENCE = 30;

/** The thief's view includes every pawn within this distance. */
const THREAT = 14 * CELL;

export function positionOf({ state, clues }: Step): Position {
  if (!state) throw new Error("this is not a full game");
  return { state, clues };
}

/** What a thief who has made his move is to do with the phone. */
function nextInWords({ state, under_way: underWay }: Step): string {
  const next = underWay ? state?.pawns[state.active] : undefined;
  if (!next) return "";
  return next.is_bot
    ? `Keep the phone while ${next.name} moves.`
    : `Pass the phone to ${next.name}.`;
}

export class Chase {
  readonly show: Show;
  readonly thief: ThiefSeat;
  readonly stepper: Stepper;
  /** The last step that has been told to its end. */
  readonly told: Signal<Step>;
  /** Whether something is being stored or told, or a bot is thinking. */
  readonly busy: Signal<boolean> = signal(true);
  readonly selection: Signal<Selection | undefined> = signal();
  /** The choice whose path is drawn, if it is not the first. */
  readonly preview: Signal<OfferButton | undefined> = signal();
  readonly refusal: Signal<string | undefined> = signal();
  /** What was skipped over since this person's last command. */
  readonly missed: Signal<string[]> = signal([]);
  /** Whom a thief who has made his last move is to pass the phone to, until the next tap. */
  readonly handOver: Signal<string> = signal("");
  /** The game as the detective to act knows it, while they have asked to see that. */
  readonly uncovered: Signal<Step | undefined> = signal();
  /** All that may be on the screen now. */
  readonly known: ReadonlySignal<Step> = computed(() => this.uncovered.value ?? this.told.value);
  readonly holdings: ReadonlySignal<Holding[]> = computed(() => this.findHoldings());
  /** The holding that the tools act on. */
  readonly own: ReadonlySignal<Holding | undefined> = computed(() => this.findOwn());
  protected closed = false;
  private isUndoing = false;
  /** Counts the calls of `cover`, so that a late answer uncovers nothing. */
  private covers = 0;
  /** The latest selection, unless it has been cancelled. */
  private awaited: Selection | undefined;

  constructor(
    readonly session: Game,
    readonly atlas: Atlas,
  ) {
    this.told = signal(session.step.peek());
    this.show = new Show(atlas, positionOf(session.step.peek()));
    this.stepper = new Stepper(
      () => this.own.value?.notes ?? NO_NOTES,
      this.show.framing,
      (line) => this.quietly(session.run(line)),
    );
    this.thief = new ThiefSeat(
      session,
      this.show.framing,
      (command) => this.moveThief(command),
      (space) =>
        this.show.scene
          .peek()
          .pawns.map(({ square }) => square)
          .filter((square) => distance(atlas.point(square), atlas.point(space)) < THREAT),
    );
  }

  /** The detective who can give a command now, if there is one. */
  get actor(): Pawn | undefined {
    const { state, under_way: underWay, thief_turn: thiefTurn } = this.told.value;
    const pawn = state?.pawns[state.active];
    return underWay && !thiefTurn && !this.busy.value && !pawn?.is_bot ? pawn : undefined;
  }

  /** Whether marks can be made now. */
  get canMark(): boolean {
    return this.actor !== undefined;
  }

  /** Whether other moves are being told, and can be skipped. */
  get canSkip(): boolean {
    return this.busy.value;
  }

  /** The thief's turn, if it is to be taken at this screen. */
  get thiefTurn(): ThiefTurn | undefined {
    return (!this.busy.value && this.told.value.thief_turn) || undefined;
  }

  /** Somebody begins to look around the board. */
  touch(): void {}

  protected findHoldings(): Holding[] {
    return positionOf(this.known.value).state.holdings;
  }

  /** The holding of the detective to act, or else that of the only person. */
  protected findOwn(): Holding | undefined {
    const holdings = this.holdings.value;
    return holdings.find(({ seat }) => seat === this.told.value.state?.active) ?? holdings[0];
  }

  /** Shows the game, now and whenever another tab has moved. Returns a function that stops this. */
  open(): () => void {
    const unsubscribe = this.session.reloads.subscribe((reloads) => {
      if (reloads > 0 && this.busy.peek()) return;
      const { beats } = this.session.started.opening;
      const isNew = reloads === 0 && beats.length > 0;
      this.cover();
      void this.proceed(async () => {
        if (!isNew) await this.readLog();
        return { ...this.session.step.peek(), beats: isNew ? beats : [] };
      });
    });
    return () => {
      this.closed = true;
      unsubscribe();
      this.show.player.skip();
    };
  }

  /** A tap on the board. A second one on a number marks it. */
  tap(square: LayoutSquare): void {
    const { card, square: before } = this.selection.value ?? {};
    if (this.busy.value) this.skip();
    else if (this.thiefTurn) this.thief.aim.value = square.space ?? undefined;
    else if (this.stepper.isOn) this.stepper.toggle(square.space);
    else if (card && this.own.value?.cards[card - 1]?.needs_place)
      void this.select({ square, card });
    else if (square === before && square.space && this.canMark) void this.toggleMark();
    else void this.select({ square });
  }

  /** A pick by a button, which brings its path into sight. */
  async choose(selection: Selection, aim?: Aim): Promise<void> {
    if (!this.actor || ((selection.card || selection.isHint) && !(await this.uncover()))) return;
    closeSheet();
    const [first] = (await this.select(selection, aim))?.choices ?? [];
    const must = [this.actor?.square, first?.path.at(-1), first?.leap].flatMap(
      (spot) => spot ?? [],
    );
    if (must.length > 1) this.show.framing.value = { must, gentle: true };
  }

  cancel(): void {
    this.awaited = undefined;
    batch(() => {
      this.stepper.stop();
      this.selection.value = undefined;
      this.preview.value = undefined;
      this.refusal.value = undefined;
    });
  }

  async confirm({
    moves,
    ends_turn: endsTurn,
    is_movement: isMovement,
  }: OfferButton): Promise<void> {
    if (!this.actor || this.isUndoing) return;
    if (endsTurn) this.cover();
    this.show.putPosterAway();
    const square = this.selection.value?.square;
    await this.proceed(() => this.session.take(moves));
    // A card that ends beside a suspect leaves the arrest to decide on.
    if (isMovement && !endsTurn && square && this.actor) await this.select({ square });
  }

  async undo(): Promise<void> {
    if (this.busy.value || this.isUndoing) return;
    const reloads = this.session.reloads.peek();
    this.isUndoing = true;
    const first = await this.session.run("undo").finally(() => {
      this.isUndoing = false;
    });
    if (first.question && !((await ask(first.question)) && reloads === this.session.reloads.peek()))
      return;
    this.cover();
    await this.proceed(async () => {
      const step = first.question ? await this.session.run("undo", true) : first;
      await this.readLog();
      this.show.missed = this.show.log.value.slice(-1).map(({ text }) => text);
      return { ...step, beats: [] };
    });
  }

  skip(): void {
    if (!this.show.goOn.value) this.show.player.skip();
  }

  async toggleMark(): Promise<void> {
    const space = this.selection.value?.square?.space;
    if (!space || !this.canMark || !(await this.uncover())) return;
    await this.quietly(this.session.run(this.stepper.toggling(space, this.told.value.latest)));
  }

  async explain(): Promise<void> {
    const selection = this.selection.value;
    try {
      const question = `why ${selection?.square?.space}`;
      const seat = this.uncovered.value?.state?.active;
      const { why } = await (seat === undefined
        ? this.session.run(question)
        : this.session.look(seat, question));
      if (!why || this.selection.value !== selection) return;
      this.selection.value = { ...selection, why };
      this.show.framing.value = { must: endOf(why), gentle: true };
    } catch (error) {
      this.refusal.value = reason(error);
    }
  }

  clearMarks(): Promise<void> {
    return this.quietly(this.session.run("unmark"));
  }

  assist(on: boolean): Promise<void> {
    return this.quietly(this.session.assist(on));
  }

  /** Asks before a rival's secrets are shown. Returns whether they may be. */
  async uncover(): Promise<boolean> {
    const actor = this.actor;
    const told = this.told.value;
    if (this.own.value || !actor) return this.own.value !== undefined;
    const yes = await ask(`Is ${actor.name} the only one looking?`, true);
    if (yes && this.told.value === told && !this.busy.value) await this.look(told);
    return this.uncovered.value !== undefined;
  }

  cover(): void {
    this.covers++;
    const hidesThief = this.thief.secrets.peek() && !this.told.peek().thief_turn?.secrets;
    if (!this.uncovered.peek() && !hidesThief) return;
    batch(() => {
      this.thief.cover();
      this.uncovered.value = undefined;
      this.stepper.clue.value = undefined;
      this.cancel();
      closeSheet();
      // The view may have moved to a tip, or to the thief.
      this.show.frameTurn();
    });
  }

  /** Asks for the secrets of the detective who is to act after a step. */
  private async look(step: Step): Promise<void> {
    const covers = this.covers;
    const own = await this.session.look(positionOf(step).state.active);
    if (covers === this.covers) this.uncovered.value = own;
  }

  /** On a shared phone, the thief's screen stays up until somebody else is to act, as in an escape. */
  private async moveThief(command: string): Promise<void> {
    const taking = this.session.take(command);
    const step = this.session.started.is_shared ? await taking.catch(() => undefined) : undefined;
    this.show.putPosterAway();
    if (step?.thief_turn) {
      this.show.catchUp(step.beats, positionOf(step));
      this.told.value = step;
      return this.thief.goOn();
    }
    this.cover();
    this.show.frameTurn();
    await this.proceed(() => taking, step && nextInWords(step));
  }

  protected async select(selection: Selection, aim?: Aim): Promise<Picked | undefined> {
    const { square, card } = selection;
    const display = (picked?: Picked): void => {
      if (this.awaited !== selection) return;
      batch(() => {
        this.preview.value = undefined;
        this.refusal.value = undefined;
        this.missed.value = [];
        this.handOver.value = "";
        this.selection.value = { ...selection, picked };
      });
    };
    this.awaited = selection;
    this.show.putPosterAway();
    // The answer usually comes within a frame, and drawing twice would only delay it.
    const timer = setTimeout(() => display(), this.session.hosted ? 0 : PATIENCE);
    try {
      const place = square && String(square.space ?? square.square);
      const picked = await this.session.pick(aim ?? { place, card });
      display(picked);
      return this.awaited === selection ? picked : undefined;
    } catch (error) {
      if (this.awaited !== selection) return undefined;
      this.cancel();
      this.refusal.value = reason(error);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A change that is not a move, and has nothing to tell. */
  protected async quietly(change: Promise<Step>): Promise<void> {
    try {
      const step = await change;
      if (this.uncovered.value) await this.look(step);
      if (this.busy.value) return;
      batch(() => {
        this.told.value = step;
        this.show.settle(positionOf(step));
      });
    } catch (error) {
      this.refusal.value = reason(error);
    }
  }

  /** Tells a command and the bots' replies, until a person is to act or the game is over. */
  protected async proceed(command: () => Promise<Step>, handOver = ""): Promise<void> {
    const { show, session } = this;
    const reloads = session.reloads.peek();
    batch(() => {
      this.cancel();
      this.thief.cover();
      this.stepper.clue.value = undefined;
      this.busy.value = true;
      this.missed.value = [];
      this.handOver.value = handOver;
      show.words.value = "";
    });
    show.missed = [];
    try {
      for (let step = await command(); !this.closed; step = await session.stepBot()) {
        const { state } = positionOf(step);
        if (state.active !== this.told.value.state?.active || step.thief_turn) this.cover();
        await show.perform(step.beats, positionOf(step));
        this.told.value = step;
        if (!step.is_bots_turn) break;
        // Without a person, a skip would run to the end of the game.
        if (state.is_watched) show.rest();
      }
    } catch (error) {
      this.refusal.value = reason(error);
    }
    if (this.closed) return;
    if (reloads !== session.reloads.peek()) {
      // Another tab has moved while this one was busy.
      this.cover();
      await this.readLog();
    }
    await this.rest();
  }

  private async readLog(): Promise<void> {
    this.show.log.value = await this.session.log();
  }

  private async rest(): Promise<void> {
    const { show, session } = this;
    const step = session.step.peek();
    const ended = step.under_way ? undefined : await session.run("trail").catch(() => undefined);
    const trail = ended?.trail;
    if (this.uncovered.value) await this.look(step);
    if (this.handOver.value) this.handOver.value = step.thief_turn ? "" : nextInWords(step);
    show.rest();
    batch(() => {
      this.told.value = step;
      this.busy.value = false;
      this.missed.value = show.missed;
      show.settle(positionOf(step));
      if (trail) show.drawTrail(trail);
      else show.frameTurn(this.own.value?.tip?.[1] === 0 ? this.own.value.tip[0] : undefined);
      this.thief.follow(step);
    });
  }
}
