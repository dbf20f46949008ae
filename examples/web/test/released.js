// The links and the stored drawings of release 3393653 open whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { pageTest } from "./driver.js";

/** @import { User } from "./user.js" */

/** @param {string} path */
const saved = (path) =>
  readFileSync(new URL(`../../../tests/compat/saved/${path}`, import.meta.url));

/** @param {string} path */
const table = (path) =>
  String(saved(path))
    .split("\n")
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => line.split("\t"));

/** @param {string} id The name of a row of version-2.tsv. */
function original(id) {
  const row = table("version-2.tsv").find(([name]) => name === id) ?? assert.fail(id);
  const [, rule, suffix, generation, , , cells, labelled] = row;
  return {
    name: labelled === "yes" ? "Soup № 1" : "",
    rule,
    suffix,
    generation: BigInt(generation),
    population: BigInt(cells.split("O").length - 1),
    // Each pattern that is used here has a live cell on every side of its picture.
    picture: cells.split("/"),
  };
}

/**
 * @param {User} user
 * @param {string} id
 */
async function assertShows(user, id) {
  const { name, rule, suffix, generation, population, picture } = original(id);
  assert.deepEqual(await user.counts(), [generation, population], id);
  assert.deepEqual(await user.picture(), picture, id);
  assert.equal(await user.text("name"), name || "Untitled", id);
  assert.equal((await user.download()).text.match(/rule = (\S+)/)?.[1], rule + suffix, id);
}

pageTest(
  "the release's links open whole",
  async (user) => {
    for (const [id, fragment] of table("page/links.tsv")) {
      await assertShows(await user.visitInNewTab(user.world.host.address + fragment), id);
    }
  },
  { visits: false },
);

pageTest(
  "the release's stored drawings open whole",
  async (user) => {
    // The release's own store.js fills the database, on an empty page of the same origin.
    const { host } = user.world;
    host.faults.set("empty.html", { status: 200, body: "<!doctype html>" });
    host.faults.set("released-store.js", { status: 200, body: String(saved("page/store.js")) });
    await user.page.goto(`${host.address}empty.html`);
    const newestFirst = ["b0-odd.rle", "torus.pbm", "plane.mc"];
    for (const [index, file] of newestFirst.entries()) {
      const [id] = file.split(".");
      const { name, generation, population } = original(id);
      await user.page.evaluate(`import("./released-store.js").then((store) => store.put(
        { id: "${id}", time: ${Date.UTC(2026, 0, 9 - index)}, name: "${name}",
          generation: ${generation}n, population: ${population}n, isDrawn: true },
        Uint8Array.of(${[...saved(`version-2/${file}`)]})))`);
    }

    await user.visit();
    await assertShows(user, "b0-odd");
    await user.click("File", "Recent drawings…");
    await user.sees("menu", /^Soup № 1 generation 5,.*generation 9,.*generation 12,/);
    await user.press("End Enter");
    await assertShows(user, "plane");
    await user.click("File", "Recent drawings…");
    await user.press("End ArrowUp Enter");
    await assertShows(user, "torus");
  },
  { visits: false },
);
