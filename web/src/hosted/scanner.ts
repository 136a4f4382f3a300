// The scanner that lies on the table, and the phone of the thief who sits apart from it.

import { errorMessage } from "../engine/client";
import type { Step } from "../engine/types";
import { openReview } from "../review/sheet";
import { Scanner } from "../scanner/scanner";
import { ask } from "../sheets/question";
import type { News, Table } from "./table";

export class HostedScanner extends Scanner {
  private telling: Promise<void> = Promise.resolve();
  private isSending = false;
  private isFleeing = false;

  constructor(private readonly table: Table) {
    super(table);
  }

  override get isWithThief(): boolean {
    const { seats, you } = this.table.connection.seating.value;
    return you !== null && seats[you]?.is_thief === true;
  }

  override open(): () => void {
    const stop = this.table.follow((news) => {
      this.telling = this.telling.then(() => this.hear(news));
    });
    return () => {
      stop();
      this.enter(undefined);
    };
  }

  override async newThief(): Promise<void> {
    const question = this.table.connection.summary.value.new_question;
    if (!question || (await ask(question))) await this.command("new");
  }

  override async review(): Promise<void> {
    if (this.table.isOver || (await this.run("trail"))) openReview(this.game);
  }

  protected override async command(command: string): Promise<void> {
    if (this.isSending) return;
    this.enter(undefined);
    this.isSending = true;
    const answer = await this.run(command);
    this.isSending = false;
    if (answer?.beats.length) await this.player.perform(answer.beats, this.teller());
  }

  protected override async moveThief(command: string): Promise<void> {
    await this.table.take(command).catch((error) => {
      this.reading.value = { display: "Err", words: errorMessage(error) };
    });
  }

  private async hear({ step, lookout, isLate }: News): Promise<void> {
    const isAbout = (...names: string[]): boolean =>
      step.events.some(({ event }) => names.includes(event));
    const before = this.told.peek();
    if (isAbout("undo", "new") || (isLate && step.beats.length > 0)) {
      this.showLatest(
        step,
        step.beats
          .filter(({ suspense }) => !suspense)
          .slice(-6)
          .map(({ text }) => text)
          .join(" "),
      );
    } else if (step.beats.length > 0 && !isAbout("trail")) {
      // The clues of an escape join its verdict, though they come one by one.
      if (isAbout("arrest") || !this.isFleeing) this.tell = this.teller();
      await this.player.perform(step.beats, this.tell);
      this.isFleeing = (isAbout("arrest") || this.isFleeing) && step.thief_turn !== null;
    }
    this.told.value = step;
    this.afterNews(before, step);
    if (step.thief_turn?.secrets) this.thief.follow(step);
    else this.thief.watch(lookout);
  }

  private afterNews(before: Step, { thief_turn: turn, under_way: underWay }: Step): void {
    const { words, display } = this.reading.peek();
    if (turn && !turn.secrets && !this.isFleeing && !before.thief_turn)
      this.reading.value = { display: "---", words: `${turn.name} is choosing a move...` };
    else if (this.isWithThief && !turn && !underWay && words.includes("Press Clue"))
      this.reading.value = { display, words: "The detectives begin by pressing Clue." };
  }
}
