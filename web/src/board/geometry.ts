// Where things are on the engine's picture of the board.

import type { Layout, LayoutSquare, Space } from "../engine/types";

/** The drawing's units to a cell. */
export const CELL = 30;

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export function squareOf(layout: Layout, space: Space): LayoutSquare | undefined {
  return layout.squares.find((square) => square.space === space);
}

export function boxOf({ frame: [column, row, columns, rows] }: LayoutSquare): Box {
  return { x: column * CELL, y: row * CELL, width: columns * CELL, height: rows * CELL };
}

export function centre({ x, y, width, height }: Box): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

export function whole(layout: Layout): Box {
  return { x: 0, y: 0, width: layout.width * CELL, height: layout.height * CELL };
}

/** The box around some others, with a margin. */
export function around(boxes: Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  const x = Math.min(...boxes.map((box) => box.x)) - CELL;
  const y = Math.min(...boxes.map((box) => box.y)) - CELL;
  const right = Math.max(...boxes.map((box) => box.x + box.width)) + CELL;
  const bottom = Math.max(...boxes.map((box) => box.y + box.height)) + CELL;
  return { x, y, width: right - x, height: bottom - y };
}
