// The bits of floats narrower than float32, to and from numbers.
import type { DataType } from "../types.js";

interface Format {
  exponentBits: number;
  fractionBits: number;
  bias: number;
  /** What is not a finite number: as in IEEE 754, the top code, the code of -0, or nothing. */
  specials: "ieee" | "top" | "minus-zero" | "none";
}

const format = (
  exponentBits: number,
  fractionBits: number,
  bias: number,
  specials: Format["specials"],
): Format => ({
  exponentBits,
  fractionBits,
  bias,
  specials,
});

const FORMATS: Partial<Record<DataType, Format>> = {
  float16: format(5, 10, 15, "ieee"),
  bfloat16: format(8, 7, 127, "ieee"),
  float8e4m3fn: format(4, 3, 7, "top"),
  float8e4m3fnuz: format(4, 3, 8, "minus-zero"),
  float8e5m2: format(5, 2, 15, "ieee"),
  float8e5m2fnuz: format(5, 2, 16, "minus-zero"),
  float4e2m1: format(2, 1, 1, "none"),
};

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
  return sign * significand * 2 ** (Math.max(exponent, 1) - bias - fractionBits);
}

/** For float16 and bfloat16. Rounds to nearest, ties to even. */
export function bitsOfNumber(type: DataType, value: number): number {
  const { exponentBits, fractionBits, bias } = FORMATS[type] as Format;
  const infinity = ((1 << exponentBits) - 1) << fractionBits;
  if (Number.isNaN(value)) return infinity | (1 << (fractionBits - 1));
  const magnitude = Math.abs(value);
  // Just below a power of two, log2 may round up. The value then rounds up to that power as well.
  const exponent = Math.min(Math.max(Math.floor(Math.log2(magnitude)), 1 - bias), bias + 1);
  // A double of 2^52 or more has no fraction, so the sum rounds as it should.
  const significand = magnitude * 2 ** (fractionBits - exponent) + 2 ** 52 - 2 ** 52;
  const bits = Math.min(((exponent + bias - 1) << fractionBits) + significand, infinity);
  return value < 0 || Object.is(value, -0) ? bits | 0x8000 : bits;
}
