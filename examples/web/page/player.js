// Does what the user asks for in order, runs the pattern, and keeps the canvas in step with it.

import { clearNotice, showError, showNote } from "./notice.js";
import { Pace } from "./pace.js";
import { paint } from "./paint.js";
import { session } from "./remote.js";
import { View } from "./view.js";
import { element, grouped, setText } from "./words.js";

/** @import { Marks } from "./paint.js" */
/** @import { About, Frame, Status } from "./session.js" */

/** @typedef {(signal: AbortSignal) => Promise<unknown>} Task */
/**
 * @typedef {object} Events
 * @property {[Status]} status After each task and each frame.
 * @property {[About]} document Another pattern is on show, and is about to be fitted.
 * @property {[]} leaving The cells are about to run, or to be replaced.
 * @property {[]} painted
 */

const ORIGIN = { x: 0n, y: 0n, cols: 1n, rows: 1n };

/** In milliseconds. Long work is done in slices of time, which grow from the first to the last. */
const FIRST_SLICE = 100;
const LONG_SLICE = 400;

export const board = element("board", HTMLCanvasElement);

class Player {
  view = new View();
  pace = new Pace();
  /** @type {Status | undefined} */
  status;
  /** @type {About | undefined} */
  about;
  /** @type {() => Marks} */
  marks = () => ({});

  /** @type {Frame | undefined} */
  #frame;
  /** @type {bigint | undefined} The document that `about` describes. */
  #document;
  /** @type {"forwards" | "backwards" | undefined} */
  #running;
  #showsProgress = false;
  /** Whether the frame is out of date, and whether `#loop` is already running. */
  #stale = false;
  #looping = false;
  #paintRequested = false;
  #tasks = 0;
  #edits = 0;
  /** A fit waits for the worker. It is not a task, as a task would interrupt the one before it. */
  #fits = 0;
  /** @type {Promise<unknown>} */
  #lastTask = Promise.resolve();
  #interruption = new AbortController();
  /** @type {{ [Name in keyof Events]: ((...args: Events[Name]) => void)[] }} */
  #listeners = { status: [], document: [], leaving: [], painted: [] };
  #context = /** @type {CanvasRenderingContext2D} */ (board.getContext("2d"));

  constructor() {
    new ResizeObserver(() => this.#measure()).observe(board);
    addEventListener("resize", () => this.refit());
    this.#followPixelRatio();
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(...args: Events[Name]) => void} listener
   */
  on(name, listener) {
    this.#listeners[name].push(listener);
  }

  /** Whether something that the user asked for is under way. */
  get working() {
    return this.#tasks > 0;
  }

  /** Whether the cells have a change coming that `status` does not show yet. */
  get editing() {
    return this.#edits > 0;
  }

  get running() {
    return this.#running;
  }

  set running(direction) {
    if (direction === this.#running) return;
    if (direction) this.#emit("leaving");
    if (this.#running) session.call("pause").catch(showError);
    this.#running = direction;
    this.pace.restart();
    this.#labelRun();
    this.refresh();
  }

  /**
   * Does a task after those before it, and interrupts them if they allow it. A run waits meanwhile.
   * @param {Task} task
   */
  attempt(task) {
    this.interrupt();
    const { signal } = (this.#interruption = new AbortController());
    clearNotice();
    this.#tasks++;
    this.#showBusy();
    const done = this.#lastTask.then(async () => {
      try {
        await task(signal);
      } catch (error) {
        if (error !== signal.reason) throw error;
      } finally {
        await this.#catchUp().catch(showError);
        this.#tasks--;
        this.showProgress();
        this.refresh();
        this.#showBusy();
      }
    });
    this.#lastTask = done.catch(() => {});
    return done;
  }

  /**
   * Like `attempt`, but shows an error.
   * @param {Task} task
   */
  perform(task) {
    return this.attempt(task).catch(showError);
  }

  /**
   * Performs a task that changes cells.
   * @param {Task} task
   */
  edit(task) {
    this.#edits++;
    return this.perform(task).finally(() => this.#edits--);
  }

  /**
   * Pauses for a task that moves in time or replaces the pattern.
   * @param {Task} task
   */
  leaveFor(task) {
    this.leave();
    return this.perform(task);
  }

  leave() {
    this.running = undefined;
    this.#emit("leaving");
  }

  interrupt() {
    this.#interruption.abort();
  }

  /** Pause also ends a task that shows its progress. */
  runOrPause() {
    const pauses = this.#running || this.#showsProgress;
    if (pauses) this.interrupt();
    this.running = pauses ? undefined : "forwards";
  }

  /** @param {string} [text] How far the present task has come, until it ends. */
  showProgress(text) {
    setText("progress", text ?? "Working…");
    this.#showsProgress = Boolean(text);
    this.#labelRun();
  }

  /**
   * As part of a task, does work in slices of time until it is done or interrupted.
   * @param {(time: number) => Promise<bigint | undefined>} slice It returns how far it has come, or
   *   nothing at the end.
   * @param {(reached: bigint) => string} describe
   * @param {AbortSignal} signal
   */
  async inSlices(slice, describe, signal) {
    try {
      for (let time = FIRST_SLICE, before, reached; (reached = await slice(time)) !== undefined;) {
        if (signal.aborted) return;
        this.showProgress(describe(reached));
        await this.#fetchFrame();
        // A slice that was too short to get anywhere must grow, however long it is.
        time = reached === before ? 2 * time : Math.min(2 * time, LONG_SLICE);
        before = reached;
      }
    } finally {
      await session.call("pause");
    }
  }

  /**
   * As part of a task, goes to a generation, and shows the way there.
   * @param {bigint} generation
   * @param {AbortSignal} signal
   */
  async travel(generation, signal) {
    await this.#catchUp();
    /** @param {bigint} reached */
    const describe = (reached) => `Generation ${grouped(reached)} of ${grouped(generation)}`;
    /** @param {number} time */
    const slice = (time) => session.call("approach", generation, time);
    await this.jump(() => this.inSlices(slice, describe, signal));
  }

  /**
   * As part of a task, does what may lead to another generation. A spaceship may be anywhere by then,
   * so if no live cell is left in view, the view goes to them.
   * @param {() => Promise<unknown>} move
   */
  async jump(move) {
    const before = this.status;
    await move();
    /** @type {Status} */
    const { document, generation, population } = await session.call("status");
    if (document !== before?.document || generation === before.generation || !population) return;
    if (!(await session.call("hasLifeIn", this.view.area()))) await this.fit(0.6);
  }

  /** Shows a whole board, or lets a larger grid's live cells take `share` of the canvas. */
  async fit(share = 0.9) {
    if (this.view.isShownWhole) this.view.fit(this.view.grid, 0.98);
    else {
      this.#fits++;
      this.#showBusy();
      const live = await session.call("boundingBox").finally(() => this.#fits--);
      this.view.fit(live ?? { ...ORIGIN, ...this.view.nearestOnGrid(ORIGIN) }, share);
    }
    this.refresh();
  }

  /** For when the canvas has got much more or less room. */
  refit() {
    this.#measure();
    this.view.refit();
  }

  /** Shows the last frame in the present view at once, and a new one when the worker has it. */
  refresh() {
    this.#stale = true;
    this.repaint();
    if (!this.#looping && this.status) this.#loop();
  }

  repaint() {
    if (this.#paintRequested) return;
    this.#paintRequested = true;
    requestAnimationFrame(() => {
      this.#paintRequested = false;
      paint(this.#context, this.view, this.#frame, this.marks());
      const { dot, ratio, zoom } = this.view;
      const cells = zoom > 13 ? `2^${zoom}` : 2 ** zoom;
      setText("scale", zoom > 0 ? `1:${cells}` : `${Number((dot / ratio).toFixed(1))}:1`);
      this.#emit("painted");
    });
  }

  async #loop() {
    this.#looping = true;
    this.#showBusy();
    while (this.#running || this.#stale) {
      await new Promise(requestAnimationFrame);
      try {
        if ((await this.#advance()) || this.#stale) await this.#fetchFrame();
      } catch (error) {
        showError(error);
        // A failed advance may have gone part of the way, so this asks for one more frame.
        this.running = undefined;
      }
    }
    this.#looping = false;
    this.#showBusy();
  }

  /** Returns whether the cells may have changed. A run waits while a stroke is drawn. */
  async #advance() {
    if (!this.#running || this.working || this.marks().stroke) return false;
    const done = await this.pace.advance(this.#running === "backwards");
    if (done === undefined) {
      this.running = undefined;
      showNote("This is as far back as it goes.");
    }
    return Boolean(done);
  }

  async #fetchFrame() {
    this.#stale = false;
    const frame = await session.call("frame", this.view.area());
    this.#frame?.picture.close();
    this.#frame = frame;
    this.#show(frame.status);
    this.repaint();
  }

  /** Opening, undo and redo can each put another pattern on the page. */
  async #catchUp() {
    /** @type {Status} */
    const status = await session.call("status");
    const isAnother = status.document !== this.#document;
    this.#document = status.document;
    this.#show(status);
    if (!isAnother) return;
    this.view.grid = status.extent;
    this.pace.restart();
    this.about = await session.call("about");
    this.#emit("document", this.about);
    this.#measure();
    // A new pattern gets room to grow.
    await this.fit(0.6);
  }

  /** @param {Status} status */
  #show(status) {
    this.status = status;
    setText("generation", grouped(status.generation));
    setText("population", grouped(status.population));
    setText("rule", status.rule);
    setText("grid", status.grid);
    this.#emit("status", status);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} args
   */
  #emit(name, ...args) {
    for (const listener of this.#listeners[name]) listener(...args);
  }

  #labelRun() {
    setText("run", this.#running || this.#showsProgress ? "Pause" : "Run");
  }

  #showBusy() {
    document.body.classList.toggle("working", this.working);
    document.body.classList.toggle("settled", !this.#looping && !this.working && !this.#fits);
  }

  #measure() {
    const { width, height, right, bottom } = board.getBoundingClientRect();
    const buttons = element("zoom", HTMLElement).getBoundingClientRect();
    this.view.ratio = devicePixelRatio;
    /** @param {number} length */
    const pixels = (length) => Math.max(1, Math.round(length * devicePixelRatio));
    this.view.resize(pixels(width), pixels(height));
    this.view.covered = {
      width: pixels(right - buttons.left),
      height: pixels(bottom - buttons.top),
    };
    // Until the next frame the browser would stretch the old picture.
    paint(this.#context, this.view, this.#frame, this.marks());
    this.refresh();
  }

  /** The ratio changes, and the size does not, when the window moves to another screen. */
  #followPixelRatio() {
    this.#measure();
    const query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener("change", () => this.#followPixelRatio(), { once: true });
  }
}

export const player = new Player();
