// Patterns in the browser's IndexedDB. Every call fails if that is off, and `put` if it is full.

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} time
 * @property {string} name
 * @property {bigint} generation
 * @property {bigint} population
 * @property {boolean} isDrawn Others are here only because they are too large for the address.
 */

/** A pattern that is no drawing is kept for the tab that shows it. Nothing tells when that is closed. */
const MAX_DAYS_UNUSED = 30;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open("torus-life");
  request.onupgradeneeded = () => {
    // The files have a store of their own, so that listing the entries does not load them.
    request.result.createObjectStore("entries", { keyPath: "id" });
    request.result.createObjectStore("files");
  };
  const database = await resultOf(request);
  // The user can clear the site's data while the page is open.
  database.onclose = database.onversionchange = () => {
    database.close();
    connection = undefined;
  };
  return database;
}

/** @param {IDBTransactionMode} mode */
async function begin(mode) {
  const transaction = (await (connection ??= connect())).transaction(["entries", "files"], mode);
  const [entries, files] = ["entries", "files"].map((name) => transaction.objectStore(name));
  return { transaction, entries, files };
}

/** @param {IDBObjectStore} entries */
async function newestFirst(entries) {
  /** @type {Entry[]} */
  const found = await resultOf(entries.getAll());
  return found.sort((a, b) => b.time - a.time);
}

/** The newest first. */
export async function drawings() {
  const { entries } = await begin("readonly");
  return (await newestFirst(entries)).filter((entry) => entry.isDrawn);
}

/**
 * @param {string} id
 * @returns {Promise<Uint8Array<ArrayBuffer> | undefined>}
 */
export async function get(id) {
  return resultOf((await begin("readonly")).files.get(id));
}

/**
 * Stores a file. It forgets no drawing. If one does not fit, all other patterns make room.
 * @param {Entry} entry
 * @param {Uint8Array} file
 */
export async function put(entry, file) {
  if (!entry.isDrawn)
    await forget(
      ({ isDrawn, time }) => !isDrawn && entry.time - time > MAX_DAYS_UNUSED * 86_400_000,
    );
  const write = () =>
    change(({ entries, files }) => {
      files.put(file, entry.id);
      entries.put(entry);
    });
  await write().catch(async (error) => {
    if (!entry.isDrawn || !isFull(error)) throw error;
    await forget(({ isDrawn }) => !isDrawn).then(write);
  });
}

/** @param {unknown} error */
export function isFull(error) {
  return error instanceof DOMException && error.name === "QuotaExceededError";
}

/** @param {(entry: Entry) => boolean} isUnwanted */
export async function forget(isUnwanted) {
  const all = await newestFirst((await begin("readonly")).entries);
  const unwanted = all.filter(isUnwanted);
  if (unwanted.length === 0) return;
  await change(({ entries, files }) => {
    for (const { id } of unwanted) [entries, files].forEach((store) => store.delete(id));
  });
}

/** @param {(stores: Awaited<ReturnType<typeof begin>>) => void} write */
async function change(write) {
  const stores = await begin("readwrite");
  await new Promise((resolve, reject) => {
    stores.transaction.oncomplete = resolve;
    stores.transaction.onabort = () => reject(stores.transaction.error);
    write(stores);
  }).catch(async (error) => {
    // When it is full, Firefox lets the next transaction only delete. An empty one takes that turn.
    if (isFull(error)) await begin("readwrite");
    throw error;
  });
}
