// Compiles this package to WebAssembly.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const PACKAGE = fileURLToPath(new URL(".", import.meta.url));

/** Where everything that is built goes. */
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
 * Builds the page's module, or else an example, and returns the module's path.
 * @param {{ simd: boolean, example?: string }} options
 */
export function build({ simd, example }) {
  const query = ["--print", "target-libdir", "--target", TARGET];
  const rustc = spawnSync("rustc", query, { cwd: PACKAGE, encoding: "utf8" });
  if (rustc.status !== 0) fail(`cannot run rustc: ${rustc.error?.message ?? rustc.stderr}`);
  if (!existsSync(rustc.stdout.trim())) {
    fail(`Rust's WebAssembly target is missing. Add it with:\n\n    rustup target add ${TARGET}\n`);
  }

  const directory = join(OUTPUT, simd ? "simd" : "scalar");
  const what = example ? ["--example", example] : ["--lib"];
  // This variable overrules all other flags, which would be meant for the user's own processor.
  const flags = { CARGO_ENCODED_RUSTFLAGS: `-Ctarget-feature=${simd ? "+" : "-"}simd128` };
  const cargo = spawnSync(
    "cargo",
    ["build", "--release", "--target", TARGET, "--target-dir", directory, ...what],
    { cwd: PACKAGE, env: { ...process.env, ...flags }, stdio: "inherit" },
  );
  if (cargo.status !== 0) fail(cargo.error?.message ?? "the build failed");
  const module = example ? `examples/${example}.wasm` : "life_web.wasm";
  return join(directory, TARGET, "release", module);
}
