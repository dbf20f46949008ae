// The panels beside the board: a file's comments, the population over time, and the objects.

import { withCodes } from "./codes.js";
import { player } from "./player.js";
import { BackgroundSession, session } from "./remote.js";
import {
  all,
  capitalised,
  create,
  element,
  grouped,
  messageOf,
  setShown,
  setText,
} from "./words.js";

/** @import { Remote } from "./remote.js" */
/** @import { About, Graph, ObjectCount, Status } from "./session.js" */

/** The graph's `viewBox` is this wide, and 100 high. */
const GRAPH_COLUMNS = 200;
const MAX_SORTS = 100;
const MAX_COUNTED_POPULATION = 2n ** 21n;
/** In milliseconds. */
const CENSUS_TIME = 20_000;

const background = new BackgroundSession();
/** The count that is on show or under way, and what it is of. */
let counted = { revision: -1n, generation: 0n, ending: new AbortController() };

/** @param {string} id */
function isOpen(id) {
  return !element(id, HTMLElement).hidden;
}

/** @param {string} id */
export function togglePanel(id) {
  setShown(id, !isOpen(id));
  makeRoom();
}

function makeRoom() {
  setShown("panels", all("#panels > :not([hidden])").length > 0);
  player.refit();
}

export function connectPanels() {
  player.on("document", showAbout);
  player.on("status", dropStaleObjects);
  keepFresh("graph", showGraph, 50);
  keepFresh("objects", showObjects, 500);
}

/**
 * Calls `show` when a panel is open and out of date.
 * @param {string} id
 * @param {() => Promise<false | void>} show It returns false if it was given up.
 * @param {number} rest The milliseconds between calls during a run.
 */
function keepFresh(id, show, rest) {
  const state = () => `${player.status?.revision} ${player.status?.generation}`;
  let [shown, isBusy] = ["", false];
  player.on("status", async () => {
    if (isBusy) return;
    isBusy = true;
    while (isOpen(id) && shown !== state()) {
      shown = state();
      const fail = (/** @type {unknown} */ it) =>
        setText(`${id}-summary`, capitalised(messageOf(it)));
      if ((await show().catch(fail)) === false) shown = "";
      if (player.running) await new Promise((resolve) => setTimeout(resolve, rest));
    }
    isBusy = false;
  });
}

/** @param {About} about */
function showAbout({ name, author, comments }) {
  const hasNotes = Boolean(author) || comments.length > 0;
  document.title = name ? `${name} – Life` : "Life";
  setText("name", name || "Untitled");
  setText("about-name", name || "Untitled");
  setText("author", hasNotes ? author : "It has no author and no comments.");
  setText("comments", comments.join("\n"));
  setShown("about", hasNotes);
  makeRoom();
}

async function showGraph() {
  /** @type {Graph} */
  const graph = await session.call("graph", GRAPH_COLUMNS);
  const { first, last, populations, least, greatest, isExact } = graph;
  const points = populations.map((population, index) => [
    (GRAPH_COLUMNS * index) / Math.max(1, populations.length - 1),
    greatest > least ? (100 * Number(greatest - population)) / Number(greatest - least) : 50,
  ]);
  element("graph-line", SVGPolylineElement).setAttribute("points", points.join(" "));
  const [from, to, low, high] = [first, last, least, greatest].map(grouped);
  const source = isExact ? "generations" : "samples of generations";
  const summary = `${low} to ${high} cells, in ${source} ${from} to ${to}`;
  setText("graph-summary", first < last ? summary : "Run the pattern to see its graph.");
}

/**
 * A list of an earlier generation is still worth showing during a run, but not one of other cells.
 * @param {Status} status
 */
function dropStaleObjects({ revision, generation }) {
  const isOfOtherCells = revision !== counted.revision;
  if (isOfOtherCells) {
    element("sorts", HTMLElement).replaceChildren();
    setText("objects-summary", "Counting…");
  }
  if (isOfOtherCells || (generation !== counted.generation && !player.running && !player.working)) {
    counted.ending.abort();
  }
}

async function showObjects() {
  const list = element("sorts", HTMLElement);
  const ending = new AbortController();
  try {
    counted = { ...counted, ...player.status, ending };
    const [{ revision, generation, population }, file] = await snapshot();
    counted = { revision, generation, ending };
    /** @param {Remote} copy */
    const question = (copy) => copy.call("objects", CENSUS_TIME);
    /** @type {{ sorts: ObjectCount[], cutShort: boolean }} */
    const { sorts, cutShort } = await background.ask(file, question, ending.signal);
    const items = sorts.slice(0, MAX_SORTS).map(({ count, name, kind }) => {
      const label = name ? [...withCodes(name), " ", create("small", kind)] : [kind];
      return create("li", `${grouped(count)} × `, ...label);
    });
    if (sorts.length > MAX_SORTS)
      items.push(create("li", `${sorts.length - MAX_SORTS} more sorts`));
    list.replaceChildren(...items);
    const remark = cutShort ? ", some not examined" : population === 0n ? ": none" : "";
    setText("objects-summary", `In generation ${grouped(generation)}${remark}`);
  } catch (error) {
    if (ending.signal.aborted) return false;
    list.replaceChildren();
    throw error;
  }
}

/** The two calls are made together, so that no frame of a run comes between them. */
function snapshot() {
  if ((player.status?.population ?? 0n) > MAX_COUNTED_POPULATION) {
    throw new Error(`Objects are counted in up to ${grouped(MAX_COUNTED_POPULATION)} live cells.`);
  }
  return Promise.all([session.call("status"), session.call("snapshot")]);
}
