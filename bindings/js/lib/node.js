// The entry point for Node, which has the module ready without waiting.

import { readFileSync } from "node:fs";

import { initSync } from "../wasm/life.js";

initSync({ module: readFileSync(new URL("../wasm/life_bg.wasm", import.meta.url)) });

export * from "./index.js";
