// New patterns, rules, selections, stamps and the clipboard.

import assert from "node:assert/strict";

import { pageTest } from "./driver.js";
import { GLIDER, GLIDER_PICTURE } from "./user.js";

pageTest("New takes a rule, a size, edges and a density, and Random keeps them", async (user) => {
  await user.click("File", "New…");
  await user.fill({ rule: "HighLife", size: "99999x99999", edges: "torus", density: "10%" });
  await user.click("Start");
  assert.match(await user.text("dialog[open] [role=alert]"), /99999x99999/);
  await user.fill({ size: "75x25" });
  await user.click("Start");
  const first = await user.picture();
  await user.click("Random");
  assert.notDeepEqual(await user.picture(), first);
  assert.deepEqual([await user.text("rule"), await user.text("grid")], ["B36/S23", "75x25 torus"]);
  const population = await user.number("population");
  assert(population > 80n && population < 320n);

  await user.press("N");
  await user.fill({ edges: "klein", density: "0" });
  await user.press("Enter");
  assert.match(await user.text("grid"), /^75x25 klein/i);
  assert.deepEqual(await user.counts(), [0n, 0n]);
});

pageTest("the rule changes while the pattern runs", async (user) => {
  await user.press("Space L");
  await user.page.keyboard.type("nonsense");
  await user.press("Enter");
  assert.match(await user.text("dialog[open] [role=alert]"), /nonsense/);
  await user.fill({ rule: "B/S" });
  await user.press("Enter");
  await user.sees("population", /^0$/);
  assert.deepEqual([await user.text("rule"), await user.text("run")], ["B/S", "Pause"]);
});

pageTest("a selection is copied as RLE, cut, pasted, moved and erased", async (user) => {
  await user.open(GLIDER);
  await user.click("Select");
  await user.drag([-2, -2], [2, 2]);
  assert.equal(await user.text("mode"), "Selected 5 × 5");
  await user.click("Identify");
  assert.match(await user.text("note"), /^A spaceship of period 4.*glider \(xq4_153\)/);
  await user.click("Cut");
  assert.deepEqual(await user.picture(), []);
  assert.match(await user.clipboard(), /^x = 3, y = 3, rule = B3\/S23\nbo\$2bo\$3o!$/m);

  await user.press("Control+v");
  await user.drag([0, 0]);
  await user.click("Mirror");
  await user.drag([4, 0]);
  await user.press("Escape");
  assert.deepEqual(await user.picture(), [".O...O.", "..O.O..", "OOO.OOO"]);

  await user.drag([3, -1], [5, 1]);
  await user.drag([4, 0], [5, 0], [5, 1]);
  assert.deepEqual(await user.picture(), [".O......", "..O...O.", "OOO..O..", ".....OOO"]);
  await user.click("Erase");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.press("u u Escape");
  assert.deepEqual(await user.picture(), [".O...O.", "..O.O..", "OOO.OOO"]);
});

pageTest("a paste waits for the cut that comes just before it", async (user) => {
  await user.open(GLIDER);
  await user.press("Control+a");
  await user.pressAtOnce("X P");
  assert.equal(await user.number("population"), 0n);
  assert.equal(await user.page.$("dialog[open]"), null);
  await user.click("Place", "Put the stamp away");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
});

pageTest("the keys after a paste act on it, even before the cut has ended", async (user) => {
  await user.open(GLIDER);
  await user.pressAtOnce("a X P r r Enter Escape");
  assert.deepEqual(await user.picture(), ["OOO", "O..", ".O."]);

  await user.press("a");
  await user.page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "o!");
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "X", bubbles: true }));
    document.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await user.pressAtOnce("Enter Escape");
  assert.deepEqual(await user.picture(), ["OOO", "O..", ".O."]);
});

pageTest("a turn is placed by whatever needs the board, and put back by Esc", async (user) => {
  await user.open("3o$o!");
  const [before, turned] = [
    ["OOO", "O.."],
    ["OO", ".O", ".O"],
  ];
  await user.press("a r Escape");
  assert.deepEqual(await user.picture(), before);
  for (const keys of ["n u", "R u", "c u", "a"]) {
    await user.pressAtOnce(`a r ${keys} Escape`);
    assert.deepEqual(await user.picture(), turned, keys);
    await user.press("u");
    assert.deepEqual(await user.picture(), before, keys);
  }
});

pageTest("a key acts on the selection that the keys before it made", async (user) => {
  await user.open(GLIDER);
  await user.pressAtOnce("a Escape");
  assert.equal(await user.text("mode"), "");
  await user.pressAtOnce("a Delete Escape");
  assert.deepEqual(await user.picture(), []);
  await user.pressAtOnce("u a r Enter r Enter Escape");
  assert.deepEqual(await user.picture(), ["OOO", "O..", ".O."]);

  // Each undo puts another pattern on the page, to which only a later selection belongs.
  await user.open("3o$o!");
  await user.pressAtOnce("a u Delete Escape");
  assert.equal(await user.number("population"), 5n);
  await user.open("3o$o!");
  await user.pressAtOnce("u a r r Enter");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.open("3o$o!");
  await user.pressAtOnce("a u Control+y Delete");
  assert.equal(await user.number("population"), 4n);
});

pageTest("a selection turns in its place, and the bar's buttons stay in theirs", async (user) => {
  await user.open("3o3b2o$o5b2o!");
  await user.click("Select");
  await user.drag([-5, -2], [-1, 2]);
  await user.doubleClick("Turn");
  await user.page.mouse.move(200, 200);
  await user.doubleClick("Place");
  assert.deepEqual(await user.picture(), ["..O...OO", "OOO...OO"]);
  assert.equal(await user.page.$("#stamp-bar:not([hidden])"), null);

  // What follows the pointer goes back when that reaches the bar.
  await user.click("Move");
  await user.page.mouse.move(200, 200);
  await user.reachFor("Place");
  assert.deepEqual(await user.picture(), ["..O...OO", "OOO...OO"]);
});

pageTest("a double click on a dialog's button or a menu's item draws nothing", async (user) => {
  await user.click("Patterns");
  await user.doubleClick("Glider");
  await user.press("L");
  await user.clickTwice("Change");
  await user.press("g");
  await user.doubleClick("Cancel");
  assert.equal(await user.number("population"), 5n);
});

pageTest("a selection across a torus's edge moves whole", async (user) => {
  await user.open(`x = 3, y = 3, rule = B3/S23:T11,11\n${GLIDER}`);
  await user.click("Select");
  await user.drag([-1, -1], [1, 1]);
  await user.drag([0, 0], [2, 0], [5, 0]);
  assert.deepEqual(await user.picture(), ["..........O", "O..........", "O........OO"]);
  // It can be taken by the part that has come in at the other side.
  await user.drag([-5, 0], [-3, 0], [-1, 0]);
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.click("Erase");
  assert.equal(await user.number("population"), 0n);
});

pageTest("a large fill shows its progress, and Stop leaves the pattern as it was", async (user) => {
  for (const button of ["Stop", "Pause"]) {
    await user.press("N");
    await user.fill({ size: "60000x60000", edges: "torus", density: "35%" });
    await user.strike("Enter");
    await user.sees("progress", /^Filling: \d+%$/);
    await user.click(button);
    assert.deepEqual([await user.counts(), await user.text("error")], [[0n, 36n], ""]);
  }
});

pageTest("a stamp stays in hand through a Clear, and can be placed", async (user) => {
  await user.press("p");
  await user.fill({ code: "glider" });
  await user.press("Enter");
  await user.click("Clear");
  await user.click("Place", "Put the stamp away");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
});

pageTest("a stamp comes from a name, an apgcode or a file", async (user) => {
  await user.click("Clear", "Edit", "Stamp…");
  await user.page.keyboard.type("no such thing");
  await user.press("Enter");
  assert.match(
    await user.text("dialog[open] [role=alert]"),
    /^Cannot stamp “no such thing”: no pattern has that name/,
  );
  await user.fill({ code: "block" });
  await user.press("Enter");
  await user.drag([0, 0]);
  await user.press("p");
  await user.page.keyboard.type("xp2_7");
  await user.press("Enter");
  await user.drag([6, 0]);
  await user.press("p");
  await user.choose(() => user.click("From a file…"), GLIDER);
  await user.page.waitForSelector("#stamp-bar", { visible: true });
  await user.drag([-8, 0]);
  assert.equal(await user.number("population"), 4n + 3n + 5n);
});

pageTest("pasting a pattern that is cut short says so", async (user) => {
  await user.setClipboard("x = 3, y = 3\nbo$2bo$");
  await user.press("Control+v");
  await user.sees("note", /^Note: .*cut/);
});

pageTest("pasting a pattern of another rule offers to switch", async (user) => {
  await user.setClipboard("x = 3, y = 1, rule = B36/S23\n3o!");
  for (const [answer, rule] of [
    ["Keep", "B3/S23"],
    ["Switch", "B36/S23"],
  ]) {
    await user.press("Control+v");
    const question = await user.text("dialog[open] h2");
    assert.equal(question, "This pattern is for B36/S23. Switch the rule?");
    await user.click(answer);
    assert.equal(await user.text("rule"), rule);
  }
  await user.click("Open as new");
  assert.deepEqual(await user.picture(), ["OOO"]);
});

pageTest("the box for text keeps broken text to be mended, and no other", async (user) => {
  await user.click("Edit", "Paste");
  await user.page.keyboard.type("x = 3, y = 1\no?o!");
  await user.click("Open");
  assert.match(await user.text("dialog[open] [role=alert]"), /line 2, column 2/);
  await user.strike("Shift+Tab Shift+Tab Shift+Tab Backspace Backspace Backspace !");
  await user.click("Open");
  assert.deepEqual(await user.picture(), ["O"]);

  await user.click("Edit", "Paste");
  assert.equal(await user.text("dialog[open] [role=alert]"), "");
  await user.page.keyboard.type(GLIDER);
  await user.click("Open");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  assert.equal(await user.text("name"), "Untitled");
});
