// Arithmetic on cells and rectangles.

/** @import { Cell, Rect } from "./session.js" */

/** @type {Cell} */
export const ZERO = { x: 0n, y: 0n };

/** @type {(a: Cell, b: Cell) => Cell} */
export const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });

/** @type {(a: Cell, b: Cell) => Cell} */
export const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });

/** @type {(rect: Rect, cell: Cell) => boolean} */
export const contains = ({ x: left, y: top, cols, rows }, { x, y }) =>
  x >= left && x < left + cols && y >= top && y < top + rows;

/** @type {(a: Cell, b: Cell) => Rect} */
export const spanning = (a, b) => {
  const [left, right] = a.x < b.x ? [a.x, b.x] : [b.x, a.x];
  const [top, bottom] = a.y < b.y ? [a.y, b.y] : [b.y, a.y];
  return { x: left, y: top, cols: right - left + 1n, rows: bottom - top + 1n };
};

/**
 * The cells of a straight line, both ends included.
 * @param {Cell} from
 * @param {Cell} to
 */
export function* line(from, to) {
  const [dx, dy] = [Number(to.x - from.x), Number(to.y - from.y)];
  const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
  for (let step = 0; step <= steps; step++) {
    const [x, y] = [dx, dy].map((length) => BigInt(Math.round((length * step) / steps)));
    yield plus(from, { x, y });
  }
}
