// Starts a headless browser, and gives each test a page and a server of its own.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, before, describe, test } from "node:test";

import { launch } from "puppeteer-core";

import { Host } from "./host.js";
import { PATIENCE, User } from "./user.js";

/** @import { Browser, LaunchOptions, Viewport } from "puppeteer-core" */

/** The browsers take this name for the test's own server, but not for a secure one. */
export const INSECURE_HOST = "life.test";

export const DESKTOP = { width: 1280, height: 720 };
export const PHONE = { width: 375, height: 667, deviceScaleFactor: 2, hasTouch: true };

/**
 * @typedef {object} Options
 * @property {Viewport} [viewport]
 * @property {boolean} [visits] Unless this is false, the page is open, paused at generation 0.
 */
/** @type {{ name: string, body: (user: User) => Promise<void>, options: Options }[]} */
const tests = [];

/**
 * @param {string} name
 * @param {(user: User) => Promise<void>} body
 * @param {Options} options
 */
export function pageTest(name, body, options = {}) {
  tests.push({ name, body, options });
}

/**
 * @param {string} variable
 * @param {string[]} names
 */
function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  return (
    process.env[variable] ?? paths.find(existsSync) ?? assert.fail(`set ${variable} to its path`)
  );
}

/** @type {Record<string, (downloads: string) => LaunchOptions>} */
const BROWSERS = {
  chromium: (downloadPath) => ({
    executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser", "google-chrome"),
    downloadBehavior: { policy: "allow", downloadPath },
    args: [
      "--disable-component-update",
      "--disable-gpu",
      "--disable-quic",
      "--force-prefers-reduced-motion",
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  }),
  firefox: (downloads) => ({
    browser: "firefox",
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "browser.download.alwaysOpenPanel": false,
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      // In KiB, for all sites together, so that a test can fill it.
      "dom.quotaManager.temporaryStorage.fixedLimit": 50 * 1024,
      "network.dns.localDomains": INSECURE_HOST,
      "ui.prefersReducedMotion": 1,
    },
  }),
};

/**
 * @param {string} browserName
 * @param {string} site
 */
export function runPageTests(browserName, site) {
  describe(browserName, () => {
    /** @type {Browser} */
    let browser;
    let folder = "";

    before(async () => {
      folder = await mkdtemp(join(tmpdir(), "torus-life-"));
      await mkdir(join(folder, "downloads"));
      const options = BROWSERS[browserName](join(folder, "downloads"));
      browser = await launch({ ...options, timeout: PATIENCE, protocolTimeout: 2 * PATIENCE });
    });
    after(async () => {
      await browser?.close();
      await rm(folder, { recursive: true, force: true });
    });

    for (const { name, body, options } of tests) {
      test(name, async (context) => {
        const { viewport = DESKTOP, visits = true } = options;
        const host = await new Host(site).start();
        /** @type {string[]} */
        const errors = [];
        const openTab = async () => {
          const page = await browser.newPage();
          context.after(() => page.close());
          page.setDefaultTimeout(PATIENCE);
          page.on("pageerror", (error) => errors.push(String(error)));
          await page.setViewport(viewport);
          return page;
        };
        const user = new User(await openTab(), { browserName, host, folder, openTab });
        if (visits) await user.visit();
        await body(user);
        // Firefox reports a script of the wrong type as if the page had thrown that.
        const thrown = errors.filter((error) => !error.includes("disallowed MIME type"));
        assert.deepEqual(thrown, []);
      });
    }
  });
}
