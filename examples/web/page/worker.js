// Runs the library on its own thread, so that no step, however heavy, holds up the page.

import { Life } from "./life.js";

const loading = Life.load();

/** @param {MessageEvent<{ method: keyof Life, args: unknown[] }>} event */
self.onmessage = async ({ data: { method, args }, ports: [port] }) => {
  try {
    const life = await loading;
    const value = await Reflect.apply(life[method], life, args);
    port.postMessage({ value }, value?.picture ? [value.picture] : []);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const crashed = error instanceof WebAssembly.RuntimeError;
    port.postMessage({
      error: crashed ? `the library crashed (${message}): reload the page` : message,
    });
  }
};
