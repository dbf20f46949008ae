// Checks of arguments. WebAssembly would silently wrap or round a number that does not fit.

/** A string is copied into the module by code that traps if there is no room. Files go as bytes. */
const MAX_TEXT_LENGTH = 2 ** 20;

/**
 * @param {bigint} min
 * @param {bigint} max
 * @returns {(name: string, value: unknown) => bigint}
 */
function integerIn(min, max) {
  return (name, value) => {
    if (typeof value !== "bigint" && !Number.isSafeInteger(number(name, value))) {
      throw new RangeError(`${name} must be an integer, and from 2^53 on a bigint: got ${value}`);
    }
    const integer = BigInt(/** @type {number | bigint} */ (value));
    if (integer >= min && integer <= max) return integer;
    throw new RangeError(`${name} must be from ${min} to ${max}: got ${value}`);
  };
}

export const coordinate = integerIn(-(2n ** 63n), 2n ** 63n - 1n);
export const count = integerIn(0n, 2n ** 64n - 1n);
const word = integerIn(0n, 2n ** 32n - 1n);

/** @type {(name: string, value: unknown) => number} */
export const size = (name, value) => Number(word(name, value));

/** @type {(name: string, value: unknown) => number} */
export const number = (name, value) => {
  if (typeof value !== "number") throw new TypeError(`${name} must be a number`);
  if (Number.isNaN(value)) throw new RangeError(`${name} must not be NaN`);
  return value;
};

/** @type {(name: string, value: unknown) => string} */
export const text = (name, value) => {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  if (value.length <= MAX_TEXT_LENGTH) return value;
  throw new RangeError(`${name} is longer than ${MAX_TEXT_LENGTH} characters`);
};

/**
 * @template T
 * @param {(name: string, value: unknown) => T} check
 * @param {string} name
 * @param {unknown} value
 */
export function optional(check, name, value) {
  return value === undefined ? undefined : check(name, value);
}

/**
 * A built-in's type. Unlike `instanceof`, it knows those of another frame or `vm` context.
 * @param {unknown} value
 */
function typeOf(value) {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

/**
 * A fresh view, whose `length` no subclass can have changed. It throws for a detached buffer.
 * @param {ArrayBufferView} view
 */
export function bytesOf({ buffer, byteOffset, byteLength }) {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** @type {(cells: unknown, cols: unknown, rows: unknown) => Uint8Array} */
export const image = (cells, cols, rows) => {
  if (!ArrayBuffer.isView(cells) || !/^Uint8(Clamped)?Array$/.test(typeOf(cells))) {
    throw new TypeError("cells must be a Uint8Array");
  }
  const bytes = bytesOf(cells);
  if (bytes.length === size("cols", cols) * size("rows", rows)) return bytes;
  throw new RangeError(`cells has ${bytes.length} bytes, which is not ${cols} x ${rows}`);
};

/** @type {(file: unknown) => Uint8Array} */
export const file = (file) => {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return bytesOf(file);
  if (typeOf(file) === "ArrayBuffer") return new Uint8Array(/** @type {ArrayBuffer} */ (file));
  throw new TypeError("a file must be a string, a Uint8Array or an ArrayBuffer");
};
