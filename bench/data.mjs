// @ts-check
// Inputs, and the comparison of results.
import { compile } from "./compile.mjs";
import { toHalf } from "./loops/float16.mjs";

/** @import { Data, ElementType, Result } from "./types.js" */

export const ARRAYS = {
  float16: Uint16Array,
  float32: Float32Array,
  float64: Float64Array,
  uint8: Uint8Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
};

/** @param {readonly number[]} dims */
export const countOf = (dims) => dims.reduce((product, dim) => product * dim, 1);

/** @param {ArrayBufferView} view */
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** @param {Data} data */
export const classOf = (data) =>
  /** @type {{ new (length: number): Data; new (buffer: ArrayBufferLike, at: number, n: number): Data }} */ (
    data.constructor
  );

/** As `JSON.parse` gives it, which lets the engine store the numbers unboxed. @type {(data: Data) => number[]} */
export const plainArrayOf = (data) => JSON.parse(`[${data}]`);

/**
 * The 256 values that inputs are drawn from. Floats are odd multiples of 1/256 around zero, so their
 * float32 sums are exact in any order, and every contestant must give the very same numbers.
 * @param {ElementType} type
 */
function palette(type) {
  const integers = Array.from({ length: 256 }, (_, index) => index);
  const fractions = integers.map((integer) => (integer - 127.5) / 128);
  if (type === "int64") return BigInt64Array.from(integers, BigInt);
  if (type === "float16") return Uint16Array.from(fractions, toHalf);
  return new ARRAYS[type](type.startsWith("float") ? fractions : integers);
}

/**
 * The same for products, which must be exact in any order and must not end in zero: 1 and -1, or odd integers.
 * @param {ElementType} type
 */
export const factors = (type) =>
  new ARRAYS[/** @type {"float32" | "int32"} */ (type)](
    Array.from({ length: 256 }, (_, index) => (type === "int32" ? index | 1 : (-1) ** index)),
  );

/** A warm loop for each type. @type {Partial<Record<ElementType, (data: Data, palette: Data) => void>>} */
const fillers = {};

/**
 * Random elements, the same in every run.
 * @param {ElementType} type
 * @param {readonly number[]} dims
 * @param {Data} values the 256 to draw from
 * @returns {Data}
 */
export function randomData(type, dims, values = palette(type)) {
  const data = new ARRAYS[type](countOf(dims));
  fillers[type] ??= /** @type {(data: Data, palette: Data) => void} */ (
    compile(
      "data, palette",
      `for (let i = 0, state = 1; i < data.length; i++) {
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      data[i] = palette[state >>> 24];
    }`,
    )
  );
  fillers[type]?.(data, values);
  return data;
}

/**
 * A quick test for the usual case. It may say no to equal bytes that are not aligned.
 * @type {(a: Data, b: Data) => boolean}
 */
export function haveSameWords(a, b) {
  if ((a.byteOffset | b.byteOffset | a.byteLength) % 4) return false;
  const first = new Int32Array(a.buffer, a.byteOffset, a.byteLength / 4);
  const second = new Int32Array(b.buffer, b.byteOffset, first.length);
  for (let i = 0; i < first.length; i++) if (first[i] !== second[i]) return false;
  return true;
}

/**
 * Throws unless `actual` has the dims and elements of `expected`. Its bytes are read as the expected
 * type, since float16 comes in two classes.
 * @param {Result} actual
 * @param {Result} expected
 */
export function assertSame(actual, expected) {
  const describe = (/** @type {Result} */ { dims, data }) => `dims [${dims}] in ${data.byteLength} bytes`;
  if (describe(actual) !== describe(expected)) {
    throw new Error(`gave ${describe(actual)}, not ${describe(expected)}`);
  }
  if (haveSameWords(actual.data, expected.data)) return;
  const Elements = classOf(expected.data);
  const data = new Elements(actual.data.buffer, actual.data.byteOffset, expected.data.length);
  /** @type {(a: Data, b: Data) => number} */
  const firstDifference = compile(
    "a, b",
    "for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return i; return -1;",
  );
  const index = firstDifference(data, expected.data);
  if (index >= 0) throw new Error(`gave ${data[index]} at element ${index}, not ${expected.data[index]}`);
}

/**
 * A source of whole numbers from 0 up to, but not including, a limit. One seed always gives the same.
 * @param {number} seed
 */
export function randomIntegers(seed) {
  let state = seed;
  return (/** @type {number} */ limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}
