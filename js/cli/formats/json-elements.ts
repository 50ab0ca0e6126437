// One JSON token as an element of a given type.

import type { DataType, Scalar } from "../../core/types.js";
import { dataType } from "../../library.js";
import type { JsonScanner } from "./json-scanner.js";

const NUMBER = /^(-?)(0|[1-9]\d*)(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/;
const SMALL_INTEGER = /^(?:0|-?[1-9]\d{0,14})$/;
const NOT_FINITE = /^(?:NaN|-?Infinity)$/;
const MAX_INTEGER_DIGITS = 20;

const BOOLEANS = new Map([
  ["false", 0],
  ["true", 1],
]);

/** The magnitude from which each float type rounds to infinity. */
const OVERFLOWS: { readonly [type in DataType]?: number } = {
  float16: 2 ** 16 - 2 ** 4,
  bfloat16: 2 ** 128 - 2 ** 119,
  float32: 2 ** 128 - 2 ** 103,
  complex64: 2 ** 128 - 2 ** 103,
};

/**
 * Works on the digits, so that 1e19 and 9007199254740993.0 are exact. Undefined for a fraction, and for
 * more digits than 64 bits can hold.
 */
function exactInteger(text: string): number | bigint | undefined {
  if (SMALL_INTEGER.test(text)) return Number(text);
  const [, sign, whole, fraction = "", exponent = "0"] = NUMBER.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = (whole + fraction).replace(/^0+/, "");
  if (digits === "") return 0;
  const point = digits.length - fraction.length + Number(exponent);
  if (point < 1 || point > MAX_INTEGER_DIGITS || /[1-9]/.test(digits.slice(point))) return undefined;
  return BigInt(sign + digits.slice(0, point).padEnd(point, "0"));
}

/** How to read numbers of a type: `parse` gives undefined for text that is not `expected`. */
function numberForm(type: DataType): { expected: string; parse(text: string): number | bigint | undefined } {
  const { kind, bits } = dataType(type);
  if (kind === "float" || kind === "complex") {
    const overflow = OVERFLOWS[type] ?? Number.POSITIVE_INFINITY;
    return {
      expected: `a number in the range of ${type}, NaN or Infinity`,
      parse(text) {
        const value = Number(text);
        return (NUMBER.test(text) ? Math.abs(value) < overflow : NOT_FINITE.test(text)) ? value : undefined;
      },
    };
  }
  const count = kind === "bool" ? 2n : 2n ** BigInt(bits);
  const min = kind === "int" ? -count / 2n : 0n;
  const max = min + count - 1n;
  // Comparing a number with a BigInt is slow.
  const [minNumber, maxNumber] = [Number(min), Number(max)];
  return {
    expected: kind === "bool" ? "true, false, 0 or 1" : `a whole number from ${min} to ${max} for ${type}`,
    parse(text) {
      const value = exactInteger(text);
      if (typeof value === "number") return value >= minNumber && value <= maxNumber ? value : undefined;
      return value !== undefined && value >= min && value <= max ? value : undefined;
    },
  };
}

/** Gives a function that reads the scanner's current token. A number may be in quotes. */
export function elementReader(scanner: JsonScanner, type: DataType): () => Scalar {
  if (type === "string") return () => scanner.string();
  const { expected, parse } = numberForm(type);
  return () => {
    const { token } = scanner;
    const value = parse(token.startsWith('"') ? scanner.string() : token) ?? BOOLEANS.get(token);
    if (value === undefined) throw scanner.unexpected(expected);
    return type === "bool" ? Boolean(value) : value;
  };
}
