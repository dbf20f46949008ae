// The WebAssembly module as a class. src/lib.rs describes each call.

/** @typedef {{ x: bigint, y: bigint }} Cell */
/** @typedef {Cell & { cols: bigint, rows: bigint }} Rect */
/**
 * A picture's place: its top-left cell, and its size in pixels of 2^zoom cells a side.
 * @typedef {Cell & { cols: number, rows: number, zoom: number }} Area
 */
/** @typedef {ReturnType<Life["about"]>} About */
/** @typedef {Awaited<ReturnType<Life["frame"]>>} Frame */

/**
 * @typedef {Record<
 *   | "buffer_start" | "buffer_len" | "builtin_names" | "open_builtin" | "open_file" | "save"
 *   | "draw" | "clear" | "undo" | "redo" | "rewind" | "about" | "status" | "bounding_box",
 *   () => number
 * > & {
 *   memory: WebAssembly.Memory,
 *   buffer_resize(len: number): number,
 *   open_soup(cols: number, rows: number, seed: number): number,
 *   advance(generations: bigint, time: number): number,
 *   read_window(x: bigint, y: bigint, cols: number, rows: number, zoom: number): number,
 * }} Exports
 */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Red, green, blue and alpha, as the one word that they make in memory. */
const [LIVE_COLOUR] = new Uint32Array(Uint8Array.of(110, 231, 183, 255).buffer);

/** @param {string} words */
function parseRect(words) {
  if (!words) return undefined;
  const [x, y, cols, rows] = words.split(" ").map(BigInt);
  return { x, y, cols, rows };
}

/** A call that fails throws the library's message. */
export class Life {
  #wasm;

  static async load() {
    const imports = { clock: { milliseconds: () => performance.now() } };
    const response = fetch(new URL("life.wasm", import.meta.url));
    const { instance } = await WebAssembly.instantiateStreaming(response, imports);
    return new Life(/** @type {Exports} */ (instance.exports));
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
  }

  builtinNames() {
    return this.#lines(this.#wasm.builtin_names());
  }

  /** @param {string} name */
  openBuiltin(name) {
    this.#send(encoder.encode(name));
    this.#answer(this.#wasm.open_builtin());
  }

  /** @param {Uint8Array} file */
  openFile(file) {
    this.#send(file);
    this.#answer(this.#wasm.open_file());
  }

  /**
   * @param {number} cols
   * @param {number} rows
   */
  openSoup(cols, rows) {
    this.#answer(this.#wasm.open_soup(cols, rows, Math.random() * 2 ** 32));
  }

  /** @param {string} extension */
  save(extension) {
    this.#send(encoder.encode(extension));
    return new Blob([this.#answer(this.#wasm.save())]);
  }

  /**
   * Returns whether all the generations were done in time.
   * @param {number} generations
   * @param {number} milliseconds
   */
  advance(generations, milliseconds) {
    const [done] = this.#lines(this.#wasm.advance(BigInt(generations), milliseconds));
    return BigInt(done) === BigInt(generations);
  }

  /** @param {Cell[]} cells All on the grid. */
  draw(cells) {
    const input = new DataView(new ArrayBuffer(16 * cells.length));
    cells.flatMap(({ x, y }) => [x, y]).forEach((at, i) => input.setBigInt64(8 * i, at, true));
    this.#send(new Uint8Array(input.buffer));
    this.#answer(this.#wasm.draw());
  }

  clear() {
    this.#answer(this.#wasm.clear());
  }

  undo() {
    this.#answer(this.#wasm.undo());
  }

  redo() {
    this.#answer(this.#wasm.redo());
  }

  rewind() {
    this.#answer(this.#wasm.rewind());
  }

  about() {
    const [serial, board, name, author, warnings, ...comments] = this.#lines(this.#wasm.about());
    return { serial, board: parseRect(board), name, author, warnings, comments };
  }

  boundingBox() {
    return parseRect(this.#lines(this.#wasm.bounding_box())[0]);
  }

  /**
   * The status, and a picture of `area` that is transparent where no cell lives.
   * @param {Area} area
   */
  async frame(area) {
    const { x, y, cols, rows, zoom } = area;
    const [generation, population, rule, grid] = this.#lines(this.#wasm.status());
    const alive = this.#answer(this.#wasm.read_window(x, y, cols, rows, zoom));
    const image = new ImageData(cols, rows);
    const pixels = new Uint32Array(image.data.buffer);
    for (let i = 0; i < alive.length; i++) pixels[i] = LIVE_COLOUR & -(alive[i] & 1);
    const picture = await createImageBitmap(image);
    return {
      generation: BigInt(generation),
      population: BigInt(population),
      rule,
      grid,
      area,
      picture,
    };
  }

  /** @param {Uint8Array} input */
  #send(input) {
    this.#answer(this.#wasm.buffer_resize(input.length)).set(input);
  }

  /**
   * The buffer, which is valid until the next call.
   * @param {number} succeeded
   */
  #answer(succeeded) {
    // WebAssembly's integers arrive signed, and an address may lie above 2 GiB.
    const start = this.#wasm.buffer_start() >>> 0;
    const bytes = new Uint8Array(this.#wasm.memory.buffer, start, this.#wasm.buffer_len());
    if (!succeeded) throw new Error(decoder.decode(bytes));
    return bytes;
  }

  /** @param {number} succeeded */
  #lines(succeeded) {
    return decoder.decode(this.#answer(succeeded)).split("\n");
  }
}
