// Cargo's runner for a wasm test program. It has no way to print, but a failure traps.
import { readFile } from "node:fs/promises";
import process from "node:process";

Error.stackTraceLimit = 50;
const { instance } = await WebAssembly.instantiate(await readFile(process.argv[2]));
const main = /** @type {(argc: number, argv: number) => number} */ (instance.exports.main);
process.exitCode = main(0, 0);
console.log(`the wasm tests ended with status ${process.exitCode}`);
