// No drawing is lost.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { pageTest } from "./driver.js";
import { GLIDER, GLIDER_PICTURE } from "./user.js";

/** @import { User } from "./user.js" */

const DRAWING = ["OOOO", "...O"];

/** @param {User} user */
async function draw(user) {
  await user.click("Clear");
  await user.drag([0, 0], [3, 0], [3, 1]);
}

/** A PBM image of 800 × 800 cells that does not compress. */
function noise() {
  const bits = createHash("shake256", { outputLength: 80_000 }).digest();
  return Buffer.concat([Buffer.from("P4 800 800\n"), bits]);
}

pageTest("a reload brings back the drawing, and the generation of its run", async (user) => {
  await draw(user);
  await user.reload();
  assert.deepEqual(await user.picture(), DRAWING);
  await user.runUntil(3n);
  const [counts, picture] = [await user.counts(), await user.picture()];
  await user.reload();
  assert.deepEqual([await user.counts(), await user.picture()], [counts, picture]);
  await user.click("Rewind");
  assert.deepEqual(await user.picture(), DRAWING);
  assert.equal(user.warnings, 0);
});

pageTest("the last stroke outlives a reload or a Clear that comes at once", async (user) => {
  await draw(user);
  await user.address();
  await user.page.evaluate(() => {
    // Neither the address nor the store gets any further, and no question holds up the reload.
    Response.prototype.arrayBuffer = () => new Promise(() => {});
    Event.prototype.preventDefault = () => {};
  });
  await user.drag([0, 3], [3, 3]);
  await user.page.reload();
  await user.settle();
  assert.equal(await user.number("population"), 9n);

  await user.press("c");
  await user.press("t ArrowRight t ArrowRight t c");
  await user.address();
  await user.click("File", "Recent drawings…");
  await user.sees("menu", /^Untitled population 3,/);
});

pageTest("leaving asks first while an edit is on its way, and not after", async (user) => {
  /** @param {string} key */
  const asksAfter = (key) =>
    user.page.evaluate((key) => {
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
      return !dispatchEvent(new Event("beforeunload", { cancelable: true }));
    }, key);
  assert.equal(await asksAfter("t"), true);
  await user.settle();
  await user.address();
  assert.equal(await asksAfter("n"), false);
});

pageTest("an edit after a run leaves the stored drawing alone", async (user) => {
  await draw(user);
  await user.goTo("20");
  await user.click("File", "Copy link");
  assert.match(await user.text("note"), /as it was in generation 0/);
  await user.drag([-9, -9]);
  await user.reload();
  assert.deepEqual(await user.counts(), [20n, 13n]);
  await user.click("File", "Recent drawings…");
  await user.sees("menu", /^Untitled generation 20, population 13,/);
  await user.press("End Enter");
  assert.deepEqual(await user.picture(), DRAWING);
});

pageTest("the address and the page agree after Back, Forward and a bad address", async (user) => {
  /** @param {string} hash */
  const enter = (hash) => user.page.evaluate((hash) => void (location.hash = hash), hash);
  await enter(`#pattern=${btoa("3o!")}`);
  await user.sees("population", /^3$/);
  const link = await user.address();
  await user.page.evaluate(() => history.back());
  await user.sees("name", /^Gosper/);
  await user.page.evaluate(() => history.forward());
  await user.sees("population", /^3$/);
  await user.address();
  for (const hash of ["#top", "#pattern=%"]) {
    await enter(hash);
    await user.page.waitForFunction((link) => location.href === link, {}, link);
    assert.equal(await user.number("population"), 3n);
  }
});

pageTest(
  "the address is a link, and neither a link nor a tab overwrites a drawing",
  async (user) => {
    await user.open("x = 3, y = 3, rule = B36/S23:T9,7\n" + GLIDER);
    await user.click("File", "Copy link");
    const link = await user.address();
    assert.equal(await user.clipboard(), link);
    await draw(user);
    assert.notEqual(await user.address(), link);

    const guest = await user.visitInNewTab(link);
    assert.deepEqual(await guest.picture(), GLIDER_PICTURE);
    assert.deepEqual(
      [await guest.text("rule"), await guest.text("grid")],
      ["B36/S23", "9x7 torus"],
    );
    await guest.address();

    const twin = await user.visitInNewTab();
    assert.deepEqual(await twin.picture(), DRAWING);
    await twin.drag([0, 0]);
    await twin.reload();
    assert.equal(await twin.number("population"), 4n);

    await user.page.bringToFront();
    await user.reload();
    assert.deepEqual(await user.picture(), DRAWING);
    await user.click("Random");
    await user.reload();
    await user.click("File", "Recent drawings…");
    await user.sees("menu", /^Untitled population 4,.*Untitled population 5,/);
    await user.press("End Enter");
    assert.deepEqual(await user.picture(), DRAWING);

    // A link that is pasted into the same tab is one more undo step.
    await user.address();
    await user.page.evaluate((link) => void (location.href = link), link);
    await user.sees("name", /^test$/);
    await user.click("Undo");
    assert.deepEqual(await user.picture(), DRAWING);
  },
);

pageTest("a pattern too large for a link says so, and outlives a reload", async (user) => {
  await user.open(noise(), "noise.pbm");
  const counts = await user.counts();
  assert.equal(await user.address(), user.world.host.address);
  assert.equal(await user.text("keeping"), "Too large for a link");
  await user.click("File", "Copy link");
  assert.match(await user.text("error"), /too large for a link/);
  await user.reload();
  assert.deepEqual(await user.counts(), counts);
});

pageTest("no run, rewind, undo or erasure overwrites a drawing", async (user) => {
  await draw(user);
  await user.press("n");
  await user.drag([-9, -9], [0, -9]);
  const second = Number(await user.number("population"));
  await user.goTo("9");
  await user.drag([-9, 9]);
  const third = Number(await user.number("population"));
  assert.deepEqual(await user.recent(), [third, second, 5]);

  await user.click("Rewind", "Rewind");
  await user.drag([9, 9]);
  assert.deepEqual(await user.recent(), [6, second, third]);

  await user.press("c d ArrowRight ArrowRight Escape u u u u");
  await user.drag([9, 7]);
  assert.deepEqual(await user.recent(), [7, 3, second, third]);

  await user.drag([9, 7]);
  assert.deepEqual(await user.recent(), [6, 7, 3, second, third]);
});

pageTest("the bare address has the drawing after a cut, and its latest rule", async (user) => {
  await draw(user);
  await user.press("a X");
  await user.address();
  assert.deepEqual(await (await user.visitInNewTab()).picture(), DRAWING);

  await user.page.bringToFront();
  await user.press("u");
  await user.reload();
  await user.reload();
  await user.press("L");
  await user.fill({ rule: "HighLife" });
  await user.press("Enter");
  await user.address();
  const later = await user.visitInNewTab();
  assert.deepEqual([await later.text("rule"), await later.picture()], ["B36/S23", DRAWING]);
});

pageTest("what an undo has left is stored too, but not each stage on its way", async (user) => {
  await draw(user);
  await user.drag([0, 4], [5, 4]);
  await user.drag([0, 6], [6, 6]);
  await user.click("Undo");
  assert.deepEqual(await user.recent(), [11, 18]);
  await user.click("Undo", "Clear");
  assert.deepEqual(await user.recent(), [5, 18]);
  await user.click("Undo", "Redo");
  assert.deepEqual(await user.recent(), [5, 18]);
  assert.deepEqual(await (await user.visitInNewTab()).picture(), DRAWING);
});

pageTest("a duplicate of a tab keeps its large soup when the first moves on", async (user) => {
  await user.open(noise(), "noise.pbm");
  await user.address();
  const [counts, state] = [await user.counts(), await user.page.evaluate(() => history.state)];
  // No driver can duplicate a tab, so the next one is given this one's state before it starts.
  const { faults, site } = user.world.host;
  const boot = await readFile(join(site, "boot.js"));
  faults.set("boot.js", { body: `history.replaceState(${JSON.stringify(state)}, "");\n${boot}` });
  const twin = await user.visitInNewTab();
  faults.clear();
  await twin.address();
  await user.page.bringToFront();
  await user.click("Clear");
  await user.address();
  await twin.page.bringToFront();
  await twin.reload();
  assert.deepEqual([await twin.counts(), await twin.text("error")], [counts, ""]);
});

pageTest("each row of Recent drawings has a picture", async (user) => {
  await draw(user);
  await user.address();
  await user.click("File", "Recent drawings…");
  const painted = await user.page.waitForFunction(() => {
    const canvas = /** @type {HTMLCanvasElement | null} */ (document.querySelector("#menu canvas"));
    const pixels = canvas?.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data;
    return pixels?.filter((byte, index) => index % 4 === 3 && byte > 0).length;
  });
  assert.equal(await painted.jsonValue(), 5 * 6 * 6);
  await user.inspect("recent");
});

/** How many patterns the store has, drawn or not. */
const countStored = `import("./store.js").then(async (store) => {
  let count = 0;
  await store.forget(() => (count++, false));
  return count;
})`;

pageTest("a large soup outlives any number of others in another tab", async (user) => {
  /** @param {User} maker */
  const makeSoup = async (maker) => {
    await maker.press("N");
    await maker.fill({ size: "800x800", edges: "torus", density: "35%" });
    await maker.press("Enter");
    await maker.address();
  };
  await makeSoup(user);
  const counts = await user.counts();
  const other = await user.visitInNewTab();
  for (let soups = 0; soups < 5; soups++) await makeSoup(other);
  await user.page.bringToFront();
  await user.reload();
  await user.reload();
  assert.deepEqual([await user.counts(), await user.text("error")], [counts, ""]);
  await user.address();
  assert.equal(await user.page.evaluate(countStored), 2);
});

pageTest("Back, a reload and Rewind show the generation and the cells", async (user) => {
  await user.open(GLIDER);
  await user.goTo("40");
  await user.reload();
  await user.goTo("1M");
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  await user.page.evaluate((hash) => void (location.hash = hash), `#pattern=${btoa("3o!")}`);
  await user.sees("population", /^3$/);
  await user.goTo("7");
  await user.address();
  await user.page.evaluate(() => history.back());
  await user.sees("generation", /^1,000,000$/);
  await user.reload();
  assert.deepEqual([await user.counts(), await user.picture()], [[1_000_000n, 5n], GLIDER_PICTURE]);
  await user.click("Rewind");
  assert.deepEqual([await user.counts(), await user.picture()], [[0n, 5n], GLIDER_PICTURE]);
  await user.page.evaluate(() => history.forward());
  await user.sees("generation", /^7$/);
});

/** Fills what the browser allows this site with bytes that do not compress. */
async function fillStorage() {
  const request = indexedDB.open("ballast");
  request.onupgradeneeded = () =>
    request.result.createObjectStore("bytes", { autoIncrement: true });
  await new Promise((resolve) => (request.onsuccess = resolve));
  /** @param {number} size */
  const fits = (size) =>
    new Promise((resolve) => {
      const transaction = request.result.transaction("bytes", "readwrite");
      const bytes = Uint8Array.from({ length: size }, () => 256 * Math.random());
      transaction.objectStore("bytes").add(bytes);
      transaction.oncomplete = () => resolve(true);
      // Firefox allows no additions in the transaction after one that did not fit.
      transaction.onabort = () => (
        request.result.transaction("bytes", "readwrite"),
        resolve(false)
      );
    });
  for (let size = 2 ** 20; size >= 1; size /= 4) while (await fits(size));
  request.result.close();
}

/** @type {Record<string, (user: User) => Promise<unknown>>} */
const STORAGE_FAULTS = {
  async off(user) {
    await user.page.evaluateOnNewDocument(() => {
      for (const name of ["indexedDB", "sessionStorage"]) {
        Object.defineProperty(window, name, {
          get() {
            throw new DOMException("denied", "SecurityError");
          },
        });
      }
    });
    await user.visit();
  },
  async full(user) {
    // Firefox has its quota from the driver.
    if (user.world.browserName === "chromium") {
      const quota = { origin: new URL(user.world.host.address).origin, quotaSize: 2 ** 21 };
      await (await user.page.createCDPSession()).send("Storage.overrideQuotaForOrigin", quota);
    }
    await user.visit();
    await user.press("c t");
    await user.address();
    await user.page.evaluate(fillStorage);
  },
};

for (const [state, begin] of Object.entries(STORAGE_FAULTS)) {
  pageTest(
    `with storage ${state} it says so, and the address keeps what it can`,
    async (user) => {
      try {
        await begin(user);
        await user.open(noise(), "noise.pbm");
        await user.press("t");
        await user.sees("note", /leaving would lose your work/);
        await user.address();
        assert.match(await user.text("keeping"), new RegExp(`Not stored: storage is ${state}$`));
        const leaves = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
        assert.equal(await user.page.evaluate(leaves), false);

        await draw(user);
        await user.reload();
        assert.deepEqual(await user.picture(), DRAWING);
        if (state === "full") assert.equal((await user.recent()).at(-1), 1);
      } finally {
        // Firefox has one quota for all the tests' servers.
        const free = () =>
          new Promise((it) => (indexedDB.deleteDatabase("ballast").onsuccess = it));
        if (state === "full") await user.page.evaluate(free);
      }
    },
    { visits: false },
  );
}

pageTest("Rewind, Undo and Clear keep the drawing apart from what came before", async (user) => {
  await user.open(`#N Old\n#O Someone\n#CXRLE Pos=0,0 Gen=7\nx = 3, y = 3\n${GLIDER}`);
  await draw(user);
  const { name, text } = await user.download();
  assert.equal(name, "untitled.rle");
  assert.doesNotMatch(text, /Old|Someone|Gen=[^0]/);
  assert.equal(await user.text("name"), "Untitled");

  await user.runUntil(3n);
  await user.click("Rewind");
  assert.deepEqual(await user.picture(), DRAWING);
  await user.runUntil(5n);
  const paused = await user.counts();
  await user.runUntil(paused[0] + 5n);
  await user.click("Undo");
  assert.deepEqual(await user.counts(), paused);
  await user.click("Undo", "Random", "Random", "Undo");
  assert.deepEqual(await user.picture(), DRAWING);
  await user.press("u u u u");
  assert.equal(await user.text("name"), "Old");
  await user.press("u u");
  assert.equal(await user.text("note"), "There is nothing to undo.");
  assert.deepEqual(await user.counts(), [0n, 36n]);
});
