// Calls to the `Life` in the worker. They run in the order in which they are made.

/** @import { Life } from "./life.js" */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {Error | undefined} */
let failure;
/** @type {Set<(error: Error) => void>} */
const waiting = new Set();

worker.onerror = () => {
  failure = new Error("the page's worker could not start: reload the page");
  for (const reject of waiting) reject(failure);
};

/**
 * @template {keyof Life} Method
 * @param {Method} method
 * @param {Parameters<Life[Method]>} args
 * @returns {Promise<Awaited<ReturnType<Life[Method]>>>}
 */
export function call(method, ...args) {
  return new Promise((resolve, reject) => {
    if (failure) return reject(failure);
    const { port1: ours, port2: theirs } = new MessageChannel();
    waiting.add(reject);
    ours.onmessage = ({ data }) => {
      ours.close();
      waiting.delete(reject);
      if ("error" in data) reject(new Error(data.error));
      else resolve(data.value);
    };
    worker.postMessage({ method, args }, [theirs]);
  });
}
