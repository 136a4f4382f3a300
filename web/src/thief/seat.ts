// The seat of a person who plays the thief, in the scanner and in a full game.

import { batch, type Signal, signal } from "@preact/signals";
import type { Spot } from "../board/atlas";
import type { Framing } from "../board/board";
import type { Secrets, Space, Step, WayButton } from "../engine/types";
import type { Game } from "../game/game";
import { capitalize } from "../parts/prose";
import { ask } from "../sheets/question";

export class ThiefSeat {
  /** What the thief alone may see, while it is on the screen. */
  readonly secrets: Signal<Secrets | undefined> = signal();
  /** A space that he has pointed at, to have only the choices that end there. */
  readonly aim: Signal<Space | undefined> = signal();
  /** The command of a move with a forced line that he has pressed once, and has yet to confirm. */
  private readonly pressed: Signal<string | undefined> = signal();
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
    const pressed = ways.filter(({ command }) => command === this.pressed.value);
    const aimed = ways.filter(({ space }) => space === this.aim.value);
    return [pressed, aimed].find((some) => some.length > 0) ?? ways;
  }

  /** The move whose forced line is shown, which is when no other move has a button. */
  get considered(): WayButton | undefined {
    const [way, other] = this.ways;
    return other ? undefined : way;
  }

  /** Offers only the moves that end on a space. Without a space, it offers all of them again. */
  aimAt(space: Space | undefined): void {
    batch(() => {
      this.aim.value = space;
      this.pressed.value = undefined;
    });
    this.revealForcedLine();
  }

  /** Makes a move, unless it forces further moves that he has not been shown yet. */
  async press(way: WayButton): Promise<void> {
    if (way.forced.length === 0 || way === this.considered) return this.choose(way);
    this.pressed.value = way.command;
    this.revealForcedLine();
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
      this.pressed.value = undefined;
    });
  }

  async choose({ command }: Pick<WayButton, "command">): Promise<void> {
    if (!this.secrets.peek() || this.isMoving) return;
    this.isMoving = true;
    await this.take(command).finally(() => {
      this.isMoving = false;
    });
  }

  /** A card works only once, so its paragraph of the rules is shown before it is played. */
  async offerCard(name: string, command: string): Promise<void> {
    const rules = this.game.started.topics.flatMap(({ paragraphs }) => paragraphs);
    const effect = rules.find((rule) => rule.startsWith(`${name}: `))?.slice(name.length + 2);
    const secrets = this.secrets.peek();
    const question = `Play ${capitalize(name)}? ${effect ?? ""} The card works only once.`;
    if ((await ask(question)) && secrets === this.secrets.peek()) await this.choose({ command });
  }

  private revealForcedLine(): void {
    const way = this.considered;
    if (way?.forced.length) this.framing.value = { must: [way.space, ...way.forced], gentle: true };
  }

  private show(secrets: Secrets, isAgain = false): void {
    const { ways } = secrets;
    const near = ways.flatMap(({ space, forced }) => [space, ...(ways.length === 1 ? forced : [])]);
    batch(() => {
      this.secrets.value = secrets;
      this.isAgain.value = isAgain;
      this.aim.value = undefined;
      this.pressed.value = undefined;
      this.framing.value = secrets.space
        ? { must: [secrets.space, ...near, ...this.around(secrets.space)] }
        : {};
    });
  }
}
