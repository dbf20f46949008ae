// The library's `Explorer`, with the shapes of its answers and what only a browser can add.

import { builtinNames } from "./torus-life/lib/web.js";
import { Explorer } from "./torus-life/wasm/life.js";

/** @typedef {import("./torus-life/lib/web.js").Point} Cell */
/** @typedef {import("./torus-life/lib/web.js").Rect} Rect */
/**
 * A picture's place: its top-left cell, and its size in pixels of 2^zoom cells a side.
 * @typedef {Cell & { cols: number, rows: number, zoom: number }} Area
 */
/**
 * @typedef {object} Status
 * @property {bigint} document It changes when another pattern takes this one's place.
 * @property {bigint} revision It changes with each edit too, but not with time.
 * @property {bigint} generation
 * @property {bigint} earliestGeneration
 * @property {bigint} population
 * @property {string} rule
 * @property {string} grid
 * @property {Rect} extent
 * @property {boolean} hasRun Whether this revision has ever been advanced.
 */
/**
 * The state after the last edit or opening.
 * @typedef {object} Origin
 * @property {Uint8Array<ArrayBuffer>} file
 * @property {string | undefined} name
 * @property {bigint} generation
 * @property {bigint} population
 * @property {bigint} document
 * @property {bigint} revision
 * @property {bigint | undefined} version It may be stored in place of an earlier one with the same.
 * @property {boolean} isDrawn
 */
/**
 * A stamp that is held at (0, 0).
 * @typedef {object} Preview
 * @property {Rect} rect
 * @property {Float64Array} cells The x and the y of each, or none if they are very many.
 * @property {Cell} middle Its middle cell in the pattern that it came from.
 * @property {string | undefined} otherRule
 * @property {string[]} warnings What reading skipped or assumed in its file.
 */
/**
 * One way to read an ambiguous file, and the option that asks for it. If it has no value, the user
 * must give one.
 * @typedef {{ reading: string, option: string, value: string | undefined }} Alternative
 */
/** @typedef {Error & { kind?: string, alternatives?: Alternative[] }} Refusal */
/**
 * @typedef {object} Graph
 * @property {bigint} first
 * @property {bigint} last
 * @property {bigint[]} populations
 * @property {bigint} least
 * @property {bigint} greatest
 * @property {boolean} isExact Whether every generation was counted for the least and the greatest.
 */
/**
 * A text, and in its order the whole apgcodes that are shortened in it.
 * @typedef {{ text: string, codes: string[] }} Words
 */
/**
 * The parts are what the rectangle covers of the grid. There are several if it lies across an edge.
 * @typedef {{ rect: Rect, parts: Rect[] }} Selection
 */
/** @typedef {{ generation: bigint, words: Words }} Outcome */
/** @typedef {{ name: Words | undefined, kind: string, count: bigint }} ObjectCount */
/** @typedef {ReturnType<Session["about"]>} About */
/** @typedef {Awaited<ReturnType<Session["frame"]>>} Frame */

/** No more than this many lines of a file's comments are shown, each cut to this many characters. */
const SHOWN_LINES = 500;
const SHOWN_CHARS = 500;

/** In milliseconds. */
const PROGRESS_INTERVAL = 100;

/** Red, green and blue. */
const LIVE_COLOUR = Uint8Array.of(110, 231, 183);

function shortened(line = "") {
  // A character takes at most two code units.
  const head = [...line.slice(0, 2 * SHOWN_CHARS)].slice(0, SHOWN_CHARS).join("");
  return head === line ? line : `${head}…`;
}

/** A call that fails throws the library's message. */
export class Session extends Explorer {
  builtinNames() {
    return builtinNames();
  }

  /**
   * Flips the first cell and makes the others like it, in one undo step.
   * @param {Cell[]} cells All on the grid.
   * @param {boolean} alive
   */
  draw(cells, alive = !this.get(cells[0].x, cells[0].y)) {
    this.setCells(BigInt64Array.from(cells.flatMap(({ x, y }) => [x, y])), alive);
  }

  about() {
    /** @type {{ name?: string, author?: string, comments: string[] }} */
    const { name, author, comments } = this.labels(SHOWN_LINES + 1);
    return {
      name: shortened(name),
      author: shortened(author),
      comments: comments.map((line, index) => (index < SHOWN_LINES ? shortened(line) : "…")),
    };
  }

  /**
   * Identifies the cells in `rect`, and meanwhile posts how many generations it has followed them for.
   * @param {Rect} rect
   * @param {Uint8Array} [origin]
   * @returns {Words}
   */
  identifyWithProgress(rect, origin) {
    let due = performance.now() + PROGRESS_INTERVAL;
    /** @param {bigint} progress */
    const report = (progress) => {
      if (performance.now() < due) return;
      due = performance.now() + PROGRESS_INTERVAL;
      self.postMessage({ progress });
    };
    return this.identify(rect, origin, { report });
  }

  /**
   * A frame of all the live cells, with at most `side` pixels either way.
   * @param {number} side
   */
  overview(side) {
    /** @type {Rect} */
    const { x, y, cols, rows } = this.boundingBox() ?? { x: 0n, y: 0n, cols: 1n, rows: 1n };
    for (let zoom = 0n; ; zoom++) {
      /** @type {(first: bigint, length: bigint) => number} */
      const pixels = (first, length) =>
        Number(((first + length - 1n) >> zoom) - (first >> zoom)) + 1;
      const area = { x, y, cols: pixels(x, cols), rows: pixels(y, rows), zoom: Number(zoom) };
      if (Math.max(area.cols, area.rows) <= side) return this.frame(area);
    }
  }

  /**
   * Whether any cell lives in `area`.
   * @param {Area} area
   */
  hasLifeIn(area) {
    return this.#pixels(area).some((byte, index) => index % 4 === 3 && byte > 0);
  }

  /** The present state as a file, for a `BackgroundSession`. */
  snapshot() {
    return this.save(this.bestFormat());
  }

  /**
   * The status, and a picture of `area` that is transparent where no cell lives.
   * @param {Area} area
   */
  async frame(area) {
    const image = new ImageData(this.#pixels(area), area.cols, area.rows);
    /** @type {Status} */
    const status = this.status();
    return { status, area, picture: await createImageBitmap(image) };
  }

  /** @param {Area} area */
  #pixels({ x, y, cols, rows, zoom }) {
    const { buffer } = this.picture(x, y, cols, rows, zoom, LIVE_COLOUR);
    return new Uint8ClampedArray(/** @type {ArrayBuffer} */ (buffer));
  }
}
