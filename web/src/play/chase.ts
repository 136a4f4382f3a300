// A full game in play: what is picked, who may look, and whose turn comes next.

import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Atlas } from "../board/atlas";
import { CELL_SIZE, distance } from "../board/geometry";
import { play } from "../device/speaker";
import { errorMessage } from "../engine/client";
import type {
  CardReach,
  HeldTip,
  Holding,
  LayoutSquare,
  OfferButton,
  Pawn,
  Picked,
  Seat,
  Space,
  Step,
  ThiefTurn,
  Why,
} from "../engine/types";
import type { PickTarget } from "../engine/worker";
import type { Game } from "../game/game";
import { routeTail } from "../notebook/marks";
import { NO_NOTES, Stepper } from "../notebook/stepper";
import { closeSheet } from "../parts/sheet";
import { ask } from "../sheets/question";
import { ThiefSeat } from "../thief/seat";
import { Animator, type Position } from "./animator";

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
const CHOICES_WAIT_MS = 30;

/** The thief's view includes every pawn within this distance. */
const THREAT_DISTANCE = 14 * CELL_SIZE;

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
  readonly animator: Animator;
  readonly thief: ThiefSeat;
  readonly stepper: Stepper;
  /** The last step that has been told to its end. */
  readonly told: Signal<Step>;
  /** Whether something is being stored or told, or a bot is thinking. */
  readonly busy: Signal<boolean> = signal(true);
  readonly selection: Signal<Selection | undefined> = signal();
  /** The offer that the pointer or the focus last came to. */
  readonly preview: Signal<OfferButton | undefined> = signal();
  /** The name of the movement card whose reach the player has asked to see in this turn. */
  readonly chosenCard: Signal<string | undefined> = signal();
  readonly refusal: Signal<string | undefined> = signal();
  /** What was skipped over since this person's last command. */
  readonly missed: Signal<string[]> = signal([]);
  /** Whom a thief who has made his last move is to pass the phone to, until the next tap. */
  readonly handOver: Signal<string> = signal("");
  /** The game as the detective to act knows it, while they have asked to see that. */
  readonly uncovered: Signal<Step | undefined> = signal();
  /** On a shared phone: which news waits among the covered secrets of the detective to act. */
  readonly coveredNews: Signal<{ hasTip?: boolean; hasEscape?: boolean }> = signal({});
  /** All that may be on the screen now. */
  readonly known: ReadonlySignal<Step> = computed(() => this.uncovered.value ?? this.told.value);
  readonly holdings: ReadonlySignal<Holding[]> = computed(() => this.findHoldings());
  /** The holding that the tools act on. */
  readonly own: ReadonlySignal<Holding | undefined> = computed(() => this.findOwn());
  protected closed = false;
  private isUndoing = false;
  /** The space of the tip that each detective had when they last uncovered their secrets. */
  private readonly seenTips = new Map<Seat, Space | undefined>();
  /** Counts the calls of `cover`, so that a late answer uncovers nothing. */
  private covers = 0;
  /** The latest selection, unless it has been cancelled. */
  private awaited: Selection | undefined;

  constructor(
    readonly game: Game,
    readonly atlas: Atlas,
  ) {
    this.told = signal(game.step.peek());
    this.animator = new Animator(atlas, positionOf(game.step.peek()));
    this.stepper = new Stepper(
      game,
      () => this.own.value?.notes ?? NO_NOTES,
      this.animator.framing,
      (line) => this.quietly(game.run(line)),
    );
    this.thief = new ThiefSeat(
      game,
      this.animator.framing,
      (command) => this.moveThief(command),
      (space) =>
        this.animator.scene
          .peek()
          .pawns.map(({ square }) => square)
          .filter((square) => distance(atlas.point(square), atlas.point(space)) < THREAT_DISTANCE),
    );
  }

  /** The detective who can give a command now, if there is one. */
  get actor(): Pawn | undefined {
    const { state, under_way: underWay, thief_turn: thiefTurn } = this.told.value;
    const pawn = state?.pawns[state.active];
    return underWay && !thiefTurn && !this.busy.value && !pawn?.is_bot ? pawn : undefined;
  }

  /** Whether the detective walks. In some lessons the player only names a space. */
  get hasPawn(): boolean {
    return true;
  }

  get canAskWhy(): boolean {
    return Boolean(this.game.entry.value.assist) || !this.told.value.under_way;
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

  /** This person's tip, if the thief has not moved since. */
  get freshTip(): HeldTip | undefined {
    const tip = this.own.value?.tip;
    return tip?.moves_since === 0 ? tip : undefined;
  }

  /** This person's tip, while it is news: it is fresh, or they have only just uncovered it. */
  get newTip(): HeldTip | undefined {
    return this.coveredNews.value.hasTip ? (this.own.value?.tip ?? undefined) : this.freshTip;
  }

  /** The offer whose path is drawn. */
  get previewedOffer(): OfferButton | undefined {
    const offers = this.selection.value?.picked?.choices ?? [];
    return (
      this.preview.value ??
      offers.find(({ movement }) => movement === this.chosenCard.value) ??
      offers.find(({ deed }) => deed === "walk") ??
      offers[0]
    );
  }

  /** Whether the board shows how far the detective can go. */
  get showsReach(): boolean {
    const { card, why } = this.selection.value ?? {};
    return this.actor !== undefined && this.hasPawn && !card && !why && !this.stepper.isOn;
  }

  /** The movement card whose reach is shown: the previewed offer's, the chosen one or the longest. */
  get cardInView(): CardReach | undefined {
    const cards = this.known.value.state?.card_reach;
    const wanted = this.previewedOffer?.movement ?? this.chosenCard.value;
    return cards?.find(({ name }) => name === wanted) ?? cards?.at(-1);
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
    const unsubscribe = this.game.reloads.subscribe((reloads) => {
      if (reloads > 0 && this.busy.peek()) return;
      const { beats } = this.game.started.opening;
      const isNew = reloads === 0 && beats.length > 0;
      this.cover();
      void this.proceed(async () => {
        if (!isNew) await this.readLog();
        return { ...this.game.step.peek(), beats: isNew ? beats : [] };
      });
    });
    return () => {
      this.closed = true;
      unsubscribe();
      this.animator.player.skip();
    };
  }

  /** A tap on the board. A second one on a number marks it. */
  tap(square: LayoutSquare): void {
    const { card, square: before } = this.selection.value ?? {};
    if (this.busy.value) this.skip();
    else if (this.thiefTurn) this.thief.aimAt(square.space ?? undefined);
    else if (this.stepper.isOn) this.stepper.toggle(square.space);
    else if (card && this.own.value?.cards[card - 1]?.needs_place)
      void this.select({ square, card });
    else if (square === before && square.space && this.canMark) void this.toggleMark();
    else void this.select({ square });
  }

  /** A pick by a button, which brings its path into sight. */
  async choose(selection: Selection, aim?: PickTarget): Promise<void> {
    if (!this.actor || ((selection.card || selection.isHint) && !(await this.uncover()))) return;
    closeSheet();
    const [first] = (await this.select(selection, aim))?.choices ?? [];
    const must = [this.actor?.square, first?.path.at(-1), first?.leap].flatMap(
      (spot) => spot ?? [],
    );
    if (must.length > 1) this.animator.framing.value = { must, gentle: true };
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

  async confirm({ moves, ends_turn: endsTurn, movement }: OfferButton): Promise<void> {
    if (!this.actor || this.isUndoing) return;
    if (endsTurn) this.cover();
    this.animator.putPosterAway();
    const square = this.selection.value?.square;
    this.chosenCard.value = undefined;
    await this.proceed(() => this.game.take(moves));
    // A card that ends beside a suspect leaves the arrest to decide on.
    if (movement && !endsTurn && square && this.actor) await this.select({ square });
  }

  async undo(): Promise<void> {
    if (this.busy.value || this.isUndoing) return;
    const reloads = this.game.reloads.peek();
    this.isUndoing = true;
    const first = await this.game.run("undo").finally(() => {
      this.isUndoing = false;
    });
    if (first.question && !((await ask(first.question)) && reloads === this.game.reloads.peek()))
      return;
    this.cover();
    await this.proceed(async () => {
      const step = first.question ? await this.game.run("undo", true) : first;
      await this.readLog();
      this.animator.missed = this.animator.log.value.slice(-1).map(({ text }) => text);
      return { ...step, beats: [] };
    });
  }

  skip(): void {
    if (!this.animator.goOn.value) this.animator.player.skip();
  }

  async toggleMark(): Promise<void> {
    const space = this.selection.value?.square?.space;
    if (!space || !this.canMark || !(await this.uncover())) return;
    const command = await this.stepper.toggling(space, this.told.value.latest);
    if (command) await this.quietly(this.game.run(command));
  }

  /** Sounds a clue, shows its area, and makes it the clue that new marks go to. */
  async turnToClue(number: number): Promise<void> {
    const clue = (await this.stepper.loadClues()).find(({ n }) => n === number);
    if (!clue) return;
    void play(clue.sounds);
    if (!clue.is_move || !this.canMark) return;
    this.cancel();
    this.stepper.clue.value = number === this.told.value.latest ? undefined : number;
    this.animator.framing.value = { wish: this.atlas.inArea(clue.area) };
  }

  moveMarksOn(): void {
    closeSheet();
    this.cancel();
    this.stepper.start();
  }

  async followEscape(): Promise<void> {
    if (await this.uncover()) await this.stepper.followEscape();
  }

  async showTip(): Promise<void> {
    if (!(await this.uncover())) return;
    this.cancel();
    this.animator.frameTurn(this.own.value?.tip?.space);
  }

  async explain(): Promise<void> {
    const selection = this.selection.value;
    try {
      const question = `why ${selection?.square?.space}`;
      const seat = this.uncovered.value?.state?.active;
      const { why } = await (seat === undefined
        ? this.game.run(question)
        : this.game.look(seat, question));
      if (!why || this.selection.value !== selection) return;
      this.selection.value = { ...selection, why };
      this.animator.framing.value = { must: routeTail(why), gentle: true };
    } catch (error) {
      this.refusal.value = errorMessage(error);
    }
  }

  clearMarks(): Promise<void> {
    return this.quietly(this.game.run("unmark"));
  }

  assist(on: boolean): Promise<void> {
    return this.quietly(this.game.assist(on));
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
      this.animator.frameTurn();
    });
  }

  /** Asks for the secrets of the detective who is to act after a step. */
  private async look(step: Step): Promise<void> {
    const covers = this.covers;
    const { active } = positionOf(step).state;
    const own = await this.game.look(active);
    if (covers !== this.covers) return;
    this.uncovered.value = own;
    this.seenTips.set(active, this.own.value?.tip?.space);
  }

  /** On a shared phone, the thief's screen stays up until somebody else is to act, as in an escape. */
  private async moveThief(command: string): Promise<void> {
    const taking = this.game.take(command);
    const step = this.game.started.is_shared ? await taking.catch(() => undefined) : undefined;
    this.animator.putPosterAway();
    if (step?.thief_turn) {
      this.animator.catchUp(step.beats, positionOf(step));
      this.told.value = step;
      return this.thief.goOn();
    }
    this.cover();
    this.animator.frameTurn();
    await this.proceed(() => taking, step && nextInWords(step));
  }

  protected async select(selection: Selection, aim?: PickTarget): Promise<Picked | undefined> {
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
    this.animator.putPosterAway();
    // The answer usually comes within a frame, and drawing twice would only delay it.
    const timer = setTimeout(() => display(), this.game.hosted ? 0 : CHOICES_WAIT_MS);
    try {
      const place = square && String(square.space ?? square.square);
      const picked = await this.game.pick(aim ?? { place, card });
      display(picked);
      return this.awaited === selection ? picked : undefined;
    } catch (error) {
      if (this.awaited !== selection) return undefined;
      this.cancel();
      this.refusal.value = errorMessage(error);
      return undefined;
    } finally {
      clearTimeout(timer);
    }
  }

  /** A change that is not a move, and has nothing to tell. */
  protected async quietly(change: Promise<Step>): Promise<void> {
    try {
      const step = await change;
      if (this.uncovered.value) await Promise.all([this.look(step), this.noteCoveredNews(step)]);
      if (this.busy.value) return;
      batch(() => {
        this.told.value = step;
        this.animator.settle(positionOf(step));
      });
    } catch (error) {
      this.refusal.value = errorMessage(error);
    }
  }

  /** Tells a command and the bots' replies, until a person is to act or the game is over. */
  protected async proceed(command: () => Promise<Step>, handOver = ""): Promise<void> {
    const { animator, game } = this;
    const reloads = game.reloads.peek();
    batch(() => {
      this.cancel();
      this.thief.cover();
      this.stepper.clue.value = undefined;
      this.busy.value = true;
      this.missed.value = [];
      this.handOver.value = handOver;
      animator.words.value = "";
    });
    animator.missed = [];
    try {
      for (let step = await command(); !this.closed; step = await game.stepBot()) {
        const { state } = positionOf(step);
        if (state.active !== this.told.value.state?.active || step.thief_turn) this.cover();
        await animator.perform(step.beats, positionOf(step));
        this.told.value = step;
        if (!step.is_bots_turn) break;
        // Without a person, a skip would run to the end of the game.
        if (state.is_watched) animator.rest();
      }
    } catch (error) {
      this.refusal.value = errorMessage(error);
    }
    if (this.closed) return;
    if (reloads !== game.reloads.peek()) {
      // Another tab has moved while this one was busy.
      this.cover();
      await this.readLog();
    }
    await this.rest();
  }

  /** Keeps only whether there is a tip or an escape, since the others at the phone know that much. */
  private async noteCoveredNews(step: Step): Promise<void> {
    const { active, pawns } = positionOf(step).state;
    const isPersonsTurn = step.under_way && !step.thief_turn && !pawns[active]?.is_bot;
    const seen = isPersonsTurn ? await this.game.look(active) : undefined;
    const own = seen?.state?.holdings.find(({ seat }) => seat === active);
    this.coveredNews.value = {
      hasTip: Boolean(own?.tip) && own?.tip?.space !== this.seenTips.get(active),
      hasEscape: Boolean(own?.notes.escape),
    };
  }

  private async readLog(): Promise<void> {
    this.animator.log.value = await this.game.log();
  }

  private async rest(): Promise<void> {
    const { animator, game } = this;
    const step = game.step.peek();
    const ended = step.under_way ? undefined : await game.run("trail").catch(() => undefined);
    const trail = ended?.trail;
    if (this.uncovered.value) await this.look(step);
    if (game.started.is_shared) await this.noteCoveredNews(step);
    if (this.handOver.value) this.handOver.value = step.thief_turn ? "" : nextInWords(step);
    animator.rest();
    batch(() => {
      this.told.value = step;
      this.busy.value = false;
      this.missed.value = animator.missed;
      animator.settle(positionOf(step));
      if (trail) animator.drawTrail(trail);
      else animator.frameTurn(this.freshTip?.space);
      this.thief.follow(step);
    });
  }
}
