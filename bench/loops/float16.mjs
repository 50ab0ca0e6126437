// @ts-check
// float16 for the plain loops: the engine's own array, and conversions for Node 20, which has none.

/** @type {Float16ArrayConstructor | undefined} */
export const NativeFloat16Array = Reflect.get(globalThis, "Float16Array");

const SMALLEST_NORMAL = 2 ** -14;
const FIRST_OVERFLOW = 65520;

const scratch = new Float32Array(1);
const scratchBits = new Int32Array(scratch.buffer);

/** The value of every bit pattern. */
export const HALF_VALUES = Float32Array.from({ length: 0x10000 }, (_, bits) => {
  const sign = bits & 0x8000 ? -1 : 1;
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * SMALLEST_NORMAL);
});

/**
 * The bits of the float16 nearest to a float32, ties to even.
 * @param {number} value
 */
export function toHalf(value) {
  scratch[0] = value;
  const bits = scratchBits[0] ?? 0;
  const sign = (bits >>> 16) & 0x8000;
  const size = Math.abs(value);
  if (!(size < FIRST_OVERFLOW)) return sign | (Number.isNaN(size) ? 0x7e00 : 0x7c00);
  if (size < SMALLEST_NORMAL) {
    // A float32 beside 0.5 has steps of 2^-24, as subnormal float16 values do.
    scratch[0] = size + 0.5;
    return sign | ((scratchBits[0] ?? 0) & 0x7ff);
  }
  const rebiased = (bits & 0x7fffffff) - ((127 - 15) << 23);
  return sign | ((rebiased + 0xfff + ((rebiased >> 13) & 1)) >> 13);
}
