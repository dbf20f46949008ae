// Which entry of the store each state of a pattern goes to.

/** @import { Origin } from "./session.js" */

export const randomName = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const VISIT = randomName();

/** @type {Map<bigint, { id?: string, isDrawn: boolean }>} Each document that was kept before it was opened. */
export const reopened = new Map();
let newestRevision = 0n;
/** @type {{ origin: Origin, id?: string } | undefined} The last state, and its id if it is a drawing. */
let last;
/** @type {Set<string>} The stages at which the user did stop. These stay for good. */
const endings = new Set();

/** @param {string} id Whether it is that of a state that an undo led to. */
export const isStage = (id) => id.includes("-undone-");

/**
 * An undo may lead to a stage of a drawing, which is stored in case the user stops there. It is not
 * needed if they go on through the history, or add to it. Then this returns its id.
 * @param {Origin} origin The state that they have gone on to.
 * @param {string | undefined} id Of its entry, if it is a drawing.
 */
export function passThrough(origin, id) {
  const before = last;
  const isRevisited = origin.revision <= newestRevision;
  [last, newestRevision] = [{ origin, id }, isRevisited ? newestRevision : origin.revision];
  if (before?.id === id || before?.origin.version !== undefined) return undefined;
  const addsTo = (/** @type {Origin} */ { document, generation, population }) =>
    document === origin.document &&
    generation === origin.generation &&
    population < origin.population;
  if (!before?.id || endings.has(before.id)) return undefined;
  if (isRevisited || addsTo(before.origin)) return before.id;
  endings.add(before.id);
}

/**
 * Where a state belongs in the store, and whether it is to be listed as a drawing.
 * @param {Origin} origin
 */
export function entryOf({ document, revision, version, isDrawn, population }) {
  const known = reopened.get(document);
  if (population > 0n && (isDrawn || known?.isDrawn)) {
    if (version !== undefined) return { id: `${VISIT}-${version}`, isDrawing: true };
    if (
      revision < newestRevision &&
      (revision !== document || document === last?.origin.document)
    ) {
      return { id: `${VISIT}-undone-${revision}`, isDrawing: true };
    }
  }
  return {
    id: (revision === document && known?.id) || `${VISIT}-shown-${revision}`,
    isDrawing: false,
  };
}
