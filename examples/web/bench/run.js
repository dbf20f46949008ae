// Compares the library's speed with and without WebAssembly SIMD.
// With --check, it only compares the cells.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { cpus } from "node:os";

import { build, fail } from "../build.js";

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

/** @typedef {"advance_bytes" | "advance_bits"} Kernel */
/**
 * @typedef {Record<Kernel, (generations: number) => void> & {
 *   memory: WebAssembly.Memory,
 *   is_vectorised(): number,
 *   fill(cols: number, rows: number): void,
 *   unpack_bits(): void,
 *   bytes_start(): number,
 * }} Build
 */

/** @type {[string, Kernel][]} */
const KERNELS = [
  ["life::step", "advance_bytes"],
  ["Board::advance", "advance_bits"],
];

/** @param {boolean} simd */
function load(simd) {
  const module = new WebAssembly.Module(readFileSync(build({ simd, example: "kernels" })));
  const exports = /** @type {Build} */ (new WebAssembly.Instance(module).exports);
  assert.equal(Boolean(exports.is_vectorised()), simd, "the build has the wrong back end");
  return exports;
}

/**
 * Runs both kernels of each build from one soup, and asserts that all end alike.
 * @param {Build[]} builds
 * @param {number} cols
 * @param {number} rows
 */
function check(builds, cols, rows) {
  /** @param {Build} wasm */
  const cells = (wasm) => {
    const start = wasm.bytes_start();
    return Buffer.from(wasm.memory.buffer.slice(start, start + cols * rows));
  };
  const [first, ...others] = builds.flatMap((wasm) => {
    wasm.fill(cols, rows);
    const soup = cells(wasm);
    wasm.advance_bytes(CHECKED_GENERATIONS);
    const fromBytes = cells(wasm);
    assert(fromBytes.includes(255) && !fromBytes.equals(soup), "the soup did not evolve");
    wasm.advance_bits(CHECKED_GENERATIONS);
    wasm.unpack_bits();
    return [fromBytes, cells(wasm)];
  });
  for (const other of others) assert(other.equals(first), `the cells differ at ${cols}x${rows}`);
}

/**
 * The median generations a second of each build. They take turns, to share the machine's noise.
 * @param {Build[]} builds
 * @param {Kernel} kernel
 */
function measure(builds, kernel) {
  /** @type {(wasm: Build, generations: number) => number} */
  const seconds = (wasm, generations) => {
    const start = performance.now();
    wasm[kernel](generations);
    return (performance.now() - start) / 1000;
  };
  // Finding a round's length also warms up the engine's optimising compiler.
  let generations = 1;
  while (Math.min(...builds.map((wasm) => seconds(wasm, generations))) < MIN_ROUND_SECONDS) {
    generations *= 2;
  }
  const rounds = Array.from({ length: ROUNDS }, () =>
    builds.map((wasm) => generations / seconds(wasm, generations)),
  );
  return builds.map((_, i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1]);
}

/** @param {string[]} columns */
function printRow(...columns) {
  console.log(columns.map((text, i) => (i === 0 ? text.padEnd(14) : text.padStart(11))).join(""));
}

/** @param {Build[]} builds */
function compareSpeed(builds) {
  console.log(`\n10^9 cell updates a second, Node ${process.version}, ${cpus()[0]?.model}\n`);
  printRow("", "size", "no SIMD", "simd128", "ratio");
  for (const [name, kernel] of KERNELS) {
    for (const [cols, rows] of SIZES) {
      for (const wasm of builds) wasm.fill(cols, rows);
      const [scalar, simd] = measure(builds, kernel).map((rate) => (rate * cols * rows) / 1e9);
      printRow(name, `${cols}x${rows}`, ...[scalar, simd, simd / scalar].map((n) => n.toFixed(2)));
    }
  }
}

const option = process.argv.slice(2).join(" ");
if (option && option !== "--check") fail("usage: node bench/run.js [--check]");

const builds = [load(false), load(true)];
for (const [cols, rows] of SIZES) check(builds, cols, rows);
console.log("Bytes and bits give the same cells, with and without SIMD.");
if (!option) compareSpeed(builds);
