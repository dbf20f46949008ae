// The keyboard alone, and where the focus goes.

import assert from "node:assert/strict";

import { pageTest } from "./driver.js";

/** @import { User } from "./user.js" */

/** @param {User} user */
const focused = (user) =>
  user.page.evaluate(() => document.activeElement?.id || document.activeElement?.textContent);

/**
 * @param {User} user
 * @param {string} name A control's id, or else its text.
 */
async function tabTo(user, name) {
  await user.page.focus("#run");
  for (let tabs = 0; (await focused(user)) !== name; tabs++) {
    assert(tabs < 20, `Tab does not reach ${name}`);
    await user.strike("Tab");
  }
}

pageTest("the keyboard reaches the board, and draws, selects, turns and pastes", async (user) => {
  await user.press("c");
  await tabTo(user, "board");
  await user.press("Enter");
  assert.equal(await user.text("spoken"), "0, 0: alive");
  await user.press("d ArrowRight ArrowRight ArrowRight ArrowDown d");
  await user.press("ArrowUp ArrowLeft ArrowLeft e e Escape");
  assert.deepEqual(await user.picture(), ["O.OO", "...O"]);
  await user.press("ArrowRight v ArrowRight ArrowDown");
  assert.equal(await user.text("mode"), "Selecting 2 × 2");
  await user.press("r ArrowRight ArrowRight Enter Escape Escape");
  assert.deepEqual(await user.picture(), ["O....O", "....OO"]);
  await user.press("a X");
  await user.press("P");
  await user.press("t ArrowDown ArrowDown ArrowDown t Escape");
  assert.equal(await user.number("population"), 8n);
});

pageTest("keys work whichever control has the focus, or was clicked", async (user) => {
  await user.open("o!");
  const [{ x, y }] = await user.points([0, 0]);
  let column = 0;
  const assertPans = async (key = "Shift+ArrowRight") => {
    await user.press(key);
    await user.page.mouse.move(x + 1, y);
    await user.page.mouse.move(x, y);
    assert.equal(await user.text("cell"), `${(column += 4)}, 0`);
  };
  for (const control of ["Step", "speed", "Select", "patterns", "Fit"]) {
    await tabTo(user, control);
    await assertPans();
  }
  await user.click("Pan");
  await assertPans("ArrowRight");
  await tabTo(user, "Step");
  await user.press("Space");
  assert.equal(await user.number("generation"), 1n);

  // That line moves the buttons over the board when it comes.
  await user.sees("outcome", /^Dead/);
  const clicks = [
    () => user.click("Step"),
    () => user.click("Zoom in"),
    () => user.click("Explore", "Graph"),
    () => user.click("Edit", "Rule…", "Cancel"),
    () => user.page.click("#speed"),
  ];
  for (const click of clicks) {
    await click();
    await user.press("Space");
    assert.equal(await user.text("run"), "Pause");
    await user.press("Space");
  }
});

pageTest("the board gets the focus back after one dialog has led to another", async (user) => {
  await user.open("x = 1, y = 1, rule = B36/S23\no!");
  await user.press("p");
  await user.fill({ code: "glider" });
  await user.press("Enter");
  await user.click("Switch");
  await user.page.waitForSelector("#board:focus");
});

pageTest("moving and typing in Patterns opens nothing until Enter", async (user) => {
  await tabTo(user, "patterns");
  await user.press("ArrowDown ArrowDown ArrowDown");
  assert.match((await focused(user)) ?? "", /^Eater/);
  await user.press("Escape");
  assert.equal(await focused(user), "patterns");
  await user.press("Enter");
  // As one event after another, since a slow machine would make two words of real keys.
  await user.page.$eval("#menu", (menu) => {
    for (const key of "pi") menu.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  assert.equal(await user.text("name"), "Gosper glider gun");
  await user.press("Enter");
  assert.equal(await user.text("name"), "Pi-heptomino");
  assert.equal(await focused(user), "board");
});

pageTest("keys work with Option, AltGr, Caps Lock and another alphabet", async (user) => {
  /** @type {[KeyboardEventInit, string, string][]} */
  const keys = [
    [{ key: "]", code: "Digit6", altKey: true }, "speed-label", "30 gen/s"],
    [{ key: "]", code: "Digit9", altKey: true, ctrlKey: true }, "speed-label", "60 gen/s"],
    [{ key: "[", code: "Digit5", altKey: true, shiftKey: true }, "speed-label", "30 gen/s"],
    [{ key: "[", code: "BracketLeft", metaKey: true }, "speed-label", "30 gen/s"],
    [{ key: "-", code: "Minus", ctrlKey: true }, "speed-label", "30 gen/s"],
    [{ key: "N", code: "KeyN", modifierCapsLock: true }, "generation", "1"],
    [{ key: "т", code: "KeyN" }, "generation", "2"],
  ];
  for (const [init, id, expected] of keys) {
    await user.page.evaluate(
      (it) => document.dispatchEvent(new KeyboardEvent("keydown", it)),
      init,
    );
    await user.settle();
    assert.equal(await user.text(id), expected, JSON.stringify(init));
  }
});
