// The list of stored drawings.

import { openDrawing } from "./keeper.js";
import { BackgroundSession } from "./remote.js";
import * as store from "./store.js";
import { create, grouped } from "./words.js";

/** @import { Item } from "./menus.js" */

/** The side of a drawing's picture, in pixels. */
const SIDE = 48;

const background = new BackgroundSession();
let lastPicture = Promise.resolve();

/** @returns {Promise<Item[]>} */
export async function drawingItems() {
  const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
  return (await store.drawings()).map((entry) => {
    const age = entry.generation ? `generation ${grouped(entry.generation)}, ` : "";
    return {
      label: entry.name || "Untitled",
      detail: `${age}population ${grouped(entry.population)}, ${when.format(entry.time)}`,
      picture: pictureOf(entry.id),
      run: () => openDrawing(entry),
    };
  });
}

/**
 * A canvas that is painted when it comes into view, since the list may be long and a drawing large.
 * @param {string} id
 */
function pictureOf(id) {
  const canvas = Object.assign(create("canvas"), { width: SIDE, height: SIDE });
  const observer = new IntersectionObserver((changes) => {
    if (!changes.some((it) => it.isIntersecting)) return;
    observer.disconnect();
    // A row whose picture fails still opens its drawing, or says why it cannot.
    lastPicture = lastPicture.then(() => paint(canvas, id)).catch(() => {});
  });
  observer.observe(canvas);
  return canvas;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {string} id
 */
async function paint(canvas, id) {
  const file = canvas.closest("dialog[open]") && (await store.get(id));
  if (!file) return;
  const { picture } = await background.ask(file, (copy) => copy.call("overview", SIDE));
  const scale = Math.floor(SIDE / Math.max(picture.width, picture.height, 8));
  const [width, height] = [picture.width * scale, picture.height * scale];
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  context.drawImage(picture, (SIDE - width) >> 1, (SIDE - height) >> 1, width, height);
}
