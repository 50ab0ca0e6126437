// Floats in columns, as NumPy prints them: the fewest digits that tell a value apart, eight decimals at most.
import type { DataType } from "../../core/types.js";
import { shortestForDisplay } from "../common/shortest-float.js";

const DECIMALS = 8;

function needsExponent(finite: readonly number[]): boolean {
  const sizes = finite.map(Math.abs).filter((size) => size > 0);
  const largest = sizes.reduce((a, b) => Math.max(a, b), 0);
  const smallest = sizes.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  return largest >= 1e8 || smallest < 1e-4 || largest / smallest > 1e3;
}

function signOf(value: number): string {
  return value < 0 || Object.is(value, -0) ? "-" : "";
}

function split(value: number, type: DataType, withExponent: boolean) {
  const size = Math.abs(shortestForDisplay(value, type));
  const [full, rounded] = withExponent
    ? [size.toExponential(), size.toExponential(DECIMALS)]
    : [String(size), size.toFixed(DECIMALS)];
  const [, whole = "", fraction = "", exponent = ""] =
    /^(\d+)\.?(\d*?)0*(?:e[+-](\d+))?$/.exec(full.length < rounded.length ? full : rounded) ?? [];
  return { whole: signOf(value) + whole, fraction, exponent };
}

/** Texts of one width, with their decimal points in line. `plus` is put before what has no minus. */
export function floatColumn(values: readonly number[], type: DataType, plus = ""): string[] {
  const withExponent = needsExponent(values.filter(Number.isFinite));
  const parts = values.map((value) =>
    Number.isFinite(value) ? split(value, type, withExponent) : undefined,
  );
  const widest = (key: "fraction" | "exponent") =>
    parts.reduce((width, part) => Math.max(width, part?.[key].length ?? 0), 0);
  const [fractionWidth, exponentWidth] = [widest("fraction"), Math.max(widest("exponent"), 2)];

  const texts = values.map((value, index) => {
    const part = parts[index];
    if (!part) return String(value).replace("Infinity", "inf").toLowerCase();
    if (!withExponent) return `${part.whole}.${part.fraction.padEnd(fractionWidth)}`;
    const [digits = "", exponent = ""] = Math.abs(value)
      .toExponential(fractionWidth)
      .split(/(?<=e[+-])/);
    return signOf(value) + digits.replace(/^(\d)e/, "$1.e") + exponent.padStart(exponentWidth, "0");
  });
  return alignRight(texts.map((text) => (text.startsWith("-") ? text : plus + text)));
}

export function alignRight(texts: readonly string[]): string[] {
  const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
  return texts.map((text) => text.padStart(width));
}
