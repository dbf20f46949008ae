// Layout and accessibility. These tests leave screenshots in target/web/screenshots.

import assert from "node:assert/strict";

import { DESKTOP, pageTest, PHONE } from "./driver.js";

/** @import { User } from "./user.js" */

/**
 * Whatever is cut off by the edge of the window, and the controls that are lower than `height`.
 * @param {User} user
 * @param {number} height
 */
function misfits(user, height) {
  return user.page.evaluate((height) => {
    const parts = document.querySelectorAll("button, input, select, footer > *");
    const misfits = [...parts].filter((part) => {
      const box = part.getBoundingClientRect();
      if (box.width === 0) return false;
      const isCut = part.id !== "name" && part.scrollWidth > Math.ceil(box.width) + 1;
      if (part.closest("footer"))
        return isCut || box.right > innerWidth || box.bottom > innerHeight;
      return box.left < 0 || box.right > innerWidth || box.height < height;
    });
    return misfits.map((part) => `${part.id} ${part.textContent}`);
  }, height);
}

for (const [size, viewport, height] of /** @type {const} */ ([
  ["desktop", DESKTOP, 24],
  ["phone", PHONE, 44],
])) {
  pageTest(
    `all fits and is accessible at the size of a ${size}`,
    async (user) => {
      /** @param {string} name */
      const check = async (name) => {
        await user.inspect(`${size}-${name}`);
        assert.deepEqual(await misfits(user, height), []);
      };
      await check("start");
      await user.goTo("6982281");
      await user.sees("outcome", /^Gun/);
      await user.press("G a");
      await user.open("?");
      await check("selection");

      await user.click("Patterns", "R-pentomino");
      await user.goTo("1103");
      await user.press("i p");
      await user.fill({ code: "lwss" });
      await user.press("Enter");
      await user.sees("sorts", /block/);
      await check("stamp");

      await user.click("Edit");
      await check("menu");
      for (const [name, key] of Object.entries({ new: "N", download: "s", keys: "?" })) {
        await user.press(`Escape ${key}`);
        await check(name);
      }
      if (size === "desktop") return;
      for (const [name, key] of Object.entries({ go: "g", rule: "L", code: "p", paste: "P" })) {
        await user.press(`Escape ${key}`);
        await check(name);
      }
    },
    { viewport },
  );
}

/**
 * Whether two parts of the page overlap.
 * @param {User} user
 * @param {string} selector
 */
function overlap(user, selector) {
  return user.page.$$eval(
    selector,
    (parts) => {
      const [a, b] = parts.map((part) => part.getBoundingClientRect());
      const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      return Math.min(across, Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top)) >= 1;
    },
    selector,
  );
}

/** @param {User} user */
function hasCellsUnderButtons(user) {
  return user.page.$eval("canvas", (canvas) => {
    const board = canvas.getBoundingClientRect();
    const { x, y, width, height } =
      document.getElementById("zoom")?.getBoundingClientRect() ?? board;
    const { data } =
      canvas.getContext("2d")?.getImageData(x - board.x, y - board.y, width, height) ?? {};
    return data?.some((value, at) => at % 4 === 1 && value > 222);
  });
}

pageTest("nothing covers the fitted pattern or a message, at any size", async (user) => {
  const comments = "#C A long comment that goes on and on, as many of them do.\n".repeat(40);
  const name = "A long name. ".repeat(20);
  const file = `#N ${name}\n${comments}x = 15, y = 9, rule = B3/S23:P15,9\no13bo8$o13bo!`;
  const corners = ["O.............O", ...Array(7).fill(".".repeat(15)), "O.............O"];
  for (const [width, height] of [
    [1280, 720],
    [568, 320],
    [320, 568],
  ]) {
    await user.page.setViewport({ width, height });
    await user.open(file);
    assert.deepEqual(await user.picture(), corners);
    assert.equal(await overlap(user, "#board, #panels"), false);
    assert.equal(await hasCellsUnderButtons(user), false);
    await user.inspect(`comments-${width}`);

    await user.press("a w");
    assert.equal(await overlap(user, "#notice, #selection-bar"), false);
    assert.deepEqual(await misfits(user, 24), []);
    const rows = await user.page.$$eval("#menus > *, #selection-bar > *", (buttons) => {
      return new Set(buttons.map((it) => it.getBoundingClientRect().top)).size;
    });
    assert.equal(rows, 2);
    await user.inspect(`selection-${width}`);
  }
});
