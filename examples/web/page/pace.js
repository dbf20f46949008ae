// How many generations each frame advances.

import { session } from "./remote.js";
import { element, setText } from "./words.js";

/** An advance is cut short after this many milliseconds, so that Pause never waits for long. */
const ADVANCE_TIME = 50;
/** A run that falls behind catches up by at most this many seconds. */
const MAX_LAG = 0.1;

/** In generations a second. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 250, 1e3, 4e3, 2e4, 1e5, 1e6, 1e7, 1e9, 1e12];

const slider = element("speed", HTMLInputElement);

export class Pace {
  #speed = 1;
  #owed = 1;
  #lastTime = 0;

  constructor() {
    slider.max = String(SPEEDS.length - 1);
    slider.oninput = () => this.changeSpeed(0);
    this.changeSpeed(0);
  }

  /** @param {number} notches */
  changeSpeed(notches) {
    slider.valueAsNumber += notches;
    this.#speed = SPEEDS[slider.valueAsNumber];
    const label = this.#speed.toLocaleString("en", { notation: "compact" });
    slider.setAttribute("aria-valuetext", `${label} generations a second`);
    setText("speed-label", `${label} gen/s`);
  }

  restart() {
    this.#owed = 1;
    this.#lastTime = performance.now();
  }

  /**
   * Advances by the generations that are due, and returns how many it did. That is undefined if it
   * cannot go back any further.
   * @param {boolean} backwards
   */
  async advance(backwards) {
    const now = performance.now();
    const due = this.#owed + (this.#speed * (now - this.#lastTime)) / 1000;
    this.#owed = Math.min(due, 1 + this.#speed * MAX_LAG);
    this.#lastTime = now;
    if (this.#owed < 1) return 0n;
    const done = await session.call(
      "play",
      BigInt(Math.floor(this.#owed)),
      backwards,
      ADVANCE_TIME,
    );
    this.#owed -= Number(done ?? 0n);
    return done;
  }
}
