// Opening and downloading, and what the page says about them.

import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { pageTest } from "./driver.js";
import { GLIDER, GLIDER_PICTURE } from "./user.js";

/** @param {string | Buffer} file */
const linkTo = (file) => `#pattern=${Buffer.from(file).toString("base64url")}`;

pageTest("a file with no name in it is called after itself, zipped or not", async (user) => {
  await user.choose(() => user.click("File", "Open a file…"), gzipSync(GLIDER), "my.ship.rle.gz");
  await user.sees("name", /^my\.ship$/);
  await user.settle();
  assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  for (const format of ["macrocell", "pbm", "plaintext"]) {
    const { name, bytes } = await user.download({ stem: "ship", format });
    await user.press("c");
    await user.open(bytes, name);
    assert.deepEqual(await user.picture(), GLIDER_PICTURE);
  }
});

pageTest("an extension in a download's name chooses the format", async (user) => {
  const { name, text } = await user.download({ stem: "gun.cells" });
  assert.equal(name, "gun.cells");
  assert.match(text, /^!Name: Gosper/);
});

pageTest("the download of a huge pattern advises .mc, which opens again", async (user) => {
  await user.goTo("72000000");
  await user.press("s");
  assert.match(await user.text("download-advice"), /^Choose \.mc/);
  await user.press("Escape");
  const { name, bytes } = await user.download();
  assert.equal(name, "gosper-glider-gun.mc");
  await user.press("c");
  await user.open(bytes, name);
  assert.deepEqual(await user.counts(), [72_000_000n, 12_000_036n]);
});

pageTest("a note is no error, and neither outlives the next action", async (user) => {
  const look = () => user.page.$eval("#notice", (it) => [it.className, it.textContent?.trim()[0]]);
  await user.open("x = 3, y = 1\n3o");
  assert.match(await user.text("note"), /^Note: .*!/);
  assert.deepEqual(await look(), ["card", "N"]);
  const actions = [() => user.press("Space"), () => user.click("Select"), () => user.drag([5, 5])];
  for (const act of actions) {
    await user.open("x = 3, y = 1\no?o!");
    assert.deepEqual(await look(), ["card error", "C"]);
    await act();
    assert.equal(await user.text("error"), "");
  }
});

pageTest("a file with two readings asks which is meant, and names no option", async (user) => {
  /** @param {RegExp} wanted */
  const pick = async (wanted) => {
    const readings = await user.page.$$eval("#readings option", (all) => all.map((it) => it.text));
    await user.page.select("#readings", readings.find((it) => wanted.test(it)) ?? assert.fail());
  };
  await user.open("1 0\n1 1");
  assert.doesNotMatch(await user.sees("reading-problem", /test\.rle/), /input-format|--/);
  await pick(/rows/);
  await user.click("Read");
  await user.sees("population", /^3$/);

  await user.open("qzq\nzzz\nqqz\nzqq");
  await pick(/q/);
  await user.click("Read");
  await user.sees("population", /^6$/);
});

pageTest("markup in a file or a link is shown as text", async (user) => {
  const markup = `<img src=x onerror="document.title='ran'"><b>bold</b> &amp;`;
  await user.visit(
    user.world.host.address + linkTo(`#N ${markup}\n#O ${markup}\n#C ${markup}\no!`),
  );
  await user.sees("name", /img/);
  for (const id of ["name", "about-name", "author", "comments"]) {
    assert.equal(await user.text(id), markup);
  }
  await user.drag([3, 3]);
  await user.address();
  await user.open("x = 1, y = 1, rule = <b>bold</b>\no!", "<i>name.rle");
  assert.match(await user.text("error"), /^Cannot open <i>name\.rle: .*<b>bold<\/b>/);
  assert.equal(await user.page.$("main :is(img, b, i), #name *"), null);
  await user.click("File", "Recent drawings…");
  await user.sees("#menu span", /^<img/);
});

pageTest(
  "a bad file or link gets a message, and the pattern and its history stay",
  async (user) => {
    await user.click("Step");
    const mebibyte = gzipSync(Buffer.alloc(2 ** 20, " "));
    /** @type {[string | Buffer, RegExp][]} */
    const files = [
      ["x = 3, y = 1\no?o!", /: line 2, column 2: /],
      ["", /test.rle: .*(empty|no pattern)|link: it is cut short/],
      ["x = 1, y = 1, rule = B03/S23:T99999,99999\no!", /99999x99999 cells are too many/],
      ["x = 1, y = 1, rule = B03/S23:T70000,70000\no!", /70000x70000 (needs|cells are too many)/],
      [gzipSync(GLIDER).subarray(0, -6), /test.rle: .*broken gzip data|link: it is cut short/],
      [Buffer.concat(Array(257).fill(mebibyte)), /256 MiB|268435456/],
    ];
    for (const [file, message] of files) {
      await user.open(file);
      assert.match(await user.sees("error", /^Cannot open test\.rle/), message);
      await user.address();
      await user.page.evaluate((link) => void (location.hash = link), linkTo(file));
      assert.match(await user.sees("error", /^Cannot open the link/), message);
      assert.deepEqual(await user.counts(), [1n, 39n]);
    }
    await user.click("Undo");
    assert.deepEqual(await user.counts(), [0n, 36n]);

    const other = await user.visitInNewTab(`${user.world.host.address}#pattern=%%%`);
    assert.match(await other.text("error"), /damaged/);
    assert.equal(await other.text("name"), "Gosper glider gun");
  },
);

pageTest("the page's own link opens when pasted, and a cut one says so", async (user) => {
  await user.open("x = 3, y = 3, rule = B36/S23:T9,7\nbo$2bo$3o!");
  const link = await user.address();
  const wrapped = `<${link.slice(0, -30)}\r\n${link.slice(-30)}>.`;
  for (const text of [link, wrapped, `Look: ${link} thanks`, `${link}\nthanks\n\nBye`]) {
    await user.click("Patterns", "Pulsar");
    await user.setClipboard(text);
    await user.press("Control+v");
    await user.sees("grid", /^9x7 torus$/);
  }
  const start = link.indexOf("=") + 1;
  for (const length of [start - 3, start, start + 1, start + 3, start + 25, -11, -10, -9, -8, -2]) {
    await user.click("File", "Open text or a name…");
    await user.fill({ text: link.slice(0, length) });
    await user.click("Open");
    const problem = await user.text("dialog[open] [role=alert]");
    assert.match(problem, /^Cannot open the link: it is cut short/, String(length));
    await user.click("Cancel");
  }
});
