// How many generations each frame advances.

import { call } from "./remote.js";

/** An advance is cut short after this many milliseconds, so that Pause never waits for long. */
const ADVANCE_TIME = 50;
/** What falls further behind than this many seconds is forgiven. */
const MAX_LAG = 0.1;

export class Pace {
  /** Generations a second. */
  speed = 1;
  #owed = 1;
  #lastTime = 0;
  /** Grows while advances end in time, and shrinks when they do not. */
  #longestStride = 1;

  restart() {
    this.#owed = this.#longestStride = 1;
    this.#lastTime = performance.now();
  }

  /** Advances by what is due, and returns whether anything was. */
  async advance() {
    const now = performance.now();
    const due = this.#owed + (this.speed * (now - this.#lastTime)) / 1000;
    this.#owed = Math.min(due, 1 + this.speed * MAX_LAG);
    this.#lastTime = now;
    if (this.#owed < 1) return false;

    // HashLife is fastest in powers of two.
    const stride = Math.min(2 ** Math.floor(Math.log2(this.#owed)), this.#longestStride);
    this.#owed -= stride;
    const inTime = await call("advance", stride, ADVANCE_TIME);
    this.#longestStride = inTime
      ? Math.max(this.#longestStride, 2 * stride)
      : Math.ceil(stride / 2);
    return true;
  }
}
