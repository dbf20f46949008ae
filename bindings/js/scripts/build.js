// Compiles the WebAssembly module and generates its glue. It needs no npm package.

import { spawnSync } from "node:child_process";
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

export const PACKAGE = fileURLToPath(new URL("..", import.meta.url));
/** Cargo's target directory. */
export const OUTPUT = join(PACKAGE, "../../target/web");

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(`error: ${message}`);
  process.exit(1);
}

/**
 * @param {string} command
 * @param {string[]} args
 * @param {Record<string, string>} variables
 */
function cargo(command, args, variables = {}) {
  const { status, error } = spawnSync(
    "cargo",
    [command, "--locked", "--target-dir", OUTPUT, ...args],
    { cwd: PACKAGE, env: { ...process.env, ...variables }, stdio: "inherit" },
  );
  if (status !== 0) fail(error?.message ?? "the build failed");
}

function requireTarget() {
  const query = ["--print", "target-libdir", "--target", TARGET];
  const rustc = spawnSync("rustc", query, { cwd: PACKAGE, encoding: "utf8" });
  if (rustc.status !== 0) fail(`cannot run rustc: ${rustc.error?.message ?? rustc.stderr}`);
  if (!existsSync(rustc.stdout.trim())) {
    fail(`Rust's WebAssembly target is missing. Add it with:\n\n    rustup target add ${TARGET}\n`);
  }
}

/**
 * Leaves the package's code in `directory`, as `lib/` and `wasm/`. With `explorer`, the module also
 * has the class that the page is built on.
 * @param {string} directory
 */
export function build(directory, { simd = true, explorer = false } = {}) {
  requireTarget();
  // This variable overrules all other flags, which would be meant for the user's own processor.
  const flags = { CARGO_ENCODED_RUSTFLAGS: `-Ctarget-feature=${simd ? "+" : "-"}simd128` };
  const features = explorer ? ["--features", "explorer"] : [];
  cargo("build", ["--release", "--target", TARGET, ...features], flags);

  const module = join(OUTPUT, TARGET, "release/life_js.wasm");
  const wasm = join(directory, "wasm");
  rmSync(wasm, { recursive: true, force: true });
  cargo("run", ["--package", "bindgen", "--", module, wasm]);
  if (directory !== PACKAGE) {
    for (const name of ["lib", "package.json"]) {
      cpSync(join(PACKAGE, name), join(directory, name), { recursive: true });
    }
  }
}
