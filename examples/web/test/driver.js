// Starts the real server and a headless Chromium, and works the page as a user does.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { OUTPUT } from "../build.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env.CHROMIUM ?? paths.find(existsSync) ?? assert.fail("set CHROMIUM to its path");
}

const script = fileURLToPath(new URL("../serve.js", import.meta.url));
const server = spawn(process.execPath, [script, "0"], { stdio: ["ignore", "pipe", "inherit"] });

/** @type {string} */
export let address;
/** @type {Browser} */
let browser;

before(async () => {
  const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
  address = line?.match(/http:\S+/)?.[0] ?? assert.fail("the server did not start");
  const args = ["--disable-gpu", "--disable-quic"];
  browser = await chromium.launch({ executablePath: findChromium(), args });
});

after(async () => {
  server.kill();
  await browser?.close();
});

/**
 * A test on a fresh page, paused at generation 0 unless `options` allow motion.
 * @param {string} name
 * @param {(user: User) => Promise<void>} body
 * @param {BrowserContextOptions} options
 */
export function pageTest(name, body, options = {}) {
  test(name, async (context) => {
    const page = await browser.newPage({ reducedMotion: "reduce", ...options });
    context.after(() => page.close());
    /** @type {string[]} */
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (line) => line.type() === "error" && errors.push(line.text()));
    await page.goto(address);
    await page.getByText("Gosper glider gun").and(page.locator("#name")).waitFor();
    await body(new User(page));
    assert.deepEqual(errors, []);
  });
}

export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** Waits until a paused page has done and painted all that it was asked to. */
  async settle() {
    await this.page.locator("#board[aria-busy=false]").waitFor();
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string[]} ids */
  async click(...ids) {
    for (const id of ids) await this.page.click(`#${id}`);
    await this.settle();
  }

  /** @param {string} id */
  async text(id) {
    return (await this.page.textContent(`#${id}`)) ?? "";
  }

  /** @param {string} id */
  async number(id) {
    return BigInt((await this.text(id)).replaceAll(",", ""));
  }

  /** The generation and the population. */
  async counts() {
    return [await this.number("generation"), await this.number("population")];
  }

  /** @param {bigint} generation */
  async watchUntil(generation) {
    const deadline = Date.now() + 60_000;
    while ((await this.number("generation")) < generation) {
      assert(Date.now() < deadline, `generation ${generation} never came`);
      await this.page.waitForTimeout(30);
    }
  }

  /** @param {string | Buffer} content */
  async open(content, name = "test.rle") {
    await this.page.setInputFiles("#picker", { name, mimeType: "", buffer: Buffer.from(content) });
    await this.settle();
  }

  async download() {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.click("download")]);
    return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
  }

  /** The last line of the downloaded RLE. */
  async cells() {
    return (await this.download()).text.trim().split("\n").at(-1);
  }

  /**
   * The point so many CSS pixels from the middle of the canvas.
   * @param {number} right
   * @param {number} down
   */
  async point(right, down) {
    const box = (await this.page.locator("#board").boundingBox()) ?? assert.fail("no canvas");
    return { x: box.x + box.width / 2 + right, y: box.y + box.height / 2 + down };
  }

  /**
   * Drags the mouse through points given from the middle of the canvas.
   * @param {[number, number][]} path
   */
  async drag(...path) {
    for (const [index, offset] of path.entries()) {
      const { x, y } = await this.point(...offset);
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.settle();
  }

  /**
   * Puts fingers down at the first set of points, moves them through the others, and lifts them.
   * @param {[number, number][][]} path
   */
  async touch(...path) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [index, fingers] of path.entries()) {
      const touchPoints = await Promise.all(fingers.map((offset) => this.point(...offset)));
      const type = index === 0 ? "touchStart" : "touchMove";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.settle();
  }

  /**
   * Taps a tool until it is chosen: just after a quick swipe, a browser may swallow a tap.
   * @param {string} name
   */
  async tapTool(name) {
    for (let taps = 0; !(await this.page.getByLabel(name, { exact: true }).isChecked()); taps++) {
      assert(taps < 10, `tapping ${name} does not choose it`);
      await this.page.getByText(name).tap();
      await this.page.waitForTimeout(100);
    }
  }

  /** The live cells that the canvas shows, in rows of `.` and `O`, cropped to fit them. */
  async picture() {
    const scale = Number.parseFloat(await this.text("scale"));
    return this.page
      .locator("#board")
      .evaluate((/** @type {HTMLCanvasElement} */ canvas, scale) => {
        const { width, height } = canvas;
        const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
        /** @type {(x: number, y: number) => boolean} */
        const isLive = (x, y) => pixels[4 * (y * width + x) + 1] > 200;
        let [left, top, right, bottom] = [width, height, -1, -1];
        for (let y = 0; y < height; y++) {
          for (let x = 0; x < width; x++) {
            if (!isLive(x, y)) continue;
            [left, top] = [Math.min(left, x), Math.min(top, y)];
            [right, bottom] = [Math.max(right, x), y];
          }
        }
        const side = Math.round(scale * devicePixelRatio);
        const rows = [];
        for (let y = top; y <= bottom; y += side) {
          let row = "";
          for (let x = left; x <= right; x += side) row += isLive(x, y) ? "O" : ".";
          rows.push(row);
        }
        return rows;
      }, scale);
  }

  /** @param {string} name */
  async screenshot(name) {
    await this.page.screenshot({ path: join(OUTPUT, "screenshots", `${name}.png`) });
  }
}
