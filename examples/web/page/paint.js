// Draws the board on the canvas.

import { clamp } from "./view.js";

/** @import { Cell, Frame, Preview, Rect } from "./session.js" */
/** @import { View } from "./view.js" */

const OUTSIDE = "#05080d";
const DEAD = "#0d1420";
const EDGE = "#3b4a63";
const LINES = "#172133";
const STROKE = "#fbbf24";
const SELECTION = "#7dd3fc";
const SELECTED = "#7dd3fc22";
const LIFTED = "#0d1420c0";
const CURSOR = "#f472b6";

/**
 * What the user is doing to the cells.
 * @typedef {object} Marks
 * @property {Iterable<Cell>} [stroke] The cells being drawn.
 * @property {Rect[]} [selected]
 * @property {Rect[]} [lifted] Where the stamp was taken from.
 * @property {Preview & { at: Cell }} [stamp]
 * @property {Cell} [cursor]
 */

/** Cells of at least this many CSS pixels have lines between them. */
const LINED_SCALE = 6;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Frame | undefined} frame It may have been made for an earlier view.
 * @param {Marks} marks
 */
export function paint(context, view, frame, marks) {
  const { width, height, dot, grid } = view;
  if (context.canvas.width !== width || context.canvas.height !== height) {
    Object.assign(context.canvas, { width, height });
  }
  const line = Math.max(1, Math.floor(view.ratio));
  const [left, top, right, bottom] = sidesOf(view, grid);

  context.fillStyle = OUTSIDE;
  context.fillRect(0, 0, width, height);
  context.fillStyle = EDGE;
  context.fillRect(left - line, top - line, right - left + 2 * line, bottom - top + 2 * line);
  context.fillStyle = DEAD;
  context.fillRect(left, top, right - left, bottom - top);

  if (frame) {
    const { x, y } = view.pointOf(frame.area);
    const side = dot * 2 ** (frame.area.zoom - view.zoom);
    context.imageSmoothingEnabled = false;
    context.drawImage(frame.picture, x, y, frame.area.cols * side, frame.area.rows * side);
  }

  if (dot >= LINED_SCALE * view.ratio) {
    const first = view.pointOf(view.cellAt({ x: left + line, y: top + line }));
    context.fillStyle = LINES;
    for (let x = first.x; x < right; x += dot) context.fillRect(x, top, line, bottom - top);
    for (let y = first.y; y < bottom; y += dot) context.fillRect(left, y, right - left, line);
  }
  paintMarks(context, view, marks);
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Marks} marks
 */
function paintMarks(context, view, { stroke = [], selected = [], lifted, stamp, cursor }) {
  /** @type {(rect: Rect, fill: string, outline: string, thickness?: number) => void} */
  const box = (rect, fill, outline, thickness = 1) => {
    const [left, top, right, bottom] = sidesOf(view, rect);
    const lineWidth = thickness * Math.ceil(view.ratio);
    Object.assign(context, { fillStyle: fill, strokeStyle: outline, lineWidth });
    context.fillRect(left, top, right - left, bottom - top);
    const [x, y] = [left - lineWidth / 2, top - lineWidth / 2];
    context.strokeRect(x, y, right - left + lineWidth, bottom - top + lineWidth);
  };

  if (lifted) for (const part of lifted) box(part, LIFTED, "transparent");
  else for (const part of selected) box(part, SELECTED, SELECTION);
  if (stamp) {
    const { at, rect, cells } = stamp;
    box({ ...rect, x: at.x + rect.x, y: at.y + rect.y }, "transparent", STROKE);
    const [{ x, y }, side] = [view.pointOf(at), view.dot / 2 ** view.zoom];
    context.fillStyle = STROKE;
    for (let i = 0; i < cells.length; i += 2) {
      context.fillRect(x + cells[i] * side, y + cells[i + 1] * side, view.dot, view.dot);
    }
  }
  context.fillStyle = STROKE;
  for (const cell of stroke) {
    const { x, y } = view.pointOf(cell);
    context.fillRect(x, y, view.dot, view.dot);
  }
  if (cursor) box({ ...cursor, cols: 1n, rows: 1n }, "transparent", CURSOR, 2);
}

/**
 * Left, top, right and bottom. They can be farther away than a canvas can count, so they are brought
 * to just outside it.
 * @param {View} view
 * @param {Rect} rect
 */
function sidesOf(view, { x, y, cols, rows }) {
  const margin = 4 * Math.ceil(view.ratio);
  return [view.pointOf({ x, y }), view.pointOf({ x: x + cols, y: y + rows })].flatMap((point) => [
    clamp(point.x, -margin, view.width + margin),
    clamp(point.y, -margin, view.height + margin),
  ]);
}
