// The API. node.js and web.js load the WebAssembly module behind it.

import * as native from "../wasm/life.js";
import * as check from "./check.js";

export { Automaton } from "./automaton.js";
export * from "./types.js";

/**
 * Advances a torus of `cols` × `rows` bytes by one generation of Life, in place.
 *
 * Cell (x, y) is `cells[y * cols + x]`. 0 is dead and any other value alive; afterwards every byte
 * is 0 or 255. After an error, or no generations, the cells are as they were.
 *
 * @param {Uint8Array | Uint8ClampedArray} cells
 * @param {number} cols
 * @param {number} rows
 * @param {{ generations?: number, rule?: string, edges?: "torus" | "dead" }} [options]
 */
export function step(cells, cols, rows, { generations = 1, rule, edges = "torus" } = {}) {
  if (edges !== "torus" && edges !== "dead") throw new RangeError("edges must be torus or dead");
  native.step(
    check.image(cells, cols, rows),
    check.size("cols", cols),
    check.size("rows", rows),
    check.size("generations", generations),
    check.optional(check.text, "rule", rule),
    edges === "torus",
  );
}

/**
 * The full name of each built-in pattern, for `Automaton.named`.
 * @returns {string[]}
 */
export function builtinNames() {
  return native.builtinNames();
}

/** The vector instructions in use: `"simd128"`, or `"portable"` in a build without them. */
export function backend() {
  return native.backend();
}
