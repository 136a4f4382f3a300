// Tells a tap from a drag. The browser's click cannot: panning cancels it at the first pixel.

import { distance, type Point } from "./geometry";

/** How many pixels a tap may slide. */
const MAX_SLIDE_PX = { finger: 12, mouse: 6 };

const pointOf = ({ clientX: x, clientY: y }: PointerEvent): Point => ({ x, y });

export class TapDetector {
  /** Where the pointer came down, while this can still be a tap. */
  private start: Point | undefined;

  /** A second finger makes it a pinch. */
  down(event: PointerEvent): void {
    this.start = event.isPrimary && event.button === 0 ? pointOf(event) : undefined;
  }

  /** A drag that comes back to its start is still a drag. */
  move(event: PointerEvent): void {
    const limit = event.pointerType === "mouse" ? MAX_SLIDE_PX.mouse : MAX_SLIDE_PX.finger;
    if (this.start && distance(this.start, pointOf(event)) > limit) this.start = undefined;
  }

  isTap(lifting: PointerEvent): boolean {
    this.move(lifting);
    const isTap = this.start !== undefined;
    this.start = undefined;
    return isTap;
  }
}
