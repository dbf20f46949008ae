// Copying and pasting, as RLE on the system's clipboard.

import { ask } from "./dialog.js";
import { editor } from "./editor.js";
import { fileOf, openOrAsk, stamp } from "./files.js";
import { askText } from "./forms.js";
import { showError, showNote } from "./notice.js";
import { player } from "./player.js";
import { session } from "./remote.js";
import { BeingCopied, Linked, Unnamed } from "./sources.js";

const MAX_MEBIBYTES = 16;

/**
 * What the page copied, for as long as nothing else can have been. Only Ctrl+V lets a page read the
 * clipboard without asking for permission.
 * @type {string | undefined}
 */
let copied;
/** @type {Promise<unknown> | undefined} A copy that is under way, for which a paste must wait. */
let copying;

/**
 * Where a browser allows nothing else, this shows the text for the user to copy.
 * @param {string} text
 * @param {string} done What to say if it worked.
 */
export async function writeText(text, done) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page over plain http has no `navigator.clipboard`.
    if (!writeByCommand(text)) return void ask("copy-dialog", { text });
  }
  copied = undefined;
  showNote(done);
}

/** @param {string} text */
function writeByCommand(text) {
  let isWritten = false;
  /** @param {ClipboardEvent} event */
  const write = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
    isWritten = true;
  };
  document.addEventListener("copy", write);
  document.execCommand("copy");
  document.removeEventListener("copy", write);
  return isWritten;
}

export function copy({ cuts = false } = {}) {
  const done = editor.useSelection(async ({ rect }) => {
    const rle = await session.call("copy", rect);
    if (rle.length > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`The selection is over ${MAX_MEBIBYTES} MiB as RLE. Download it instead.`);
    }
    if (cuts) await session.call("erase", rect);
    const text = new TextDecoder().decode(rle);
    await writeText(text, `${cuts ? "Cut" : "Copied"} as RLE.`);
    copied = text;
  });
  copying = done;
  done.then(() => copying === done && (copying = undefined));
}

/** The stamp is taken in hand at once, so that the next key acts on it. */
export function paste() {
  if (copying) stamp(new BeingCopied(copying.then(() => copied))).catch(showError);
  else if (copied) stamp(new Unnamed(copied)).catch(showError);
  else askText();
}

export function listenToClipboard() {
  addEventListener("blur", () => (copied = undefined));
  for (const name of ["copy", "cut"]) document.addEventListener(name, () => (copied = undefined));
  document.addEventListener("paste", (event) => {
    if (document.querySelector("dialog[open]")) return;
    // The system's clipboard still holds what it did before.
    if (copying) return paste();
    const file = fileOf(event.clipboardData);
    if (file instanceof Linked) player.leaveFor(() => openOrAsk(file));
    else if (file) stamp(file).catch(showError);
  });
}
