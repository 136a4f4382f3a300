// The engine's picture of the board, with whatever is drawn on top of it.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Layout, Space } from "../engine/types";
import { Icon } from "../parts/icon";
import { around, boxOf, whole } from "./geometry";
import { Viewport } from "./viewport";

interface Props {
  layout: Layout;
  name: string;
  /** The spaces to bring into sight whenever they change. */
  focus: Space[];
  children: ComponentChildren;
}

export function Board({ layout, name, focus, children }: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const viewport = useRef<Viewport>(null);
  // As an image, nothing in a board's file can run or reach into the page.
  const picture = useMemo(
    () => URL.createObjectURL(new Blob([layout.svg], { type: "image/svg+xml" })),
    [layout],
  );
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);

  useLayoutEffect(() => {
    if (!svg.current || !content.current) return;
    const view = new Viewport(svg.current, content.current, whole(layout));
    const part = around(
      layout.squares.filter(({ space }) => space && focus.includes(space)).map(boxOf),
    );
    const resizing = new ResizeObserver(() => view.frame(part));
    viewport.current = view;
    resizing.observe(svg.current);
    return () => resizing.disconnect();
  }, [layout, focus.join()]);

  const control = (
    icon: "plus" | "minus" | "fit",
    label: string,
    action: () => void,
  ): JSX.Element => (
    <button type="button" class="round" aria-label={label} onClick={action}>
      <Icon name={icon} />
    </button>
  );
  return (
    <div class="board">
      <svg
        ref={svg}
        role="img"
        aria-label={`The board: ${name}. Arrow keys move it, and plus and minus zoom.`}
        tabindex={0}
        onKeyDown={(event) => viewport.current?.press(event.key) && event.preventDefault()}
      >
        <g ref={content}>
          <image href={picture} {...whole(layout)} />
          {children}
        </g>
      </svg>
      <div class="zoom">
        {control("plus", "Zoom in", () => viewport.current?.zoomBy(1.5))}
        {control("minus", "Zoom out", () => viewport.current?.zoomBy(1 / 1.5))}
        {control("fit", "Whole board", () => viewport.current?.frame())}
      </div>
    </div>
  );
}
