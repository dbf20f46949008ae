// Keeps the user's work, and brings it back.
//
// Only the state after the last edit is kept, since every later state can be computed from it. It
// goes to three places:
//
// - The address, if it fits. That is what a link opens, and what Back and Forward return to.
// - IndexedDB (store.js), if it was drawn or does not fit in the address. A drawing's entry belongs to
//   one visit and one version, which the library ends before any drawn cell could be lost. So no link,
//   other tab, new pattern, run or undo overwrites a drawing.
// - Session storage (tab.js), if it is small, with the generation on show. That write is synchronous,
//   so it survives a reload that comes before the other two are done.

import { writeText } from "./clipboard.js";
import { editor } from "./editor.js";
import { entryOf, isStage, passThrough, randomName, reopened } from "./entries.js";
import { open } from "./files.js";
import { hasPattern, setAddress, toFragment } from "./link.js";
import { showError, showNote } from "./notice.js";
import { player } from "./player.js";
import { session } from "./remote.js";
import { Linked, Unnamed } from "./sources.js";
import * as store from "./store.js";
import * as tab from "./tab.js";
import { grouped, setText } from "./words.js";

/** @import { Origin, Status } from "./session.js" */

/**
 * What the page leaves in `history.state`.
 * @typedef {object} Place
 * @property {string} key It tells this entry of the tab's history from the others.
 * @property {string} id Of the pattern in the store, if it is there.
 * @property {boolean} isDrawn
 */

let placeKey = randomName();
/** Whether the pattern on show is that of this place. It is not while the user is arriving there. */
let hasArrived = false;

/** @type {bigint | undefined} The last revision that was queued to be kept, or needs no keeping. */
let seen;
/** How many queued revisions are not kept yet. */
let unkept = 0;
let lastKeeping = Promise.resolve();
/** @type {Map<string, Origin>} The latest state for each id, until its turn to be kept comes. */
const waiting = new Map();
/** @type {string | undefined} The pattern that this visit has stored only for the place on show. */
let storedForPlace;
/** Whether there is a drawing that is neither in the address nor in the store. */
let isAtRisk = false;
let hasWarned = false;

export function keepWork() {
  const file = tab.fileBeforeReload();
  const restore = restorer(file && new Unnamed(file, "the pattern of this tab"));
  player.leaveFor((signal) => restore(signal).finally(() => player.on("status", keepUp)));
  addEventListener("popstate", followAddress);
  addEventListener("pagehide", noteGeneration);
  document.addEventListener("visibilitychange", noteGeneration);
  addEventListener("beforeunload", (event) => {
    if (isAtRisk || player.editing || editor.hand?.from || unkept > 0) event.preventDefault();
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
    if (!(await openStored(id, true))) throw new Error("That drawing is no longer stored.");
  });
}

function noteGeneration() {
  if (hasArrived && player.status) tab.noteGeneration(placeKey, player.status.generation);
}

/** If the new address opens no pattern, the one still on show is written back to it. */
function followAddress() {
  noteGeneration();
  const restore = restorer();
  player.leaveFor(async (signal) => {
    seen = undefined;
    await restore(signal);
  });
}

/**
 * A task that opens what the address stands for now.
 * @param {File} [file] To be opened in its place.
 * @returns {(signal: AbortSignal) => Promise<void>}
 */
function restorer(file) {
  const { hash } = location;
  /** @type {Partial<Place>} Only an address that this page has set has one. A link may be a drawing. */
  const { key = randomName(), id, isDrawn = true } = history.state ?? {};
  [placeKey, hasArrived, storedForPlace] = [key, false, undefined];
  const openPattern = async () => {
    if (file) await reopen(file, { id: hasPattern(hash) ? undefined : id, isDrawn });
    else if (hasPattern(hash)) await reopen(new Linked(hash), { isDrawn });
    else if (hash && player.status) return;
    else if (!id) await welcome();
    else if (!(await openStored(id, isDrawn)))
      throw new Error("The pattern of this tab was not stored.");
  };
  return async (signal) => {
    try {
      await openPattern();
      const generation = tab.notedGeneration(key);
      if (generation > (await session.call("status")).generation)
        await player.travel(generation, signal);
    } catch (error) {
      if (!player.status) await welcome();
      throw error;
    } finally {
      hasArrived ||= key === placeKey;
    }
  };
}

/** Opens the latest drawing, or else the gun. */
async function welcome() {
  const [latest] = await store.drawings().catch(() => []);
  if (latest && (await openStored(latest.id, true).catch(() => false))) {
    return showNote("This is your latest drawing. File has the earlier ones.");
  }
  await open(new Unnamed("gosper-gun"));
  seen = (await session.call("status")).revision;
  tab.noteFile();
  if (!matchMedia("(prefers-reduced-motion)").matches) player.running = "forwards";
}

/**
 * @param {string} id
 * @param {boolean} isDrawn
 */
async function openStored(id, isDrawn) {
  const file = await store.get(id).catch(() => undefined);
  // This tab needs a copy of its own of an entry that another tab may yet remove.
  const isShared = isStage(id) || (!isDrawn && !player.status && !tab.isReload());
  if (file)
    await reopen(new Unnamed(file, "the stored drawing"), {
      id: isShared ? undefined : id,
      isDrawn,
    });
  return Boolean(file);
}

/**
 * @param {File} file
 * @param {{ id?: string, isDrawn: boolean }} known What the file itself does not say.
 */
async function reopen(file, known) {
  await open(file);
  reopened.set((await session.call("status")).document, known);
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
  const { id, isDrawing } = entryOf(origin);
  const passed = passThrough(origin, isDrawing ? id : undefined);
  tab.noteFile(origin.file);
  waiting.set(id, origin);
  const done = lastKeeping.then(async () => {
    if (waiting.get(id) === origin) {
      waiting.delete(id);
      await keep(id, isDrawing, origin);
    }
    if (passed) await store.forget((it) => it.id === passed).catch(() => {});
  });
  lastKeeping = done.catch(() => {});
  return done;
}

/**
 * @param {string} id
 * @param {boolean} isDrawing
 * @param {Origin} origin
 */
async function keep(id, isDrawing, { file, name = "", generation, population, document, isDrawn }) {
  const fragment = await toFragment(file);
  const known = reopened.get(document);
  const entry = { id, time: Date.now(), name: name.slice(0, 100), generation, population };
  // A stored drawing that was only opened stays as it is. Another tab may still be adding to it.
  const isStored = known?.isDrawn && known.id === id;
  const needsStore = isDrawing || (!fragment && !isStored);
  const storing = needsStore ? store.put({ ...entry, isDrawn: isDrawing }, file) : undefined;
  /** @type {Place} */
  const place = { key: placeKey, id, isDrawn: isDrawn || Boolean(known?.isDrawn) };
  const [problem] = await Promise.all([
    storing?.catch((error) => `storage is ${store.isFull(error) ? "full" : "off"}`),
    waiting.size === 0 && setAddress(fragment, place),
  ]);
  const replaced = storedForPlace;
  storedForPlace = needsStore && !isDrawing ? id : undefined;
  if (replaced && replaced !== id)
    await store.forget((it) => it.id === replaced && !it.isDrawn).catch(() => {});

  isAtRisk = Boolean(problem) && isDrawn && !fragment;
  const words = [!fragment && "Too large for a link", problem && `Not stored: ${problem}`];
  setText("keeping", words.filter(Boolean).join(". "));
  if (problem && (!hasWarned || !fragment)) {
    const advice = problem.endsWith("full") ? " Clearing this site's data makes room." : "";
    const rest = fragment ? "only the address has your work" : "leaving would lose your work";
    showNote(`This browser's ${problem}, so ${rest}. Download it to keep it.${advice}`);
  }
  hasWarned ||= Boolean(problem);
}
