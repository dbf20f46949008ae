// Servers and browsers that are less than ideal.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { INSECURE_HOST, pageTest } from "./driver.js";
import { GLIDER } from "./user.js";

const MODULE = "torus-life/wasm/life_bg.wasm";

pageTest(
  "any type will do for the WebAssembly, and the page says what else is wrong",
  async (user) => {
    const { host } = user.world;
    host.faults.set(MODULE, { type: "text/plain" });
    await user.visit();
    assert.equal(await user.text("name"), "Gosper glider gun");

    /** @type {[string, object, RegExp][]} */
    const faults = [
      [MODULE, { status: 404 }, /cannot load http.*life_bg\.wasm: the server answered 404/],
      [MODULE, { body: "<!doctype html>" }, /something other than WebAssembly/],
      [MODULE, { body: "\0asm\x01\0\0\0\x01" }, /life_bg\.wasm: the file is damaged/],
      ["worker.js", { status: 404 }, /worker\.js could not be loaded/],
      ["session.js", { status: 404 }, /scripts is missing/],
      ["view.js", { status: 404 }, /scripts is missing/],
      ["main.js", { type: "text/plain" }, /not served as text\/javascript/],
    ];
    for (const [name, fault, words] of faults) {
      host.faults = new Map([[name, fault]]);
      await user.page.goto(host.address);
      assert.match(await user.sees("startup", /^Life cannot start/), words);
    }
    await user.inspect("failure");

    await user.page.goto(pathToFileURL(join(host.site, "index.html")).href);
    await user.sees("startup", /does not run it from a folder/);
  },
  { visits: false },
);

pageTest(
  "it says that it needs JavaScript, or a newer browser",
  async (user) => {
    const { host } = user.world;
    host.headers = { "Content-Security-Policy": "sandbox allow-same-origin" };
    await user.page.goto(host.address);
    assert.match(await user.text("#startup noscript"), /needs JavaScript/);
    assert(await user.page.$eval("noscript", (it) => it.offsetHeight > 0));

    host.headers = {};
    await user.page.evaluateOnNewDocument(() =>
      Reflect.deleteProperty(window, "CompressionStream"),
    );
    await user.page.goto(host.address);
    await user.sees("startup", /too old.*Firefox 114/);
  },
  { visits: false },
);

pageTest(
  "over plain http it copies all the same, or else shows the text",
  async (user) => {
    await user.visit(user.world.host.address.replace("127.0.0.1", INSECURE_HOST));
    assert.equal(await user.page.evaluate(() => "clipboard" in navigator), false);
    await user.open("x = 4, y = 1\nob2o!");
    await user.press("a y");
    assert.match(await user.clipboard(), /^ob2o!$/m);

    await user.open(GLIDER);
    await user.page.evaluate(() => void (document.execCommand = () => false));
    await user.click("File", "Copy link");
    const shown = await user.page.$eval("dialog[open] textarea", (field) => field.value);
    assert.equal(shown, await user.address());
  },
  { visits: false },
);
