// The vectors that every engine and binding is held to. Their file defines the soup and the digest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { Automaton, step } from "../lib/node.js";

const [MODULUS, MULTIPLIER] = [2 ** 31 - 1, 48271];

const vectors = readFileSync(new URL("../../../tests/compat/vectors.tsv", import.meta.url), "utf8")
  .split("\n")
  .filter((line) => line && !line.startsWith("#"))
  .map((line) => line.split("\t"));

/** @type {(length: number, percent: number, state: number) => Uint8Array} */
const soup = (length, percent, state) =>
  Uint8Array.from({ length }, () => {
    state = (state * MULTIPLIER) % MODULUS;
    return Number(state % 100 < percent);
  });

/** @param {number[][]} cells */
function summary(cells) {
  const numbers = cells.sort(([ax, ay], [bx, by]) => ay - by || ax - bx).flat();
  return [cells.length, numbers.reduce((sum, n) => (sum * MULTIPLIER + n + 2 ** 30) % MODULUS, 0)];
}

test("Automaton and step give the cells of every vector", () => {
  assert(vectors.length > 0);
  for (const [name, rule, grid, ...numbers] of vectors) {
    const [cols, rows, percent, seed, generations, population, digest] = numbers.map(Number);
    const edges = /** @type {"torus" | "dead" | "plane"} */ (grid);
    const cells = soup(cols * rows, percent, seed);

    const automaton = Automaton.fromCells(cells, cols, rows, { rule, edges });
    automaton.advance(generations);
    const listed = Array.from(automaton.liveCells(), (cell) => cell.map(Number));
    assert.deepEqual(summary(listed), [population, digest], name);
    assert.equal(automaton.population, BigInt(population), name);

    if (edges === "plane") continue;
    step(cells, cols, rows, { generations, rule, edges });
    const stepped = [...cells.keys()].filter((i) => cells[i]);
    const found = stepped.map((i) => [i % cols, Math.floor(i / cols)]);
    assert.deepEqual(summary(found), [population, digest], `${name} by step`);
  }
});
