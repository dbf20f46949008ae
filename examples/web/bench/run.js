// Compares the library's speed with and without WebAssembly SIMD.
// With --check, it only compares the cells of the two kernels, with SIMD.

import assert from "node:assert/strict";
import { cpus } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { build, fail, OUTPUT } from "../../../bindings/js/scripts/build.js";

const SIZES = [
  [75, 25],
  [256, 256],
  [1024, 1024],
  [1920, 1080],
  [4096, 4096],
];
const CHECKED_GENERATIONS = 9;
const ROUNDS = 9;
const MIN_ROUND_SECONDS = 0.1;

/** @typedef {typeof import("../../../bindings/js/lib/node.js")} Build */
/** @typedef {{ advance(generations: number): void, cells(): Uint8Array }} Run */

/**
 * Each starts from the same soup. `step` copies its cells in and out once for all generations.
 * @type {Record<string, (life: Build, cols: number, rows: number) => Run>}
 */
const KERNELS = {
  step(life, cols, rows) {
    const cells = KERNELS.Automaton(life, cols, rows).cells();
    return {
      advance: (generations) => life.step(cells, cols, rows, { generations }),
      cells: () => cells,
    };
  },
  Automaton(life, cols, rows) {
    const board = life.Automaton.random(cols, rows, { seed: 1, historyBudget: 0 });
    return {
      advance: (generations) => board.advance(generations),
      cells: () => board.window({ cols, rows }),
    };
  },
};

/** @param {boolean} simd */
async function load(simd) {
  const backend = simd ? "simd128" : "portable";
  const directory = join(OUTPUT, "bench", backend);
  build(directory, { simd });
  /** @type {Build} */
  const life = await import(pathToFileURL(join(directory, "lib/node.js")).href);
  assert.equal(life.backend(), backend);
  return life;
}

/**
 * Runs both kernels of each build, and asserts that all end alike.
 * @param {Build[]} builds
 * @param {number} cols
 * @param {number} rows
 */
function check(builds, cols, rows) {
  const runs = builds.flatMap((life) => Object.values(KERNELS).map((it) => it(life, cols, rows)));
  const [first, ...others] = runs.map((run) => {
    const soup = Buffer.from(run.cells());
    run.advance(CHECKED_GENERATIONS);
    const cells = Buffer.from(run.cells());
    assert(cells.includes(255) && !cells.equals(soup), "the soup did not evolve");
    return cells;
  });
  for (const other of others) assert(other.equals(first), `the cells differ at ${cols}x${rows}`);
}

/**
 * The median generations a second of each run. They take turns, to share the machine's noise.
 * @param {Run[]} runs
 */
function measure(runs) {
  /** @type {(run: Run, generations: number) => number} */
  const seconds = (run, generations) => {
    const start = performance.now();
    run.advance(generations);
    return (performance.now() - start) / 1000;
  };
  // Finding a round's length also warms up the engine's optimising compiler.
  let generations = 1;
  while (Math.min(...runs.map((run) => seconds(run, generations))) < MIN_ROUND_SECONDS) {
    generations *= 2;
  }
  const rounds = Array.from({ length: ROUNDS }, () =>
    runs.map((run) => generations / seconds(run, generations)),
  );
  return runs.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** @param {string[]} columns */
function printRow(...columns) {
  console.log(columns.map((text, i) => (i === 0 ? text.padEnd(14) : text.padStart(11))).join(""));
}

/** @param {Build[]} builds */
function compareSpeed(builds) {
  console.log(`\n10^9 cell updates a second, Node ${process.version}, ${cpus()[0]?.model}\n`);
  printRow("", "size", "no SIMD", "simd128", "ratio");
  // An automaton is not timed: once its soup has settled, it jumps.
  for (const [cols, rows] of SIZES) {
    const runs = builds.map((life) => KERNELS.step(life, cols, rows));
    const [scalar, simd] = measure(runs).map((rate) => (rate * cols * rows) / 1e9);
    printRow("step", `${cols}x${rows}`, ...[scalar, simd, simd / scalar].map((n) => n.toFixed(2)));
  }
}

const option = process.argv.slice(2).join(" ");
if (option && option !== "--check") fail("usage: node bench/run.js [--check]");

const builds = option ? [await load(true)] : [await load(false), await load(true)];
for (const [cols, rows] of SIZES) check(builds, cols, rows);
console.log("Bytes and bits give the same cells.");
if (!option) compareSpeed(builds);
