// The bits of floats narrower than float32, to and from numbers.
import type { DataType } from "../types.js";

interface Format {
  exponentBits: number;
  fractionBits: number;
  bias: number;
  /** Non-finite values: those of IEEE 754, a NaN of all ones, a NaN in place of -0, or none. */
  specials: "ieee" | "top" | "minus-zero" | "none";
}

const FORMATS: Partial<Record<DataType, Format>> = {
  float16: { exponentBits: 5, fractionBits: 10, bias: 15, specials: "ieee" },
  bfloat16: { exponentBits: 8, fractionBits: 7, bias: 127, specials: "ieee" },
  float8e4m3fn: { exponentBits: 4, fractionBits: 3, bias: 7, specials: "top" },
  float8e4m3fnuz: { exponentBits: 4, fractionBits: 3, bias: 8, specials: "minus-zero" },
  float8e5m2: { exponentBits: 5, fractionBits: 2, bias: 15, specials: "ieee" },
  float8e5m2fnuz: { exponentBits: 5, fractionBits: 2, bias: 16, specials: "minus-zero" },
  float4e2m1: { exponentBits: 2, fractionBits: 1, bias: 1, specials: "none" },
};

const MAX_EXPONENT = 140;
const POWERS = /* @__PURE__ */ (() =>
  Float64Array.from({ length: 2 * MAX_EXPONENT + 1 }, (_, i) => 2 ** (i - MAX_EXPONENT)))();
const DOUBLE = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Engines take many times as long for `2 ** exponent`. */
const powerOfTwo = (exponent: number): number => POWERS[exponent + MAX_EXPONENT] as number;

export function numberOfBits(type: DataType, bits: number): number {
  if (type === "float8e8m0") return bits === 255 ? Number.NaN : 2 ** (bits - 127);
  const { exponentBits, fractionBits, bias, specials } = FORMATS[type] as Format;
  const signBit = 1 << (exponentBits + fractionBits);
  const sign = bits & signBit ? -1 : 1;
  const exponent = (bits & (signBit - 1)) >> fractionBits;
  const fraction = bits & ((1 << fractionBits) - 1);
  if (specials === "ieee" && exponent === (1 << exponentBits) - 1)
    return fraction ? Number.NaN : sign * Infinity;
  if (
    specials === "top" ? (bits | signBit) === 2 * signBit - 1 : specials === "minus-zero" && bits === signBit
  ) {
    return Number.NaN;
  }
  const significand = exponent === 0 ? fraction : fraction + (1 << fractionBits);
  return sign * significand * powerOfTwo(Math.max(exponent, 1) - bias - fractionBits);
}

/** For float16 and bfloat16. Rounds to nearest, ties to even. */
export function bitsOfNumber(type: DataType, value: number): number {
  const { exponentBits, fractionBits, bias } = FORMATS[type] as Format;
  const infinity = ((1 << exponentBits) - 1) << fractionBits;
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const magnitude = Math.abs(value);
  DOUBLE.setFloat64(0, magnitude);
  const exponent = Math.min(Math.max((DOUBLE.getInt32(0) >> 20) - 1023, 1 - bias), bias + 1);
  // Adding and subtracting 2^52 rounds to an integer, ties to even.
  const significand = magnitude * powerOfTwo(fractionBits - exponent) + 2 ** 52 - 2 ** 52;
  const bits = Math.min(((exponent + bias - 1) << fractionBits) + significand, infinity);
  return value < 0 || Object.is(value, -0) ? bits | 0x8000 : bits;
}
