// Finds the squares of a layout: by name, by number, by area and by where a finger lands.

import type { Area, Layout, LayoutSquare, Space, Square } from "../engine/types";
import {
  type Box,
  boundingBox,
  CELL_SIZE,
  centre,
  distance,
  minBy,
  overlap,
  type Point,
} from "./geometry";
import { printedText } from "./print";

/** A square, or the space that is printed on one. */
export type Spot = Square | Space;

type Cell = [column: number, row: number];

const atlases = new WeakMap<Layout, Atlas>();

const cellBox = ([column, row]: Cell): Box => ({
  x: column * CELL_SIZE,
  y: row * CELL_SIZE,
  width: CELL_SIZE,
  height: CELL_SIZE,
});

const SPACE_NUMBER = /^\d{3}$/;
const MAX_WALL_THICKNESS = 3 * CELL_SIZE;
const SIDES: Cell[] = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
];

const filled = (cells: Cell[]): string =>
  cells
    .map(
      ([column, row]) =>
        `M${column * CELL_SIZE} ${row * CELL_SIZE}h${CELL_SIZE}v${CELL_SIZE}h-${CELL_SIZE}z`,
    )
    .join("");

function outlined(cells: Cell[]): string {
  const inside = new Set(cells.map((cell) => cell.join()));
  const edges = ([column, row]: Cell): string => {
    const x = column * CELL_SIZE;
    const y = row * CELL_SIZE;
    const edge = (right: number, down: number, path: string): string =>
      inside.has(`${column + right},${row + down}`) ? "" : path;
    return (
      edge(0, -1, `M${x} ${y}h${CELL_SIZE}`) +
      edge(0, 1, `M${x} ${y + CELL_SIZE}h${CELL_SIZE}`) +
      edge(-1, 0, `M${x} ${y}v${CELL_SIZE}`) +
      edge(1, 0, `M${x + CELL_SIZE} ${y}v${CELL_SIZE}`)
    );
  };
  return cells.map(edges).join("");
}

const counts = (square: LayoutSquare | undefined, numbersOnly: boolean): boolean =>
  Boolean(numbersOnly ? square?.space : square);

export class Atlas {
  readonly whole: Box;
  /** Where the spaces' numbers are printed. */
  readonly numbers: Box[];
  /** Where the stations and the agency have their signs, and the streets and buildings their names. */
  private readonly signs: Box[];
  private readonly spots = new Map<Spot, LayoutSquare>();
  private readonly cells = new Map<string, LayoutSquare>();

  private constructor(readonly layout: Layout) {
    this.whole = { x: 0, y: 0, width: layout.width * CELL_SIZE, height: layout.height * CELL_SIZE };
    const printed = printedText(layout.svg);
    this.numbers = printed.filter(({ text }) => SPACE_NUMBER.test(text)).map(({ box }) => box);
    this.signs = printed.filter(({ text }) => !SPACE_NUMBER.test(text)).map(({ box }) => box);
    for (const square of layout.squares) {
      this.spots.set(square.square, square);
      if (square.space) this.spots.set(square.space, square);
      for (const cell of square.cells) this.cells.set(cell.join(), square);
    }
  }

  static of(layout: Layout): Atlas {
    const atlas = atlases.get(layout) ?? new Atlas(layout);
    atlases.set(layout, atlas);
    return atlas;
  }

  get(spot: Spot): LayoutSquare | undefined {
    return this.spots.get(spot);
  }

  /** The rectangle that holds a square's number or a pawn. */
  box(spot: Spot): Box {
    const [column, row, columns, rows] = this.get(spot)?.frame ?? [0, 0, 1, 1];
    return {
      x: column * CELL_SIZE,
      y: row * CELL_SIZE,
      width: columns * CELL_SIZE,
      height: rows * CELL_SIZE,
    };
  }

  point(spot: Spot): Point {
    return centre(this.box(spot));
  }

  /** Whether nothing is printed in the middle of a square. */
  isBlank(spot: Spot): boolean {
    const middle = { ...this.point(spot), width: 0, height: 0 };
    return !this.get(spot)?.space && !this.signs.some((sign) => overlap(sign, middle));
  }

  /** The whole board as a shape with a hole at each number, under the even-odd rule. */
  shapeWithoutNumbers(): string {
    const rectangle = ({ x, y, width, height }: Box): string =>
      `M${x} ${y}h${width}v${height}H${x}z`;
    return [boundingBox([this.whole], CELL_SIZE) ?? this.whole, ...this.numbers]
      .map(rectangle)
      .join("");
  }

  inArea(area: Area | undefined): Square[] {
    return this.layout.squares.filter((each) => each.area === area).map(({ square }) => square);
  }

  /** The square under a point. For a point on a wall, the nearest square within one cell. */
  under(point: Point, numbersOnly = false): LayoutSquare | undefined {
    const column = Math.floor(point.x / CELL_SIZE);
    const row = Math.floor(point.y / CELL_SIZE);
    const near = [0, -1, 1].flatMap((down) =>
      [0, -1, 1].map((right): Cell => [column + right, row + down]),
    );
    const candidates = near.filter((cell) => counts(this.cells.get(cell.join()), numbersOnly));
    const nearest = minBy(candidates, (cell) => distance(point, centre(cellBox(cell))));
    return nearest && this.cells.get(nearest.join());
  }

  /** The next square in a direction, beyond any wall. */
  beyond(from: LayoutSquare, [right, down]: Cell, numbersOnly = false): LayoutSquare | undefined {
    const start = this.point(from.square);
    const cost = ({ square }: LayoutSquare): number => {
      const { x, y } = this.point(square);
      const along = right ? (x - start.x) * right : (y - start.y) * down;
      const across = right ? y - start.y : x - start.x;
      return along > 0 ? along + 3 * Math.abs(across) : Infinity;
    };
    const next = minBy(
      this.layout.squares.filter((square) => counts(square, numbersOnly)),
      cost,
    );
    return next && cost(next) < Infinity ? next : undefined;
  }

  /** Some squares as a shape to fill. */
  shape(spots: Spot[]): string {
    return filled(this.cellsOf(spots));
  }

  /** The edges between some squares and the rest. */
  outline(spots: Spot[]): string {
    return outlined(this.cellsOf(spots));
  }

  /** The shape and the outline of a building's squares with its walls. A street has none. */
  building(spots: Spot[]): [shape: string, outline: string] | undefined {
    const cells = this.cellsOf(spots);
    const box = boundingBox(cells.map(cellBox), MAX_WALL_THICKNESS);
    if (!box || !spots.every((spot) => this.get(spot)?.indoors)) return undefined;
    const isNear = ({ x, y }: Box): boolean =>
      x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
    // A wall is an empty cell that can be reached from the rooms without crossing a street.
    const seen = new Set(cells.map((cell) => cell.join()));
    for (const [column, row] of cells)
      for (const next of SIDES.map(([right, down]): Cell => [column + right, row + down])) {
        if (seen.has(next.join()) || this.cells.has(next.join()) || !isNear(cellBox(next)))
          continue;
        seen.add(next.join());
        cells.push(next);
      }
    return [filled(cells), outlined(cells)];
  }

  private cellsOf(spots: Spot[]): Cell[] {
    return spots.flatMap((spot) => this.get(spot)?.cells ?? []);
  }
}
