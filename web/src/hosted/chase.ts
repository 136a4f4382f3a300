// A full game at a hosted table. Others' moves are shown as they come, and keep this player's selection.

import { batch, type Signal } from "@preact/signals";
import type { Atlas } from "../board/atlas";
import { errorMessage } from "../engine/client";
import type { Holding, Pawn, Step, ThiefTurn } from "../engine/types";
import { linesOf } from "../play/animator";
import { Chase, positionOf } from "../play/chase";
import { hasStandIn } from "./recap";
import type { News, Table } from "./table";

/** How long a capture's trail stays, unless somebody has moved on. */
const TRAIL_MS = 6000;

export class HostedChase extends Chase {
  /** The connection keeps this note, because it can tell of an earlier game too. */
  override readonly missed: Signal<string[]>;
  private readonly queue: News[] = [];
  private isRunning = false;
  private version = 0;
  /** Whether the latest news ended with a person to act. */
  private isAwaited = false;
  /** A person's move that is still to be told. All before it is skipped, so that no screen falls behind. */
  private overtaking: News | undefined;

  constructor(
    readonly table: Table,
    atlas: Atlas,
  ) {
    super(table, atlas);
    this.busy.value = false;
    this.missed = table.connection.recap.lines;
  }

  private get seat(): number | null {
    return this.table.connection.seating.value.you;
  }

  /** Whether what is on the screen is the position to act in. */
  private get isFree(): boolean {
    const { seating, end } = this.table.connection;
    return (
      !this.table.isAnimating.value &&
      !this.table.isOver &&
      !end.value &&
      this.seat !== null &&
      !hasStandIn(seating.value)
    );
  }

  override get actor(): Pawn | undefined {
    return this.isFree && this.told.value.state?.active === this.seat ? super.actor : undefined;
  }

  override get canMark(): boolean {
    return this.own.value !== undefined && !this.table.isOver;
  }

  override get canSkip(): boolean {
    return this.table.isAnimating.value;
  }

  override get thiefTurn(): ThiefTurn | undefined {
    return this.isFree && this.told.value.thief_turn?.secrets ? super.thiefTurn : undefined;
  }

  override touch(): void {
    this.animator.isHeld = !this.actor && !this.thiefTurn;
  }

  /** Uses the latest step, so that a new mark shows while a move is still being animated. */
  protected override findHoldings(): Holding[] {
    return positionOf(this.table.step.value).state.holdings;
  }

  protected override findOwn(): Holding | undefined {
    return this.holdings.value.find(({ seat }) => seat === this.seat);
  }

  override open(): () => void {
    const stop = this.table.follow((news) => {
      this.queue.push(news);
      if (this.isRunning && (news.isLate || (this.isAwaited && news.step.beats.length > 0))) {
        this.overtaking = news;
        this.animator.goOn.value?.();
        this.animator.player.skip();
      }
      this.isAwaited = !news.step.is_bots_turn;
      if (!this.isRunning) void this.tell();
    });
    // A refusal that was shown during an outage would be untrue after it.
    const stopClearing = this.table.connection.isReachable.subscribe((isReachable) => {
      if (isReachable) this.refusal.value = undefined;
    });
    return () => {
      this.closed = true;
      stopClearing();
      stop();
      this.animator.player.skip();
    };
  }

  /** Gives the view back to the game. */
  follow(): void {
    this.animator.isHeld = false;
    this.animator.frameTurn();
  }

  override cover(): void {}

  override async undo(): Promise<void> {
    if (!this.busy.value) await this.proceed(() => this.table.run("undo"));
  }

  protected override async quietly(change: Promise<Step>): Promise<void> {
    this.touch();
    await change.catch((error) => {
      this.refusal.value = errorMessage(error);
    });
  }

  /** Nothing moves until the host has said that it did. */
  protected override async proceed(command: () => Promise<Step>): Promise<void> {
    const before = this.animator.words.peek();
    batch(() => {
      this.cancel();
      this.stepper.clue.value = undefined;
      this.busy.value = true;
      this.missed.value = [];
      this.animator.words.value = "Sending...";
    });
    this.animator.isHeld = false;
    const refusal = await command().then(() => undefined, errorMessage);
    batch(() => {
      this.busy.value = false;
      this.refusal.value = refusal;
      if (this.animator.words.peek() === "Sending...") this.animator.words.value = before;
      if (!this.isRunning && this.thiefTurn) this.thief.follow(this.told.peek());
    });
  }

  private async tell(): Promise<void> {
    const { animator, queue } = this;
    let last: News | undefined;
    let hasMoved = animator.scene.peek().clues.length === 0;
    this.isRunning = true;
    for (let news = queue.shift(); news && !this.closed; news = queue.shift()) {
      const { step, log, isLate } = news;
      const isUndone = step.events.some(({ event }) => event === "undo");
      const lines = linesOf(step.beats);
      hasMoved ||= news.version !== this.version;
      this.version = news.version;
      if (step.beats.length > 0) {
        hasMoved = true;
        this.table.isAnimating.value = true;
        this.refusal.value = undefined;
      }
      if (isLate || isUndone || document.hidden) {
        if (isUndone && !isLate) this.table.connection.recap.show(lines.map(({ text }) => text));
        animator.log.value = [...animator.log.peek(), ...lines];
        animator.words.value = lines.at(-1)?.text ?? animator.words.peek();
      } else if (step.beats.length > 0) {
        const isOvertaken = this.overtaking !== undefined && queue.includes(this.overtaking);
        if (isOvertaken || news === this.overtaking) animator.player.skipped = isOvertaken;
        animator.trailMs = isOvertaken ? TRAIL_MS / 6 : TRAIL_MS;
        await animator.perform(step.beats, positionOf(step));
      }
      if (log) animator.log.value = log;
      if (!isLate && !isUndone && !document.hidden) this.told.value = step;
      last = news;
    }
    this.isRunning = false;
    if (last && !this.closed) this.settle(last, hasMoved);
  }

  private settle({ step, lookout }: News, hasMoved: boolean): void {
    const { animator } = this;
    const selection = this.selection.peek();
    animator.rest();
    animator.isHeld ||= selection !== undefined || this.stepper.isOn;
    batch(() => {
      this.told.value = step;
      this.table.isAnimating.value = false;
      if (!hasMoved) return;
      animator.settle(positionOf(step));
      animator.words.value ||= (step.stay ?? step.clues.at(-1))?.text ?? "";

      if (!this.stepper.isOn) animator.frameTurn(this.freshTip?.space);
      if (step.thief_turn?.secrets) {
        this.cancel();
        this.thief.follow(step);
      } else this.thief.watch(lookout);
      // The selection's choices were for the previous position.
      if (selection?.square && !selection.card && !selection.why && !this.thiefTurn) {
        this.selection.value = {
          ...selection,
          picked: selection.picked && { ...selection.picked, choices: [] },
        };
        if (this.actor) void this.select({ square: selection.square });
      } else if (selection && !selection.why) this.cancel();
    });
    if (hasMoved && !step.under_way && !this.table.isReplaced)
      void this.table.run("trail").then(
        ({ trail }) => animator.drawTrail(trail),
        () => {},
      );
  }
}
