// Reads numbers as a spreadsheet formats them: 1,200.50 or 1.200,50 or 1 200, perhaps as money.
import { isValue } from "./words.js";

export const DECIMAL_MARKS = ["point", "comma"] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

function numeral(groupedDigits: string, decimalMark: string): RegExp {
  return new RegExp(String.raw`^([-+−]?)(${groupedDigits}|\d+)(?:[${decimalMark}](\d+))?(e[-+]?\d+)?$`, "i");
}

const NUMERALS: Record<DecimalMark, RegExp> = {
  // The second form of grouping is India's, as in 1,00,000.
  point: numeral(String.raw`[1-9]\d{0,2}(?:[,\s'’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}`, "."),
  comma: numeral(String.raw`[1-9]\d{0,2}(?:[.\s'’]\d{3})+`, ","),
};

/** `cell` as a word that `scalarOf` reads, or undefined if it is no value with that decimal mark. */
export function plainNumber(cell: string, mark: DecimalMark): string | undefined {
  if (isValue(cell) && (mark === "point" || !cell.includes("."))) return cell;
  // Accountants write -5 as (5).
  const bare = cell.replace(/\s?\p{Sc}\s*/u, "").replace(/^\((.*)\)$/, "-$1");
  const [, sign, whole, fraction, exponent = ""] = bare.match(NUMERALS[mark]) ?? [];
  const plain = whole && `${sign}${whole.replace(/\D/g, "")}${fraction ? `.${fraction}` : ""}${exponent}`;
  return plain && isValue(plain) ? plain : undefined;
}

/** The numbers that `cell` can mean: none for `abc`, one for `1,5`, and two for `1,200`. */
export function meaningsOf(cell: string): string[] {
  return [...new Set(DECIMAL_MARKS.flatMap((mark) => plainNumber(cell, mark) ?? []))];
}
