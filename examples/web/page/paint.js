// Draws the board on the canvas.

import { clamp } from "./view.js";

/** @import { Cell, Frame } from "./life.js" */
/** @import { View } from "./view.js" */

const OUTSIDE = "#05080d";
const DEAD = "#0d1420";
const EDGE = "#3b4a63";
const LINES = "#172133";
const STROKE = "#fbbf24";

/** Cells of at least this many CSS pixels have lines between them. */
const LINED_SCALE = 6;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {View} view
 * @param {Frame | undefined} frame It may have been made for an earlier view.
 * @param {Iterable<Cell>} stroke The cells being drawn.
 */
export function paint(context, view, frame, stroke) {
  const { width, height, dot, grid } = view;
  if (context.canvas.width !== width || context.canvas.height !== height) {
    Object.assign(context.canvas, { width, height });
  }
  const line = Math.max(1, Math.floor(view.ratio));
  /** The grid's corners can be farther away than a canvas can count. @param {Cell} cell */
  const nearby = (cell) => {
    const { x, y } = view.pointOf(cell);
    return [clamp(x, -line, width + line), clamp(y, -line, height + line)];
  };
  const [left, top] = nearby(grid);
  const [right, bottom] = nearby({ x: grid.x + grid.cols, y: grid.y + grid.rows });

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

  context.fillStyle = STROKE;
  for (const cell of stroke) {
    const { x, y } = view.pointOf(cell);
    context.fillRect(x, y, dot, dot);
  }

  if (dot >= LINED_SCALE * view.ratio) {
    const first = view.pointOf(view.cellAt({ x: left + line, y: top + line }));
    context.fillStyle = LINES;
    for (let x = first.x; x < right; x += dot) context.fillRect(x, top, line, bottom - top);
    for (let y = first.y; y < bottom; y += dot) context.fillRect(left, y, right - left, line);
  }
}
