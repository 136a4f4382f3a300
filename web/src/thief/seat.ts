// The seat of a person who plays the thief, in the scanner and in a full game.

import { batch, type Signal, signal } from "@preact/signals";
import type { Spot } from "../board/atlas";
import type { Framing } from "../board/board";
import type { Secrets, Space, Step, WayButton } from "../engine/types";
import type { Game } from "../game/game";

export class ThiefSeat {
  /** What the thief alone may see, while it is on the screen. */
  readonly secrets: Signal<Secrets | undefined> = signal();
  /** A space that he has pointed at, to have only the choices that end there. */
  readonly aim: Signal<Space | undefined> = signal();
  /** Whether he has just moved, and must choose again before anybody else acts. */
  readonly isAgain: Signal<boolean> = signal(false);
  private isMoving = false;
  /** Counts the calls of `cover`, so that a late answer uncovers nothing. */
  private covers = 0;

  constructor(
    private readonly game: Game,
    private readonly framing: Signal<Framing>,
    /** Makes a move and tells what follows. It covers his screen, or has him `goOn`. */
    private readonly take: (command: string) => Promise<void>,
    /** What else he must see from a space. */
    private readonly around: (space: Space) => Spot[] = () => [],
  ) {}

  get ways(): WayButton[] {
    const ways = this.secrets.value?.ways ?? [];
    const aimed = ways.filter(({ space }) => space === this.aim.value);
    return aimed.length > 0 ? aimed : ways;
  }

  /** Shows the secrets that a step carries, as it does when only bots oppose the thief. */
  follow({ thief_turn: turn }: Step): void {
    if (turn?.secrets) this.show(turn.secrets);
    else this.cover();
  }

  /** Keeps the thief's map up between his turns, on a device of his own. */
  watch(secrets: Secrets | null): void {
    this.secrets.value = secrets ?? undefined;
  }

  async uncover(isAgain = false): Promise<void> {
    const covers = this.covers;
    const turn = this.game.step.peek().thief_turn;
    const secrets = turn && (await this.game.look(turn.seat)).thief_turn?.secrets;
    if (secrets && covers === this.covers && !document.hidden) this.show(secrets, isAgain);
  }

  /** Shows his next choice, if his screen is still up. Once it is covered, only he brings it back. */
  async goOn(): Promise<void> {
    if (this.secrets.peek()) await this.uncover(true);
  }

  cover(): void {
    this.covers++;
    if (!this.secrets.peek()) return;
    batch(() => {
      this.secrets.value = undefined;
      this.aim.value = undefined;
    });
  }

  async choose({ command }: Pick<WayButton, "command">): Promise<void> {
    if (!this.secrets.peek() || this.isMoving) return;
    this.isMoving = true;
    await this.take(command).finally(() => {
      this.isMoving = false;
    });
  }

  private show(secrets: Secrets, isAgain = false): void {
    const near = secrets.ways.map(({ space }) => space);
    batch(() => {
      this.secrets.value = secrets;
      this.isAgain.value = isAgain;
      this.aim.value = undefined;
      this.framing.value = secrets.space
        ? { must: [secrets.space, ...near, ...this.around(secrets.space)] }
        : {};
    });
  }
}
