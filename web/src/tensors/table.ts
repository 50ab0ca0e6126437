// Reads a pasted table: CSV, a spreadsheet's cells or a DataFrame. Labels are never guessed, and
// text that can mean two sets of numbers is not read until the visitor has chosen one.
import { DECIMAL_MARKS, type DecimalMark, meaningsOf, plainNumber } from "./numerals.js";
import { isValue, linesOf, type Reading, scalarOf } from "./words.js";

export const SEPARATORS = { tabs: "\t", semicolons: ";", commas: ",", spaces: " ", lines: "\n" };
type Separator = keyof typeof SEPARATORS;

/** The format of typed text. A table is `pasted`, and has the visitor's choices. Labels count from 1: "1 2". */
export const NO_FORMAT = { pasted: "", separator: "", decimal: "", labelRows: "", labelColumns: "" };
export type TableFormat = typeof NO_FORMAT;
export const FORMAT_KEYS = Object.keys(NO_FORMAT) as (keyof TableFormat)[];

interface Cell {
  readonly text: string;
  readonly row: number;
  readonly column: number;
}

export interface Table {
  /** Each line as it was split, with its labels. */
  readonly cells: readonly (readonly string[])[];
  /** The cells that are not labels. A blank line gives an empty row. */
  readonly rows: readonly (readonly Cell[])[];
  /** Undefined while the visitor has to choose it, as is `decimal`. */
  readonly separator: Separator | undefined;
  readonly decimal: DecimalMark | undefined;
}

export function labelsIn(list: string): Set<number> {
  return new Set(list.match(/\d+/g)?.map(Number));
}

/** What changes in `format` when `before` becomes `text`. A table's choices last no longer than it does. */
export function formatAfter(
  format: TableFormat,
  before: string,
  text: string,
  isPasted: boolean,
): Partial<TableFormat> {
  if (text.trim().length <= 1 || isValue(text.trim())) return NO_FORMAT;
  if (isPasted) return { ...NO_FORMAT, pasted: "1" };
  // When lines come or go, a tick must not pass to the line that takes its number.
  const [old, lines] = [linesOf(before), linesOf(text)];
  const stays = (row: number) => old.length === lines.length || old[row - 1] === lines[row - 1];
  return { labelRows: [...labelsIn(format.labelRows)].filter(stays).join(" ") };
}

/** Undefined for lines such as `1,200` and `2,300`, which are either one column or two. */
function findSeparator(lines: readonly string[], decimal: string): Separator | undefined {
  const bare = lines.map((line) => line.replace(/"[^"]*"/g, '""')).filter((line) => /[\S\t]/.test(line));
  const has = (pattern: RegExp) => bare.some((line) => pattern.test(line));
  if (has(/\t/)) return "tabs";
  if (has(/;\s*\S/)) return "semicolons";
  const mayBeColumn = bare.every((line) => meaningsOf(line.trim()).length > 0);
  if (mayBeColumn && has(/\p{Sc}/u)) return "lines";
  if (!has(/,/) || decimal === "comma") return "spaces";
  if (mayBeColumn) return undefined;
  return has(/\d +[-+]?\d/) ? "spaces" : "commas";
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

/** With `isRagged`, rows may differ in length, so a row of empty cells is an empty sequence. */
export function readTable(text: string, format: TableFormat, isRagged: boolean): Table {
  const lines = linesOf(text);
  const [labelRows, labelColumns] = [labelsIn(format.labelRows), labelsIn(format.labelColumns)];
  const valueLines = lines.filter((_, index) => !labelRows.has(index + 1));
  const separator = Object.hasOwn(SEPARATORS, format.separator)
    ? (format.separator as Separator)
    : findSeparator(valueLines, format.decimal);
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
  return { cells, rows, separator, decimal };
}

/** The values as plain words. Throws what the visitor has to correct or choose. */
export function valuesIn({ cells, rows, separator, decimal }: Table): Reading<string[]> {
  const values = rows.flat();
  if (!separator) {
    const line = cells[(values.find(({ column }) => column > 1)?.row ?? 1) - 1];
    throw new Error(`Is ${line} one number or several? Choose what separates the values.`);
  }
  const read = ({ text, row, column }: Cell): string => {
    const word = plainNumber(text, decimal ?? "point");
    if (word) return word;
    const [place, orTick] = [`row ${row}, column ${column}`, "or tick its row or column as labels"];
    if (text === "") throw new Error(`A value is missing in ${place}. Put 0 or NaN there, ${orTick}.`);
    const withMark = meaningsOf(text).length > 0 ? ` with a decimal ${decimal ?? "point"}` : "";
    throw new Error(`"${text}" in ${place} is not a number${withMark}. Correct it, ${orTick}.`);
  };
  const items = rows.map((row) => row.map(read));
  if (!decimal) {
    const text = values.find(({ text }) => meaningsOf(text).length > 1)?.text ?? "";
    throw new Error(
      `Is ${text} the number ${meaningsOf(text).map(Number).join(" or ")}? Choose the decimal mark.`,
    );
  }
  const changed = values.find((cell) => read(cell) !== cell.text);
  return {
    items,
    notes: changed ? [`${changed.text} was read as ${read(changed)}.`] : [],
    withWords(words) {
      const lines = cells.map((line) => [...line]);
      for (const [index, cell] of values.entries()) {
        const word = words[index] ?? "";
        const text = decimal === "comma" ? `${scalarOf(word)}`.replace(".", ",") : word;
        if (word !== read(cell)) lines[cell.row - 1]?.splice(cell.column - 1, 1, text);
      }
      // Two spaces, since one may stand inside a label.
      const mark = separator === "spaces" ? "  " : SEPARATORS[separator];
      const quoted = (text: string) => (text.includes(mark) ? `"${text}"` : text);
      return { text: lines.map((line) => line.map(quoted).join(mark)).join("\n"), separator, decimal };
    },
  };
}
