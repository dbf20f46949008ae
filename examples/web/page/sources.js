// Patterns that come from no file, in the form of one.

import { fromBase64 } from "./base64.js";
import { PREFIX } from "./link.js";

/** In base64. */
const GZIP_START = "H4sI";

/** Text that has come from no file. Its pattern is not named after it. */
export class Unnamed extends File {
  /**
   * @param {BlobPart} content
   * @param {string} description
   */
  constructor(content, description = "the text") {
    super([content], description);
  }
}

/** What the page is still copying. Reading it waits for that. */
export class BeingCopied extends Unnamed {
  #text;

  /** @param {Promise<string | undefined>} text It is undefined if the copy fails. */
  constructor(text) {
    super("");
    this.#text = text;
  }

  async arrayBuffer() {
    const text = await this.#text;
    if (text === undefined) throw new Error("nothing was copied");
    return new Blob([text]).arrayBuffer();
  }
}

/** The pattern in one of the page's own links. */
export class Linked extends Unnamed {
  /** @param {string} text It has the link, and perhaps other words. Mail breaks lines in a long link. */
  constructor(text, mayEndInWord = true) {
    const lines = (text.split(PREFIX)[1] ?? "").match(/^[\w+/-]*(\r?\n[\w+/-]+)*/)?.[0] ?? "";
    let base64 = lines.replace(/\s/g, "");
    // However short a link was cut, it is to fail as the start of a gzip file.
    if (GZIP_START.startsWith(base64)) base64 = GZIP_START;
    super(fromBase64(base64.length % 4 === 1 ? base64.slice(0, -1) : base64), "the link");
    /** As in every link that the page makes. */
    this.isZipped = base64.startsWith(GZIP_START);
    const end = mayEndInWord ? lines.lastIndexOf("\n") : -1;
    /** @type {Linked | undefined} What the link is if its last line is really a word after it. */
    this.shorter = end < 0 ? undefined : new Linked(PREFIX + lines.slice(0, end), false);
  }
}

/**
 * What the user has typed, pasted or dropped. A link in a pattern's comments does not count as one.
 * @param {string} text
 * @param {string} [description]
 */
export function fromText(text, description) {
  const [firstLine] = text.trimStart().split("\n", 1);
  const isComment = /^[#!]/.test(firstLine) && !firstLine.startsWith(PREFIX);
  const isLink = firstLine.includes(PREFIX) || firstLine.startsWith(location.origin);
  return isLink && !isComment ? new Linked(text) : new Unnamed(text, description);
}
