// Builds the page into target/web/site, and serves it to this machine alone.

import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, sep } from "node:path";

import { build, fail, OUTPUT } from "../../bindings/js/scripts/build.js";

const HOST = "127.0.0.1";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const [port = "8000", ...extra] = process.argv.slice(2);
if (!/^\d+$/.test(port) || Number(port) > 65535 || extra.length > 0) {
  fail("usage: node serve.js [PORT], with a port up to 65535, or 0 for any free one");
}

const site = join(OUTPUT, "site");
rmSync(site, { recursive: true, force: true });
cpSync(new URL("page", import.meta.url), site, { recursive: true });
build(join(site, "torus-life"), { explorer: true });

// A request picks from this table, and never names a path on the disk.
const files = new Map(
  readdirSync(site, { recursive: true, encoding: "utf8" })
    .filter((name) => extname(name) in TYPES)
    .map((name) => [`/${name.replaceAll(sep, "/")}`, readFileSync(join(site, name))]),
);

const server = createServer((request, response) => {
  const [asked] = (request.url ?? "").split("?");
  const path = asked === "/" ? "/index.html" : asked;
  const file = files.get(path);
  if (!file) return void response.writeHead(404).end("Not found\n");
  const type = TYPES[extname(path)];
  response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(file);
});
server.on("error", (error) => fail(`${error.message}; try another port: node serve.js PORT`));
server.listen(Number(port), HOST, () => {
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`Life is at http://${HOST}:${address.port}/ (Ctrl-C stops the server)`);
});
