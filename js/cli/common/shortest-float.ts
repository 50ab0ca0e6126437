// Floats with no more digits than their type needs.
import type { DataType } from "../../core/types.js";

const HALVES: { readonly [type in DataType]?: { fractionBits: number; minExponent: number } } = {
  float16: { fractionBits: 10, minExponent: -14 },
  bfloat16: { fractionBits: 7, minExponent: -126 },
};

/** Nine digits tell any two float32 values apart. */
const MAX_DIGITS = 9;

/** The powers of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Going through text takes many times as long as scaling, so it is only for very small and very large values. */
function roundToDigits(value: number, digits: number): number {
  const magnitude = Math.abs(value);
  const scale = POWERS_OF_TEN[digits - 1 - Math.floor(Math.log10(magnitude))];
  return scale
    ? (Math.sign(value) * Math.round(magnitude * scale)) / scale
    : Number(value.toPrecision(digits));
}

/** `value` rounded to the fewest digits, from `minDigits` on, that `readsBack` accepts. */
function shorten(value: number, minDigits: number, readsBack: (candidate: number) => boolean): number {
  if (value === 0 || !Number.isFinite(value)) return value;
  for (let digits = minDigits; ; digits++) {
    const candidate = roundToDigits(value, digits);
    if (readsBack(candidate) || digits === MAX_DIGITS) return candidate;
  }
}

/** The shortest decimal that rounds to `value`: 0.1 for a float32's 0.100000001. Narrower types count as float32. */
export function shortestFloat(value: number, type: DataType): number {
  if (type === "float64" || type === "complex128") return value;
  // Six digits always survive a float32, so a shorter form shows as trailing zeros.
  return shorten(value, 6, (candidate) => Math.fround(candidate) === value);
}

/** As `shortestFloat`, but float16 and bfloat16 get only the digits of their own precision, as NumPy prints them. */
export function shortestForDisplay(value: number, type: DataType): number {
  const half = HALVES[type];
  if (!half) return shortestFloat(value, type);
  return shorten(value, 1, (candidate) => {
    const exponent = Math.max(Math.floor(Math.log2(Math.abs(candidate))), half.minExponent);
    return Math.abs(candidate - value) < 2 ** (exponent - half.fractionBits - 1);
  });
}
