// Reads numbers as a spreadsheet formats them: 1,200.50 or 1.200,50 or 1 200, perhaps as money.
import { isValue } from "./words.js";

export const CURRENCY = /[$€£¥₹]/;

/** Digits in groups of three, or of two before the last as in India, then a fraction and an exponent. */
function numeral(groupMarks: string, decimalMark: string): RegExp {
  const grouped = String.raw`[1-9]\d{0,2}(?:[${groupMarks}\s'’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}`;
  return new RegExp(String.raw`^([-+−]?)(${grouped}|\d+)(?:[${decimalMark}](\d+))?(e[-+]?\d+)?$`, "i");
}

const WITH_POINT = numeral(",", ".");
const WITH_COMMA = numeral(".", ",");

/** Undefined if the cell is no number in that style. Accountants write -5 as (5). */
function plainNumber(cell: string, style: RegExp): string | undefined {
  const bare = cell
    .replace(new RegExp(String.raw`\s*${CURRENCY.source}\s*`), "")
    .replace(/^\((.*)\)$/, "-$1");
  const [, sign, whole, fraction, exponent = ""] = bare.match(style) ?? [];
  return whole && `${sign}${whole.replace(/\D/g, "")}${fraction ? `.${fraction}` : ""}${exponent}`;
}

/**
 * Gives a function from each of a sheet's cells to its plain word. One decimal mark must suit all of
 * them: 1,200 is 1200 beside 0.5, is 1.2 beside 0,5, and alone is refused.
 */
export function numeralReader(cells: readonly string[]): (cell: string) => string {
  const only = (style: RegExp, other: RegExp) =>
    cells.find((cell) => plainNumber(cell, style) && !plainNumber(cell, other));
  const [point, comma] = [only(WITH_POINT, WITH_COMMA), only(WITH_COMMA, WITH_POINT)];
  if (point && comma) throw new Error(`${point} and ${comma} use different decimal marks. Use one.`);
  const open = !point && !comma && cells.find((cell) => cell.includes(",") && plainNumber(cell, WITH_COMMA));
  if (open) {
    const [large, small] = [WITH_POINT, WITH_COMMA].map((style) => plainNumber(open, style));
    throw new Error(`Is ${open} the number ${large} or ${small}? Write it with no comma.`);
  }
  return (cell) =>
    !comma && isValue(cell) ? cell : (plainNumber(cell, comma ? WITH_COMMA : WITH_POINT) ?? cell);
}
