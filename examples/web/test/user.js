// Works the page as a user does, and reads what it shows.

import assert from "node:assert/strict";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import axe from "axe-core";

import { OUTPUT } from "../../../bindings/js/scripts/build.js";

/** @import { KeyInput, Page } from "puppeteer-core" */
/** @import { Host } from "./host.js" */

/** The milliseconds after which waiting for something fails. Only a broken page gets near it. */
export const PATIENCE = 180_000;

/** The CSS pixels of a cell when a small pattern has just been opened. */
const CELL = 16;
export const GLIDER = "bo$2bo$3o!";
export const GLIDER_PICTURE = [".O.", "..O", "OOO"];

/**
 * @template T
 * @param {() => Promise<T>} look
 * @param {(seen: T) => unknown} isDone
 */
async function until(look, isDone) {
  for (const deadline = Date.now() + PATIENCE; ; await setTimeout(25)) {
    const seen = await look();
    if (isDone(seen)) return seen;
    assert(Date.now() < deadline, `gave up waiting, at: ${seen}`);
  }
}

export class User {
  /** The times that the browser has asked whether to leave the page. */
  warnings = 0;

  /**
   * @param {Page} page
   * @param {{ browserName: string, host: Host, folder: string, openTab(): Promise<Page> }} world
   */
  constructor(page, world) {
    this.page = page;
    this.world = world;
    page.on("dialog", (dialog) => (this.warnings++, dialog.accept().catch(() => {})));
  }

  async visit(address = this.world.host.address) {
    await this.page.goto(address);
    await this.settle();
  }

  /** @param {string} [address] */
  async visitInNewTab(address) {
    const other = new User(await this.world.openTab(), this.world);
    await other.visit(address);
    return other;
  }

  async reload() {
    await this.address();
    await this.page.reload();
    await this.settle();
  }

  /** Once the page has caught up with the last edit. */
  async address() {
    await this.page.waitForSelector("body.kept");
    return this.page.evaluate(() => location.href);
  }

  /** Waits until the page has done and painted all that it was asked to, but for a run. */
  async settle() {
    await this.page.evaluate(async () => {
      const isSettled = () => {
        const { classList } = document.body;
        const runs = document.getElementById("run")?.textContent === "Pause";
        const hasPattern = document.getElementById("name")?.textContent;
        return (
          hasPattern && (runs ? !classList.contains("working") : classList.contains("settled"))
        );
      };
      for (let frames = 0; frames < 2; frames = isSettled() ? frames + 1 : 0) {
        await new Promise(requestAnimationFrame);
      }
    });
  }

  /**
   * The middle of the visible button with this text or label: in a dialog, if one is open.
   * @param {string} label
   */
  async #find(label) {
    const look = () =>
      this.page.evaluate((label) => {
        const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll(
          "button",
        );
        const found = [...buttons].find(
          (it) =>
            it.checkVisibility({ visibilityProperty: true }) &&
            (it.ariaLabel ?? it.firstChild?.textContent)?.trim() === label,
        );
        found?.scrollIntoView({ block: "nearest" });
        const box = found?.getBoundingClientRect();
        return box ? [box.x + box.width / 2, box.y + box.height / 2] : `no button ${label}`;
      }, label);
    return /** @type {[number, number]} */ (await until(look, Array.isArray));
  }

  /** @param {string[]} labels */
  async click(...labels) {
    for (const label of labels) await this.page.mouse.click(...(await this.#find(label)));
    await this.settle();
  }

  /** @param {string} label The pointer goes there across the board, as a hand moves it. */
  async reachFor(label) {
    const place = await this.#find(label);
    await this.page.mouse.move(...place, { steps: 8 });
    await this.page.mouse.click(...place);
    await this.settle();
  }

  /** @param {string} label */
  async doubleClick(label) {
    await this.page.mouse.click(...(await this.#find(label)), { count: 2, delay: 60 });
    await this.settle();
  }

  /** @param {string} label The second click comes after the page has answered the first. */
  async clickTwice(label) {
    const place = await this.#find(label);
    await this.page.mouse.click(...place);
    await setTimeout(50);
    await this.page.mouse.click(...place);
    await this.settle();
  }

  /** The populations in Recent drawings, the newest first. */
  async recent() {
    await this.address();
    await this.click("File", "Recent drawings…");
    const menu = await this.sees("menu", /population/);
    await this.press("Escape");
    return [...menu.matchAll(/population (\d+)/g)].map(([, count]) => Number(count));
  }

  /** @param {string} keys With spaces between, such as `n n Control+z`. */
  async strike(keys) {
    for (const chord of keys.split(" ")) {
      const held = /** @type {KeyInput[]} */ (chord.replace(/^Space$/, " ").split(/\+(?!$)/));
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** @param {string} keys As for `strike`. */
  async press(keys) {
    await this.strike(keys);
    await this.settle();
  }

  /**
   * Presses keys in one turn of the page's loop, so that the worker cannot answer between them.
   * @param {string} keys With spaces between, and no modifier but Control.
   */
  async pressAtOnce(keys) {
    await this.page.evaluate((keys) => {
      for (const name of keys.split(" ")) {
        const key = name.replace("Control+", "");
        const init = { key, ctrlKey: key !== name, bubbles: true };
        document.body.dispatchEvent(new KeyboardEvent("keydown", init));
      }
    }, keys);
    await this.settle();
  }

  /** @param {Record<string, string>} values For the fields of the open dialog. */
  async fill(values) {
    await this.page.waitForSelector("dialog[open] form");
    for (const [name, value] of Object.entries(values)) {
      await this.page.$eval(
        `dialog[open] [name=${name}]`,
        (field, value) => {
          /** @type {HTMLInputElement} */ (field).value = value;
          for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
        },
        value,
      );
    }
  }

  /** @param {string} selector An id, or else any selector. */
  text(selector) {
    return this.page.$eval(selector.replace(/^[\w-]+$/, "#$&"), (it) => it.textContent ?? "");
  }

  /**
   * @param {string} selector As for `text`.
   * @param {RegExp} pattern
   */
  sees(selector, pattern) {
    return until(
      () => this.text(selector),
      (text) => pattern.test(text),
    );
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
    await until(
      () => this.number("generation"),
      (reached) => reached >= generation,
    );
  }

  /** @param {bigint} generation It runs at least this far, and pauses. */
  async runUntil(generation) {
    await this.click("Run");
    await this.watchUntil(generation);
    await this.click("Pause");
  }

  /** @param {string} generation */
  async goTo(generation) {
    await this.strike("g");
    await this.page.keyboard.type(generation);
    await this.strike("Enter");
    await this.page.waitForSelector("dialog[open]", { hidden: true });
    await this.settle();
  }

  /**
   * Answers the file chooser that `opener` brings up.
   * @param {() => Promise<unknown>} opener
   * @param {string | Buffer} content
   * @param {string} name
   */
  async choose(opener, content, name = "test.rle") {
    const path = join(this.world.folder, name);
    await writeFile(path, content);
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), opener()]);
    await chooser.accept([path]);
    await this.settle();
  }

  /**
   * Drops a file on the page.
   * @param {string | Buffer} content
   */
  async open(content, name = "test.rle") {
    await this.page.evaluate(
      (base64, name) => {
        const dataTransfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
        dataTransfer.items.add(new File([bytes], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      Buffer.from(content).toString("base64"),
      name,
    );
    await this.settle();
  }

  /** @param {Record<string, string>} values */
  async download(values = {}) {
    await this.click("File", "Download…");
    await this.fill(values);
    await this.click("Download");
    const folder = join(this.world.folder, "downloads");
    // A browser writes to another name first, and Firefox holds the place with an empty file.
    const look = async () => {
      const names = await readdir(folder);
      const isFinal = names.length === 1 && /^[^.].*\.(rle|mc|pbm|cells)$/.test(names[0]);
      const bytes = isFinal ? await readFile(join(folder, names[0])) : Buffer.of();
      return { name: names[0], bytes, text: bytes.toString() };
    };
    const file = await until(look, ({ bytes }) => bytes.length > 0);
    await rm(join(folder, file.name));
    return file;
  }

  /** What is on the system's clipboard, as Ctrl+V puts it in a field. */
  async clipboard() {
    await this.click("File", "Open text or a name…");
    await this.strike("Control+v");
    const look = () => this.page.$eval("#paste-dialog textarea", (field) => field.value);
    const text = await until(look, Boolean);
    await this.click("Cancel");
    return text;
  }

  /** @param {string} text */
  async setClipboard(text) {
    await this.click("File", "Open text or a name…");
    await this.fill({ text });
    await this.strike("Control+a Control+c");
    await this.click("Cancel");
  }

  /**
   * Places on the screen, from so many cells right of and below the middle of the canvas.
   * @param {number[][]} offsets
   */
  async points(...offsets) {
    const [x, y] = await this.page.$eval("#board", (canvas) => {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    });
    return offsets.map(([right, down]) => ({
      x: Math.round(x + right * CELL),
      y: Math.round(y + down * CELL),
    }));
  }

  /** @param {number[][]} path As for `points`. */
  async drag(...path) {
    for (const [index, { x, y }] of (await this.points(...path)).entries()) {
      await this.page.mouse.move(x, y);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
    await this.settle();
  }

  /** @param {number[][][]} paths One for each finger, as for `points`. */
  async touch(...paths) {
    const routes = await Promise.all(paths.map((path) => this.points(...path)));
    const fingers = [];
    for (const [{ x, y }] of routes) fingers.push(await this.page.touchscreen.touchStart(x, y));
    for (const [index, finger] of fingers.entries()) {
      for (const { x, y } of routes[index].slice(1)) await finger.move(x, y);
    }
    for (const finger of fingers) await finger.end();
    await this.settle();
  }

  /** The live cells that the canvas shows, in rows of `.` and `O`, cropped to fit them. */
  async picture() {
    const scale = Number.parseFloat(await this.text("scale"));
    return this.page.$eval(
      "canvas",
      (canvas, scale) => {
        const { width, height } = canvas;
        const pixels = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
        /** @type {(x: number, y: number) => boolean} A selection tints it a little. */
        const isLive = (x, y) => {
          const at = 4 * (y * width + x);
          return pixels[at] < 120 && pixels[at + 1] > 222;
        };
        let [left, top, right, bottom] = [width, height, -1, -1];
        for (let y = 0; y < height; y++) {
          for (let x = 0; x < width; x++) {
            if (!isLive(x, y)) continue;
            [left, top] = [Math.min(left, x), Math.min(top, y)];
            [right, bottom] = [Math.max(right, x), y];
          }
        }
        // The middle of each cell, which no outline covers.
        const side = Math.round(scale * devicePixelRatio);
        const inset = Math.floor(side / 3);
        const rows = [];
        for (let y = top + inset; y <= bottom; y += side) {
          let row = "";
          for (let x = left + inset; x <= right; x += side) row += isLive(x, y) ? "O" : ".";
          rows.push(row);
        }
        return rows;
      },
      scale,
    );
  }

  /** @param {string} name Takes a screenshot of this name, and has axe look for faults. */
  async inspect(name) {
    const folder = join(OUTPUT, "screenshots", this.world.browserName);
    await mkdir(folder, { recursive: true });
    await writeFile(join(folder, `${name}.png`), await this.page.screenshot());
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(`${axe.source};0`);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await /** @type {{ axe: typeof axe }} */ (
        /** @type {unknown} */ (window)
      ).axe.run({ resultTypes: ["violations"], rules: { "target-size": { enabled: true } } });
      return violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.target)}`);
    });
    assert.deepEqual(faults, [], `accessibility of ${name}: ${faults}`);
  }
}
