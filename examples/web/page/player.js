// Keeps the canvas and the panels in step with the pattern in the worker.

import { Gestures } from "./gestures.js";
import { Pace } from "./pace.js";
import { paint } from "./paint.js";
import * as panels from "./panels.js";
import { call } from "./remote.js";
import { View } from "./view.js";

/** @import { About, Frame } from "./life.js" */

const ORIGIN = { x: 0n, y: 0n, cols: 1n, rows: 1n };

export class Player {
  view = new View();
  pace = new Pace();
  /** @type {About | undefined} */
  about;
  /** @type {Frame | undefined} */
  #frame;
  #running = false;
  /** Whether the frame is out of date, and whether `#loop` is there to see to it. */
  #stale = false;
  #looping = false;
  #paintRequested = false;
  #tasks = 0;
  #context;
  #gestures;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => boolean} wantsToDraw
   */
  constructor(canvas, wantsToDraw) {
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.#gestures = new Gestures(canvas, this.view, {
      wantsToDraw,
      drew: (cells) => this.perform(() => call("draw", cells)),
      pointed: ({ x, y }) => panels.setText("cell", `${x}, ${y}`),
      changed: () => this.refresh(),
    });
    new ResizeObserver(() => this.#resize()).observe(canvas);
    this.#followPixelRatio();
  }

  /** Whether something that the user asked for is under way. */
  get working() {
    return this.#tasks > 0;
  }

  get running() {
    return this.#running;
  }

  set running(running) {
    this.#running = running;
    this.pace.restart();
    panels.setText("run", running ? "Pause" : "Run");
    document.body.classList.toggle("running", running);
    this.refresh();
  }

  /**
   * Does what the user asked for, and shows its result or its error. The pattern waits meanwhile.
   * @param {() => Promise<unknown>} task
   */
  async perform(task) {
    panels.showMessage("");
    this.#tasks++;
    this.#showBusy();
    try {
      await task();
      await this.#followDocument();
    } catch (error) {
      panels.showMessage(panels.messageOf(error));
    }
    this.#tasks--;
    this.refresh();
    this.#showBusy();
  }

  /** Shows a whole board, or lets the plane's live cells take `share` of the canvas. */
  async fit(share = 0.9) {
    if (this.about?.board) this.view.fit(this.about.board, 0.98);
    else this.view.fit((await call("boundingBox")) ?? ORIGIN, share);
  }

  /** Shows the last frame in the present view at once, and a new one when the worker has it. */
  refresh() {
    this.#stale = true;
    this.#requestPaint();
    if (!this.#looping) this.#loop();
  }

  async #loop() {
    this.#looping = true;
    this.#showBusy();
    while (this.#running || this.#stale) {
      await new Promise(requestAnimationFrame);
      try {
        // The pattern holds still under the pen.
        const advances = this.#running && !this.working && !this.#gestures.stroke;
        if ((advances && (await this.pace.advance())) || this.#stale) await this.#fetchFrame();
      } catch (error) {
        panels.showMessage(panels.messageOf(error));
        // A failed advance may have gone part of the way, so this asks for one more frame.
        if (this.#running) this.running = false;
      }
    }
    this.#looping = false;
    this.#showBusy();
  }

  async #fetchFrame() {
    this.#stale = false;
    const frame = await call("frame", this.view.area());
    this.#frame?.picture.close();
    this.#frame = frame;
    panels.showStatus(frame);
    this.#requestPaint();
  }

  #requestPaint() {
    if (this.#paintRequested) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      paint(this.#context, this.view, this.#frame, this.#gestures.stroke?.values() ?? []);
      this.#context.canvas.classList.toggle("draws", this.#gestures.draws);
      panels.showScale(this.view);
    });
  }

  /** Opening, undo and redo can each put another pattern on the page. */
  async #followDocument() {
    const about = await call("about");
    if (about.serial === this.about?.serial) return;
    this.about = about;
    this.view.setBoard(about.board);
    this.pace.restart();
    panels.showAbout(about);
    // A new pattern gets room to grow.
    await this.fit(0.6);
  }

  #showBusy() {
    document.body.classList.toggle("working", this.working);
    this.#context.canvas.setAttribute("aria-busy", String(this.#looping || this.working));
  }

  #resize() {
    const { width, height } = this.#context.canvas.getBoundingClientRect();
    this.view.ratio = devicePixelRatio;
    this.view.width = Math.max(1, Math.round(width * devicePixelRatio));
    this.view.height = Math.max(1, Math.round(height * devicePixelRatio));
    this.refresh();
  }

  /** The ratio changes, and the size does not, when the window moves to another screen. */
  #followPixelRatio() {
    this.#resize();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }
}
