// Running, drawing, and moving the view.

import assert from "node:assert/strict";

import { pageTest, PHONE } from "./driver.js";
import { GLIDER, GLIDER_PICTURE } from "./user.js";

const TOP_SPEED = Array(12).fill("+").join(" ");

pageTest(
  "it starts running, pauses and rewinds",
  async (user) => {
    await user.page.evaluateOnNewDocument(() => {
      const real = matchMedia;
      window.matchMedia = (query) => real(query.includes("motion") ? "not all" : query);
    });
    await user.visit();
    await user.watchUntil(10n);
    await user.click("Pause", "Rewind");
    assert.deepEqual(await user.counts(), [0n, 36n]);
    assert.equal(await user.address(), user.world.host.address);
  },
  { visits: false },
);

pageTest("a built-in pattern steps, undoes, redoes and downloads", async (user) => {
  await user.click("Patterns", "Glider");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.click("Step");
  assert.deepEqual(await user.picture(), ["O.O", ".OO", ".O."]);
  await user.press("n n n n Control+z u r");
  const { name, text } = await user.download();
  assert.equal(name, "glider.rle");
  assert.equal(text, `#CXRLE Pos=0,0 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\n${GLIDER}\n`);
});

pageTest("a stroke draws or erases a line, in one undo step, up to the edges", async (user) => {
  await user.open("o!");
  await user.drag([2, 0], [6, 0], [6, 2]);
  await user.drag([0, 0], [3, 0]);
  assert.deepEqual(await user.picture(), ["OOO", "..O", "..O"]);
  await user.click("Undo");
  assert.deepEqual(await user.picture(), ["O.OOOOO", "......O", "......O"]);

  await user.open("x = 5, y = 3, rule = B3/S23:P5,3\no!");
  await user.drag([-9, 0], [9, 0]);
  assert.equal(await user.text("grid"), "5x3 dead edges");
  assert.deepEqual(await user.picture(), ["O....", "OOOOO"]);
});

pageTest("the view pans, zooms about the pointer, and fits", async (user) => {
  await user.open("#Life 1.06\n5 7");
  await user.page.keyboard.down("Shift");
  await user.drag([0, 0], [10, -4]);
  await user.page.keyboard.up("Shift");
  await user.page.mouse.wheel({ deltaY: -200 });
  await user.sees("scale", /^32:1$/);
  await user.drag([12, -4]);
  assert.equal(await user.text("cell"), "6, 7");
  await user.click("Fit");
  assert.deepEqual(await user.picture(), ["OO"]);
});

pageTest("zoomed out, Draw does not look chosen, and choosing it zooms in", async (user) => {
  await user.open("o!");
  await user.press("x x x x x x x");
  assert.equal(await user.text("scale"), "1:8");
  assert.equal(await user.text("[aria-pressed=true]"), "Pan");
  await user.drag([3, 0]);
  assert.match(await user.text("note"), /too small to draw/);
  await user.click("Draw");
  assert.equal(await user.text("[aria-pressed=true]"), "Draw");
  await user.drag([3, 0]);
  assert.equal(await user.number("population"), 2n);
});

pageTest(
  "fingers draw, pan, select, move, stamp and pinch",
  async (user) => {
    await user.open("o!");
    // prettier-ignore
    await user.touch([[0, 2], [2, 2]]);
    assert.deepEqual(await user.picture(), ["O..", "...", "OOO"]);
    await user.click("Pan");
    // prettier-ignore
    await user.touch([[0, 0], [0, -2]]);
    await user.click("Select");
    // prettier-ignore
    for (const path of [[[-1, -1], [3, 1]], [[0, 0], [1, 0], [2, 1]]]) await user.touch(path);
    assert.deepEqual(await user.picture(), ["O....", ".....", ".....", "..OOO"]);
    await user.click("Turn", "Place");
    assert.deepEqual(await user.picture(), ["O...", "....", "...O", "...O", "...O"]);
    await user.click("Cut", "Edit", "Paste");
    await user.touch([[-2, -2]]);
    await user.click("Put the stamp away");
    assert.deepEqual(await user.picture(), ["O..", "O.O", "O.."]);
    // prettier-ignore
    await user.touch([[-2, 0], [-4.1, 0]], [[2, 0], [4.1, 0]]);
    assert.match(await user.text("scale"), /^32/);
    assert.equal(await user.number("population"), 4n);
  },
  { viewport: PHONE },
);

pageTest("coordinates and generations are exact up to 64 bits", async (user) => {
  const [x, y, generation] = [2n ** 63n - 3n, -(2n ** 60n) - 1n, 2n ** 64n - 2n];
  await user.open(`#CXRLE Pos=${x},${y} Gen=${generation}\nx = 1, y = 1\no!`);
  // The stroke runs off the end of the plane.
  await user.drag([1, 0], [5, 0]);
  assert.equal(await user.text("cell"), `${x + 5n}, ${y}`);
  await user.click("Step", "Run");
  await user.sees("error", /generation would not fit in 64 bits/i);
  await user.reload();
  assert.deepEqual(await user.counts(), [generation + 1n, 3n]);
  const [position] = (await user.download()).text.split("\n");
  assert.equal(position, `#CXRLE Pos=${x + 1n},${y - 1n} Gen=${generation + 1n}`);
});

pageTest("top speed is exact for the gun, and still answers for an explosion", async (user) => {
  await user.press(TOP_SPEED);
  await user.runUntil(10n ** 11n);
  const generation = ((await user.number("generation")) / 30n) * 30n;
  await user.goTo(String(generation));
  assert.deepEqual(await user.counts(), [generation, 36n + generation / 6n]);
  await user.press("f");
  assert.match(await user.text("scale"), /^1:2\^\d\d$/);

  await user.open("x = 4, y = 3, rule = B2/S\n2o$3bo$bo!");
  await user.runUntil(500n);
  assert((await user.number("population")) > 5000n);
});

pageTest("a huge torus shows its live cells, and a glider goes round it", async (user) => {
  await user.open("x = 3, y = 3, rule = B3/S23:T1000000000,1000000000\nbo$2bo$3o!");
  await user.sees("grid", /1000000000x1000000000 torus/);
  await user.settle();
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.goTo("4000000000");
  assert.deepEqual(await user.counts(), [4_000_000_000n, 5n]);
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
});
