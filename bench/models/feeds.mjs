// @ts-check
// Valid feeds of about half a million elements for each exported model.

/** @import { ValueInfo } from "scanpad/onnx" */

/** @typedef {{ type: keyof typeof ARRAYS, data: InstanceType<(typeof ARRAYS)[keyof typeof ARRAYS]>, dims: number[] }} Grown */

const ELEMENTS = 500_000;

/** The `batch` dim of each shape. The other open dims share the rest alike. */
export const SHAPES = { "few large": 2, "many small": 128 };

const ARRAYS = {
  bool: Uint8Array,
  uint8: Uint8Array,
  int32: Int32Array,
  int64: BigInt64Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * An input's element from a random byte, by the input's name. Floats are multiples of a power of two,
 * so that most sums are exact in any order.
 * @type {Record<string, (byte: number) => number>}
 */
const VALUES = {
  attention_mask: (byte) => Number(byte >= 32),
  mask: (byte) => Number(byte >= 32),
  routing: (byte) => Number(byte < 85),
  duration: (byte) => byte % 4,
  input_ids: (byte) => byte % 50,
  labels: (byte) => byte,
  lengths: (byte) => byte,
  image: (byte) => byte,
  betas: (byte) => Math.floor(byte / 32) / 2 ** 20,
  probs: (byte) => byte / 2 ** 24,
  f0: (byte) => 100 + 2 * byte,
};

/** @param {number} byte */
const aroundZero = (byte) => (byte - 127.5) / 128;

/**
 * The open dims of the modules that tie one to another, from `side`, the length of each in any other.
 * @type {Record<string, (side: number, batch: number) => Record<string, number>>}
 */
const TIED_DIMS = {
  relative_to_absolute_position: (side) => {
    const length = Math.round(side / Math.SQRT2);
    return { length, span: 2 * length - 1 };
  },
  // The result has a frame for every unit of duration, so it is the result that has that many elements.
  length_regulator_path: (side) => ({ tokens: Math.round(Math.sqrt(side / 1.5)) }),
};

/**
 * @param {string} name the module's, without its exporter
 * @param {readonly ValueInfo[]} inputs
 * @param {number} batch
 * @returns {Record<string, Grown>}
 */
export function growFeeds(name, inputs, batch) {
  const shapes = inputs.map(({ dims = [] }) => dims);
  const longest = shapes.reduce((most, dims) => (dims.length > most.length ? dims : most));
  // A lone `batch` is the axis that the module works along.
  const given = longest.map((dim) => (dim === "batch" && longest.length > 1 ? batch : dim));
  const known = given.filter((dim) => typeof dim === "number");
  const rest = known.reduce((left, dim) => left / dim, ELEMENTS);
  // Odd, so that nothing lines up with a vector or a tile by luck.
  const side = Math.round(rest ** (1 / (given.length - known.length))) | 1;
  const tied = TIED_DIMS[name]?.(side, batch);

  /** @param {number | string} dim */
  const lengthOf = (dim) => {
    if (typeof dim === "number") return dim;
    if (dim === "batch" && longest.length > 1) return batch;
    // A picture is not square.
    return tied?.[dim] ?? (dim === "width" ? side + 2 * Math.round(side / 50) : side);
  };
  return Object.fromEntries(
    inputs.map(({ name, type, dims = [] }) => [name, randomTensor(name, type, dims.map(lengthOf))]),
  );
}

/**
 * @param {string} name
 * @param {string | undefined} typeName
 * @param {number[]} dims
 * @returns {Grown}
 */
function randomTensor(name, typeName, dims) {
  const type = /** @type {keyof typeof ARRAYS} */ (typeName);
  const values = Array.from({ length: 256 }, (_, byte) => (VALUES[name] ?? aroundZero)(byte));
  const palette = type === "int64" ? BigInt64Array.from(values, BigInt) : new ARRAYS[type](values);
  const data = new ARRAYS[type](dims.reduce((count, dim) => count * dim, 1));
  // As bytes, so that this loop sees one class of array.
  const [from, to] = [new Uint8Array(palette.buffer), new Uint8Array(data.buffer)];
  const size = data.BYTES_PER_ELEMENT;
  for (let at = 0, state = 1; at < to.length; at += size) {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    for (let byte = 0; byte < size; byte++) to[at + byte] = from[(state >>> 24) * size + byte] ?? 0;
  }
  return { type, data, dims };
}
