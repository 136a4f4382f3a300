// A game that runs at a host, as the screens use it.

import { type Signal, signal } from "@preact/signals";
import { proxy } from "comlink";
import { preloadSounds } from "../device/speaker";
import { engine, errorMessage } from "../engine/client";
import type {
  Chapter,
  Crook,
  Invitation,
  Layout,
  LogLine,
  Picked,
  PlaybackFrame,
  Secrets,
  Started,
  Step,
} from "../engine/types";
import type { Handle, Paper, PickTarget } from "../engine/worker";
import type { CurrentGame, HostedScreens } from "../game/current";
import { layoutOf } from "../game/game";
import { nameOnScreen } from "../parts/names";
import type { GameEntry } from "../storage/entry";
import { type Move, updateSeat } from "../storage/tables";
import type { TableConnection } from "./connection";
import { fetchJson, fetchText, Refusal, whyUnanswered } from "./requests";
import { heardHere } from "./sound";
import { type Answer, isInvitation, isList, isPicked, type TypeGuard } from "./type-guards";
import { untilShown } from "./visibility";

/** The screens ask these unprompted, which must not download the engine when a game ends. */
const QUESTIONS_FOR_THE_HOST = ["history", "trail"];

export interface News {
  /** The version rises with each move, even with a move that has nothing to show. */
  version: number;
  step: Step;
  /** The whole log, when appending this step's lines would not be enough. */
  log: LogLine[] | null;
  /** The thief's map between her turns. */
  lookout: Secrets | null;
  /** Whether the step happened while nobody was looking, so that it is summed up and not animated. */
  isLate: boolean;
}

/** The ways from one game's screens to other screens. */
export interface Navigation {
  toLobby(): void;
  toNextGame(): void;
  toTable(code: string): void;
}

export class Table implements CurrentGame {
  readonly step: Signal<Step>;
  readonly reloads: Signal<number> = signal(0);
  readonly isStored: Signal<boolean> = signal(true);
  /** Whether moves are still being acted out, so that their end must not be given away. */
  readonly isAnimating: Signal<boolean> = signal(false);
  readonly entry: Signal<GameEntry>;
  readonly hosted: HostedScreens;
  /** Which game of the table this is. */
  readonly number: number;
  /** Whether its review, its playback or a television is showing it, which the next game must not take away. */
  isStudied = false;
  /** The names of this game's commands that are moves. */
  private moves: string[] = [];
  private waiting: News[] = [];
  private listener: ((news: News) => void) | undefined;
  private copy: Promise<Handle> | undefined;
  private sample: Promise<Handle> | undefined;

  constructor(
    readonly connection: TableConnection,
    readonly started: Started,
    readonly navigation: Navigation,
    screens: (table: Table) => HostedScreens,
    private readonly onClose: () => void,
  ) {
    const { settings, board_name: board, opening } = started;
    const { assist, game } = connection.seating.peek();
    this.step = signal(opening);
    this.number = game;
    this.entry = signal({
      id: connection.code,
      link: null,
      settings,
      board,
      assist,
      played: 0,
      length: 0,
    });
    this.hosted = screens(this);
  }

  get mode(): string | undefined {
    return this.started.settings.mode;
  }

  get layout(): Layout {
    return layoutOf(this.started);
  }

  get isOver(): boolean {
    return this.connection.seating.value.is_over || this.isReplaced;
  }

  /** Whether a later game has begun at this table. */
  get isReplaced(): boolean {
    return this.connection.seating.value.game !== this.number;
  }

  receive(
    { page: { news, log, lookout, summary }, table, version }: Answer,
    isLate: boolean,
  ): void {
    this.moves = summary.moves;
    if (!news) return;
    const { code, key, isSpeaker } = this.connection;
    const step = heardHere(news, table, isSpeaker);
    const names = table.seats.map(({ player, is_bot: isBot }) => nameOnScreen(player, isBot));
    const title = `Hosted: ${names.join(", ")}. ${table.you === null ? "You watch" : `You are ${names[table.you]}`}: ${step.how_far}`;
    updateSeat(code, key, { title, played: Date.now() });
    // Before a screen is open, the sounds would only delay its board.
    if (this.listener && !isLate) preloadSounds(step.beats.flatMap(({ sounds }) => sounds));
    this.step.value = step;
    this.waiting.push({ version, step, log, lookout, isLate });
    this.passOn();
  }

  /** Passes each piece of news to a screen. Returns a function that stops this. */
  follow(listener: (news: News) => void): () => void {
    this.listener = listener;
    this.passOn();
    return () => {
      this.listener = undefined;
    };
  }

  private passOn(): void {
    if (this.listener) for (const news of this.waiting.splice(0)) this.listener(news);
  }

  /** Returns the answer to a question. A move's result comes as news, as it does for everybody. */
  async run(command: string): Promise<Step> {
    const [name = ""] = command.split(" ");
    if (this.moves.includes(name)) return this.sendMove(command);
    if (this.isReplaced || (this.isOver && !QUESTIONS_FOR_THE_HOST.includes(name)))
      return (await engine.run(await this.localCopy(), command, true)).step;
    return (await this.connection.ask(command)).page.reply ?? this.step.peek();
  }

  async sendMove(command: string): Promise<Step> {
    if (!this.connection.key) throw new Error("you are watching. Take a seat to play");
    this.connection.remark.value = undefined;
    return this.move(this.connection.moveOf(command));
  }

  /** Sends the move of a button that has no place of its own to show a refusal. */
  send(command: string): void {
    this.sendMove(command).catch((error) => {
      if (!this.connection.remark.peek()) this.connection.say(errorMessage(error));
    });
  }

  /** Starts the table's next game, or goes there if somebody else has started it. */
  playAgain(): void {
    this.isStudied = false;
    if (this.connection.seating.peek().game === this.number) this.send("new");
    else this.navigation.toNextGame();
  }

  /** Sends a move, which may be from before a reload. If the answer was delayed, a notice says whether the move counted. */
  async move(move: Move): Promise<Step> {
    const { isMoveUnconfirmed } = this.connection;
    try {
      const { page } = await this.connection.move(move);
      if (isMoveUnconfirmed.peek()) this.connection.say("Your move got through, and counts once.");
      return page.reply ?? { ...this.step.peek(), beats: [], events: [] };
    } catch (error) {
      if (isMoveUnconfirmed.peek() && error instanceof Refusal)
        this.connection.say(`Your move did not count. ${errorMessage(error)}`, false);
      throw error;
    } finally {
      isMoveUnconfirmed.value = false;
    }
  }

  runAsking(command: string): Promise<Step> {
    return this.run(command);
  }

  take(moves: string): Promise<Step> {
    return this.sendMove(`take ${moves}`);
  }

  /** The host plays the bots. */
  async stepBot(): Promise<Step> {
    return this.step.peek();
  }

  async assist(): Promise<Step> {
    throw new Error("whoever opened the table chose whether everybody gets chances and hints");
  }

  async pick(aim: PickTarget): Promise<Picked> {
    if (this.isOver) return engine.pick(await this.localCopy(), aim);
    return this.ask(isPicked, typeof aim === "string" ? { what: aim } : { what: "pick", ...aim });
  }

  async look(_seat: number, question?: string): Promise<Step> {
    return question ? this.run(question) : this.step.peek();
  }

  async example(crook: Crook): Promise<string[]> {
    return engine.example(await this.sampleGame(), crook);
  }

  async kit(paper: Paper): Promise<string> {
    return engine.kit(await this.sampleGame(), paper);
  }

  log(): Promise<LogLine[]> {
    return this.ask(isList<LogLine>, { what: "log" });
  }

  async review(onProgress: (share: number) => void): Promise<Chapter[]> {
    if (!this.isOver) return this.ask(isList<Chapter>, { what: "review" }, 60_000);
    this.isStudied = true;
    return engine.review(await this.localCopy(), proxy(onProgress));
  }

  async playback(): Promise<PlaybackFrame[]> {
    this.isStudied = true;
    return engine.playback(await this.localCopy());
  }

  async save(): Promise<string> {
    const text = await fetchText(`${this.connection.path}/save?game=${this.number}`);
    // Every save starts like this, and a proxy's own page does not.
    if (!text.startsWith("stop-thief ")) throw new Error(whyUnanswered());
    return text;
  }

  /** An address that works only on this computer is of no use to a guest. */
  invitation(): Promise<Invitation> {
    const isLocal = /^(localhost|127\.|\[::1\])/.test(location.hostname);
    return this.ask(isInvitation, {
      what: "invitation",
      base: isLocal ? null : new URL(".", location.href).href,
    });
  }

  async refresh(): Promise<void> {
    this.connection.wake();
  }

  async noteSeen(): Promise<void> {}

  async close(): Promise<void> {
    this.onClose();
    for (const held of [this.copy, this.sample])
      await held?.then(
        (handle) => engine.close(handle),
        () => {},
      );
  }

  private async ask<T>(isExpected: TypeGuard<T>, body: object, timeoutMs?: number): Promise<T> {
    await untilShown();
    return fetchJson(`${this.connection.path}/page`, isExpected, {
      key: this.connection.key,
      body,
      timeoutMs,
    });
  }

  /** A game that is over has no secrets, so it is opened here and outlasts the next one's start. */
  private localCopy(): Promise<Handle> {
    this.copy ??= this.save().then(async (text) => (await engine.open(text)).handle);
    this.copy.catch(() => {
      this.copy = undefined;
    });
    return this.copy;
  }

  /** A local game with the same board and rules, and another seed. */
  private sampleGame(): Promise<Handle> {
    const { settings, board_file: board } = this.started;
    this.sample ??= engine
      .start({ ...settings, seed: undefined }, board, 0)
      .then(({ handle }) => handle);
    return this.sample;
  }
}
