// A static server that a test can make faulty. Each has its own port, and so its own storage.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** The page is always served from below the root, and the WebAssembly with no type at all. */
const FOLDER = "/some/folder/";
/** @type {Record<string, string | undefined>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** @type {Map<string, { status?: number, type?: string, body?: string }>} By a file's name. */
  faults = new Map();
  /** @type {Record<string, string>} */
  headers = {};
  #server;

  /** @param {string} site */
  constructor(site) {
    this.site = site;
    this.#server = createServer(async ({ url = "" }, response) => {
      const name = url.slice(FOLDER.length).split("?")[0] || "index.html";
      const file = url.startsWith(FOLDER) && (await readFile(join(site, name)).catch(() => false));
      const fault = this.faults.get(name);
      const { status = file ? 200 : 404, type = TYPES[extname(name)], body = file } = fault ?? {};
      if (type) response.setHeader("Content-Type", type);
      response.writeHead(status, { "Cache-Control": "no-store", ...this.headers });
      response.end(status === 200 ? body : "");
    });
  }

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    // It keeps its port to the end, so that no later test inherits its storage.
    this.#server.unref();
    return this;
  }

  get address() {
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    return `http://127.0.0.1:${port}${FOLDER}`;
  }
}
