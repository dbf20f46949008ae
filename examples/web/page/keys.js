// The keyboard, and where its focus is.

import { invoke } from "./commands.js";
import { board, player } from "./player.js";

/** @import { Command } from "./commands.js" */

/** @type {Record<string, string | undefined>} */
const NAMES = {
  " ": "Space",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowDown: "↓",
  ArrowUp: "↑",
  ArrowRight: "→",
};

/**
 * A key's name in the table of commands, or undefined if it is the browser's.
 * @param {KeyboardEvent} event
 */
function nameOf(event) {
  const { key, code, shiftKey, altKey, ctrlKey, metaKey } = event;
  // Many layouts type [ or ] with Option or AltGr, and Windows reports AltGr as Ctrl and Alt.
  const isSymbol = /^[^\w\s]$/.test(key) && key <= "~";
  if (isSymbol && !metaKey && (altKey || !ctrlKey)) return key;
  if (altKey) return undefined;

  // In another alphabet, a letter stands for the Latin one on the same key.
  const letter = /^[a-z]$/i.test(key) ? key : /^\p{L}$/u.test(key) && /^Key(.)$/.exec(code)?.[1];
  const shift = shiftKey ? "Shift+" : "";
  if (ctrlKey || metaKey) return letter ? `Ctrl+${shift}${letter.toUpperCase()}` : undefined;
  const isCapital = shiftKey || (/^[A-Z]$/.test(key) && !event.getModifierState("CapsLock"));
  if (letter) return isCapital ? letter.toUpperCase() : letter.toLowerCase();
  return (key.startsWith("Arrow") ? shift : "") + (NAMES[key] ?? key);
}

/**
 * @param {EventTarget | null} target What has the focus.
 * @param {string} name
 */
function needsKey(target, name) {
  if (target instanceof HTMLButtonElement) return name === "Space" || name === "Enter";
  if (target instanceof HTMLInputElement) return /^([←↓↑→]|Home)$/.test(name);
  return target instanceof HTMLElement && target.id === "panels" && /^[↓↑]$/.test(name);
}

/** @param {Record<string, Command>} commands */
export function listenToKeys(commands) {
  document.addEventListener("keydown", (event) => {
    document.body.classList.toggle("tabbing", event.key === "Tab");
    if (event.defaultPrevented || document.querySelector("dialog[open]")) return;
    const name = nameOf(event);
    if (!name || needsKey(event.target, name)) return;
    const command = Object.values(commands).find(
      ({ keys, when = () => true }) => keys?.includes(name) && when(),
    );
    if (!command) return;
    event.preventDefault();
    // The next Enter or Space is meant for the board too.
    board.focus();
    // A held key must not queue up more work than the worker gets through.
    if (!event.repeat || (command.repeats && !player.working)) invoke(command);
  });

  // After a click, Space should run and pause, not press the same control again. This comes before
  // the click's own work, so that a dialog gives the focus back to the board.
  document.addEventListener("pointerdown", () => document.body.classList.remove("tabbing"));
  /** @param {Event} event */
  const focusBoard = ({ target }) => {
    if (target instanceof Element && target.closest("button, input") && !target.closest("dialog")) {
      board.focus();
    }
  };
  document.addEventListener("click", (event) => event.detail > 0 && focusBoard(event), true);
  // A dialog that was opened from another has nothing to give the focus back to.
  const rescueFocus = () =>
    document.activeElement?.closest("dialog[open], header, main") ?? board.focus();
  document.addEventListener("close", rescueFocus, true);
  // A drag of the slider ends in no click.
  document.addEventListener("pointerup", (event) => {
    if (event.target instanceof HTMLInputElement) focusBoard(event);
  });
}
