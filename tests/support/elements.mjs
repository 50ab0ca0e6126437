// The element types, and tensors built from plain values. It shares no code with the library.
import { tensor } from "./onnx.mjs";

/** Each fixed-width type's array, and its bits per element where that is not the array's own. */
const STORAGE = {
  float16: [Uint16Array],
  bfloat16: [Uint16Array],
  float32: [Float32Array],
  float64: [Float64Array],
  int8: [Int8Array],
  int16: [Int16Array],
  int32: [Int32Array],
  int64: [BigInt64Array],
  uint8: [Uint8Array],
  uint16: [Uint16Array],
  uint32: [Uint32Array],
  uint64: [BigUint64Array],
  bool: [Uint8Array],
  complex64: [Float32Array, 64],
  complex128: [Float64Array, 128],
  float8e4m3fn: [Uint8Array],
  float8e4m3fnuz: [Uint8Array],
  float8e5m2: [Uint8Array],
  float8e5m2fnuz: [Uint8Array],
  float8e8m0: [Uint8Array],
  int4: [Uint8Array, 4],
  uint4: [Uint8Array, 4],
  float4e2m1: [Uint8Array, 4],
  int2: [Uint8Array, 2],
  uint2: [Uint8Array, 2],
};

export const FLOATS = ["float16", "bfloat16", "float32", "float64"];
export const INTEGERS = ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"];
export const NUMBERS = [...FLOATS, ...INTEGERS];
export const FIXED_WIDTH = Object.keys(STORAGE);
export const ALL_TYPES = [...FIXED_WIDTH, "string"];

export const bitsOf = (type) => STORAGE[type][1] ?? STORAGE[type][0].BYTES_PER_ELEMENT * 8;
export const isFloat = (type) => FLOATS.includes(type);
export const isBig = (type) => type === "int64" || type === "uint64";
export const countOf = (dims) => dims.reduce((count, dim) => count * dim, 1);
export const bytesOf = (view) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

/** The least and the greatest value of an integer type or bool, as BigInts. */
export function rangeOf(type) {
  const values = 2n ** BigInt(type === "bool" ? 1 : bitsOf(type));
  return type.startsWith("int") ? [-values / 2n, values / 2n - 1n] : [0n, values - 1n];
}

/** A tensor of all zero bits, or of empty strings. */
export function zeros(type, dims) {
  if (type === "string") return { type, data: Array(countOf(dims)).fill(""), dims };
  const [Elements] = STORAGE[type];
  const length = Math.ceil((countOf(dims) * bitsOf(type)) / 8 / Elements.BYTES_PER_ELEMENT);
  return { type, data: new Elements(length), dims };
}

/** A 16-bit IEEE 754 format. `encode` rounds once, to nearest with ties to even. */
function halfFormat(fractionBits) {
  const one = 2 ** fractionBits;
  const infinity = 0x8000 - one;
  const leastExponent = 2 - 2 ** (14 - fractionBits);
  const steps = Float64Array.from({ length: 256 }, (_, level) => 2 ** (level + leastExponent - fractionBits));
  return {
    decode(bits) {
      const sign = bits & 0x8000 ? -1 : 1;
      const magnitude = bits & 0x7fff;
      if (magnitude >= infinity) return magnitude === infinity ? sign * Infinity : NaN;
      const level = Math.max((magnitude >> fractionBits) - 1, 0);
      return sign * (magnitude - level * one) * steps[level];
    },
    encode(number) {
      if (Number.isNaN(number)) return infinity + one / 2;
      const sign = number < 0 || Object.is(number, -0) ? 0x8000 : 0;
      const level = Math.min(Math.max(Math.floor(Math.log2(Math.abs(number))) - leastExponent, 0), 255);
      const exact = Math.abs(number) / steps[level];
      const rounded = exact % 2 === 0.5 ? Math.floor(exact) : Math.round(exact);
      return sign | Math.min(level * one + rounded, infinity);
    },
  };
}

export const HALVES = { float16: halfFormat(10), bfloat16: halfFormat(7) };

/** A BigInt as a double that rounds to any narrower float just as the BigInt itself would. */
function withStickyBit(integer) {
  const magnitude = integer < 0n ? -integer : integer;
  if (magnitude < 2n ** 53n) return Number(integer);
  const kept = Number((magnitude & ~0x7ffn) | (magnitude & 0x7ffn ? 0x800n : 0n));
  return integer < 0n ? -kept : kept;
}

/** A function from a number, BigInt or boolean to what the type's array stores for it, as Cast defines. */
export function encoderOf(type) {
  if (type === "string") return String;
  if (type === "bool") return (item) => Number(Number(item) !== 0);
  if (type === "float64") return Number;
  if (isBig(type)) return (item) => BigInt(typeof item === "number" ? Math.trunc(item) : item);
  const narrow = isFloat(type) ? withStickyBit : (integer) => Number(BigInt.asIntN(32, integer));
  const store = HALVES[type]?.encode ?? Number;
  return (item) => store(typeof item === "bigint" ? narrow(item) : Number(item));
}

/** A tensor whose element at each flat index is `valueAt(index)`. */
export function tabulate(type, dims, valueAt) {
  const result = zeros(type, dims);
  const encode = encoderOf(type);
  for (let index = 0; index < result.data.length; index++) result.data[index] = encode(valueAt(index));
  return result;
}

/** A tensor from a scalar or nested lists of values, whose nesting gives the dims unless they are passed. */
export function of(type, nested, dims = nestingOf(nested)) {
  const values = [nested].flat(Infinity);
  return tabulate(type, dims, (index) => values[index]);
}

const nestingOf = (nested) => (Array.isArray(nested) ? [nested.length, ...nestingOf(nested[0])] : []);

/** The elements as numbers, BigInts or strings: 16-bit floats are decoded. */
export const valuesOf = ({ type, data }) =>
  HALVES[type] ? Float64Array.from(data).map(HALVES[type].decode) : data;

export function convert(x, type) {
  const values = valuesOf(x);
  return tabulate(type, x.dims, (index) => values[index]);
}

/** Random bits, so floats include NaN payloads, infinities and subnormals. */
export function randomBits(random, type, dims) {
  if (type === "string") return tabulate(type, dims, () => random.pick(["", "a", "é", "日本", "😀", "a\0b"]));
  if (type === "bool") return tabulate(type, dims, () => random.chance(0.5));
  const result = zeros(type, dims);
  const bytes = bytesOf(result.data);
  for (let index = 0; index < bytes.length; index++) bytes[index] = random.bits();
  const spareBits = bytes.length * 8 - countOf(dims) * bitsOf(type);
  if (spareBits > 0) bytes[bytes.length - 1] >>= spareBits;
  return result;
}

/** A type's code in TensorProto.DataType, for Cast: the second byte of a tensor with no dims. */
export const typeCode = (type) => tensor(undefined, type, [], [])[1];
