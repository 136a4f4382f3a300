// What the handheld shows, and what each key does.

import { batch, type Signal, signal } from "@preact/signals";
import type { Framing } from "../board/board";
import { BeatPlayer } from "../device/player";
import { playOne } from "../device/speaker";
import { about, errorMessage } from "../engine/client";
import type { Crook, Outcome, PageBeat, Space, Step, Why } from "../engine/types";
import type { Game } from "../game/game";
import { openReview } from "../review/sheet";
import { ask } from "../sheets/question";
import { ThiefSeat } from "../thief/seat";

/** The three digits, and the words beside them. */
export interface Reading {
  display: string;
  words: string;
  /** A thief whose poster has just been turned up, or stamped. */
  poster?: { face: Crook; isCaught: boolean };
  /** An arrest that has just ended, and can be asked about. */
  arrest?: { space: Space; outcome: Outcome };
}

const DIGITS = 3;
const KEEP_PRESSED = "Keep Tip pressed to see where the thief is.";
/** How long a complete number can still be corrected, before the arrest counts. */
export const ARREST_DELAY_MS = 2500;
const SLOW_COMMAND_MS = 300;
const READY: Reading = { display: " On", words: "Press Clue to set a thief loose." };

export class Scanner {
  readonly reading: Signal<Reading> = signal(READY);
  /** A tip, while its key is held. It is kept nowhere else. */
  readonly secret: Signal<Reading | undefined> = signal();
  /** The digits of an arrest, while it is being entered. */
  readonly entry: Signal<string | undefined> = signal();
  /** The last step that has been told to its end, so that nothing else gives an outcome away. */
  readonly told: Signal<Step>;
  readonly player = new BeatPlayer();
  readonly framing: Signal<Framing> = signal({});
  readonly thief: ThiefSeat;
  /** What the table has heard since its last press, if the thief has yet to answer that. */
  news = "";
  /** Shows a beat. It is kept between steps, since a person runs an escape one move at a time. */
  protected tell = this.teller();
  private beforeAdvice: Reading = READY;
  private pendingSince: number | undefined;
  private tipHolds = 0;
  private holdingTip = false;
  private countdown: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly game: Game) {
    this.told = signal(game.step.value);
    this.thief = new ThiefSeat(game, this.framing, (command) => this.moveThief(command));
    game.reloads.subscribe(() => {
      const step = game.step.peek();
      this.showLatest(step, "");
      // An arrest that was the last thing to happen is told again, in silence.
      if (step.events.some(({ event }) => event === "arrest")) step.beats.forEach(this.teller());
    });
  }

  /** Whether this screen is the thief's now, and not the handheld. */
  get isWithThief(): boolean {
    return this.told.value.thief_turn !== null;
  }

  /** Begins to follow the game. Returns a function that stops this. */
  open(): () => void {
    return () => this.enter(undefined);
  }

  /** While an arrest is entered, this key is about to become Confirm, and must not move the thief. */
  async clue(): Promise<void> {
    if (this.entry.value === undefined) await this.command("clue");
  }

  roll(): Promise<void> {
    return this.command("roll");
  }

  newThief(): Promise<void> {
    return this.command("new");
  }

  undo(): Promise<void> {
    return this.command("undo");
  }

  /** Returns nothing if the players decline to see the chances. */
  async why(space: Space): Promise<Why | undefined> {
    const step = await this.run(`why ${space}`);
    if (step?.why) this.told.value = step;
    return step?.why ?? undefined;
  }

  /** A review shows the thief's trail, so it runs `trail`, which limits Undo. */
  async review(): Promise<void> {
    const step = await this.run("trail");
    if (!step?.trail.length) return;
    this.told.value = step;
    openReview(this.game);
  }

  async digit(digit: number): Promise<void> {
    const entry = this.entry.value;
    if (entry !== undefined) return this.enter(`${entry}${digit}`.slice(0, DIGITS));
    if (this.told.value.case?.last_move) return this.command(`replay ${digit}`);
    // Before a game, the keys demonstrate the sounds.
    const sound = (await about).sounds[(digit + 9) % 10];
    if (!sound) return;
    playOne(sound.name);
    this.reading.value = { display: `  ${digit}`, words: `This sound means ${sound.meaning}.` };
  }

  /** Starts an arrest, or cancels the one that is being entered. */
  arrest(): void {
    if (this.told.value.under_way) this.enter(this.entry.value === undefined ? "" : undefined);
    else
      this.reading.value = {
        ...this.reading.value,
        words: "No thief is at large. Press Clue first.",
      };
  }

  erase(): void {
    this.enter(this.entry.value?.slice(0, -1));
  }

  async confirm(): Promise<void> {
    const entry = this.entry.value;
    if (entry?.length === DIGITS) await this.command(`arrest ${entry}`);
  }

  enter(entry: string | undefined): void {
    clearTimeout(this.countdown);
    this.hideTip();
    this.entry.value = entry;
    if (entry?.length === DIGITS)
      this.countdown = setTimeout(() => this.confirm(), ARREST_DELAY_MS);
  }

  async showTip(): Promise<void> {
    this.enter(undefined);
    const hold = this.tipHolds;
    this.holdingTip = true;
    const step = await this.run("tip");
    if (!step) return;
    if (hold !== this.tipHolds) {
      if (this.reading.value.words !== KEEP_PRESSED) this.beforeAdvice = this.reading.value;
      this.reading.value = { ...this.reading.value, words: KEEP_PRESSED };
      return;
    }
    if (this.reading.value.words === KEEP_PRESSED) this.reading.value = this.beforeAdvice;
    await this.player.perform(step.beats, (beat) => {
      this.secret.value = { display: beat.display ?? "", words: beat.text };
    });
  }

  hideTip(): void {
    this.tipHolds++;
    this.holdingTip = false;
    this.secret.value = undefined;
  }

  toggleTip(): void {
    if (this.holdingTip) this.hideTip();
    else void this.showTip();
  }

  /** Runs a command with any question that it raises, and shows a refusal. */
  protected async run(line: string): Promise<Step | undefined> {
    try {
      return await this.game.runAsking(line, ask);
    } catch (error) {
      this.holdingTip = false;
      this.reading.value = { display: "Err", words: errorMessage(error) };
      return undefined;
    }
  }

  protected async command(line: string): Promise<void> {
    // Presses that pile up behind a slow one were made because nothing seemed to happen.
    if (performance.now() - (this.pendingSince ?? Infinity) > SLOW_COMMAND_MS) return;
    this.enter(undefined);
    this.pendingSince ??= performance.now();
    const step = await this.run(line);
    this.pendingSince = undefined;
    if (!step) return;
    if (step.events.some(({ event }) => event === "undo" || event === "new")) {
      return this.showLatest(step, step.beats.map(({ text }) => text).join(" "));
    }
    this.tell = this.teller();
    await this.player.perform(step.beats, this.tell);
    this.news = step.beats.length > 0 ? this.reading.peek().words : "";
    this.told.value = step;
  }

  /** The thief keeps the phone until his last move. The display then has all of his clues. */
  protected async moveThief(command: string): Promise<void> {
    const step = await this.game.take(command);
    for (const beat of step.beats) this.tell(beat);
    this.player.skipped = false;
    this.player.sound(step.beats.flatMap(({ sounds }) => sounds));
    if (step.thief_turn) await this.thief.goOn();
    else {
      const reading = this.reading.peek();
      this.reading.value = { ...reading, words: `${reading.words} Hand the phone back.` };
      this.thief.cover();
    }
    this.told.value = step;
  }

  /** Shows a step's beats. An escape's clues join its verdict, so none is lost by looking away. */
  protected teller(): (beat: PageBeat) => void {
    let verdict: string | undefined;
    let poster: Reading["poster"];
    let named: Space | undefined;
    return ({ display, text, continues, action }: PageBeat): void => {
      const before = this.reading.peek();
      const face = this.game.step.peek().wanted;
      const isCaught = action?.kind === "verdict" && action.outcome === "caught";
      if (face && (isCaught || action?.kind === "poster")) poster = { face, isCaught };
      let words = continues ? before.words + text : text;
      if (verdict !== undefined) {
        verdict += ` ${display}`;
        words = `${verdict}\n${text}`;
      } else if (action?.kind === "verdict" && action.outcome === "escaped") {
        verdict = text;
      }
      if (action?.kind === "arrest") named = action.space;
      const arrest =
        named && action?.kind === "verdict" ? { space: named, outcome: action.outcome } : undefined;
      this.reading.value = { display: display ?? before.display, words, poster, arrest };
    };
  }

  /** Shows how things stand, after `news`. */
  protected showLatest(step: Step, news: string): void {
    const last = step.under_way ? step.clues[0] : undefined;
    const stay = last && step.stay;
    const parts = [
      news,
      stay?.text,
      last && `The last move: ${stay ? `${last.display}, ` : ""}${last.text}`,
    ];
    const words = parts.filter(Boolean).join(" ") || READY.words;
    this.news = news;
    this.tell = this.teller();
    batch(() => {
      this.thief.cover();
      this.enter(undefined);
      this.reading.value = { display: (stay ?? last)?.display ?? READY.display, words };
      this.told.value = step;
    });
  }
}
