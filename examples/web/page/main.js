// Connects the buttons, the keys, the clipboard and dropped files to the player.

import { download, readFile } from "./files.js";
import { element, messageOf, setText, showMessage } from "./panels.js";
import { Player } from "./player.js";
import { call } from "./remote.js";

/** In generations a second. */
const SPEEDS = [1, 2, 5, 10, 20, 30, 60, 120, 250, 1e3, 4e3, 2e4, 1e5, 1e6, 1e7, 1e9, 1e12];
// In CSS pixels.
const SOUP_CELL = 4;
const ARROW_STEP = 64;

const canvas = element("board", HTMLCanvasElement);
const drawTool = element("draw", HTMLInputElement);
const speed = element("speed", HTMLInputElement);
const patterns = element("patterns", HTMLSelectElement);
const picker = element("picker", HTMLInputElement);
const dialog = element("paste-dialog", HTMLDialogElement);
const pastedText = element("paste-text", HTMLTextAreaElement);
const format = element("format", HTMLSelectElement);

const player = new Player(canvas, () => drawTool.checked);
const { view } = player;

/** @param {() => Promise<unknown>} task */
function pauseFor(task) {
  player.running = false;
  return player.perform(task);
}

/** Moves the view by steps of an arrow key, and zooms it. */
function moveView({ right = 0, down = 0, factor = 1 }) {
  const [{ x, y }, step] = [view.middle, ARROW_STEP * view.ratio];
  view.move({ x: x + right * step, y: y + down * step }, { x, y }, factor);
  player.refresh();
}

function changeSpeed(notches = 0) {
  speed.stepUp(notches);
  player.pace.speed = SPEEDS[speed.valueAsNumber];
  const label = player.pace.speed.toLocaleString("en", { notation: "compact" });
  speed.setAttribute("aria-valuetext", `${label} generations a second`);
  setText("speed-label", `${label} gen/s`);
}

function openSoup() {
  /** @param {number} side */
  const cells = (side) => Math.max(16, Math.floor((0.97 * side) / view.ratio / SOUP_CELL));
  return call("openSoup", cells(view.width), cells(view.height));
}

/** @param {File} file */
async function openFile(file) {
  try {
    await call("openFile", await readFile(file));
  } catch (cause) {
    throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}

/** @param {string} text */
function textFile(text) {
  return new File([text], "Pasted text");
}

/** @param {DataTransfer | null} data What was pasted or dropped. */
function receive(data) {
  if (!data) return;
  const files = data.files.length > 0 ? [...data.files] : [textFile(data.getData("text"))];
  if (files.length > 1) showMessage("The page holds one pattern: give it one file at a time.");
  else pauseFor(() => openFile(files[0]));
}

/** The dialog stays open after an error, with the text still in it. */
async function openFromDialog() {
  try {
    await openFile(textFile(pastedText.value));
    dialog.close();
  } catch (error) {
    setText("paste-error", messageOf(error));
  }
}

async function save() {
  const extension = format.value;
  download(await call("save", extension), player.about?.name ?? "", extension);
}

/** By the id of their button. */
const actions = {
  run: () => (player.running = !player.running),
  step: () => pauseFor(() => call("advance", 1, 0)),
  undo: () => pauseFor(() => call("undo")),
  redo: () => pauseFor(() => call("redo")),
  rewind: () => pauseFor(() => call("rewind")),
  clear: () => pauseFor(() => call("clear")),
  soup: () => player.perform(openSoup),
  fit: () => player.perform(() => player.fit()),
  "zoom-in": () => moveView({ factor: 2 }),
  "zoom-out": () => moveView({ factor: 1 / 2 }),
  open: () => picker.click(),
  paste: () => dialog.showModal(),
  "paste-open": () => pauseFor(openFromDialog),
  "paste-cancel": () => dialog.close(),
  download: () => player.perform(save),
  dismiss: () => showMessage(""),
};

/** @type {Record<string, (() => unknown) | undefined>} */
const keys = {
  " ": actions.run,
  n: actions.step,
  u: actions.undo,
  r: actions.redo,
  "ctrl+z": actions.undo,
  "ctrl+shift+z": actions.redo,
  "ctrl+y": actions.redo,
  home: actions.rewind,
  f: actions.fit,
  "+": actions["zoom-in"],
  "=": actions["zoom-in"],
  "-": actions["zoom-out"],
  "[": () => changeSpeed(-1),
  "]": () => changeSpeed(1),
  arrowleft: () => moveView({ right: -1 }),
  arrowright: () => moveView({ right: 1 }),
  arrowup: () => moveView({ down: -1 }),
  arrowdown: () => moveView({ down: 1 }),
  escape: actions.dismiss,
};

for (const [id, action] of Object.entries(actions)) {
  element(id, HTMLButtonElement).addEventListener("click", action);
}

// After a click, Space should run and pause, not press the same control again.
element("controls", HTMLElement).onclick = ({ detail: clicks, target }) => {
  if (clicks > 0 && target instanceof Element && !target.closest("select")) canvas.focus();
};

document.onkeydown = (event) => {
  const { key, target, ctrlKey, metaKey, shiftKey, altKey } = event;
  const onControl = target !== canvas && target !== document.body;
  const controlUsesIt = target instanceof HTMLSelectElement || /^( |Arrow.*|Home)$/.test(key);
  if (dialog.open || altKey || (onControl && controlUsesIt)) return;
  const modifiers = ctrlKey || metaKey ? `ctrl+${shiftKey ? "shift+" : ""}` : "";
  const action = keys[modifiers + key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  // A held key must not queue up more work than the worker gets through.
  if (!(event.repeat && player.working)) action();
};

document.addEventListener("paste", (event) => dialog.open || receive(event.clipboardData));
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  dialog.close();
  receive(event.dataTransfer);
};

picker.onchange = () => {
  for (const file of picker.files ?? []) pauseFor(() => openFile(file));
  picker.value = "";
};
patterns.onchange = () => {
  const name = patterns.value;
  player.perform(() => call("openBuiltin", name));
  patterns.selectedIndex = 0;
  canvas.focus();
};
dialog.onclose = () => setText("paste-error", "");
element("tools", HTMLElement).onchange = () => player.refresh();
speed.max = String(SPEEDS.length - 1);
speed.oninput = () => changeSpeed();
changeSpeed();

player.perform(async () => {
  for (const name of await call("builtinNames")) patterns.add(new Option(name));
  await call("openBuiltin", "gosper-gun");
  player.running = !matchMedia("(prefers-reduced-motion)").matches;
});
