// Builds the page and runs every test in each browser.
//
// BROWSERS=firefox picks one. SITE=DIRECTORY tests a page that is already built.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { OUTPUT } from "../../../bindings/js/scripts/build.js";
import { runPageTests } from "./driver.js";

import "./board.js";
import "./editing.js";
import "./exploring.js";
import "./files.js";
import "./hosting.js";
import "./keeping.js";
import "./keyboard.js";
import "./looks.js";
import "./released.js";

if (!process.env.SITE) {
  await test("serve.js builds the page, and gives out no other file", async (context) => {
    const script = fileURLToPath(new URL("../serve.js", import.meta.url));
    const server = spawn(process.execPath, [script, "0"], { stdio: ["ignore", "pipe", "inherit"] });
    context.after(() => server.kill());
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    const [address] = line?.match(/http:\/\/127\.0\.0\.1:\S+/) ?? assert.fail("it did not start");
    assert.equal((await fetch(`${address}torus-life/wasm/life_bg.wasm`)).status, 200);
    assert.equal((await fetch(`${address}serve.js`)).status, 404);
  });
}

for (const browser of (process.env.BROWSERS ?? "chromium,firefox").split(",")) {
  runPageTests(browser, process.env.SITE ?? join(OUTPUT, "site"));
}
