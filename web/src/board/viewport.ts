// Panning and zooming by touch, wheel and keyboard.

import type { Signal } from "@preact/signals";
import { type Selection, select } from "d3-selection";
import "d3-transition";
import type { Transition } from "d3-transition";
import { type D3ZoomEvent, type ZoomBehavior, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { type Box, boundingBox, CELL_SIZE, centre, distance, type Point } from "./geometry";

type Surface = Selection<SVGSVGElement, unknown, null, undefined>;

const MAX_SCALE = 2.5;
/** Framing zooms in no further, so that a single space is seen with its surroundings. */
const MAX_FRAMING_SCALE = 1;
/** Below this scale, numbers are hard to read and squares are hard to hit. */
const LEGIBLE_SCALE = 0.7;
/** The view zooms out this far if that brings a whole area into sight. */
const MIN_AREA_SCALE = 0.54;
/** The whole board is shown if it fits at this scale, as it does on a large screen. */
const MIN_WHOLE_BOARD_SCALE = 0.48;
/** A board up to this width is shown whole on a phone too, down to this scale. */
const SMALL_BOARD = { width: 24 * CELL_SIZE, scale: 0.36 };
/** Anything larger would not fit between two rows of numbers. */
const MAX_GROWTH = 1.7;
const MARGIN = CELL_SIZE * 0.4;
/** How many squares of a far area are shown, at least. */
const MIN_WISHED_SQUARES = 14;
/** The pixels at the bottom that buttons may cover. The board can be dragged clear of them. */
const BUTTONS_HEIGHT_PX = 44;
const GLIDE_MS = 320;

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

export class Viewport {
  /** The pixels at the top that a note covers, and that framing leaves free. */
  inset = 0;
  private readonly behaviour: ZoomBehavior<SVGSVGElement, unknown> = zoom<SVGSVGElement, unknown>();
  private readonly surface: Surface;
  private size = { width: 0, height: 0 };

  constructor(
    private readonly svg: SVGSVGElement,
    content: SVGGElement,
    private readonly board: Box,
    magnification: Signal<number>,
  ) {
    this.surface = select(svg);
    this.behaviour
      .extent(() => [
        [0, 0],
        [this.size.width, this.size.height],
      ])
      .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        content.setAttribute("transform", transform.toString());
      })
      .on("end", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        // Pawns and a route's clue numbers stay easy to find from afar.
        const growth = (scale: number): string =>
          clamp(scale / transform.k, 1, MAX_GROWTH).toFixed(1);
        content.style.setProperty("--grow", growth(1));
        magnification.value = Number(growth(LEGIBLE_SCALE));
      });
    this.surface.call(this.behaviour).on("dblclick.zoom", null);
  }

  /** Measures the element, and returns whether its size has changed. */
  measure(): boolean {
    const { width, height } = this.svg.getBoundingClientRect();
    const before = this.size;
    this.size = { width, height };
    return width !== before.width || height !== before.height;
  }

  /**
   * Shows all of `must`, and as much of `wish` as stays legible, but at least its nearest part.
   * If the whole board is legible, it is shown instead. With `isClose`, it must be easy to tap too.
   */
  frame(must: Box[], wish: Box[], glide: boolean, isClose = false): void {
    const start = boundingBox(must);
    const away = (box: Box): number => (start ? distance(centre(box), centre(start)) : 0);
    const nearest = start
      ? [...wish].sort((one, other) => away(one) - away(other)).slice(0, MIN_WISHED_SQUARES)
      : [];
    const all = boundingBox([...must, ...wish], MARGIN);
    const enough =
      this.board.width <= SMALL_BOARD.width ? SMALL_BOARD.scale : MIN_WHOLE_BOARD_SCALE;
    if (!all || this.minScale() > (isClose ? LEGIBLE_SCALE : enough)) {
      this.showWhole(glide);
      return;
    }
    const clearOfButtons = Math.min(this.scaleToFit(all, BUTTONS_HEIGHT_PX), MAX_FRAMING_SCALE);
    if (clearOfButtons >= MIN_AREA_SCALE) {
      this.show(this.nearestView(all, centre(all), clearOfButtons), clearOfButtons, glide);
      return;
    }
    const needed = boundingBox([...must, ...nearest], MARGIN) ?? all;
    const least =
      this.scaleToFit(all) >= MIN_AREA_SCALE ? 0 : Math.min(LEGIBLE_SCALE, this.scaleToFit(needed));
    const scale = clamp(this.scaleToFit(all), least, MAX_FRAMING_SCALE);
    this.show(this.nearestView(needed, centre(all), scale), scale, glide);
  }

  /** Moves as little as it takes to have some boxes in sight. */
  reveal(boxes: Box[]): void {
    const box = boundingBox(boxes, MARGIN);
    if (!box || this.isWhole()) return;
    const now = zoomTransform(this.svg);
    const [x, y] = now.invert([this.size.width / 2, (this.size.height + this.inset) / 2]);
    const scale = Math.min(now.k, this.scaleToFit(box));
    const to = this.nearestView(box, { x, y }, scale);
    if (scale < now.k || distance(to, { x, y }) > 1) this.show(to, scale, true);
  }

  /**
   * Zooms in around a point, if the squares are too small to hit reliably.
   * People tap one number after another, so the view stays still for as long as those can be read.
   */
  approach({ x, y }: Point, isNumber: boolean): void {
    const now = zoomTransform(this.svg);
    if (now.k < (isNumber ? 0.55 : 0.9) * LEGIBLE_SCALE && this.minScale() <= MIN_WHOLE_BOARD_SCALE)
      this.behaviour.scaleTo(this.moving(true), 1.15 * LEGIBLE_SCALE, now.apply([x, y]));
  }

  showWhole(glide: boolean): void {
    this.show(centre(this.board), this.minScale(), glide);
  }

  isWhole(): boolean {
    const { k, x, y } = zoomTransform(this.svg);
    const right = x + k * this.board.width;
    const bottom = y + k * this.board.height;
    return Math.min(x, y, this.size.width - right, this.size.height - bottom) >= -1;
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.surface, factor);
  }

  panBy(right: number, down: number): void {
    this.behaviour.translateBy(this.surface, -2 * CELL_SIZE * right, -2 * CELL_SIZE * down);
  }

  /** Where on the board a click was. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.svg.getBoundingClientRect();
    const [x, y] = zoomTransform(this.svg).invert([clientX - left, clientY - top]);
    return { x, y };
  }

  private moving(glide: boolean): Surface | Transition<SVGSVGElement, unknown, null, undefined> {
    const still = !glide || matchMedia("(prefers-reduced-motion: reduce)").matches;
    return still ? this.surface : this.surface.transition().duration(GLIDE_MS);
  }

  private minScale(): number {
    const { width, height } = this.size;
    return Math.min(
      width / this.board.width,
      Math.max(height / 2, height - this.inset - BUTTONS_HEIGHT_PX) / this.board.height,
    );
  }

  private scaleToFit({ width, height }: Box, bottomPx = 0): number {
    return Math.min(this.size.width / width, (this.size.height - this.inset - bottomPx) / height);
  }

  /** The centre that is nearest to `wanted` and has a box in sight. */
  private nearestView({ x, y, width, height }: Box, wanted: Point, scale: number): Point {
    const across = this.size.width / scale / 2;
    const down = (this.size.height - this.inset) / scale / 2;
    const clearOfButtons = Math.min(y + height - down + BUTTONS_HEIGHT_PX / scale, y + down);
    return {
      x: clamp(wanted.x, x + width - across, x + across),
      y: clamp(wanted.y, Math.max(y + height - down, clearOfButtons), y + down),
    };
  }

  private show({ x, y }: Point, wanted: number, glide: boolean): void {
    const { width, height } = this.size;
    const { inset } = this;
    if (width === 0 || height === 0) return;
    const scale = Math.max(wanted, this.minScale());
    this.behaviour.scaleExtent([this.minScale(), Math.max(MAX_SCALE, this.minScale())]);
    this.behaviour.translateExtent([
      [0, -inset / scale],
      [this.board.width, this.board.height + BUTTONS_HEIGHT_PX / scale],
    ]);
    const free = zoomIdentity
      .translate(width / 2, (height + inset) / 2)
      .scale(scale)
      .translate(-x, -y);
    const view: [[number, number], [number, number]] = [
      [0, 0],
      [width, height],
    ];
    const to = this.behaviour.constrain()(free, view, this.behaviour.translateExtent());
    this.behaviour.transform(this.moving(glide), to);
  }
}
