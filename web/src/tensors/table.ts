// Reads a row from each line of typed text, CSV or a spreadsheet's cells. Labels are never guessed, and
// text that can mean two sets of numbers is not read until the visitor has chosen one.
import { DECIMAL_MARKS, type DecimalMark, meaningsOf, plainNumber } from "./numerals.js";
import { isValue } from "./words.js";

export const SEPARATORS = { tabs: "\t", semicolons: ";", commas: ",", spaces: " ", lines: "\n" };
type Separator = keyof typeof SEPARATORS;

/** The visitor's choices, none of them made. Labels are listed by number, counting from 1: "1 2". */
export const NO_FORMAT = { separator: "", decimal: "", labelRows: "", labelColumns: "" };
export type TableFormat = typeof NO_FORMAT;

export interface Table {
  /** Each line as it was split, with its labels. */
  readonly cells: readonly (readonly string[])[];
  /** The values as plain words, without labels. A blank line gives an empty row. */
  readonly rows: string[][];
  /** Undefined while the visitor has to choose it, as is `decimal`. */
  readonly separator: Separator | undefined;
  readonly decimal: DecimalMark | undefined;
  /** Why `rows` cannot be used. */
  readonly problem: string | undefined;
  /** Names the first cell that is not written as a plain number. */
  readonly notes: string[];
}

export function labelsIn(list: string): Set<number> {
  return new Set(list.match(/\d+/g)?.map(Number));
}

/** Undefined for lines such as `1,200` and `2,300`, which are either one column or two. */
function findSeparator(lines: readonly string[], decimal: string, isRagged: boolean): Separator | undefined {
  const bare = lines.map((line) => line.replace(/"[^"]*"/g, '""')).filter((line) => /[\S\t]/.test(line));
  const has = (pattern: RegExp) => bare.some((line) => pattern.test(line));
  if (has(/\t/)) return "tabs";
  if (has(/;\s*\S/)) return "semicolons";
  if (!has(/,/) || has(/\d +[-+]?\d/) || decimal === "comma") return "spaces";
  if (bare.some((line) => meaningsOf(line.trim()).length === 0)) return "commas";
  const widths = new Set(bare.map((line) => line.split(",").length));
  return (widths.size > 1 && !isRagged) || has(/\p{Sc}/u) ? "lines" : undefined;
}

/** Words of text with one space between them, as in `unit price`, stay one cell. */
function splitAtSpaces(line: string): string[] {
  const isText = (word = "") => /^\p{L}/u.test(word) && !isValue(word);
  const cells: string[] = [];
  for (const [, gap, spelled = ""] of line.trim().matchAll(/([ \t]*)([^ \t]+)/g)) {
    const word = spelled.replace(/[,;]$/, "");
    cells.push(gap === " " && isText(word) && isText(cells.at(-1)) ? `${cells.pop()} ${word}` : word);
  }
  return cells;
}

function split(line: string, separator: Separator): string[] {
  if (!/[\S\t]/.test(line)) return [];
  if (separator === "spaces") return splitAtSpaces(line);
  const mark = SEPARATORS[separator];
  const cell = new RegExp(`[ \ufeff]*(?:"((?:[^"]|"")*)" *|([^${mark}]*))${mark}`, "g");
  return Array.from(`${line}${mark}`.matchAll(cell), ([, quoted, bare = ""]) => (quoted ?? bare).trim());
}

/** The mark that makes numbers of more of the cells. Undefined for `1.200` and `950`, which suit both. */
function findDecimal(cells: readonly string[], separator: Separator | undefined): DecimalMark | undefined {
  const [point = 0, comma = 0] = DECIMAL_MARKS.map(
    (mark) => cells.filter((cell) => plainNumber(cell, mark)).length,
  );
  if (point !== comma) return point > comma ? "point" : "comma";
  // Where commas separate the cells, a decimal comma would be inside quotes.
  const doubtful = separator === "commas" ? cells.filter((cell) => cell.includes(",")) : cells;
  return doubtful.some((cell) => meaningsOf(cell).length > 1) ? undefined : "point";
}

interface Cell {
  readonly text: string;
  readonly row: number;
  readonly column: number;
}

function problemWith(cells: readonly Cell[], decimal: DecimalMark | undefined): string | undefined {
  const bad = cells.find(({ text }) => !plainNumber(text, decimal ?? "point"));
  if (bad) {
    const [place, orTick] = [`row ${bad.row}, column ${bad.column}`, "or tick its row or column as labels"];
    if (bad.text === "") return `A value is missing in ${place}. Put 0 or NaN there, ${orTick}.`;
    const withMark = meaningsOf(bad.text).length > 0 ? ` with a decimal ${decimal}` : "";
    return `"${bad.text}" in ${place} is not a number${withMark}. Correct it, ${orTick}.`;
  }
  const doubtful = decimal ? undefined : cells.find(({ text }) => meaningsOf(text).length > 1)?.text;
  return (
    doubtful &&
    `Is ${doubtful} the number ${meaningsOf(doubtful).map(Number).join(" or ")}? Choose the decimal mark.`
  );
}

/** With `isRagged`, rows may differ in length, so a row of empty cells is an empty sequence. */
export function readTable(text: string, format: TableFormat, isRagged: boolean): Table {
  const all = text.split(/\r\n?|\n/);
  const lines = all.slice(
    all.findIndex((line) => /[\S\t]/.test(line)),
    all.findLastIndex((line) => /[^\s,;]/.test(line)) + 1,
  );
  const [labelRows, labelColumns] = [labelsIn(format.labelRows), labelsIn(format.labelColumns)];
  const valueLines = lines.filter((_, index) => !labelRows.has(index + 1));
  const separator = Object.hasOwn(SEPARATORS, format.separator)
    ? (format.separator as Separator)
    : findSeparator(valueLines, format.decimal, isRagged);
  const cells = lines.map((line) => split(line, separator ?? "commas"));

  // pandas prints nothing above its index, so its headings belong one column further right.
  const [top = [], second = []] = cells;
  const isIndented = separator === "spaces" && /^ /.test(lines[0] ?? "");
  if (isIndented && !isRagged && top.length < second.length) top.unshift("");

  const rows = cells.flatMap((texts, index) => {
    if (labelRows.has(index + 1)) return [];
    const row = texts
      .map((text, at) => ({ text, row: index + 1, column: at + 1 }))
      .filter(({ column }) => !labelColumns.has(column));
    // Empty cells at the end do not count, but a row of nothing else must not pass for a blank line.
    return [row.slice(0, row.findLastIndex(({ text }) => text !== "") + 1 || Number(!isRagged))];
  });
  const values = rows.flat().map(({ text }) => text);
  const decimal = DECIMAL_MARKS.find((mark) => mark === format.decimal) ?? findDecimal(values, separator);
  const read = (cell: string) => plainNumber(cell, decimal ?? "point") ?? cell;
  const changed = values.find((cell) => read(cell) !== cell);
  const withComma = valueLines.find((line) => line.includes(","))?.trim();
  return {
    cells,
    rows: rows.map((row) => row.map(({ text }) => read(text))),
    separator,
    decimal,
    problem: separator
      ? problemWith(rows.flat(), decimal)
      : `Is ${withComma} one number or several? Choose what separates the values.`,
    notes: changed ? [`${changed} was read as ${read(changed)}.`] : [],
  };
}
