// Calls to a `Session` in a worker. They run in the order in which they are made.

/** @import { Session } from "./session.js" */

/** @typedef {{ resolve(value: any): void, reject(error: Error): void }} Caller */

export class Remote {
  /** @type {(progress: bigint) => void} For a call that reports how far it has come. */
  onProgress = () => {};
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {Caller[]} */
  #waiting = [];
  /** @type {Error | undefined} */
  #failure;

  constructor() {
    this.#worker.onmessage = ({ data }) => {
      if ("progress" in data) return this.onProgress(data.progress);
      const caller = this.#waiting.shift();
      const { value, error, ...details } = data;
      if ("error" in data) caller?.reject(Object.assign(new Error(error), details));
      else caller?.resolve(value);
    };
    this.#worker.onerror = () => this.end(new Error("The script worker.js could not be loaded."));
  }

  /**
   * @template {keyof Session} Method
   * @param {Method} method
   * @param {Parameters<Session[Method]>} args
   * @returns {Promise<Awaited<ReturnType<Session[Method]>>>}
   */
  call(method, ...args) {
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      this.#worker.postMessage({ method, args });
      this.#waiting.push({ resolve, reject });
    });
  }

  /** @param {Error} failure What all calls now fail with. */
  end(failure) {
    this.#worker.terminate();
    this.#failure = failure;
    for (const caller of this.#waiting.splice(0)) caller.reject(failure);
  }
}

/** The worker that holds the pattern on show. */
export const session = new Remote();

/** Answers slow questions about a copy of a pattern, one at a time, beside the session. */
export class BackgroundSession {
  /** @type {Remote | undefined} */
  #idle;

  /**
   * @template T
   * @param {Uint8Array} file
   * @param {(copy: Remote) => Promise<T>} question
   * @param {AbortSignal} [signal] Ending its worker is the only way to interrupt WebAssembly.
   */
  async ask(file, question, signal) {
    signal?.throwIfAborted();
    const remote = this.#idle ?? new Remote();
    this.#idle = undefined;
    const end = () => remote.end(signal?.reason);
    signal?.addEventListener("abort", end);
    try {
      await remote.call("open", file, "", []);
      const answer = await question(remote);
      this.#idle = remote;
      return answer;
    } catch (error) {
      end();
      throw error;
    } finally {
      signal?.removeEventListener("abort", end);
    }
  }
}
