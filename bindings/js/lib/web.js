// The entry point for pages, workers and bundlers. Importing it waits for the module.

import init from "../wasm/life.js";

// Bundlers look for this very form, and then ship the file.
const url = new URL("../wasm/life_bg.wasm", import.meta.url);

try {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // Compiling as it streams in would need a server that knows the type application/wasm.
  const bytes = new Uint8Array(await response.arrayBuffer());
  // Many servers answer for a missing file with their home page.
  if (String.fromCharCode(...bytes.subarray(0, 4)) !== "\0asm") {
    throw new Error("the server sent something other than WebAssembly");
  }
  await init({ module_or_path: bytes });
} catch (cause) {
  let reason = cause instanceof Error ? cause.message : cause;
  if (cause instanceof WebAssembly.CompileError || cause instanceof WebAssembly.LinkError) {
    reason = "the file is damaged, is of another version, or needs a newer browser";
  }
  throw new Error(`cannot load ${url}: ${reason}`, { cause });
}

export * from "./index.js";
