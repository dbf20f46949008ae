// Drawing, panning and zooming with a mouse, a pen or fingers.

/** @import { Cell } from "./life.js" */
/** @import { Point, View } from "./view.js" */

/** The turn of a wheel that doubles the scale, when it counts pixels, lines and pages. */
const WHEEL_PER_DOUBLING = [200, 6, 1];
/** A touchpad reports a pinch as a small turn of the wheel with Ctrl held. */
const PINCH_PER_DOUBLING = 70;

/**
 * @typedef {object} Listener
 * @property {() => boolean} wantsToDraw
 * @property {(cells: Cell[]) => void} drew A stroke is finished.
 * @property {(cell: Cell) => void} pointed
 * @property {() => void} changed The view or the stroke has changed.
 */

/**
 * The middle of some points, and how far they lie from it in all.
 * @param {Point[]} points
 */
function grip(points) {
  /** @param {(point: Point) => number} of */
  const sum = (of) => points.reduce((total, point) => total + of(point), 0);
  const [x, y] = [sum(({ x }) => x) / points.length, sum(({ y }) => y) / points.length];
  return { x, y, spread: sum((point) => Math.hypot(point.x - x, point.y - y)) };
}

export class Gestures {
  /** @type {Map<string, Cell> | undefined} The cells being drawn, each once. */
  stroke;
  /** @type {Map<number, Point>} The pointers that are down. */
  #pointers = new Map();
  #canvas;
  #view;
  #listener;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {Listener} listener
   */
  constructor(canvas, view, listener) {
    this.#canvas = canvas;
    this.#view = view;
    this.#listener = listener;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#turn(event), { passive: false });
  }

  /** Zoomed out, a pixel is many cells, and so a drag can only pan. */
  get draws() {
    return this.#listener.wantsToDraw() && this.#view.zoom === 0;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = this.#pointOf(event);
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    // A second finger shows that the first was the start of a pinch, not of a stroke.
    const alone = this.#pointers.size === 1 && event.button === 0 && !event.shiftKey;
    this.stroke = alone && this.draws ? new Map() : undefined;
    this.#extendStroke(point, point);
    this.#listener.changed();
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const point = this.#pointOf(event);
    const last = this.#pointers.get(event.pointerId);
    if (last) {
      const from = grip([...this.#pointers.values()]);
      const to = grip([...this.#pointers.set(event.pointerId, point).values()]);
      if (this.stroke) this.#extendStroke(last, point);
      else this.#view.move(from, to, from.spread && to.spread ? to.spread / from.spread : 1);
      this.#listener.changed();
    }
    this.#listener.pointed(this.#view.cellAt(point));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (this.stroke?.size && event.type === "pointerup") {
      this.#listener.drew([...this.stroke.values()]);
    }
    this.stroke = undefined;
    this.#listener.changed();
  }

  /** @param {WheelEvent} event */
  #turn(event) {
    event.preventDefault();
    const point = this.#pointOf(event);
    const perDoubling = event.ctrlKey ? PINCH_PER_DOUBLING : WHEEL_PER_DOUBLING[event.deltaMode];
    this.#view.move(point, point, 2 ** (-event.deltaY / perDoubling));
    this.#listener.changed();
  }

  /**
   * A quick hand skips cells between two events, so this joins them with a line.
   * @param {Point} from
   * @param {Point} to
   */
  #extendStroke(from, to) {
    if (!this.stroke || !this.draws) return;
    const [start, end] = [this.#view.cellAt(from), this.#view.cellAt(to)];
    const [dx, dy] = [Number(end.x - start.x), Number(end.y - start.y)];
    const steps = Math.max(Math.abs(dx), Math.abs(dy), 1);
    for (let step = 0; step <= steps; step++) {
      const x = start.x + BigInt(Math.round((dx * step) / steps));
      const y = start.y + BigInt(Math.round((dy * step) / steps));
      if (this.#view.isOnGrid({ x, y })) this.stroke.set(`${x} ${y}`, { x, y });
    }
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: (clientX - left) * this.#view.ratio, y: (clientY - top) * this.#view.ratio };
  }
}
