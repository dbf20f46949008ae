// Says when the pattern has settled, and what is left.

import { withCodes } from "./codes.js";
import { player } from "./player.js";
import { BackgroundSession, session } from "./remote.js";
import { capitalised, element } from "./words.js";

/** @import { Outcome, Status } from "./session.js" */

/** In milliseconds. A search that takes longer starts again with more, if the pattern still runs. */
const FIRST_TIME = 20_000;

const NO_WORDS = { text: "", codes: [] };

const line = element("outcome", HTMLElement);
const background = new BackgroundSession();

/** The search for the end of one revision. */
class Search {
  /** @type {Outcome | undefined} */
  #outcome;
  #time = FIRST_TIME;
  #isBusyOrDone = false;
  /** @type {bigint | undefined} The generation on show when time ran out. */
  #gaveUpAt;
  #ending = new AbortController();

  /** @param {bigint} [revision] */
  constructor(revision) {
    this.revision = revision;
  }

  end() {
    this.#ending.abort();
  }

  /** @param {Status} status */
  follow({ generation, hasRun }) {
    const outcome = this.#outcome;
    const { text, codes } = outcome && generation >= outcome.generation ? outcome.words : NO_WORDS;
    const words = { text: capitalised(text), codes };
    if (line.textContent !== words.text) line.replaceChildren(...withCodes(words));
    // The user did not ask for this search, so its failure is not shown.
    if (hasRun && !this.#isBusyOrDone && generation !== this.#gaveUpAt) this.#try().catch(() => {});
  }

  async #try() {
    this.#isBusyOrDone = true;
    const { file } = await session.call("origin");
    const { signal } = this.#ending;
    /** @type {Outcome | "unknown" | "out of time"} */
    const answer = await background.ask(file, (copy) => copy.call("outcome", this.#time), signal);
    if (answer === "out of time") {
      [this.#isBusyOrDone, this.#gaveUpAt] = [false, player.status?.generation];
      this.#time *= 4;
    } else if (answer !== "unknown") {
      this.#outcome = answer;
      if (player.status) this.follow(player.status);
    }
  }
}

export function watchOutcome() {
  let search = new Search();
  player.on("status", (status) => {
    if (status.revision !== search.revision) {
      search.end();
      search = new Search(status.revision);
    }
    search.follow(status);
  });
}
