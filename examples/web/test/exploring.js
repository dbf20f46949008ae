// Moving in time, and asking about the pattern.

import assert from "node:assert/strict";

import { PHONE, pageTest } from "./driver.js";

pageTest("Go to moves both ways, and so does running", async (user) => {
  await user.goTo("3e9");
  assert.deepEqual(await user.counts(), [3n * 10n ** 9n, 500_000_036n]);
  await user.goTo("1,020");
  assert.deepEqual(await user.counts(), [1020n, 206n]);
  await user.goTo("5");
  await user.press("b");
  await user.sees("note", /as far back/);
  assert.deepEqual(await user.counts(), [0n, 36n]);

  await user.open("#CXRLE Pos=0,0 Gen=50\nx = 1, y = 1\no!");
  await user.press("g 7 Enter");
  await user.sees("dialog[open] [role=alert]", /earliest generation is 50/);
  await user.press("x Enter");
  await user.sees("dialog[open] [role=alert]", /whole number/);
});

pageTest("a long way and a long question can be stopped", async (user) => {
  await user.open("x = 4, y = 3, rule = B2/S\n2o$3bo$bo!");
  for (const button of ["Stop", "Pause"]) {
    await user.strike("g 1 . 5 e 9 Enter");
    await user.sees("progress", /^Generation [\d,]+ of 1,500,000,000$/);
    await user.click(button);
    assert((await user.number("generation")) < 10n ** 9n);
    assert.equal(await user.text("run"), "Run");
    await user.press("u");
  }
  await user.strike("w");
  await user.sees("progress", /^Identifying: [\d,]+ generations on$/);
  await user.press("Escape");
  assert.deepEqual(await user.counts(), [0n, 4n]);
  assert.equal(await user.text("error"), "");
});

pageTest("it says when the pattern has settled, and what is left", async (user) => {
  await user.click("Patterns", "R-pentomino");
  await user.goTo("1103");
  await user.sees("outcome", /^Settled from generation 1103: 8 x block, 6 x glider/);
  await user.click("Explore", "Objects", "Explore", "Graph");
  await user.sees("sorts", /^8 × block still life6 × glider spaceship/);
  // The graph has the peak on the way, and not only the two ends.
  await user.sees("graph-summary", /^5 to [23]\d\d cells, in samples of generations 0 to 1,103$/);
  await user.goTo("1443");
  await user.click("Explore", "Identify");
  await user.sees("note", /at generation 1,?103/);
  await user.goTo("1102");
  assert.equal(await user.text("outcome"), "");
  await user.sees("objects-summary", /1,102/);

  await user.click("Patterns", "Diehard");
  await user.goTo("200");
  await user.sees("outcome", /^Dead from generation 130$/);
  await user.press("w");
  assert.equal(await user.text("note"), "It dies at generation 130.");
  await user.drag([0, 0]);
  assert.equal(await user.text("outcome"), "");
  await user.click("Patterns", "Gosper glider gun", "Explore", "Identify");
  assert.equal(await user.text("note"), "A gun of period 30. Each period it makes 1 glider.");
});

pageTest("the graph's caption has only populations that were counted", async (user) => {
  await user.click("Patterns", "Pulsar", "Explore", "Graph");
  await user.press("n n n n");
  await user.sees("graph-summary", /^48 to 72 cells, in generations 0 to 4$/);
  await user.goTo("5000");
  await user.sees("graph-summary", /^48 to 72 cells, in samples of generations 0 to 5,000$/);
});

pageTest("Objects never shows the list of another pattern", async (user) => {
  await user.click("Patterns", "Pulsar", "Explore", "Objects");
  await user.sees("sorts", /pulsar/);
  await user.press("N");
  await user.fill({ size: "2000x2000", edges: "torus", density: "35%" });
  await user.press("Enter");
  assert.doesNotMatch(await user.text("sorts"), /^1 × pulsar/);
  await user.click("Patterns", "Glider");
  assert.match(await user.text("sorts"), /^(1 × glider.*)?$/);
  await user.sees("sorts", /^1 × glider/);
});

pageTest(
  "a long apgcode is shortened, and a click copies it",
  async (user) => {
    // A very long barge.
    const cells = Array.from({ length: 300 }, (_, at) => `${at + 1} ${at}\n${at} ${at + 1}\n`);
    await user.open(`#Life 1.06\n${cells.join("")}`);
    await user.press("n i");
    const [short] = (await user.sees("outcome", /…/)).match(/xs600_\w+…\w+$/) ?? assert.fail();
    await user.sees("sorts", /…/);
    await user.press("w");
    assert.equal(await user.text("note"), `A still life: ${short}.`);
    await user.inspect("long-code");
    await user.click(short);
    const code = await user.clipboard();
    await user.open(code);
    assert.equal(await user.number("population"), 600n);
  },
  { viewport: PHONE },
);
