// The archive that `npm pack` has left, as its users get it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { PACKAGE } from "../scripts/build.js";

const PROGRAM = `
  import { Automaton, step, type Census } from "torus-life";
  const cells = new Uint8Array(25).fill(1, 11, 14);
  step(cells, 5, 5);
  const census: Census = Automaton.fromCells(cells, 5, 5).census();
  console.log(cells.indexOf(255), census.objects[0].apgcode);
  // @ts-expect-error A population is no number.
  export const population: number = new Automaton().population;
`;

test("it installs, has types, and runs with no set-up call", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "torus-life-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  /** @type {(program: string, ...args: string[]) => string} */
  const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });

  const { name, version } = JSON.parse(readFileSync(join(PACKAGE, "package.json"), "utf8"));
  writeFileSync(join(cwd, "package.json"), `{ "type": "module" }`);
  writeFileSync(join(cwd, "main.ts"), PROGRAM);
  run("npm", "install", "--offline", "--no-audit", join(PACKAGE, `${name}-${version}.tgz`));
  const tsc = join(PACKAGE, "node_modules/typescript/bin/tsc");
  const options = [
    "--strict",
    "--skipDefaultLibCheck",
    "--module",
    "nodenext",
    "--target",
    "es2022",
  ];
  run(process.execPath, tsc, ...options, "main.ts");
  assert.equal(run(process.execPath, "main.js"), "7 xp2_7\n");
  const glue = readFileSync(join(cwd, "node_modules", name, "wasm/life.js"), "utf8");
  assert(!glue.includes("Explorer"), "the page's class is no part of the package");
});
