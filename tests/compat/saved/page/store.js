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

const MAX_DRAWINGS = 50;
const MAX_OTHERS = 4;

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
    // Apart, so that a list does not load every file.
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
 * Stores a file, and forgets the oldest of its kind that are too many.
 * @param {Entry} entry
 * @param {Uint8Array} file
 */
export async function put(entry, file) {
  const { transaction, entries, files } = await begin("readwrite");
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const write = async () => {
    files.put(file, entry.id);
    entries.put(entry);
    const others = (await newestFirst(entries)).filter(
      ({ id, isDrawn }) => isDrawn === entry.isDrawn && id !== entry.id,
    );
    for (const { id } of others.slice((entry.isDrawn ? MAX_DRAWINGS : MAX_OTHERS) - 1)) {
      entries.delete(id);
      files.delete(id);
    }
  };
  await Promise.all([committed, write()]);
}
