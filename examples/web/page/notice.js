// The one message over the board: a note or an error.

import { capitalised, element, messageOf, setShown, setText } from "./words.js";

/**
 * @param {string} note
 * @param {string} error
 */
function showNotice(note, error) {
  setText("note", capitalised(note));
  setText("error", capitalised(error));
  element("notice", HTMLElement).className = error ? "card error" : note ? "card" : "unseen";
  setShown("dismiss", Boolean(note || error));
}

/** @param {string} text Something harmless. Like an error, it stays until the user's next action. */
export function showNote(text) {
  showNotice(text, "");
}

/** @param {(Node | string)[]} parts A note that has more than text. */
export function showRichNote(parts) {
  showNote("…");
  element("note", HTMLElement).replaceChildren(...parts);
}

/** @param {unknown} error */
export function showError(error) {
  showNotice("", messageOf(error));
}

export function clearNotice() {
  showNotice("", "");
}
