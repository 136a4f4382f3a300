// Finds room on the board for pawns, chances and badges, clear of the numbers and of each other.

import { type Signal, signal } from "@preact/signals";
import type { Atlas } from "./atlas";
import { type Box, boxAround, contains, distance, ORIGIN, overlap, type Point } from "./geometry";

/** The kinds of tag, in the order in which they get their pick of the room. */
const KINDS = ["pawn on its square", "pawn beside a number", "chance", "badge", "clue"] as const;

export interface TagRequest {
  kind: (typeof KINDS)[number];
  /** The point of the board that the tag belongs to. */
  anchor: Point;
  /** Where its centre goes if there is room, measured from the anchor. */
  preferred: Point;
  width: number;
  height: number;
}

/** A tag's centre is at most this far across or down from its preferred place, in steps of this size. */
const MAX_SHIFT = 90;
const SHIFT_STEP = 3;
/** Straying from the anchor is this much worse than going round it. */
const STRAY_COST = 3;

const offsetsByPreference = new Map<string, Point[]>();

/** The offsets to try, the best first. */
function offsetsNear(preferred: Point): Point[] {
  const key = `${preferred.x} ${preferred.y}`;
  const known = offsetsByPreference.get(key);
  if (known) return known;
  const offsets: (Point & { cost: number })[] = [];
  for (let y = preferred.y - MAX_SHIFT; y <= preferred.y + MAX_SHIFT; y += SHIFT_STEP)
    for (let x = preferred.x - MAX_SHIFT; x <= preferred.x + MAX_SHIFT; x += SHIFT_STEP) {
      const stray = Math.max(0, distance({ x, y }, ORIGIN) - distance(preferred, ORIGIN));
      offsets.push({ x, y, cost: distance({ x, y }, preferred) + STRAY_COST * stray });
    }
  offsets.sort((one, other) => one.cost - other.cost);
  offsetsByPreference.set(key, offsets);
  return offsets;
}

export class Placer {
  /** How much larger a route's clue numbers are drawn, to be read while the view is zoomed out. */
  readonly magnification: Signal<number> = signal(1);
  private readonly requests = new Map<TagRequest, (offset: Point) => void>();
  private isScheduled = false;

  constructor(private readonly atlas: Atlas) {}

  /** Calls `onPlaced` whenever the tags are arranged. Returns a function that removes this tag. */
  add(request: TagRequest, onPlaced: (offset: Point) => void): () => void {
    this.requests.set(request, onPlaced);
    this.schedule();
    return () => {
      this.requests.delete(request);
      this.schedule();
    };
  }

  /** Waits for the other tags of the same drawing, but not for the next frame. */
  private schedule(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    queueMicrotask(() => {
      this.isScheduled = false;
      this.arrange();
    });
  }

  private arrange(): void {
    const taken = [...this.atlas.numbers];
    const rank = ([{ kind }]: [TagRequest, unknown]): number => KINDS.indexOf(kind);
    const requests = [...this.requests].sort((one, other) => rank(one) - rank(other));
    for (const [{ anchor, preferred, width, height }, onPlaced] of requests) {
      const boxAt = ({ x, y }: Point, margin = 0): Box =>
        boxAround({ x: anchor.x + x, y: anchor.y + y }, width + 2 * margin, height + 2 * margin);
      const surroundings = boxAt(preferred, MAX_SHIFT);
      const nearby = taken.filter((box) => overlap(box, surroundings));
      const isFree = (box: Box): boolean =>
        contains(this.atlas.whole, box) && !nearby.some((other) => overlap(box, other));
      const offset = isFree(boxAt(preferred))
        ? preferred
        : (offsetsNear(preferred).find((each) => isFree(boxAt(each))) ?? preferred);
      taken.push(boxAt(offset));
      onPlaced(offset);
    }
  }
}
