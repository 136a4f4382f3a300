// One game in this browser: each command is run in the engine and stored, and only then handed on to be shown.

import { batch, type Signal, signal } from "@preact/signals";
import { proxy } from "comlink";
import { engine } from "../engine/client";
import type {
  CasePlan,
  Chapter,
  Crook,
  Layout,
  LogLine,
  Picked,
  PlaybackFrame,
  Seat,
  Started,
  Step,
} from "../engine/types";
import type { CommandResult, Handle, OpenedGame, Paper, PickTarget } from "../engine/worker";
import * as database from "../storage/database";
import type { GameEntry, GameId, StoredGame } from "../storage/entry";
import { GameWriter } from "../storage/writer";
import { type Game, layoutOf } from "./game";
import { dateOf, type GameOptions, isCurrent, randomSeed, wantsAssistance } from "./links";
import { noteResult } from "./note-result";

const SAVE_START = "stop-thief save";

/** Opens a stored game, and gives its latest step and the text to go on from. */
async function reopen({ entry, text }: StoredGame): Promise<[OpenedGame, CommandResult]> {
  const start = entry.settings.mode === "puzzle" ? text.indexOf(SAVE_START) : 0;
  if (start >= 0) {
    const opened = await engine.open(text.slice(start));
    return [opened, { step: opened.started.opening, save: text }];
  }
  // Releases before 1.3 kept a puzzle's typed commands. Its save is added after them.
  const opened = await engine.start(entry.settings, null, 0);
  const done = { step: opened.started.opening, save: text };
  for (const line of text.split("\n").filter(Boolean)) {
    const { step, save } = await engine.run(opened.handle, line);
    done.step = step;
    done.save += save;
  }
  return [opened, done];
}

function seen({ puzzle }: Step): Partial<GameEntry> {
  return puzzle ? { seen: puzzle.solution.length > 0 ? 0 : Date.now() } : {};
}

/** The seed of a generated town. A save records that seed only in the board's name. */
async function townOf({ board_name: name, layout }: Started): Promise<string | undefined> {
  const [, town] = /\(town ([\w-]+)\)$/.exec(name) ?? [];
  const drawn = town ? await engine.town(town).catch(() => undefined) : undefined;
  return drawn && drawn.svg === layout?.svg ? town : undefined;
}

export class LocalGame implements Game {
  readonly step: Signal<Step>;
  readonly reloads: Signal<number> = signal(0);
  readonly started: Started;
  private handle: Handle;

  private constructor(
    { handle, started }: OpenedGame,
    readonly writer: GameWriter,
  ) {
    this.handle = handle;
    this.started = started;
    this.step = signal(started.opening);
  }

  private static async shelve(
    opened: OpenedGame,
    link: string | null,
    played: number = link === null ? Date.now() : 0,
  ): Promise<LocalGame> {
    const { settings, board_name: board, opening } = opened.started;
    const entry = {
      id: database.newId(),
      link,
      settings,
      board,
      played,
      daily: isCurrent(link),
      how_far: opening.how_far,
      ...(settings.mode === "solo" && { begun: dateOf(0) }),
      length: 0,
    };
    const game = new LocalGame(opened, new GameWriter({ entry, text: opened.save }));
    await game.writer.store();
    return game;
  }

  static async start(
    options: GameOptions,
    board: string | null,
    link: string | null,
  ): Promise<LocalGame> {
    const opened = await engine.start(options, board, randomSeed());
    // The engine keeps only the board, and a link needs the town's name.
    if (options.town) opened.started.settings.town = options.town.trim();
    const game = await LocalGame.shelve(opened, link);
    if (game.mode === "play" && wantsAssistance(options)) await game.assist(true);
    return game;
  }

  static async startCase({ settings, link }: CasePlan): Promise<LocalGame> {
    return LocalGame.shelve(await engine.startCase(settings), link);
  }

  /** A scanner for when the last game cannot be opened. It counts as the last game only once played. */
  static async fallback(): Promise<LocalGame> {
    return LocalGame.shelve(await engine.start({}, null, randomSeed()), null, 0);
  }

  /** A game from a file. It becomes a new entry, so that it overwrites nothing. */
  static async import(text: string): Promise<LocalGame> {
    const opened = await engine.open(text);
    opened.started.settings.town = await townOf(opened.started);
    return LocalGame.shelve(opened, null);
  }

  static async resume(id: GameId): Promise<LocalGame> {
    const { entry, text } = await database.read(id);
    const [opened, { step, save }] = await reopen({ entry, text });
    const game = new LocalGame(opened, new GameWriter({ entry, text: save }));
    game.step.value = entry.assist ? (await engine.assist(opened.handle, true)).step : step;
    if (entry.length !== save.length || !entry.how_far)
      await game.writer.store({ how_far: step.how_far });
    return game;
  }

  get entry(): Signal<GameEntry> {
    return this.writer.entry;
  }

  get mode(): string | undefined {
    return this.started.settings.mode;
  }

  get layout(): Layout {
    return layoutOf(this.started);
  }

  get isStored(): Signal<boolean> {
    return this.writer.stored;
  }

  async save(): Promise<string> {
    return this.writer.text;
  }

  run(line: string, answer?: boolean): Promise<Step> {
    return this.change(() => engine.run(this.handle, line, answer));
  }

  async runAsking(line: string, ask: (question: string) => Promise<boolean>): Promise<Step> {
    const step = await this.run(line);
    return step.question ? this.run(line, await ask(step.question)) : step;
  }

  take(moves: string): Promise<Step> {
    const reloads = this.reloads.peek();
    return this.change(() => {
      if (reloads !== this.reloads.peek()) throw new Error("the game went on in another tab");
      return engine.take(this.handle, moves);
    });
  }

  stepBot(): Promise<Step> {
    return this.change(() => engine.stepBot(this.handle));
  }

  assist(on: boolean): Promise<Step> {
    return this.change(async () => {
      await this.writer.store({ assist: on });
      return engine.assist(this.handle, on);
    });
  }

  /** A pick changes nothing, so it waits for no lock and no storage. */
  pick(aim: PickTarget): Promise<Picked> {
    return engine.pick(this.handle, aim);
  }

  look(seat: Seat, question?: string): Promise<Step> {
    return engine.look(this.handle, seat, question);
  }

  example(crook: Crook): Promise<string[]> {
    return engine.example(this.handle, crook);
  }

  kit(paper: Paper): Promise<string> {
    return engine.kit(this.handle, paper);
  }

  log(): Promise<LogLine[]> {
    return engine.log(this.handle);
  }

  review(onProgress: (share: number) => void): Promise<Chapter[]> {
    return engine.review(this.handle, proxy(onProgress));
  }

  playback(): Promise<PlaybackFrame[]> {
    return engine.playback(this.handle);
  }

  refresh(): Promise<void> {
    return this.writer.runExclusively(() => this.loadOtherTabsMoves());
  }

  /** Makes this the last game played. */
  touch(): Promise<void> {
    return this.writer.runExclusively(async () => {
      await this.loadOtherTabsMoves();
      await this.writer.store({ played: Date.now() });
    });
  }

  async noteSeen(): Promise<void> {
    if (this.entry.value.daily)
      await this.writer.runExclusively(() => this.writer.store(seen(this.step.peek())));
  }

  close(): Promise<void> {
    return this.writer.runExclusively(() => engine.close(this.handle));
  }

  private change(work: () => Promise<CommandResult>): Promise<Step> {
    return this.writer.runExclusively(async () => {
      await this.loadOtherTabsMoves();
      const { step, save } = await work();
      if (save) {
        this.writer.text += save;
        await this.writer.store({ how_far: step.how_far, played: Date.now(), ...seen(step) });
      }
      await noteResult(this.entry.value, this.step.peek(), step);
      this.step.value = step;
      return step;
    });
  }

  private async loadOtherTabsMoves(): Promise<void> {
    if (!(await this.writer.isBehind())) return;
    const later = await LocalGame.resume(this.entry.value.id).catch(() => undefined);
    if (!later) return;
    await engine.close(this.handle);
    this.handle = later.handle;
    this.writer.text = later.writer.text;
    batch(() => {
      this.entry.value = later.entry.value;
      this.step.value = later.step.value;
      this.reloads.value++;
    });
  }
}
