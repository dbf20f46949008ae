// Runs the library on its own thread, so that no step, however heavy, holds up the page.

/** @import { Refusal, Session } from "./session.js" */

// A static import would wait for the WebAssembly module, and miss the messages that come meanwhile.
const loading = import("./session.js").then(
  ({ Session }) => new Session(),
  (error) => {
    // The package explains its own failures. The browser's, for a script, are of no help.
    const isExplained = error instanceof Error && error.cause;
    throw new Error(isExplained ? `It ${error.message}.` : "One of its scripts is missing.");
  },
);

/** @param {{ method: keyof Session, args: unknown[] }} call */
async function answer({ method, args }) {
  try {
    const session = await loading;
    const value = await Reflect.apply(session[method], session, args);
    const transfer = value instanceof Uint8Array ? value.buffer : value?.picture;
    self.postMessage({ value }, { transfer: transfer ? [transfer] : [] });
  } catch (error) {
    const { message, kind, alternatives } = /** @type {Refusal} */ (error);
    const crashed = error instanceof WebAssembly.RuntimeError;
    self.postMessage({
      error: crashed ? `the library crashed (${message}): reload the page` : message,
      kind,
      alternatives,
    });
  }
}

let answered = Promise.resolve();
self.onmessage = ({ data }) => (answered = answered.then(() => answer(data)));
