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

/** The pattern in one of the page's own links. */
export class Linked extends Unnamed {
  /** @param {string} link Mail and chat programs break lines in it, and put signs after it. */
  constructor(link) {
    const rest = link.slice(link.indexOf(PREFIX) + PREFIX.length).replace(/\s/g, "");
    let base64 = rest.replace(/[^\w+/-].*/, "");
    // However short a link was cut, it is to fail as the start of a gzip file.
    if (GZIP_START.startsWith(base64)) base64 = GZIP_START;
    super(fromBase64(base64.length % 4 === 1 ? base64.slice(0, -1) : base64), "the link");
    /** As in every link that the page makes. */
    this.isZipped = base64.startsWith(GZIP_START);
  }
}

/**
 * What the user has typed, pasted or dropped. A link in a pattern's comments does not count as one.
 * @param {string} text
 * @param {string} [description]
 */
export function fromText(text, description) {
  const [firstWord] = text.trimStart().split(/\s/, 1);
  return firstWord.includes(PREFIX) ? new Linked(text) : new Unnamed(text, description);
}
