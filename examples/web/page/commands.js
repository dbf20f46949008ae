// Every command that the user can give. The buttons, menus, keys and help all come from this table.

import { copy, paste } from "./clipboard.js";
import { withCodes } from "./codes.js";
import { ask } from "./dialog.js";
import { areaOf, editor } from "./editor.js";
import { openOrAsk, pickFile } from "./files.js";
import * as forms from "./forms.js";
import { copyLink } from "./keeper.js";
import { clearNotice, showError, showNote, showRichNote } from "./notice.js";
import { togglePanel } from "./panels.js";
import { board, player } from "./player.js";
import { BackgroundSession, session } from "./remote.js";
import { all, create, element, grouped } from "./words.js";

/** @import { Remote } from "./remote.js" */

/**
 * @typedef {object} Command
 * @property {string} label
 * @property {() => unknown} run
 * @property {string[]} [keys] As keys.js names them.
 * @property {() => unknown} [when] Whether its keys apply now. If not, a later command gets them.
 * @property {boolean} [repeats] Whether a held key does it again.
 * @property {boolean} [keepsLifted] Whether lifted cells stay in hand. Otherwise they are placed first.
 */

/** In CSS pixels. */
const PAN_STEP = 64;

const { view, pace } = player;
const background = new BackgroundSession();

/** Moves the view by steps of a key, and zooms it. */
function moveView({ right = 0, down = 0, factor = 1 }) {
  const [{ x, y }, step] = [view.middle, PAN_STEP * view.ratio];
  view.move({ x: x + right * step, y: y + down * step }, { x, y }, factor);
  player.refresh();
}

/** @type {(right: number, down: number) => void} */
function followArrow(right, down) {
  if (editor.onlyPans) moveView({ right, down });
  else editor.moveCursor(right, down);
}

/**
 * @param {"undo" | "redo" | "rewind"} method
 * @param {string} otherwise
 */
function goBy(method, otherwise) {
  const go = async () => (await session.call(method)) || showNote(otherwise);
  player.leaveFor(() => player.jump(go));
}

function identify() {
  const { selection } = editor;
  player.perform(async (signal) => {
    const rect = areaOf(selection)?.rect ?? view.grid;
    const file = await session.call("snapshot");
    const origin = (await session.call("status")).hasRun ? await session.call("origin") : undefined;
    /** @param {Remote} copy */
    const question = (copy) => {
      copy.onProgress = (done) =>
        player.showProgress(`Identifying: ${grouped(done)} generations on`);
      return copy.call("identifyWithProgress", rect, origin?.file);
    };
    showRichNote(withCodes(await background.ask(file, question, signal)));
  });
}

function openStamp() {
  const source = editor.hand?.source;
  if (source) player.leaveFor(() => openOrAsk(source));
}

function showKeys() {
  const rows = Object.values(commands).flatMap(({ label, keys }) => {
    const caps = keys?.flatMap((key) => [create("kbd", key), " "]);
    return caps ? [create("div", create("dt", label), create("dd", ...caps))] : [];
  });
  element("key-list", HTMLElement).replaceChildren(...rows);
  ask("keys-dialog", {});
}

/** Ctrl+C is left to the browser while some of the page's text is selected. */
const noTextSelected = () => !getSelection()?.toString();

/** @type {(label: string, keys: string[] | undefined, run: () => unknown, more?: object) => Command} */
const command = (label, keys, run, more) => ({ label, keys, run, ...more });
const repeats = { repeats: true };
const keeps = { keepsLifted: true };
const steers = { ...repeats, ...keeps };

/** @type {Record<string, Command>} */
// prettier-ignore
export const commands = {
  run: command("Run or pause", ["Space"], () => player.runOrPause()),
  step: command("Step", ["n"], () => player.leaveFor(() => session.call("step")), repeats),
  backwards: command("Run backwards", ["b"], () => (player.running = player.running === "backwards" ? undefined : "backwards")),
  go: command("Go to generation…", ["g"], forms.askGeneration),
  rewind: command("Rewind to where the run began", ["Home", "0"], () => goBy("rewind", "There is no earlier run.")),
  faster: command("Faster", ["+", "=", "]"], () => pace.changeSpeed(1), steers),
  slower: command("Slower", ["-", "["], () => pace.changeSpeed(-1), steers),

  turn: command("Turn", ["r"], () => editor.turn("rotate-90"), { ...keeps, when: () => editor.hand ?? editor.selection }),
  mirror: command("Mirror the stamp", ["m"], () => editor.turn("mirror-x"), { ...keeps, when: () => editor.hand }),
  undo: command("Undo", ["u", "Ctrl+Z"], () => goBy("undo", "There is nothing to undo."), repeats),
  redo: command("Redo", ["r", "Ctrl+Shift+Z", "Ctrl+Y"], () => goBy("redo", "There is nothing to redo."), repeats),

  "zoom-in": command("Zoom in", ["z"], () => moveView({ factor: 2 }), steers),
  "zoom-out": command("Zoom out", ["x"], () => moveView({ factor: 1 / 2 }), steers),
  fit: command("Fit", ["f"], () => player.fit().catch(showError), keeps),
  "pan-left": command("Pan left", ["h", "Shift+←"], () => moveView({ right: -1 }), steers),
  "pan-down": command("Pan down", ["j", "Shift+↓"], () => moveView({ down: 1 }), steers),
  "pan-up": command("Pan up", ["k", "Shift+↑"], () => moveView({ down: -1 }), steers),
  "pan-right": command("Pan right", ["l", "Shift+→"], () => moveView({ right: 1 }), steers),

  left: command("Cursor left", ["←"], () => followArrow(-1, 0), steers),
  down: command("Cursor down", ["↓"], () => followArrow(0, 1), steers),
  up: command("Cursor up", ["↑"], () => followArrow(0, -1), steers),
  right: command("Cursor right", ["→"], () => followArrow(1, 0), steers),
  enter: command("Toggle a cell, or place the stamp", ["Enter", "t"], () => editor.enter(), keeps),
  pen: command("Pen down or up", ["d"], () => editor.togglePen("pen")),
  eraser: command("Eraser down or up", ["e"], () => editor.togglePen("eraser")),
  draw: command("Drag to draw, or from a live cell to erase", undefined, () => editor.choose("draw")),
  select: command("Drag to select, or a selection to move it", undefined, () => editor.choose("select")),
  pan: command("Drag to move the view", undefined, () => editor.choose("pan")),

  "select-from": command("Select from the cursor", ["v"], () => editor.toggleSelecting()),
  "select-all": command("Select all", ["a", "Ctrl+A"], () => editor.selectAll()),
  copy: command("Copy", ["y", "Ctrl+C"], copy, { when: noTextSelected }),
  cut: command("Cut", ["X", "Ctrl+X"], () => copy({ cuts: true })),
  paste: command("Paste", ["P"], paste),
  erase: command("Erase", ["Delete", "Backspace"], () => editor.useSelection(({ rect }) => session.call("erase", rect))),
  move: command("Move", ["m"], () => editor.lift({ follows: true })),
  stamp: command("Stamp…", ["p"], forms.askStamp),
  place: command("Place the stamp", undefined, () => editor.place(), keeps),
  "open-stamp": command("Open it as a new pattern", undefined, openStamp),
  escape: command("Stop, put away or deselect", ["Esc"], () => (player.interrupt(), editor.escape()), keeps),
  stop: command("Stop", undefined, () => player.interrupt(), keeps),
  dismiss: command("Dismiss", undefined, clearNotice, keeps),

  new: command("New…", ["N"], forms.askNew),
  rule: command("Rule…", ["L"], forms.askRule),
  random: command("Random cells, with this rule and grid", ["R"], forms.refill),
  clear: command("Clear", ["c"], () => player.leaveFor(() => session.call("clear"))),
  open: command("Open a file…", ["o", "Ctrl+O"], () => pickFile((file) => player.leaveFor(() => openOrAsk(file)))),
  "open-text": command("Open text or a name…", undefined, forms.askText),
  download: command("Download…", ["s", "Ctrl+S"], forms.askDownload),
  link: command("Copy link", undefined, copyLink),

  identify: command("Identify", ["w"], identify),
  objects: command("Objects", ["i"], () => togglePanel("objects"), keeps),
  graph: command("Graph", ["G"], () => togglePanel("graph"), keeps),
  about: command("About this pattern", undefined, () => togglePanel("about"), keeps),
  keys: command("Keys and gestures", ["?"], showKeys, keeps),
};

/** @param {Command} command */
export function invoke(command) {
  if (!command.keepsLifted) editor.placeLifted();
  clearNotice();
  command.run();
}

export function connectButtons() {
  for (const button of all("[data-command]")) {
    const command = commands[button.dataset.command ?? ""];
    button.title = command.label + (command.keys ? ` (${command.keys[0]})` : "");
    button.onclick = () => {
      invoke(command);
      // Move the focus off a button that is about to be hidden.
      if (button.closest("#overlays, #panels") && !button.closest("#zoom")) board.focus();
    };
  }
}
