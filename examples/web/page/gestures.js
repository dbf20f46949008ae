// Tells a mouse's, a pen's or fingers' drags apart, and pans and zooms with them.

/** @import { Cell } from "./session.js" */
/** @import { Point, View } from "./view.js" */

/** The turn of a wheel that doubles the scale, when it counts pixels, lines and pages. */
const WHEEL_PER_DOUBLING = [200, 6, 1];
/** A touchpad reports a pinch as a small turn of the wheel with Ctrl held. */
const PINCH_PER_DOUBLING = 70;
/** A tap strays by no more than this many CSS pixels. */
const TAP_SLOP = 6;

/**
 * What one pointer does to the cells. It is given up if a second comes down.
 * @typedef {object} Drag
 * @property {(cell: Cell) => void} [move]
 * @property {(isTap: boolean) => void} finish
 * @property {() => void} [giveUp]
 * @property {boolean} [pans]
 */
/**
 * @typedef {object} Tool
 * @property {(cell: Cell, event: PointerEvent) => Drag | undefined} press Without a drag, it pans.
 * @property {(cell: Cell) => void} hover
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
  /** @type {Map<number, Point>} The pointers that are down. */
  #pointers = new Map();
  /** @type {Drag | undefined} */
  #drag;
  /** @type {Point | undefined} Where the pointer came down, while this may be a tap. */
  #tap;
  #canvas;
  #view;
  #tool;
  #moved;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {View} view
   * @param {Tool} tool
   * @param {() => void} moved Called when the view has changed.
   */
  constructor(canvas, view, tool, moved) {
    this.#canvas = canvas;
    this.#view = view;
    this.#tool = tool;
    this.#moved = moved;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#move(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#release(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.#turn(event), { passive: false });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const point = (this.#tap = this.#pointOf(event));
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, point);
    // A second finger shows that the first was the start of a pinch.
    this.#drag?.giveUp?.();
    const alone = this.#pointers.size === 1 && event.button === 0 && !event.shiftKey;
    this.#drag = alone ? this.#tool.press(this.#view.cellAt(point), event) : undefined;
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const point = this.#pointOf(event);
    if (!this.#pointers.has(event.pointerId)) return this.#tool.hover(this.#view.cellAt(point));

    if (this.#tap && grip([this.#tap, point]).spread > TAP_SLOP * this.#view.ratio) {
      this.#tap = undefined;
    }
    const from = grip([...this.#pointers.values()]);
    const to = grip([...this.#pointers.set(event.pointerId, point).values()]);
    if (this.#drag && !this.#drag.pans) return this.#drag.move?.(this.#view.cellAt(point));
    this.#view.move(from, to, from.spread && to.spread ? to.spread / from.spread : 1);
    this.#moved();
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#pointers.delete(event.pointerId)) return;
    if (event.type === "pointerup") this.#drag?.finish(Boolean(this.#tap));
    else this.#drag?.giveUp?.();
    this.#drag = undefined;
  }

  /** @param {WheelEvent} event */
  #turn(event) {
    event.preventDefault();
    const point = this.#pointOf(event);
    const perDoubling = event.ctrlKey ? PINCH_PER_DOUBLING : WHEEL_PER_DOUBLING[event.deltaMode];
    this.#view.move(point, point, 2 ** (-event.deltaY / perDoubling));
    this.#moved();
  }

  /** @param {MouseEvent} event */
  #pointOf({ clientX, clientY }) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    return { x: (clientX - left) * this.#view.ratio, y: (clientY - top) * this.#view.ratio };
  }
}
