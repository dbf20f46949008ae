import * as native from "../wasm/life.js";
import * as check from "./check.js";

/** @import { Area, Census, Cycle, Grid, Identification, Integer, Occurrence } from "./types.js" */
/** @import { Options, Orientation, ReadOptions, Rect, TimeLimit } from "./types.js" */

/**
 * @param {Options} options
 * @param {(opener: native.Opener) => native.Automaton} start
 */
function open({ rule, edges, cols, rows, name, boardLimit, memoryLimit, historyBudget }, start) {
  const opener = new native.Opener(
    check.optional(check.text, "rule", rule),
    check.optional(check.text, "edges", edges),
    check.optional(check.text, "name", name),
  );
  try {
    if (cols !== undefined || rows !== undefined) {
      // A tube or a strip has only one of them.
      const missing = edges === "tube" || edges === "strip" ? 0 : undefined;
      opener.setSize(check.size("cols", cols ?? missing), check.size("rows", rows ?? missing));
    }
    opener.setLimits(
      check.optional(check.size, "boardLimit", boardLimit),
      check.optional(check.size, "memoryLimit", memoryLimit),
      check.optional(check.size, "historyBudget", historyBudget),
    );
    return start(opener);
  } finally {
    opener.free();
  }
}

/** @param {TimeLimit} options */
function timeLimitOf({ milliseconds = Infinity }) {
  return check.number("milliseconds", milliseconds);
}

/** @param {boolean | undefined} answer As the library's options for reading spell it. */
function yesOrNo(answer) {
  return answer === undefined ? "" : answer ? "yes" : "no";
}

function randomSeed() {
  return Math.floor(Math.random() * 2 ** 53);
}

/** @param {native.Automaton} core */
function wrap(core) {
  return new Automaton(/** @type {any} */ (core));
}

/**
 * Cells on any grid that count their generations and can undo what was done to them.
 *
 * Each advance and each edit is one undo step, and an edit that fails changes nothing. Coordinates,
 * generations and populations come back as `bigint`.
 */
export class Automaton {
  /** @type {native.Automaton | undefined} */
  #coreUnlessFreed;
  /** @type {{ name?: string, author?: string, comments: string[], warnings: string[] }} */
  #about;

  /**
   * An empty grid: the plane under Life, unless `options` say otherwise.
   * @param {Options} [options]
   */
  constructor(options = {}) {
    if (typeof options !== "object") {
      throw new TypeError("options must be an object, such as { cols: 80, rows: 60 }");
    }
    this.#coreUnlessFreed =
      options instanceof native.Automaton ? options : open(options, (opener) => opener.empty());
    this.#about = this.#core.about();
  }

  /**
   * A pattern file in any format, gzipped or not.
   * @param {string | Uint8Array | ArrayBuffer} file Its contents.
   * @param {Options & ReadOptions} [options]
   */
  static parse(file, options = {}) {
    const { format, alive, origin, sizeLine, rowFirst, fromGolly } = options;
    return wrap(
      open(options, (opener) => {
        opener.setReading("input-format", check.text("format", format ?? ""));
        opener.setReading("alive", check.text("alive", alive ?? ""));
        opener.setReading("origin", check.text("origin", origin ?? ""));
        opener.setReading("size-line", yesOrNo(sizeLine));
        opener.setReading("row-first", yesOrNo(rowFirst));
        opener.setReading("from-golly", yesOrNo(fromGolly));
        return opener.parse(check.file(file));
      }),
    );
  }

  /**
   * A pattern by its name, such as `gosper-gun`, or by its apgcode, such as `xq4_153`.
   * @param {string} name
   * @param {Options} [options]
   */
  static named(name, options = {}) {
    return wrap(open(options, (opener) => opener.named(check.text("name", name))));
  }

  /**
   * A copy of cells laid out as for `step`: on a torus of that size, unless `options` say otherwise.
   * @param {Uint8Array | Uint8ClampedArray} cells
   * @param {number} cols
   * @param {number} rows
   * @param {Options} [options]
   */
  static fromCells(cells, cols, rows, options = {}) {
    const bytes = check.image(cells, cols, rows);
    return wrap(open(options, (opener) => opener.cells(bytes, Number(cols), Number(rows))));
  }

  /**
   * A soup of `cols` × `rows` cells: on a torus of that size, unless `options` say otherwise.
   * @param {number} cols
   * @param {number} rows
   * @param {Options & { density?: number, seed?: Integer }} [options] One seed gives one soup.
   */
  static random(cols, rows, options = {}) {
    const { density = 0.5, seed = randomSeed() } = options;
    return wrap(
      open(options, (opener) =>
        opener.random(
          check.size("cols", cols),
          check.size("rows", rows),
          check.number("density", density),
          check.count("seed", seed),
        ),
      ),
    );
  }

  /** The same state, with no history. */
  copy() {
    return wrap(this.#core.copy());
  }

  /**
   * Whether both have the same grid, rule, generation and cells.
   * @param {Automaton} other
   */
  equals(other) {
    return other instanceof Automaton && this.#core.equals(other.#core);
  }

  /** Gives back its memory now. The garbage collector would too, but cannot tell how much it is. */
  free() {
    this.#coreUnlessFreed?.free();
    this.#coreUnlessFreed = undefined;
  }

  get name() {
    return this.#about.name;
  }

  get author() {
    return this.#about.author;
  }

  /** @returns {readonly string[]} */
  get comments() {
    return this.#about.comments;
  }

  /**
   * What reading skipped or assumed in the file that it came from.
   * @returns {readonly string[]}
   */
  get warnings() {
    return this.#about.warnings;
  }

  /** Setting it is an edit. */
  get rule() {
    return this.#core.rule();
  }

  set rule(rule) {
    this.#core.setRule(check.text("rule", rule));
  }

  /** @returns {Grid} */
  get grid() {
    return this.#core.grid();
  }

  get generation() {
    return this.#core.generation();
  }

  /** The furthest that `rewindTo` can go. */
  get earliestGeneration() {
    return this.#core.earliestGeneration();
  }

  get population() {
    return this.#core.population();
  }

  /** @returns {Rect | undefined} Undefined if no cell lives. */
  get boundingBox() {
    return this.#core.boundingBox();
  }

  /**
   * @param {Integer} x
   * @param {Integer} y
   */
  get(x, y) {
    return this.#core.get(check.coordinate("x", x), check.coordinate("y", y));
  }

  /**
   * Each live cell's `[x, y]`, in no particular order. Later changes do not show in it.
   * @returns {IterableIterator<[bigint, bigint]>}
   */
  liveCells() {
    const numbers = this.#core.liveCells();
    return (function* () {
      for (let i = 0; i < numbers.length; i += 2) yield [numbers[i], numbers[i + 1]];
    })();
  }

  /**
   * A byte for each pixel, row by row: 255 if any of its cells is alive, and else 0. Pixels begin
   * at multiples of 2^`zoom`.
   * @param {Area} area
   */
  window({ x = 0, y = 0, cols, rows, zoom = 0 }) {
    return this.#core.window(
      check.coordinate("x", x),
      check.coordinate("y", y),
      check.size("cols", cols),
      check.size("rows", rows),
      check.size("zoom", zoom),
    );
  }

  /**
   * @param {Integer} x
   * @param {Integer} y
   */
  set(x, y, alive = true) {
    this.#core.set(check.coordinate("x", x), check.coordinate("y", y), Boolean(alive));
  }

  /**
   * Sets many cells in one undo step.
   * @param {Iterable<readonly Integer[]>} cells Each is `[x, y]`.
   */
  setCells(cells, alive = true) {
    const numbers = [];
    for (const [x, y] of cells) numbers.push(check.coordinate("x", x), check.coordinate("y", y));
    this.#core.setCells(check.bytesOf(BigInt64Array.from(numbers)), Boolean(alive));
  }

  /**
   * Adds a pattern's live cells, turned, with the top left of their bounding box at (x, y).
   * @param {Automaton | string} pattern A string is as for `Automaton.named`.
   * @param {Integer} x
   * @param {Integer} y
   * @param {Orientation} [orientation]
   */
  paste(pattern, x, y, orientation = "identity") {
    this.#borrow(pattern, (source) =>
      this.#core.paste(
        source,
        check.coordinate("x", x),
        check.coordinate("y", y),
        check.text("orientation", orientation),
      ),
    );
  }

  clear() {
    this.#core.clear();
  }

  /**
   * Refills a bounded grid.
   * @param {{ density?: number, seed?: Integer }} [options]
   */
  randomize({ density = 0.5, seed = randomSeed() } = {}) {
    this.#core.randomize(check.number("density", density), check.count("seed", seed));
  }

  /**
   * Returns the generations done: fewer if the time ran out, though a single one always is.
   * @param {Integer} [generations]
   * @param {TimeLimit} [options]
   */
  advance(generations = 1, options = {}) {
    const time = timeLimitOf(options);
    return this.#core.advance(check.count("generations", generations), time);
  }

  /**
   * Advances until the cells repeat, or else by `limit` generations.
   * @param {TimeLimit & { limit?: Integer }} [options]
   * @returns {Cycle | undefined}
   */
  runUntilStable({ limit = 1_000_000, ...options } = {}) {
    return this.#core.runUntilStable(check.count("limit", limit), timeLimitOf(options));
  }

  /** Returns whether there was a step to take back. */
  undo() {
    return this.#core.undo();
  }

  /** Returns whether there was a step to do again. */
  redo() {
    return this.#core.redo();
  }

  /** @param {Integer} generation */
  rewindTo(generation) {
    this.#core.rewindTo(check.count("generation", generation));
  }

  /**
   * Splits the pattern into objects, and tells what each is.
   * @param {TimeLimit} [options]
   * @returns {Census}
   */
  census(options = {}) {
    const time = timeLimitOf(options);
    return this.#core.census(time);
  }

  /**
   * What the pattern is or becomes within `limit` generations. It stays as it is.
   * @param {TimeLimit & { limit?: Integer }} [options]
   * @returns {Identification}
   */
  identify({ limit, ...options } = {}) {
    return this.#core.identify(check.optional(check.count, "limit", limit), timeLimitOf(options));
  }

  /**
   * Where a pattern lies with dead cells all around it.
   * @param {Automaton | string} pattern A string is as for `Automaton.named`.
   * @param {TimeLimit & { anyPhase?: boolean, sameOrientation?: boolean }} [options]
   * @returns {Occurrence[]}
   */
  find(pattern, { anyPhase = false, sameOrientation = false, ...options } = {}) {
    return this.#borrow(pattern, (needle) =>
      this.#core.find(needle, Boolean(anyPhase), Boolean(sameOrientation), timeLimitOf(options)),
    );
  }

  /**
   * The pattern as a file.
   * @param {string} [format] A format's name or extension, such as `rle`, `mc` or `pbm`.
   */
  toBytes(format = "rle") {
    return /** @type {Uint8Array<ArrayBuffer>} */ (this.#core.save(check.text("format", format)));
  }

  /** As `toBytes`, for a format that is text. */
  toText(format = "rle") {
    const bytes = this.toBytes(format);
    if (/^\W*(pbm|pgm|npy)\W*$/i.test(format)) {
      throw new RangeError(`${format} is not text: use toBytes`);
    }
    return new TextDecoder().decode(bytes);
  }

  /**
   * What a file in `format` would lose, and how it could be misread.
   * @param {string} format
   * @returns {string[]}
   */
  warningsFor(format) {
    return this.#core.warningsFor(check.text("format", format));
  }

  get #core() {
    if (this.#coreUnlessFreed) return this.#coreUnlessFreed;
    throw new Error("the automaton has been freed");
  }

  /**
   * Calls `use` with the pattern. If that is this automaton, `use` gets a copy, since Rust cannot
   * read an object while it changes it.
   * @template T
   * @param {Automaton | string} pattern
   * @param {(core: native.Automaton) => T} use
   */
  #borrow(pattern, use) {
    const isName = typeof pattern === "string";
    if (!isName && !(pattern instanceof Automaton)) {
      throw new TypeError("a pattern must be an Automaton or a name");
    }
    const lent = isName ? Automaton.named(pattern) : pattern === this ? this.copy() : pattern;
    try {
      return use(lent.#core);
    } finally {
      if (lent !== pattern) lent.free();
    }
  }
}
