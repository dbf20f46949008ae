// A pattern file in an address: `#pattern=`, and the file gzipped, in URL-safe base64.
//
// The library unzips it, as it does any file, and so within the same limits.

import { toBase64 } from "./base64.js";

export const PREFIX = "#pattern=";

/** Every browser takes an address of this length. */
const MAX_LINK_LENGTH = 64_000;
/** A larger file is not worth trying. */
const MAX_FILE_BYTES = 4 * 2 ** 20;

// Safari lets a page change its address 100 times in 30 seconds. So after a burst of changes, each
// waits for this many milliseconds.
const BURST = 30;
const REST = 450;

/** The time by which the waits owed for all earlier changes will be over. */
let restedAt = 0;

/**
 * Undefined if it would be too long.
 * @param {Uint8Array<ArrayBuffer>} file
 */
export async function toFragment(file) {
  if (file.length > MAX_FILE_BYTES) return undefined;
  const stream = new Blob([file]).stream().pipeThrough(new CompressionStream("gzip"));
  const zipped = new Uint8Array(await new Response(stream).arrayBuffer());
  if ((zipped.length * 4) / 3 > MAX_LINK_LENGTH) return undefined;
  return PREFIX + toBase64(zipped);
}

/** @param {string} fragment */
export function hasPattern(fragment) {
  return fragment.startsWith(PREFIX);
}

/**
 * Changes the address, as soon as a browser allows that. One call must end before the next.
 * @param {string | undefined} fragment
 * @param {object} state
 */
export async function setAddress(fragment, state) {
  restedAt = Math.max(restedAt, performance.now()) + REST;
  const wait = restedAt - performance.now() - BURST * REST;
  if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
  history.replaceState(state, "", fragment ?? location.pathname + location.search);
}
