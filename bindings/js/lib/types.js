// The shapes of options and answers. x grows to the right and y downward.

/**
 * An argument of up to 64 bits. As a `number` it must be a safe integer.
 * @typedef {number | bigint} Integer
 */

/** @typedef {{ x: bigint, y: bigint }} Point */
/** @typedef {Point & { cols: bigint, rows: bigint }} Rect */

/** @typedef {"torus" | "dead" | "klein" | "cross" | "sphere" | "tube" | "strip" | "plane"} Edges */

/**
 * @typedef {object} Grid
 * @property {string} description Such as `75x25 torus`.
 * @property {number | undefined} cols Undefined for a side without end.
 * @property {number | undefined} rows
 * @property {Rect} extent All its cells.
 */

/**
 * What to use in place of a pattern's own, and within what limits.
 * @typedef {object} Options
 * @property {string} [rule] Such as `B36/S23`. It may end in a grid, as in `Life:T80,60`.
 * @property {Edges} [edges]
 * @property {number} [cols] With `rows`, the grid's size. They make the plane a torus.
 * @property {number} [rows]
 * @property {string} [name]
 * @property {number} [boardLimit] The most bytes for a bounded grid's cells: 512 MiB at first.
 * @property {number} [memoryLimit] The most bytes for a grid without end: 512 MiB at first.
 * @property {number} [historyBudget] The most bytes for undo: 64 MB at first.
 */

/**
 * How to read a file that has more than one reading. What is left out is inferred from the file.
 * @typedef {object} ReadOptions
 * @property {string} [format]
 * @property {string} [alive] A live cell's mark in a table, or its colour in an image.
 * @property {string} [origin] `middle`, `top-left` or `X,Y`.
 * @property {boolean} [sizeLine] Whether the numbers at the top of a table are its size.
 * @property {boolean} [rowFirst] Whether a list's pairs are a row and a column, and not x and y.
 * @property {boolean} [fromGolly] Whether a bounded grid under a B0 rule has Golly's states without
 *   saying so.
 */

/**
 * @typedef {object} TimeLimit
 * @property {number} [milliseconds] About how long the call may take.
 */

/**
 * A picture's top-left cell, and its size in pixels of 2^`zoom` cells a side.
 * @typedef {{ x?: Integer, y?: Integer, cols: Integer, rows: Integer, zoom?: number }} Area
 */

/**
 * Rotations are clockwise.
 * @typedef {"identity" | "rotate-90" | "rotate-180" | "rotate-270"
 *   | "mirror-x" | "mirror-y" | "transpose" | "anti-transpose"} Orientation
 */

/**
 * From generation `start` on, the cells come back every `period`, moved by `displacement`.
 * @typedef {{ start: bigint, period: bigint, displacement: Point }} Cycle
 */

/**
 * A place where a pattern lies, advanced by `phase` and then turned.
 * @typedef {{ boundingBox: Rect, orientation: Orientation, phase: bigint }} Occurrence
 */

/**
 * @typedef {object} CensusObject
 * @property {string} kind
 * @property {string | undefined} apgcode Its name in Catagolue, such as `xq4_153`.
 * @property {string | undefined} name
 * @property {bigint | undefined} period
 * @property {Point} displacement
 * @property {string | undefined} speed
 * @property {bigint} population
 * @property {Rect} boundingBox
 */

/**
 * @typedef {object} Census
 * @property {CensusObject[]} objects
 * @property {boolean} cutShort Whether a limit left some unexamined.
 */

/**
 * @typedef {object} Identification
 * @property {string} kind `still life`, `oscillator`, `spaceship`, `gun`, `puffer`, `settles`,
 *   `dies`, or `unknown` within the limit.
 * @property {string | undefined} apgcode
 * @property {string | undefined} name
 * @property {bigint | undefined} period
 * @property {Point | undefined} displacement
 * @property {string | undefined} speed
 * @property {number | undefined} heat The cells that change in a generation, on average.
 * @property {number | undefined} volatility The rotor's share of the rotor and the stator.
 * @property {bigint | undefined} rotor How many cells of an oscillator change at some time.
 * @property {bigint | undefined} stator How many are always alive.
 * @property {bigint | undefined} minPopulation In any phase.
 * @property {bigint | undefined} maxPopulation
 * @property {bigint | undefined} lifespan From then on it is only objects that never meet again.
 * @property {boolean} isLifespanExact If not, it may have settled earlier than the history reaches.
 * @property {number | undefined} growth The power of the time that an unknown pattern's population
 *   seemed to follow.
 * @property {string | undefined} observation What was seen of an unknown pattern.
 * @property {Census | undefined} census The objects at the generation of the lifespan.
 * @property {Census | undefined} output What a gun or a puffer makes in each period.
 */

/**
 * What the library throws.
 * @typedef {Error & { kind: "Argument" | "Size" | "Memory" | "Rule" | "Bounds" | "Overflow"
 *   | "MemoryLimit" | "Limit" | "History" | "Format" | "Cancelled" }} LifeError
 */

export {};
