import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { address, pageTest } from "./driver.js";

const GLIDER = "bo$2bo$3o!";
const GLIDER_PICTURE = [".O.", "..O", "OOO"];
/** The CSS pixels of a cell when a small pattern has just been opened. */
const CELL = 16;
const TOP_SPEED = "16";

test("the server gives out the page and no other file", async () => {
  assert.match(address, /^http:\/\/127\.0\.0\.1:/);
  assert.equal((await fetch(`${address}life.wasm`)).status, 200);
  assert.equal((await fetch(`${address}Cargo.toml`)).status, 404);
});

pageTest(
  "it starts running, and pauses",
  async (user) => {
    await user.watchUntil(30n);
    await user.click("run");
    const paused = await user.counts();
    await user.screenshot("start");
    assert.deepEqual(await user.counts(), paused);
    await user.click("rewind");
    assert.deepEqual(await user.counts(), [0n, 36n]);
  },
  { reducedMotion: "no-preference" },
);

pageTest("a built-in pattern steps, undoes, redoes and downloads", async (user) => {
  await user.page.selectOption("#patterns", "Glider");
  await user.settle();
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.click("step");
  assert.deepEqual(await user.picture(), ["O.O", ".OO", ".O."]);
  for (const key of ["n", "n", "n", "n", "Control+z", "u", "r"])
    await user.page.keyboard.press(key);
  assert.deepEqual(await user.download(), {
    name: "glider.rle",
    text: `#CXRLE Pos=0,0 Gen=4\n#N Glider\nx = 3, y = 3, rule = B3/S23\n${GLIDER}\n`,
  });
});

pageTest("a stroke draws or erases a line, and is one undo step", async (user) => {
  await user.open("o!");
  await user.drag([2 * CELL, 0], [6 * CELL, 0], [6 * CELL, 2 * CELL]);
  assert.equal(await user.cells(), "ob5o$6bo$6bo!");
  await user.drag([0, 0], [3 * CELL, 0]);
  assert.equal(await user.cells(), "3o$2bo$2bo!");
  await user.click("undo");
  assert.deepEqual(await user.picture(), ["O.OOOOO", "......O", "......O"]);
  await user.click("undo");
  assert.equal(await user.cells(), "o!");
});

pageTest("a stroke stops at the edges of a board", async (user) => {
  await user.open("x = 5, y = 3, rule = B3/S23:P5,3\no!");
  await user.drag([-9 * CELL, 0], [9 * CELL, 0]);
  assert.equal(await user.text("grid"), "5x3 dead edges");
  assert.equal(await user.cells(), "o$5o!");
});

pageTest("undo takes back clearing, and opening another pattern", async (user) => {
  await user.click("step", "soup");
  assert.match(await user.text("grid"), /^\d+x\d+ torus$/);
  const soup = await user.counts();
  assert(soup[1] > 1000n);
  await user.click("clear");
  assert.deepEqual(await user.picture(), []);
  await user.click("undo", "undo");
  assert.equal(await user.text("name"), "Gosper glider gun");
  assert.deepEqual(await user.counts(), [1n, 39n]);
  await user.click("undo", "undo");
  assert.equal(await user.text("message"), "there is nothing to undo");
  await user.click("redo", "redo");
  assert.deepEqual(await user.counts(), soup);
});

pageTest("the view pans, zooms about the pointer, and fits", async (user) => {
  await user.open("#Life 1.06\n5 7");
  await user.page.keyboard.down("Shift");
  await user.drag([0, 0], [10 * CELL, -4 * CELL]);
  await user.page.keyboard.up("Shift");
  await user.page.mouse.wheel(0, -200);
  await user.page.getByText("32:1").waitFor();
  await user.drag([10 * CELL + 32, -4 * CELL]);
  assert.equal(await user.text("cell"), "6, 7");
  assert.equal(await user.cells(), "2o!");

  await user.click(...Array(8).fill("zoom-out"));
  assert.equal(await user.text("scale"), "1:8");
  assert.deepEqual(await user.picture(), ["O"]);
  await user.drag([0, 0], [50, 50]);
  await user.click("fit");
  assert.deepEqual(await user.picture(), ["OO"]);
});

pageTest(
  "fingers draw, pinch and pan on a dense screen",
  async (user) => {
    await user.open("o!");
    await user.touch([[0, 2 * CELL]], [[2 * CELL, 2 * CELL]]);
    assert.deepEqual(await user.picture(), ["O..", "...", "OOO"]);
    // prettier-ignore
    await user.touch([[-40, 0], [40, 0]], [[-81, 0], [81, 0]]);
    assert.match(await user.text("scale"), /^32/);
    await user.tapTool("Pan");
    await user.touch([[0, 0]], [[0, -96]]);
    await user.tapTool("Draw");
    await user.touch([[0, 0]]);
    assert.equal(await user.cells(), "o2$3o$o!");
    const overflow = await user.page.evaluate(() => document.body.scrollWidth - innerWidth);
    assert.equal(overflow, 0);
    await user.screenshot("phone");
  },
  {
    viewport: { width: 375, height: 667 },
    deviceScaleFactor: 2.625,
    hasTouch: true,
    isMobile: true,
  },
);

pageTest("patterns are pasted, dropped and unzipped", async (user) => {
  await user.page.context().grantPermissions(["clipboard-write"]);
  await user.page.evaluate(() => navigator.clipboard.writeText(".O.\r\n..O\r\nOOO"));
  await user.page.keyboard.press("ControlOrMeta+v");
  await user.settle();
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);

  const dataTransfer = await user.page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["x = 3, y = 1, rule = B36/S23\n3o"], "blinker.rle"));
    return data;
  });
  await user.page.dispatchEvent("#board", "drop", { dataTransfer });
  await user.settle();
  assert.deepEqual(await user.picture(), ["OOO"]);
  assert.equal(await user.text("rule"), "B36/S23");
  assert.match(await user.text("message"), /^Warning: .*!/);

  await user.page.selectOption("#format", "mc");
  const { text } = await user.download();
  assert.match(text, /^\[M2\]/);
  await user.click("clear");
  await user.open(gzipSync(text), "blinker.mc.gz");
  assert.deepEqual(await user.picture(), ["OOO"]);
});

pageTest("the paste dialog keeps broken text to be mended", async (user) => {
  await user.click("paste");
  await user.page.keyboard.type("x = 3, y = 1\no?o!");
  await user.click("paste-open");
  assert.match(await user.text("paste-error"), /line 2, column 2/);
  assert.equal(await user.page.inputValue("#paste-text"), "x = 3, y = 1\no?o!");
  await user.screenshot("dialog");
  await user.page.fill("#paste-text", GLIDER);
  await user.click("paste-open");
  assert(await user.page.isHidden("#paste-dialog"));
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
});

pageTest("markup in a file is shown as text", async (user) => {
  const markup = `<img src=x onerror="document.title='ran'"><b>bold</b> &amp;`;
  await user.open(`#N ${markup}\n#O ${markup}\n#C ${markup}\n${GLIDER}`);
  for (const id of ["name", "author", "comments"]) assert.equal(await user.text(id), markup);
  await user.open("x = 1, y = 1, rule = <b>bold</b>\no!", "<i>name.rle");
  assert.match(await user.text("message"), /^<i>name\.rle: .*<b>bold<\/b>/);
  assert.equal(await user.page.locator("main :is(img, b, i)").count(), 0);
  await user.screenshot("markup");
});

pageTest("a bad file gets a message, and the pattern and its history stay", async (user) => {
  await user.click("step");
  /** @type {[string | Buffer, RegExp][]} */
  const files = [
    ["x = 3, y = 1\no?o!", /^test\.rle: line 2, column 2: /],
    ["", /empty|no pattern/],
    ["x = 1, y = 1, rule = B03/S23\no!", /B0/],
    ["x = 1, y = 1, rule = B3/S23:T99999,99999\no!", /99999x99999 cells are too many/],
    ["x = 1, y = 1, rule = B3/S23:T40000,40000\no!", /40000x40000 needs \d+ bytes, beyond/],
    [gzipSync(GLIDER).subarray(0, -6), /gzip data is damaged/],
    [Buffer.concat([gzipSync("3o$"), gzipSync("3o!")]), /several members/],
    [gzipSync(Buffer.alloc(2 ** 26 + 1, " ")), /limit of 64 MiB when unzipped/],
  ];
  for (const [file, message] of files) {
    await user.open(file);
    assert(await user.page.isVisible("#message"));
    assert.match(await user.text("message"), message);
    assert.deepEqual(await user.counts(), [1n, 39n]);
  }
  await user.click("undo");
  assert.deepEqual(await user.counts(), [0n, 36n]);
  assert(await user.page.isHidden("#message"));
});

pageTest(
  "coordinates and generations are exact up to 64 bits, and refused beyond",
  async (user) => {
    const [x, y, generation] = [2n ** 63n - 3n, -(2n ** 60n) - 1n, 2n ** 64n - 2n];
    await user.open(`#CXRLE Pos=${x},${y} Gen=${generation}\nx = 1, y = 1\no!`);
    // The stroke runs off the end of the plane.
    // prettier-ignore
    await user.drag([CELL, 0], [5 * CELL, 0]);
    assert.equal(await user.text("cell"), `${x + 5n}, ${y}`);
    await user.click("step");
    assert.deepEqual(await user.picture(), ["O", "O", "O"]);
    await user.click("run");
    assert.match(await user.text("message"), /generation would not fit in 64 bits/);
    assert.deepEqual(await user.counts(), [generation + 1n, 3n]);
    const [position] = (await user.download()).text.split("\n");
    assert.equal(position, `#CXRLE Pos=${x + 1n},${y - 1n} Gen=${generation + 1n}`);
  },
);

pageTest("at top speed the gun's population is exact", async (user) => {
  await user.page.fill("#speed", TOP_SPEED);
  await user.page.click("#run");
  await user.watchUntil(10n ** 11n);
  await user.click("run");
  const stopped = await user.number("generation");
  for (let at = stopped; at % 30n !== 0n; at++) await user.page.keyboard.press("n");
  await user.click("fit");
  const [generation, population] = await user.counts();
  assert.equal(population, 36n + (5n * generation) / 30n);
  assert.match(await user.text("scale"), /^1:2\^\d\d$/);
  await user.screenshot("far");

  await user.click("download");
  assert.match(await user.text("message"), /\.mc/);
});

pageTest("a chaotic explosion still moves at top speed, and pauses", async (user) => {
  await user.open("x = 4, y = 3, rule = B2/S\n2o$3bo$bo!");
  await user.page.fill("#speed", TOP_SPEED);
  await user.page.click("#run");
  await user.watchUntil(1000n);
  await user.click("run", "fit");
  assert((await user.number("population")) > 10_000n);
  await user.screenshot("heavy");
});
