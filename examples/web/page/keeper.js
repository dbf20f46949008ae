// Keeps the user's work, and brings it back.
//
// Only the state after the last edit is kept, since every later state can be computed from it. It
// goes to three places:
//
// - The address, if it fits. That is what a link opens, and what Back and Forward return to.
// - IndexedDB (store.js), if it was drawn or does not fit in the address. Each visit writes its own
//   entry for each pattern that it opens, so no link, other tab or new pattern overwrites a drawing.
// - Session storage (tab.js), if it is small, with the generation on show. That write is synchronous,
//   so it survives a reload that comes before the other two are done.

import { writeText } from "./clipboard.js";
import { open, Unnamed } from "./files.js";
import { fromFragment, hasPattern, setAddress, toFragment } from "./link.js";
import { showError, showNote } from "./notice.js";
import { player } from "./player.js";
import { session } from "./remote.js";
import * as store from "./store.js";
import * as tab from "./tab.js";
import { grouped, setText } from "./words.js";

/** @import { Origin, Status } from "./session.js" */

const VISIT = crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {bigint | undefined} The last revision that was queued to be kept, or needs no keeping. */
let seen;
/** How many queued revisions are not kept yet. */
let unkept = 0;
let lastKeeping = Promise.resolve();
/** @type {Map<string, Origin>} The latest state for each id, until its turn to be kept comes. */
const waiting = new Map();
/** @type {Map<bigint, bigint>} The generation in which each document was first drawn on. */
const firstDrawn = new Map();
/** Whether there is a drawing that is neither in the address nor in the store. */
let isAtRisk = false;
let hasWarned = false;

export function keepWork() {
  const file = tab.fileBeforeReload();
  const restore = restorer(file && new Unnamed(file, "the pattern of this tab"));
  player.leaveFor((signal) => restore(signal).finally(() => player.on("status", keepUp)));
  addEventListener("popstate", followAddress);
  const noteGeneration = () => {
    if (history.state && player.status)
      tab.noteGeneration(history.state.id, player.status.generation);
  };
  addEventListener("pagehide", noteGeneration);
  document.addEventListener("visibilitychange", noteGeneration);
  addEventListener("beforeunload", (event) => {
    if (isAtRisk || player.editing || unkept > 0) event.preventDefault();
  });
}

export function copyLink() {
  player.perform(async () => {
    /** @type {Origin} */
    const { file, generation } = await session.call("origin");
    const fragment = await toFragment(file);
    if (!fragment) throw new Error("This pattern is too large for a link. Download it instead.");
    const hasRun = generation !== player.status?.generation;
    const when = hasRun ? `, as it was in generation ${grouped(generation)}` : "";
    await writeText(new URL(fragment, location.href).href, `Copied a link to this pattern${when}.`);
  });
}

/** @param {store.Entry} entry */
export function openDrawing({ id }) {
  player.leaveFor(async () => {
    if (!(await openStored(id))) throw new Error("That drawing is no longer stored.");
  });
}

/** If the new address opens no pattern, the one still on show is written back to it. */
function followAddress() {
  const isForeign = location.hash && !hasPattern(location.hash);
  const restore = restorer();
  player.leaveFor(async (signal) => {
    seen = undefined;
    if (!isForeign) await restore(signal);
  });
}

/**
 * A task that opens what the address stands for now.
 * @param {File} [file] To be opened in its place.
 * @returns {(signal: AbortSignal) => Promise<void>}
 */
function restorer(file) {
  const { hash } = location;
  /** @type {string | undefined} Only an address that this page has set has one. */
  const id = history.state?.id;
  const generation = id ? tab.notedGeneration(id) : undefined;
  return async (signal) => {
    try {
      if (file || hasPattern(hash)) await open(file ?? fromFragment(hash));
      else if (!id) return await welcome();
      else if (!(await openStored(id))) throw new Error("The pattern of this tab was not stored.");
    } catch (error) {
      if (!player.status) await welcome();
      throw error;
    }
    if (generation && generation > (await session.call("status")).generation) {
      await player.travel(generation, signal);
    }
  };
}

/** Opens the latest drawing, or else the gun. */
async function welcome() {
  const [latest] = await store.drawings().catch(() => []);
  if (latest && (await openStored(latest.id).catch(() => false))) {
    return showNote("This is your latest drawing. File has the earlier ones.");
  }
  await open(new Unnamed("gosper-gun"));
  seen = (await session.call("status")).revision;
  tab.noteFile();
  if (!matchMedia("(prefers-reduced-motion)").matches) player.running = "forwards";
}

/** @param {string} id */
async function openStored(id) {
  const file = await store.get(id).catch(() => undefined);
  if (file) await open(new Unnamed(file, "the stored drawing"));
  return Boolean(file);
}

/**
 * Fetches each new revision from the worker at once, before the next task can replace it.
 * @param {Status} status
 */
async function keepUp({ revision }) {
  if (revision !== seen) {
    seen = revision;
    unkept++;
    document.body.classList.remove("kept");
    try {
      await keepInTurn(await session.call("origin"));
    } catch (error) {
      isAtRisk = true;
      setText("keeping", "Not kept");
      showError(error);
    }
    unkept--;
  }
  document.body.classList.toggle("kept", unkept === 0);
}

/** @param {Origin} origin */
function keepInTurn(origin) {
  const id = idOf(origin);
  tab.noteFile(origin.file);
  waiting.set(id, origin);
  const done = lastKeeping.then(async () => {
    if (waiting.get(id) !== origin) return;
    waiting.delete(id);
    await keep(id, origin);
  });
  lastKeeping = done.catch(() => {});
  return done;
}

/**
 * An edit after a run has another id, or it would overwrite the drawing that the run began with.
 * @param {Origin} origin
 */
function idOf({ document, generation, isDrawn }) {
  const first = firstDrawn.get(document) ?? generation;
  if (isDrawn && generation <= first) firstDrawn.set(document, generation);
  return `${VISIT}-${document}${generation > first ? "-later" : ""}`;
}

/**
 * @param {string} id
 * @param {Origin} origin
 */
async function keep(id, { file, name = "", generation, population, isDrawn }) {
  const fragment = await toFragment(file);
  const entry = { id, time: Date.now(), name: name.slice(0, 100), generation, population, isDrawn };
  const storing = isDrawn || !fragment ? store.put(entry, file) : undefined;
  const [problem] = await Promise.all([
    storing?.catch(
      (error) => `storage is ${error?.name === "QuotaExceededError" ? "full" : "off"}`,
    ),
    waiting.size === 0 && setAddress(fragment, id),
  ]);

  isAtRisk = Boolean(problem) && isDrawn && !fragment;
  const words = [!fragment && "Too large for a link", problem && `Not stored: ${problem}`];
  setText("keeping", words.filter(Boolean).join(". "));
  if (problem && (!hasWarned || !fragment)) {
    const rest = fragment ? "only the address has your work" : "leaving would lose your work";
    showNote(`This browser's ${problem}, so ${rest}. Download it to keep it.`);
  }
  hasWarned ||= Boolean(problem);
}
