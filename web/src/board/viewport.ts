// Panning and zooming by touch, wheel and keyboard.

import { type Selection, select } from "d3-selection";
import { type D3ZoomEvent, type ZoomBehavior, zoom, zoomIdentity } from "d3-zoom";
import { type Box, centre } from "./geometry";

const CLOSEST = 2.5;
/** Framing goes no closer, so that a single space is seen with its surroundings. */
const CLOSEST_FRAME = 1.2;
const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [60, 0],
  ArrowRight: [-60, 0],
  ArrowUp: [0, 60],
  ArrowDown: [0, -60],
};

export class Viewport {
  private readonly behaviour: ZoomBehavior<SVGSVGElement, unknown> = zoom<SVGSVGElement, unknown>();
  private readonly surface: Selection<SVGSVGElement, unknown, null, undefined>;

  constructor(
    private readonly svg: SVGSVGElement,
    content: SVGGElement,
    private readonly board: Box,
  ) {
    this.surface = select(svg);
    this.behaviour
      .translateExtent([
        [0, 0],
        [board.width, board.height],
      ])
      .extent(() => [
        [0, 0],
        [this.size().width, this.size().height],
      ])
      .clickDistance(8)
      .on("zoom", ({ transform }: D3ZoomEvent<SVGSVGElement, unknown>) => {
        content.setAttribute("transform", transform.toString());
      });
    this.surface.call(this.behaviour).on("dblclick.zoom", null);
  }

  /** Shows a part of the board. Where the whole is legible, it shows that instead. */
  frame(part: Box = this.board): void {
    const { width, height } = this.size();
    if (width === 0 || height === 0) return;
    const fitting = (box: Box): number => Math.min(width / box.width, height / box.height);
    const farthest = fitting(this.board);
    const scale =
      farthest > 0.5 ? farthest : Math.max(farthest, Math.min(fitting(part), CLOSEST_FRAME));
    const { x, y } = centre(part);
    this.behaviour.scaleExtent([farthest, Math.max(CLOSEST, farthest)]);
    this.behaviour.transform(this.surface, zoomIdentity.scale(scale));
    this.behaviour.translateTo(this.surface, x, y);
  }

  zoomBy(factor: number): void {
    this.behaviour.scaleBy(this.surface, factor);
  }

  /** Returns whether the key means something here. */
  press(key: string): boolean {
    const step = ARROWS[key];
    if (step) this.behaviour.translateBy(this.surface, ...step);
    else if (key === "+" || key === "=") this.zoomBy(1.4);
    else if (key === "-") this.zoomBy(1 / 1.4);
    else return false;
    return true;
  }

  private size(): DOMRect {
    return this.svg.getBoundingClientRect();
  }
}
