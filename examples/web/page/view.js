// Which cells the canvas shows, and how large.

/** @import { Area, Cell, Rect } from "./session.js" */
/** @typedef {{ x: number, y: number }} Point Device pixels from the canvas's top left. */

/** The centre is a fixed-point BigInt, which stays exact where a Number would not. */
const FRACTION_BITS = 16;
const ONE = 1n << BigInt(FRACTION_BITS);

const FARTHEST = 2n ** 63n - 1n;
/** @type {Rect} */
const PLANE = { x: -FARTHEST, y: -FARTHEST, cols: 2n * FARTHEST + 1n, rows: 2n * FARTHEST + 1n };

const MAX_CELLS_SHOWN_WHOLE = 2n ** 30n;

// In CSS pixels a cell.
const MIN_SCALE = 2 ** -60;
const MAX_SCALE = 96;
const MAX_FITTED_SCALE = 16;
const DRAWING_SCALE = 8;

/**
 * @template {number | bigint} T
 * @param {T} value
 * @param {T} least
 * @param {T} most
 */
export function clamp(value, least, most) {
  return value < least ? least : value > most ? most : value;
}

export class View {
  /** The canvas's size in device pixels, of which `ratio` make a CSS pixel. */
  width = 1;
  height = 1;
  ratio = 1;
  /** The size of the bottom right corner that has buttons over it, in device pixels. */
  covered = { width: 0, height: 0 };
  /** The cells that exist. */
  grid = PLANE;
  /** @type {{ rect: Rect, share: number } | undefined} The last fit, until the view is moved. */
  #fitted;
  #centre = { x: 0n, y: 0n };
  /** The scale asked for. The one shown is rounded down, to keep every edge sharp. */
  #scale = MAX_FITTED_SCALE;

  /** The picture is made of dots, each of 2^zoom cells a side. */
  get zoom() {
    const leastDot = Math.max(1, Math.floor(this.ratio));
    return Math.max(0, Math.ceil(Math.log2(leastDot / (this.#scale * this.ratio))));
  }

  /** A dot's side in device pixels. */
  get dot() {
    return Math.max(1, Math.floor(this.#scale * this.ratio * 2 ** this.zoom));
  }

  get middle() {
    return { x: this.width >> 1, y: this.height >> 1 };
  }

  /**
   * The cells stay where they are on the screen, so that a line of text that comes or goes does not
   * move them under the pen.
   * @param {number} width
   * @param {number} height
   */
  resize(width, height) {
    const { x, y } = this.middle;
    Object.assign(this, { width, height });
    const { x: newX, y: newY } = this.middle;
    this.#centre = this.#placeAt({ x: 2 * newX - x, y: 2 * newY - y });
  }

  /** Whether the grid has an end both ways. */
  get isBounded() {
    return this.grid.cols < PLANE.cols && this.grid.rows < PLANE.rows;
  }

  /** Whether a fit shows the whole grid. On a larger one, a pattern would be a speck. */
  get isShownWhole() {
    return this.grid.cols * this.grid.rows <= MAX_CELLS_SHOWN_WHOLE;
  }

  /** @param {Cell} cell */
  nearestOnGrid({ x, y }) {
    const { x: left, y: top, cols, rows } = this.grid;
    return { x: clamp(x, left, left + cols - 1n), y: clamp(y, top, top + rows - 1n) };
  }

  /** @param {Cell} cell */
  shows(cell) {
    const { x, y } = this.pointOf(cell);
    return x > -this.dot && x < this.width && y > -this.dot && y < this.height;
  }

  /**
   * Pans just enough to show all of a cell.
   * @param {Cell} cell
   */
  reveal(cell) {
    const from = this.pointOf(cell);
    const x = clamp(from.x, 0, this.width - this.dot);
    const y = clamp(from.y, 0, this.height - this.dot);
    if (x !== from.x || y !== from.y) this.move(from, { x, y });
  }

  /**
   * Zooms in on a cell until single cells can be drawn.
   * @param {Cell} cell
   */
  closeIn(cell) {
    this.fit({ ...cell, cols: 1n, rows: 1n }, 1);
    this.move(this.middle, this.middle, DRAWING_SCALE / this.#scale);
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt(point) {
    const { x, y } = this.#placeAt(point);
    return { x: x >> BigInt(FRACTION_BITS), y: y >> BigInt(FRACTION_BITS) };
  }

  /**
   * Where a cell's top-left corner is.
   * @param {Cell} cell
   * @returns {Point}
   */
  pointOf({ x, y }) {
    const unit = this.dot / 2 ** (FRACTION_BITS + this.zoom);
    return {
      x: this.middle.x + Math.round(Number(x * ONE - this.#centre.x) * unit),
      y: this.middle.y + Math.round(Number(y * ONE - this.#centre.y) * unit),
    };
  }

  /**
   * The dots that cover the canvas.
   * @returns {Area}
   */
  area() {
    const { zoom, dot } = this;
    const corner = this.cellAt({ x: 0, y: 0 });
    /** @param {bigint} at */
    const aligned = (at) => (clamp(at, -FARTHEST, FARTHEST) >> BigInt(zoom)) << BigInt(zoom);
    const [cols, rows] = [this.width, this.height].map((side) => Math.ceil(side / dot) + 1);
    return { x: aligned(corner.x), y: aligned(corner.y), cols, rows, zoom };
  }

  /**
   * Zooms by `factor`, and moves what was at `from` to `to`.
   * @param {Point} from
   * @param {Point} to
   */
  move(from, to, factor = 1) {
    this.#fitted = undefined;
    const held = this.#placeAt(from);
    this.#scale = clamp(this.#scale * factor, MIN_SCALE, MAX_SCALE);
    const landed = this.#placeAt(to);
    const { x, y, cols, rows } = this.grid;
    this.#centre = {
      x: clamp(this.#centre.x + held.x - landed.x, x * ONE, (x + cols) * ONE),
      y: clamp(this.#centre.y + held.y - landed.y, y * ONE, (y + rows) * ONE),
    };
  }

  /**
   * Centres `rect`, and lets it take up to `share` of the canvas's width and height. If it would then
   * lie under the buttons, it goes above or beside them.
   * @param {Rect} rect
   * @param {number} share
   */
  fit(rect, share) {
    const { x, y, cols, rows } = rect;
    const { width, height, covered, middle } = this;
    /** @type {(room: { width: number, height: number }) => number} */
    const scaleIn = (room) =>
      (Math.min(room.width / Number(cols), room.height / Number(rows)) / this.ratio) * share;
    this.#scale = clamp(scaleIn(this), MIN_SCALE, MAX_FITTED_SCALE);
    this.#centre = { x: x * ONE + (cols * ONE) / 2n, y: y * ONE + (rows * ONE) / 2n };

    const above = { width, height: height - covered.height };
    const beside = { width: width - covered.width, height };
    const corner = this.pointOf({ x: x + cols, y: y + rows });
    if (corner.x > beside.width && corner.y > above.height) {
      const room = scaleIn(above) > scaleIn(beside) ? above : beside;
      const factor = Math.min(1, scaleIn(room) / this.#scale);
      this.move(middle, { x: room.width >> 1, y: room.height >> 1 }, factor);
    }
    this.#fitted = { rect, share };
  }

  /** Fits the same cells to the present size, unless the user has moved the view since. */
  refit() {
    if (this.#fitted) this.fit(this.#fitted.rect, this.#fitted.share);
  }

  /** @param {Point} point */
  #placeAt({ x, y }) {
    /** @param {number} pixels */
    const cells = (pixels) =>
      BigInt(Math.round((pixels / this.dot) * 2 ** FRACTION_BITS)) << BigInt(this.zoom);
    return {
      x: this.#centre.x + cells(x - this.middle.x),
      y: this.#centre.y + cells(y - this.middle.y),
    };
  }
}
