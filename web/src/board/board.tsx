// The engine's picture of the board, with whatever is drawn on top of it. It reports what is picked.

import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { keyOf } from "../device/keys";
import { loadAfterEngine } from "../engine/client";
import type { LayoutSquare } from "../engine/types";
import { RoundButton } from "../parts/buttons";
import { focusFirstAction } from "../parts/dock";
import { useListeners } from "../parts/listeners";
import type { Atlas, Spot } from "./atlas";
import type { Box } from "./geometry";
import { BoardKey } from "./key";
import { Placer } from "./placer";
import { PlacerContext } from "./tag";
import { TapDetector } from "./touch";
import type { Viewport } from "./viewport";

/** What to bring into sight. The view moves whenever it gets a new object. */
export interface Framing {
  must?: Spot[];
  /** As much of this as stays legible. */
  wish?: Spot[];
  /** Whether the view moves only if it has to. */
  gentle?: boolean;
}

export interface Picking {
  /** Where the arrow keys start from. */
  from: Spot | undefined;
  /** Whether squares without a number are passed over. */
  numbersOnly?: boolean;
  /** Whether keys pick only while the board has the focus, since they have other uses. */
  ownKeys?: boolean;
  /** Whether it matters that exactly this square was hit. */
  needsAim: (square: LayoutSquare) => boolean;
  onPick: (square: LayoutSquare) => void;
}

interface Props {
  atlas: Atlas;
  name: string;
  framing: Framing;
  picking?: Picking;
  /** Whether to zoom in even on a board that is small enough to be shown whole. */
  isClose?: boolean;
  /** Whether the board shows secrets. The view is reset afterwards, since it could give one away. */
  isPrivate?: boolean;
  /** Called when somebody begins to look around. */
  onTouch?: () => void;
  /** Whether somebody is looking around, so that only a new framing may move the view. */
  isHeld?: () => boolean;
  /** A line that floats over the top of the board. */
  note?: ComponentChildren;
  /** One more button for the corner of the board. */
  extraButton?: ComponentChildren;
  children: ComponentChildren;
}

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
export const PICKING_KEYS =
  "arrows or a number pick a square, Enter goes to its choices, Shift and arrows move the board, and plus and minus zoom.";

const panning = loadAfterEngine(() => import("./viewport"));

export function Board(props: Props): JSX.Element {
  return panning.value ? <Pannable {...props} /> : <div class="board" />;
}

function Pannable({
  atlas,
  name,
  framing,
  picking,
  isClose,
  isPrivate,
  onTouch,
  isHeld,
  note,
  extraButton,
  children,
}: Props): JSX.Element {
  const svg = useRef<SVGSVGElement>(null);
  const content = useRef<SVGGElement>(null);
  const floating = useRef<HTMLDivElement>(null);
  const viewport = useRef<Viewport>(null);
  /** The framing to return to: the last one that was not gentle. */
  const home = useRef(framing);
  const typed = useRef("");
  const [showsKey, setShowsKey] = useState(false);
  const touch = useMemo(() => new TapDetector(), []);
  const placer = useMemo(() => new Placer(atlas), [atlas]);
  const aroundNumbers = useMemo(() => atlas.shapeWithoutNumbers(), [atlas]);
  const clipId = useId();
  // As an image, nothing in a board's file can run or reach into the page.
  const picture = useMemo(
    () => URL.createObjectURL(new Blob([atlas.layout.svg], { type: "image/svg+xml" })),
    [atlas],
  );
  useEffect(() => () => URL.revokeObjectURL(picture), [picture]);

  const boxes = (spots: Spot[] = []): Box[] => spots.map((spot) => atlas.box(spot));
  const belowNote = (): Viewport | null => {
    if (viewport.current) viewport.current.inset = floating.current?.offsetHeight ?? 0;
    return viewport.current;
  };
  const goHome = (glide: boolean): void =>
    belowNote()?.frame(boxes(home.current.must), boxes(home.current.wish), glide, isClose);
  useLayoutEffect(() => {
    if (!svg.current || !content.current || !panning.value) return;
    const view = new panning.value.Viewport(
      svg.current,
      content.current,
      atlas.whole,
      placer.magnification,
    );
    const resizing = new ResizeObserver(() => view.measure() && !isHeld?.() && goHome(false));
    viewport.current = view;
    // A poster may cover much of the top, and arrives after the framing.
    const covering = new ResizeObserver(
      () => floating.current?.querySelector(".wanted") && !isHeld?.() && goHome(true),
    );
    if (floating.current) covering.observe(floating.current);
    resizing.observe(svg.current);
    return () => {
      resizing.disconnect();
      covering.disconnect();
    };
  }, [atlas]);
  useLayoutEffect(() => {
    if (framing.gentle) return viewport.current?.reveal(boxes(framing.must));
    home.current = framing;
    goHome(true);
  }, [framing]);

  useLayoutEffect(() => {
    if (!isPrivate) goHome(false);
  }, [isPrivate]);

  const pickByKey = (square: LayoutSquare | undefined): void => {
    if (!square) return;
    picking?.onPick(square);
    viewport.current?.reveal(boxes([square.square]));
  };
  /** Returns whether the key means something here. */
  const press = (event: KeyboardEvent): boolean => {
    // Some keyboard layouts have +, - and = on the digits' keys. Inside a number they count as digits.
    const zooms = /^[-+=]$/.test(event.key) && !/^\d\d?$/.test(typed.current);
    const key = zooms ? event.key : keyOf(event);
    const arrow = ARROWS[key];
    const from = picking?.from === undefined ? undefined : atlas.get(picking.from);
    typed.current =
      /^\d$/.test(key) && typed.current.length < 3 ? typed.current + key : key.replace(/^\D.*/, "");
    if (arrow && from && !event.shiftKey)
      pickByKey(atlas.beyond(from, arrow, picking?.numbersOnly));
    else if (arrow) viewport.current?.panBy(...arrow);
    else if (key === "+" || key === "=") viewport.current?.zoomBy(1.4);
    else if (key === "-") viewport.current?.zoomBy(1 / 1.4);
    else if (picking && key === "Enter") focusFirstAction();
    else if (picking && typed.current) pickByKey(atlas.get(Number(typed.current)));
    else return false;
    return true;
  };
  // The keys work wherever the focus is, so that nobody has to tab back to the board.
  useListeners((leaving) => {
    const anywhere = (event: KeyboardEvent): void => {
      const onBoard = event.target === svg.current;
      const free =
        picking &&
        !picking.ownKeys &&
        event.key !== "Enter" &&
        !document.querySelector("dialog[open], .side:focus");
      if (event.ctrlKey || event.metaKey || event.altKey || !(onBoard || free) || !press(event))
        return;
      event.preventDefault();
      onTouch?.();
      if (!onBoard) svg.current?.focus();
    };
    addEventListener("keydown", anywhere, { signal: leaving });
  });

  const tapped = (event: PointerEvent): void => {
    const point = viewport.current?.pointOf(event);
    const square = point && atlas.under(point, picking?.numbersOnly);
    if (!square || !picking) return;
    if (picking.needsAim(square)) viewport.current?.approach(point, Boolean(square.space));
    picking.onPick(square);
  };
  const toggle = (): void =>
    viewport.current?.isWhole() ? goHome(true) : belowNote()?.showWhole(true);
  return (
    <div class="board" onPointerDownCapture={onTouch} onWheelCapture={onTouch}>
      <svg
        ref={svg}
        role={picking ? "application" : "img"}
        aria-label={`The board: ${name}. Keys: ${picking ? PICKING_KEYS : "arrows move it, and plus and minus zoom."}`}
        tabindex={0}
        onPointerDown={(event) => {
          setShowsKey(false);
          touch.down(event);
        }}
        onPointerMove={(event) => touch.move(event)}
        onPointerUp={(event) => touch.isTap(event) && tapped(event)}
      >
        <g ref={content}>
          <image href={picture} {...atlas.whole} />
          {/* No ring, line or moving pawn is ever drawn over a number. */}
          <clipPath id={clipId}>
            <path d={aroundNumbers} clip-rule="evenodd" />
          </clipPath>
          <g clip-path={`url(#${clipId})`}>
            <PlacerContext.Provider value={placer}>{children}</PlacerContext.Provider>
          </g>
        </g>
      </svg>
      <div ref={floating} class="floating" aria-live="polite">
        {!showsKey && note}
      </div>
      {showsKey && <BoardKey drawing={content.current} />}
      <div class="zoom">
        <RoundButton
          icon="plus"
          label="Zoom in"
          repeats
          onPress={() => viewport.current?.zoomBy(1.5)}
        />
        <RoundButton
          icon="minus"
          label="Zoom out"
          repeats
          onPress={() => viewport.current?.zoomBy(1 / 1.5)}
        />
        <RoundButton
          icon="help"
          label="Key to the board"
          pressed={showsKey}
          onPress={() => setShowsKey(!showsKey)}
        />
        <RoundButton icon="fit" label="Whole board" onPress={toggle} />
        {extraButton}
      </div>
    </div>
  );
}
