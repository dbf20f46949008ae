import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";

import { Automaton, backend, builtinNames, step } from "../lib/node.js";

const GLIDER = "bo$2bo$3o!";
const GLIDER_PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAMAAAADAQAAAAB+U4gSAAAADklEQVR4nGNwYFBgeAAAAoYBQYKP7IAAAAAASUVORK5CYII=",
  "base64",
);

/** @param {Automaton} automaton */
const cellsOf = (automaton) => automaton.toText().trim().split("\n").at(-1);

test("step works in place on any view of bytes, and on nothing beside it", () => {
  assert.equal(backend(), "simd128");
  const foreign = runInNewContext("new Uint8Array(27)");
  for (const whole of [new Uint8Array(27), new Uint8ClampedArray(27), Buffer.alloc(27), foreign]) {
    const cells = whole.fill(7).subarray(1, 26).fill(0).fill(3, 11, 14);
    step(cells, 5, 5);
    const standing = Array.from({ length: 25 }, (_, i) => ([7, 12, 17].includes(i) ? 255 : 0));
    assert.deepEqual([...whole], [7, ...standing, 7]);
  }
});

test("instances are independent", () => {
  const gliders = Array.from({ length: 200 }, () => Automaton.parse(GLIDER));
  gliders.forEach((glider, i) => glider.advance(4 * i));
  // A file without a position is centred.
  gliders.forEach((glider, i) => assert.equal(glider.boundingBox?.x, BigInt(i - 1)));
  const copy = gliders[1].copy();
  gliders[1].free();
  gliders[1].free();
  assert.throws(() => gliders[1].advance(), /freed/);
  assert.throws(() => copy.paste(gliders[1], 0, 0), /freed/);
  assert.deepEqual([copy.generation, copy.undo()], [4n, false]);
});

test("patterns come from text, bytes, names and apgcodes", () => {
  const glider = Automaton.parse(`#N Ünï\n#O Guy\n#C one\n#C two\nx = 3, y = 3\n${GLIDER}`);
  assert.deepEqual([glider.name, glider.author, glider.comments], ["Ünï", "Guy", ["one", "two"]]);
  for (const format of ["rle", "mc", "cells", "json", "pbm", "npy"]) {
    const bytes = glider.toBytes(format);
    for (const file of [bytes, new Uint8Array(bytes).buffer, gzipSync(bytes)]) {
      assert.equal(cellsOf(Automaton.parse(file, { edges: "plane" })), GLIDER, format);
    }
  }
  assert.equal(Automaton.parse(GLIDER_PNG, { alive: "light" }).find(glider).length, 1);
  assert.match(glider.warningsFor("npy").join(), /drops: name/);
  assert.match(Automaton.parse("x = 3, y = 1\n3o").warnings.join(), /!/);
  const outside = Automaton.parse("#CXRLE Pos=50,50\nx = 1, y = 1\no!", { cols: 8, rows: 8 });
  assert.deepEqual(outside.warnings, [
    "the pattern lay partly outside the grid, so it was centred",
  ]);
  const unstated = "!Rule: AntiLife:T8,8\nOOO";
  assert.equal(Automaton.parse(unstated).population, 3n);
  assert.equal(Automaton.parse(unstated, { fromGolly: true }).population, 61n);
  assert.equal(Automaton.parse("1 1\n1 1", { format: "matrix" }).population, 4n);
  assert.equal(Automaton.named("xs4_33").population, 4n);
  assert(builtinNames().includes("Glider"));
  for (const name of builtinNames()) assert.equal(Automaton.named(name).name, name);
});

test("a refusal names the option for each reading", () => {
  assert.throws(() => Automaton.parse("1 0\n1 1"), /pass \{ format: "matrix" \}/);
  assert.throws(() => Automaton.parse("9 9\n1 1\n2 2"), /pass \{ sizeLine: true \}/);
  const listed = Automaton.parse("0,5\n1,7\n2,9", { rowFirst: true, origin: "top-left" });
  assert.deepEqual(listed.boundingBox, { x: 5n, y: 0n, cols: 5n, rows: 3n });
});

test("options choose the rule and the grid", () => {
  assert.equal(new Automaton().grid.cols, undefined);
  assert.equal(new Automaton({ cols: 8, rows: 6 }).grid.description, "8x6 torus");
  const { cols, rows } = new Automaton({ edges: "tube", cols: 9 }).grid;
  assert.deepEqual([cols, rows], [9, undefined]);
  const boxed = Automaton.named("glider", { rule: "B36/S23:P9,7" });
  assert.deepEqual([boxed.rule, boxed.grid.description], ["B36/S23", "9x7 dead edges"]);
  assert.deepEqual(boxed.boundingBox, { x: 3n, y: 2n, cols: 3n, rows: 3n });

  const soup = (/** @type {number} */ seed) => Automaton.random(64, 32, { seed, density: 0.25 });
  assert(soup(1).equals(soup(1)));
  assert(!soup(1).equals(soup(2)));
  assert(soup(1).population > 400n && soup(1).population < 620n);
  const full = Automaton.random(4, 3, { density: 1, edges: "plane" });
  assert.deepEqual([full.boundingBox, full.undo()], [{ x: 0n, y: 0n, cols: 4n, rows: 3n }, false]);
});

test("edits and advances are undone", () => {
  const life = new Automaton();
  life.setCells([0, 1, 2].map((x) => [x, -1]));
  life.set(1, -1, false);
  assert.deepEqual([...life.window({ y: -1, cols: 4, rows: 1 })], [255, 0, 255, 0]);
  assert.deepEqual([...life.window({ y: -2, cols: 3, rows: 1, zoom: 1 })], [255, 255, 0]);
  assert(life.undo() && life.get(1, -1));
  life.paste(life, 9, 0, "rotate-90");
  assert(life.get(9, 2));
  assert.equal(life.advance(11), 11n);
  life.rewindTo(4);
  assert.equal(life.generation, 4n);
  life.rule = "B2/S";
  life.clear();
  assert.equal(life.boundingBox, undefined);
  assert(life.undo() && life.undo());
  assert.deepEqual([life.rule, life.population], ["B3/S23", 6n]);
  assert(life.redo());
  assert.equal(life.rule, "B2/S");
});

test("numbers beyond 2^53 are exact", () => {
  const gun = Automaton.named("gosper-gun");
  const periods = 2n ** 55n + 1n;
  gun.advance(30n * periods);
  assert.deepEqual([gun.generation, gun.population], [30n * periods, 36n + 5n * periods]);
  assert.throws(() => gun.liveCells(), { kind: "Memory" });

  const far = new Automaton();
  far.set(2n ** 62n + 1n, -(2n ** 61n) - 1n);
  assert.deepEqual([...far.liveCells()], [[2n ** 62n + 1n, -(2n ** 61n) - 1n]]);
});

test("it tells what a pattern is", () => {
  const life = new Automaton();
  life.paste("glider", 0, 0);
  const { kind, apgcode, period } = life.identify();
  assert.deepEqual([kind, apgcode, period], ["spaceship", "xq4_153", 4n]);
  const cycle = { start: 0n, period: 4n, displacement: { x: 1n, y: 1n } };
  assert.deepEqual(life.copy().runUntilStable(), cycle);
  life.paste("xs4_33", -20, 20);
  const codes = life.census().objects.map((object) => object.apgcode);
  assert.deepEqual(codes.sort(), ["xq4_153", "xs4_33"]);
  assert.deepEqual(life.find(Automaton.parse("2o$2o!")), [
    { boundingBox: { x: -20n, y: 20n, cols: 2n, rows: 2n }, orientation: "identity", phase: 0n },
  ]);
  assert.equal(Automaton.named("r-pentomino").identify().lifespan, 1103n);
});

test("a time limit stops a long call", () => {
  const soup = Automaton.random(512, 512, { rule: "B2/S", seed: 1 });
  const done = soup.advance(1e12, { milliseconds: 5 });
  assert(done < 1e12 && soup.generation === done);
  assert.equal(soup.advance(1, { milliseconds: -1 }), 1n);
  assert.throws(() => soup.runUntilStable({ milliseconds: 5 }), { kind: "Cancelled" });
});

test("bad input is refused by name, and everything still works", () => {
  const life = Automaton.parse(GLIDER, { cols: 8, rows: 8, edges: "dead" });
  const cells = new Uint8Array(9).fill(1);
  const [loose, Loose, looseStep] = /** @type {any[]} */ ([life, Automaton, step]);
  /** @type {[() => unknown, RegExp | object][]} */
  const refusals = [
    [() => step(cells, 3, 4), /9 bytes, which is not 3 x 4/],
    [() => step(cells, -3, -3), /cols must be from 0/],
    [() => step(cells, 2 ** 32 + 3, 3), /cols must be from 0/],
    [() => step(cells, 4.5, 2), /cols must be an integer/],
    [() => step(cells, 3, 3, { rule: "B9" }), { kind: "Rule" }],
    [() => looseStep([0], 1, 1), TypeError],
    [() => looseStep(new Uint16Array(9), 3, 3), TypeError],
    [() => Automaton.parse("x = 3, y = 1\no?o!"), { kind: "Format", message: /line 2, column 2/ }],
    [
      () => Automaton.parse("x = 1, y = 1, rule = B03/S23:T9000,9000\no!", { boardLimit: 9 }),
      /9000/,
    ],
    [() => new Automaton({ rule: "Life:T4294967296,8" }), /at most 2\^32 - 1 cells/],
    [() => Automaton.named("no such"), /no pattern is called "no such"/],
    [() => Automaton.named("x".repeat(2 ** 21)), /longer than/],
    [() => Automaton.random(2 ** 31, 2 ** 31), /too many|beyond/],
    [() => Automaton.random(8, 8, { density: 2 }), /density/],
    [() => Loose.parse(null), TypeError],
    [() => new Loose(8, 8), TypeError],
    [() => new Loose({ cols: 8 }), /rows must be a number/],
    [() => new Loose({ edges: "round", cols: 8, rows: 8 }), { kind: "Argument" }],
    [() => life.advance(-1), RangeError],
    [() => life.advance(2 ** 53), /bigint/],
    [() => life.advance(2n ** 64n), RangeError],
    [() => life.advance(2, { milliseconds: NaN }), RangeError],
    [() => life.set(2n ** 64n, 0), RangeError],
    [() => life.set(8, 0), { kind: "Bounds" }],
    [() => life.setCells([7, 8].map((x) => [x, 7])), { kind: "Bounds" }],
    [() => loose.setCells([[1]]), /y must be a number/],
    [() => life.window({ cols: 2 ** 31, rows: 2 ** 31 }), { kind: "Memory" }],
    [() => loose.paste({}, 0, 0), TypeError],
    [() => loose.paste("glider", 0, 0, "askew"), /orientation|rotate/],
    [() => (life.rule = "B9"), { kind: "Rule" }],
    [() => life.toBytes("doc"), /doc/],
    [() => life.toText("pbm"), /use toBytes/],
  ];
  for (const [call, expected] of refusals) assert.throws(call, expected, String(call));
  assert(cells.every((cell) => cell === 1));
  assert.deepEqual([life.undo(), life.advance(4), life.population], [false, 4n, 5n]);
});

test("a huge torus costs what lives on it", () => {
  const side = 2 ** 32 - 1;
  const life = Automaton.named("glider", { cols: side, rows: side });
  const start = life.boundingBox;
  life.advance(4000n * BigInt(side));
  assert.deepEqual(life.boundingBox, start);
  life.set(side - 1, side - 1);
  assert(Automaton.parse(life.toText()).equals(life));
  assert.deepEqual([life.undo(), life.population], [true, 5n]);
  assert.throws(() => life.randomize(), /4294967295x4294967295/);
  assert.throws(() => life.toBytes("pbm"), { kind: "Limit" });
});
