// Patterns coming in and going out.

import { ask } from "./dialog.js";
import { editor } from "./editor.js";
import { showError, showNote } from "./notice.js";
import { player } from "./player.js";
import { session } from "./remote.js";
import { fromText, Linked, Unnamed } from "./sources.js";
import { capitalised, element, messageOf, setShown, setText } from "./words.js";

/** @import { Refusal } from "./session.js" */

/** The library neither reads nor writes a larger file. Checking here avoids loading it. */
const MAX_MEBIBYTES = 256;

const DAMAGED = "it is cut short or damaged. Ask for the whole link.";

/**
 * @template T
 * @param {string} verb
 * @param {File} file
 * @param {(bytes: Uint8Array) => Promise<T>} use
 * @returns {Promise<T>}
 */
async function read(verb, file, use) {
  try {
    if (file.size > MAX_MEBIBYTES * 2 ** 20) {
      throw new Error(`it is over the limit of ${MAX_MEBIBYTES} MiB`);
    }
    return await use(new Uint8Array(await file.arrayBuffer()));
  } catch (cause) {
    if (file instanceof Linked && file.shorter) return read(verb, file.shorter, use);
    const isDamaged =
      file instanceof Linked && file.isZipped && /** @type {Refusal} */ (cause).kind === "Format";
    throw new Error(`Cannot ${verb} ${file.name}: ${isDamaged ? DAMAGED : messageOf(cause)}`, {
      cause,
    });
  }
}

/**
 * If `error` says that a file has several readings, asks which is meant. Otherwise it is thrown.
 * @param {unknown} error From `read`.
 * @param {(choice: string) => Promise<unknown>} retry It gets the chosen option, as `name=value`.
 */
function askForReading(error, retry) {
  const { alternatives = [] } = /** @type {{ cause?: Refusal }} */ (error).cause ?? {};
  if (alternatives.length === 0) throw error;
  const list = element("readings", HTMLSelectElement);
  list.replaceChildren(...alternatives.map(({ reading }) => new Option(capitalised(reading))));
  setText("reading-problem", messageOf(error));
  const form = ask("reading-dialog", {}, async ({ typed }) => {
    const { option, value } = alternatives[list.selectedIndex];
    // The next reading may raise another question, which needs this dialog again.
    setTimeout(() => retry(`${option}=${value ?? typed}`).catch(showError));
  });
  const needsValue = () => alternatives[list.selectedIndex].value === undefined;
  list.onchange = () => setShown("reading-value", (form.typed.required = needsValue()));
  list.dispatchEvent(new Event("change"));
}

/**
 * Like `open`, for a file that the user has just given, who can therefore say how to read it.
 * @param {File} file
 * @param {string[]} choices
 */
export async function openOrAsk(file, choices = []) {
  await open(file, choices).catch((error) =>
    askForReading(error, (choice) => player.leaveFor(() => openOrAsk(file, [...choices, choice]))),
  );
}

/**
 * As part of a task, opens a file.
 * @param {File} file
 * @param {string[]} choices Options for reading it, each as `name=value`.
 */
export async function open(file, choices = []) {
  const name = file instanceof Unnamed ? "" : file.name.replace(/(?!^)\.\w+(\.gz)?$/i, "");
  const warnings = await read("open", file, (bytes) => session.call("open", bytes, name, choices));
  editor.resetTools();
  showWarnings(warnings);
}

/** @param {string[]} warnings */
function showWarnings(warnings) {
  if (warnings.length > 0) showNote(`Note: ${warnings.slice(0, 5).join("; ")}`);
}

/**
 * Makes a stamp of a file's pattern, and offers to switch to its rule.
 * @param {File} file
 * @param {string[]} choices As for `open`.
 */
export async function stamp(file, choices = []) {
  const take = () => read("stamp", file, (bytes) => session.call("takeFile", bytes, choices));
  const preview = await editor
    .pickUpStamp(file, take)
    .catch((error) => askForReading(error, (choice) => stamp(file, [...choices, choice])));
  if (!preview) return;
  const { otherRule: rule, warnings } = preview;
  showWarnings(warnings);
  if (!rule) return;
  setText("switch-question", `This pattern is for ${rule}. Switch the rule?`);
  ask("switch-dialog", {}, () => player.attempt(() => session.call("setRule", rule)));
}

/** @param {(file: File) => unknown} use */
export function pickFile(use) {
  const picker = element("picker", HTMLInputElement);
  picker.onchange = () => {
    for (const file of picker.files ?? []) use(file);
    picker.value = "";
  };
  picker.click();
}

/**
 * What was pasted or dropped.
 * @param {DataTransfer | null} data
 */
export function fileOf(data) {
  if (!data) return undefined;
  if (data.files.length <= 1) return data.files[0] ?? fromText(data.getData("text"));
  showError("The page holds one pattern: give it one file at a time.");
  return undefined;
}

export function listenForDrops() {
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    const file = fileOf(event.dataTransfer);
    if (!file) return;
    document.querySelector(/** @type {"dialog"} */ ("dialog[open]"))?.close();
    player.leaveFor(() => openOrAsk(file));
  };
}

/** @param {string} title */
export function fileNameFor(title) {
  const words = title.slice(0, 60).match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ["untitled"];
  return words.join("-").toLowerCase();
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
export function download(bytes, name) {
  const link = document.createElement("a");
  const part = /** @type {Uint8Array<ArrayBuffer>} */ (bytes);
  link.href = URL.createObjectURL(new Blob([part], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // No event tells when the browser has read it.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
