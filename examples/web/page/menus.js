// The menus. Moving about in one does nothing until an item is chosen.

import { commands, invoke } from "./commands.js";
import { open } from "./files.js";
import { clearNotice, showNote } from "./notice.js";
import { board, player } from "./player.js";
import { drawingItems } from "./recent.js";
import { Unnamed } from "./sources.js";
import { all, create, element } from "./words.js";

/** @import { Command } from "./commands.js" */
/** @typedef {Command & { detail?: string, picture?: HTMLElement }} Item */

/** Letters that are typed within this many milliseconds of each other make one word. */
const TYPING_PAUSE = 1000;
/** In CSS pixels. */
const GAP = 4;

const menu = element("menu", HTMLDialogElement);
let typed = { word: "", time: 0 };

/** @param {string[]} builtinNames */
export function connectMenus(builtinNames) {
  element("builtin-names", HTMLElement).append(...builtinNames.map((name) => new Option(name)));
  /** @type {(ids: string) => Item[]} */
  const items = (ids) => ids.split(" ").map((id) => commands[id]);
  /** @type {Record<string, Item[]>} */
  const menus = {
    patterns: builtinNames.map((label) => ({
      label,
      run: () => player.perform(() => open(new Unnamed(label))),
    })),
    file: [
      ...items("new open open-text"),
      { label: "Recent drawings…", run: showDrawings },
      ...items("download link"),
    ],
    edit: items("select-all copy cut paste erase move turn stamp rule"),
    explore: items("go backwards identify objects graph about keys"),
  };
  for (const [id, items] of Object.entries(menus)) {
    const button = element(id, HTMLButtonElement);
    button.onclick = () => show(button, items);
    button.onkeydown = (event) => {
      if (event.key !== "ArrowDown" || event.shiftKey) return;
      event.preventDefault();
      show(button, items);
    };
  }
  menu.onkeydown = moveFocus;
  // A click outside it lands on its backdrop.
  menu.onclick = ({ target }) => target === menu && menu.close();
  addEventListener("resize", () => menu.close());
}

async function showDrawings() {
  const items = await drawingItems().catch(() => undefined);
  if (!items) return showNote("This browser's storage is off, so it has no drawings.");
  if (items.length === 0) return showNote("Nothing has been drawn in this browser yet.");
  show(element("file", HTMLButtonElement), items);
}

/**
 * @param {HTMLElement} opener
 * @param {Item[]} items
 */
function show(opener, items) {
  const buttons = items.map((item) => {
    const hint = item.detail ? create("small", item.detail) : create("kbd", item.keys?.[0] ?? "");
    const button = create("button", create("span", item.label), " ", hint, item.picture ?? "");
    button.classList.toggle("pictured", Boolean(item.picture));
    button.onclick = () => {
      menu.close();
      board.focus();
      invoke(item);
    };
    return button;
  });
  clearNotice();
  typed = { word: "", time: 0 };
  menu.replaceChildren(...buttons);
  menu.setAttribute("aria-label", opener.textContent ?? "");
  const { left, bottom } = opener.getBoundingClientRect();
  const [top, maxHeight] = [`${bottom + GAP}px`, `${innerHeight - bottom - 2 * GAP}px`];
  Object.assign(menu.style, { left: "0", top, maxHeight });
  menu.showModal();
  menu.style.left = `${Math.max(GAP, Math.min(left, innerWidth - menu.offsetWidth - GAP))}px`;
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const { key, timeStamp: time, ctrlKey, metaKey } = event;
  const buttons = all("button", menu);
  const at = buttons.findIndex((button) => button === document.activeElement);
  const index = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[key];
  const word = time - typed.time < TYPING_PAUSE ? typed.word : "";
  if (index !== undefined) {
    buttons.at(index % buttons.length)?.focus();
    typed = { word: "", time };
  } else if (key.length === 1 && (key !== " " || word) && !ctrlKey && !metaKey) {
    typed = { word: word + key.toLowerCase(), time };
    // A first letter goes on to the next item that has it.
    const from = Math.max(0, word ? at : at + 1);
    const inTurn = [...buttons.slice(from), ...buttons.slice(0, from)];
    inTurn.find((it) => it.textContent?.toLowerCase().startsWith(typed.word))?.focus();
  } else return;
  event.preventDefault();
}
