// What this tab remembers for a reload, in `sessionStorage`. Unlike the address and the store, that
// is written at once. If it is off or full, nothing is remembered.

import { fromBase64, toBase64 } from "./base64.js";

const FILE = "torus-life file";
const GENERATION = "torus-life generation";

/** A larger file would hold up each stroke. */
const MAX_FILE_BYTES = 256 * 1024;

/**
 * @param {string} key
 * @param {string | undefined} value
 */
function write(key, value) {
  try {
    // An older value must not outlive one that does not fit.
    sessionStorage.removeItem(key);
    if (value) sessionStorage.setItem(key, value);
  } catch {
    // The address and the store have the pattern a moment later.
  }
}

/** @param {string} key */
function read(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {Uint8Array} [file] Without one, the last is forgotten. */
export function noteFile(file) {
  write(FILE, file && file.length <= MAX_FILE_BYTES ? toBase64(file) : undefined);
}

export function isReload() {
  const [visit] = performance.getEntriesByType("navigation");
  return visit instanceof PerformanceNavigationTiming && visit.type === "reload";
}

/** The file that was noted last, if this visit is a reload. */
export function fileBeforeReload() {
  if (!isReload()) noteFile();
  const base64 = read(FILE);
  return base64 ? fromBase64(base64) : undefined;
}

/**
 * @param {string} place What tells an entry of the tab's history from the others.
 * @param {bigint} generation The one on show when the user left it.
 */
export function noteGeneration(place, generation) {
  write(`${GENERATION} ${place}`, String(generation));
}

/** @param {string} place */
export function notedGeneration(place) {
  return BigInt(read(`${GENERATION} ${place}`) ?? 0);
}
