// The example in the manual of release 3393653, with checks in place of its printing.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Automaton, step } from "../lib/node.js";

test("the released manual's example", () => {
  const cells = new Uint8Array(5 * 5).fill(1, 11, 14);
  const upright = Uint8Array.from(cells, (_, index) => ([7, 12, 17].includes(index) ? 255 : 0));
  step(cells, 5, 5);
  assert.deepEqual(cells, upright);
  step(cells, 5, 5, { generations: 10, rule: "B36/S23", edges: "dead" });
  assert.deepEqual(cells, upright);

  const gun = Automaton.named("gosper-gun");
  gun.advance(30n * 10n ** 15n);
  assert.equal(gun.population, 5000000000000036n);
});
