// The words on the page. All of them are set as text, whatever a file has in it.

/** @import { About, Frame } from "./life.js" */
/** @import { View } from "./view.js" */

const digits = new Intl.NumberFormat("en");

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function element(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  const target = element(id, HTMLElement);
  if (target.textContent !== text) target.textContent = text;
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} message An empty one hides the last. */
export function showMessage(message) {
  setText("message", message);
  element("notice", HTMLElement).hidden = !message;
}

/** @param {About} about */
export function showAbout({ name, author, comments, warnings }) {
  setText("name", name || "Untitled");
  setText("author", author);
  setText("comments", comments.join("\n"));
  element("about", HTMLElement).classList.toggle("bare", !author && comments.length === 0);
  if (warnings) showMessage(`Warning: ${warnings}`);
}

/** @param {Frame} frame */
export function showStatus({ generation, population, rule, grid }) {
  setText("generation", digits.format(generation));
  setText("population", digits.format(population));
  setText("rule", rule);
  setText("grid", grid);
}

/** @param {View} view */
export function showScale({ dot, ratio, zoom }) {
  const cells = zoom > 13 ? `2^${zoom}` : 2 ** zoom;
  setText("scale", zoom > 0 ? `1:${cells}` : `${Number((dot / ratio).toFixed(1))}:1`);
}
