// Animates what happened in a full game, live or in a playback, at a pace that can be followed.

import { batch, type Signal, signal } from "@preact/signals";
import type { Atlas } from "../board/atlas";
import type { Framing } from "../board/board";
import { spacesOf } from "../board/marks";
import { BeatPlayer, lengthOf } from "../device/player";
import type {
  Action,
  Area,
  ChaseState,
  Clue,
  DescribedClue,
  LogLine,
  PageBeat,
  Route,
  Seat,
  Space,
  Square,
} from "../engine/types";

/** How a game stands after a command. */
export interface Position {
  state: ChaseState;
  clues: DescribedClue[];
}

/** What is on the table at this moment of the telling. */
export interface Scene extends ChaseState {
  clues: Clue[];
  area: Area | undefined;
  /** These counters restart an animation when the same clue or roll comes again. */
  heard: number;
  rolls: number;
  arrest?: Space;
  /** Where the thief is, in a playback. */
  seenAt?: Space;
  trail: Route;
  /** Whether his poster has just been turned up. */
  isNew?: boolean;
}

const STEP_MS = 90;
const READING_MS = 1300;
/** How long each action is left on the screen. */
const PAUSES_MS = {
  stay: READING_MS,
  verdict: READING_MS,
  clue: 900,
  roll: 500,
  use: 700,
  walk: 250,
  leap: 700,
  arrest: 700,
  trail: 0,
  poster: 1100,
};
/** Shortens the pauses for a person who plays the thief, and so knows each clue already. */
const THIEF_PAUSE_FACTOR = 0.3;
const MAX_RECENT_CLUES = 8;

/** The lines of a log. */
export function linesOf(beats: PageBeat[]): LogLine[] {
  const told = beats.filter(({ suspense, text }) => text && !suspense);
  return told.map(({ text, display, action }) => {
    const isClue = action?.kind === "clue" || action?.kind === "stay";
    return { text, clue: isClue ? display : null, n: isClue ? action.n : null };
  });
}

export class Animator {
  readonly player = new BeatPlayer();
  readonly scene: Signal<Scene>;
  readonly framing: Signal<Framing> = signal({});
  /** The words of the beat that is being told. */
  readonly words: Signal<string> = signal("");
  readonly log: Signal<LogLine[]> = signal([]);
  /** Set while a trail waits to be looked at. Calling it goes on. */
  readonly goOn: Signal<(() => void) | undefined> = signal();
  /** The cards, arrests and fines that were skipped over. */
  missed: string[] = [];
  /** Whether somebody is looking around, so that nothing here may move their view. */
  isHeld = false;
  /** How long a capture's trail stays at a hosted table. In a local game it waits for a tap. */
  trailMs: number | undefined;
  /** An arrest as far as it has been told, and whether any of that was skipped. */
  private arrest: { words: string; isMissed: boolean } | undefined;
  private unheard: PageBeat | undefined;

  constructor(
    private readonly atlas: Atlas,
    { state }: Position,
  ) {
    this.scene = signal({ ...state, clues: [], area: undefined, heard: 0, rolls: 0, trail: [] });
  }

  /** Tells the beats, and ends in the position that they lead to. */
  async perform(beats: PageBeat[], after: Position): Promise<void> {
    // In a heist, a caught thief stays where he is until the next one appears.
    if (after.state.hideout) this.update({ hideout: after.state.hideout });
    for (const [index, beat] of beats.entries()) {
      const { action, sounds } = beat;
      this.tell(beat);
      // Each `await` lets the browser draw, which would only slow a skip down.
      if (this.player.skipped && action?.kind !== "trail") continue;
      if (action?.kind === "walk") await this.walk(action.seat, action.path);
      if (action?.kind === "trail") await this.waitOnTrail(after);
      const next = beats[index + 1];
      const isBrisk = Boolean(after.state.hideout) && action?.kind !== "verdict";
      let usual = beat.suspense ? 0 : READING_MS;
      if (action) usual = PAUSES_MS[action.kind];
      if (isBrisk) usual *= THIEF_PAUSE_FACTOR;
      const isHeard = beat.waits || (next !== undefined && next.sounds.length > 0);
      const overlaps = isHeard && !(isBrisk && action?.kind === "clue");
      // A person need not wait for the dice to come to rest.
      const isCue = action?.kind === "roll" && !after.state.pawns[action.seat]?.is_bot;
      if (!isCue) await this.player.pause(Math.max(usual, overlaps ? lengthOf(sounds) : 0));
    }
    this.settle(after);
  }

  /** Applies the beats without animation, for the person who made the move. */
  catchUp(beats: PageBeat[], after: Position): void {
    this.player.sound(beats.flatMap(({ sounds }) => sounds));
    this.log.value = [...this.log.peek(), ...linesOf(beats)];
    this.words.value = linesOf(beats).at(-1)?.text ?? "";
    this.settle(after);
  }

  settle({ state, clues }: Position): void {
    const displays = clues.map(({ display }) => display);
    this.update({
      ...state,
      clues: displays,
      area: clues.at(-1)?.area,
      arrest: undefined,
      trail: [],
    });
  }

  /** Ends a skip. The last clue is the one that matters, so it sounds even then. */
  rest(): void {
    this.player.skipped = false;
    this.player.sound(this.unheard?.sounds ?? []);
    this.unheard = undefined;
  }

  /** Brings the detective to act and the last clue's area into sight, or all that a lesson is about. */
  frameTurn(tip?: Space): void {
    const { pawns, active, area, hideout, seenAt, solo } = this.scene.peek();
    if (solo?.lesson) {
      const { names_from_afar: hasNoPawn, shown_route: route, correction } = solo.lesson;
      const must = [
        ...route.slice(-2),
        ...solo.areas_to_search.flatMap((each) => this.atlas.inArea(each)),
        ...(correction ? [correction.space, ...correction.earlier_spaces] : []),
        ...(hasNoPawn ? [] : pawns.map(({ square }) => square)),
      ];
      this.frame({ must });
      return;
    }
    const must = [pawns[active]?.square, seenAt ?? hideout, tip].flatMap((spot) => spot ?? []);
    const wish = this.atlas.inArea(area);
    // A case is in a town that the player has never seen, so its first view has the whole area.
    this.frame(solo && solo.turns <= 1 ? { must: [...must, ...wish] } : { must, wish });
  }

  putPosterAway(): void {
    if (this.scene.peek().isNew) this.update({ isNew: false });
  }

  drawTrail(trail: Route): void {
    this.update({ trail, arrest: undefined });
    this.frame({ must: spacesOf(trail) });
  }

  private tell(beat: PageBeat): void {
    const { text, continues, suspense, action } = beat;
    if (action?.kind === "clue") this.unheard = this.player.skipped ? beat : undefined;
    if (!suspense) this.noteMissed(beat);
    this.player.sound(beat.sounds);
    const framing = this.framing.peek();
    batch(() => {
      this.words.value = continues ? this.words.peek() + text : text;
      this.log.value = [...this.log.peek(), ...linesOf([beat])];
      if (action) this.act(action);
      if (this.player.skipped && action?.kind !== "trail") this.framing.value = framing;
    });
  }

  /** An arrest is told whole, with the clues of an escape, even if only its end was skipped. */
  private noteMissed({ text, display, waits, action }: PageBeat): void {
    const isFlight = action?.kind === "clue" && waits;
    if (action?.kind === "arrest") this.arrest = { words: "", isMissed: false };
    else if (action?.kind !== "verdict" && !isFlight) this.arrest = undefined;
    if (this.arrest) {
      this.arrest.words = `${this.arrest.words} ${isFlight ? display : text}`.trim();
      if (this.arrest.isMissed) this.missed.pop();
      this.arrest.isMissed ||= this.player.skipped;
      if (this.arrest.isMissed) this.missed.push(this.arrest.words);
    } else if (this.player.skipped && (!action || action.kind === "leap")) this.missed.push(text);
  }

  private act(action: Action): void {
    const scene = this.scene.peek();
    switch (action.kind) {
      case "clue": {
        const { n, clue, area, space } = action;
        const clues = [...scene.clues, clue].slice(-MAX_RECENT_CLUES);
        this.update({
          clues,
          latest_clue: n,
          area,
          heard: scene.heard + 1,
          seenAt: space ?? undefined,
          arrest: undefined,
        });
        if (scene.solo?.lesson) this.frameTurn();
        else if (area !== scene.area) this.frame({ wish: this.atlas.inArea(area) });
        else if (space) this.frame({ must: [space], gentle: true });
        break;
      }
      case "roll": {
        const { seat: active, dice } = action;
        this.update({ active, dice, rolls: scene.rolls + 1, arrest: undefined });
        this.frameTurn();
        break;
      }
      case "use":
        this.update({ active: action.seat, arrest: undefined });
        this.frameTurn();
        break;
      case "walk":
        if (this.player.skipped) this.move(action.seat, action.path.at(-1) ?? "");
        this.frame({ must: action.path, gentle: true });
        break;
      case "leap":
        this.move(action.seat, action.to);
        this.frame({ must: [action.to], gentle: true });
        break;
      case "arrest":
        this.update({ arrest: action.space });
        this.frame({ must: [action.space], gentle: true });
        break;
      case "trail":
        this.drawTrail(action.route);
        break;
      case "poster":
        this.update({
          face: action.face,
          reward: action.reward ?? scene.reward,
          isNew: true,
          clues: [],
          area: undefined,
          trail: [],
        });
    }
  }

  private async walk(seat: Seat, path: Square[]): Promise<void> {
    for (const square of path) {
      this.move(seat, square);
      await this.player.pause(STEP_MS);
    }
  }

  /** A capture is not skipped over: its trail stays until somebody goes on. */
  private async waitOnTrail({ state }: Position): Promise<void> {
    this.update({ pawns: state.pawns, progress: state.progress, is_last_ours: state.is_last_ours });
    this.missed = [];
    this.unheard = undefined;
    await new Promise<void>((resolve) => {
      this.goOn.value = resolve;
      if (this.trailMs !== undefined) setTimeout(resolve, this.trailMs);
    });
    this.goOn.value = undefined;
    // A lesson's next thief has no poster to clear the table for him.
    if (state.solo && !state.ending) {
      this.words.value = "";
      this.update({ ...state, clues: [], area: undefined, trail: [] });
    }
    this.player.skipped = false;
  }

  private frame(framing: Framing): void {
    if (!this.isHeld) this.framing.value = framing;
  }

  private move(seat: Seat, square: Square): void {
    const { pawns } = this.scene.peek();
    this.update({
      pawns: pawns.map((pawn, index) => (index === seat ? { ...pawn, square } : pawn)),
    });
  }

  private update(part: Partial<Scene>): void {
    this.scene.value = { ...this.scene.peek(), ...part };
  }
}
