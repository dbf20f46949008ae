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
 * One way to read an ambiguous file, and the option that asks for it. A value in capitals, such as
 * MARK, stands for one that the user must give.
 * @typedef {{ reading: string, option: string, value: string }} Alternative
 */
/** @typedef {Error & { alternatives?: Alternative[] }} Refusal */
/**
 * @typedef {object} Graph
 * @property {bigint} first
 * @property {bigint} last
 * @property {bigint[]} populations
 * @property {bigint} least
 * @property {bigint} greatest
 * @property {boolean} isExact Whether every generation was counted for the least and the greatest.
 */
/** @typedef {{ generation: bigint, text: string }} Outcome */
/** @typedef {{ name: string | undefined, kind: string, count: bigint }} ObjectCount */
/** @typedef {ReturnType<Session["about"]>} About */
/** @typedef {Awaited<ReturnType<Session["frame"]>>} Frame */

/** No more than this many lines of a file's comments are shown, each cut to this many characters. */
const SHOWN_LINES = 500;
const SHOWN_CHARS = 500;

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

  /** The present state as a file, for a `BackgroundSession`. */
  snapshot() {
    return this.save(this.bestFormat());
  }

  /**
   * The status, and a picture of `area` that is transparent where no cell lives.
   * @param {Area} area
   */
  async frame(area) {
    const { buffer } = this.picture(area.x, area.y, area.cols, area.rows, area.zoom, LIVE_COLOUR);
    const bytes = new Uint8ClampedArray(/** @type {ArrayBuffer} */ (buffer));
    const image = new ImageData(bytes, area.cols, area.rows);
    /** @type {Status} */
    const status = this.status();
    return { status, area, picture: await createImageBitmap(image) };
  }
}
