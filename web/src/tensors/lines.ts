// Reads a row from each line: typed text, CSV, a spreadsheet's cells, and what pandas prints.
import { withoutLabels } from "./labels.js";
import { CURRENCY, numeralReader } from "./numerals.js";
import type { Reading } from "./words.js";

/** Nobody types these: a tab between cells, money, or thousands set off by a space that does not break. */
const SHEET = new RegExp(String.raw`\t|${CURRENCY.source}|\d[\u00a0\u202f]\d{3}`);

const SERIES_FOOTER = /(?:^|, )dtype: (\w+)$/;

/** A line that could be one number with a comma in it, or with none. */
const ONE_NUMERAL = /^-?([1-9]\d{0,2}(,\d{3})+(\.\d+)?|\d+([.,]\d+)?)$/;

/** As a list, this would have a number with a leading zero, or a fraction in only its last item. */
const UNLIKE_A_LIST = /,0\d|,\d{3}\./;

/** A row for each line, and an empty one for a blank line. */
export interface Rows extends Reading {
  readonly items: string[][];
}

export function isSheet(text: string): boolean {
  return SHEET.test(text);
}

function oneOrMore(word: string): Error {
  return new Error(
    `Is ${word} one number or several? Write it with no comma, or put a space after each comma.`,
  );
}

/** An empty string stands where two separators have nothing between them. */
function splitTyped(line: string): string[] {
  const hasSemicolons = /;\s*\S/.test(line);
  const joined = line.split(/[\s;]/).find((word) => /\d,\d/.test(word));
  if (joined && (hasSemicolons || /[^\s,]\s+[^\s,]/.test(line))) throw oneOrMore(joined);
  if (hasSemicolons && /[^\s;][\s,]+[^\s;]/.test(line)) {
    throw new Error("Does the semicolon end a value or a row? Put each row on a line of its own.");
  }
  return line.trim().split(/\s*[,;]\s*|\s+/);
}

/** A column of 1,200 and 2,300 looks just like CSV with two columns. */
function noteOnCommas(lines: readonly string[]): string[] {
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  const first = filled.find((line) => line.includes(","));
  if (!first || !filled.every((line) => ONE_NUMERAL.test(line))) return [];
  const unlikely = filled.find((line) => UNLIKE_A_LIST.test(line));
  if (unlikely) throw oneOrMore(unlikely);
  return [
    `${first} was read as ${first.split(",").length} values. If it is one number, write it with no comma.`,
  ];
}

function readSeries(lines: readonly string[], type: string): Rows {
  // The index may have a name, which gets a line of its own.
  const entries = lines.map((line) => line.trim().split(/\s+/)).filter(({ length }) => length > 1);
  const notes = ["The index of the Series was left out."];
  return { items: [entries.map((words) => words.at(-1) ?? "")], type, notes };
}

function checkFilled(rows: readonly string[][]): void {
  for (const [row, cells] of rows.entries()) {
    const column = cells.indexOf("");
    if (column < 0) continue;
    throw new Error(
      `A value is missing in row ${row + 1}, column ${column + 1}. Put 0 there, or NaN for a gap.`,
    );
  }
}

/** Where `isRagged`, rows may be of any length, so a short first one is no sign of labels. */
export function readRows(text: string, { isRagged = false } = {}): Rows {
  const all = text.split(/\r\n?|\n/);
  const lines = all.slice(
    all.findIndex((line) => /[\S\t]/.test(line)),
    all.findLastIndex((line) => /\S/.test(line)) + 1,
  );
  const [, seriesType] = lines.at(-1)?.trim().match(SERIES_FOOTER) ?? [];
  if (seriesType) return readSeries(lines.slice(0, -1), seriesType);

  const hasCells = isSheet(text);
  const split = (line: string) => {
    const cells = hasCells ? line.split("\t").map((cell) => cell.trim()) : splitTyped(line);
    const length = cells.findLastIndex((cell) => cell !== "") + 1;
    // A row of empty cells is missing its values, where a blank line only ends a plane.
    return cells.slice(0, length || Number(cells.length > 1 && !isRagged));
  };
  const table = lines.map(split);
  const { rows, notes } = isRagged
    ? { rows: table, notes: [] }
    : withoutLabels(table, /^ /.test(lines[0] ?? ""));
  checkFilled(rows);
  if (!hasCells) return { items: rows, notes: [...notes, ...noteOnCommas(lines)] };

  const cells = rows.flat();
  const read = numeralReader(cells);
  const changed = cells.find((cell) => read(cell) !== cell);
  return {
    items: rows.map((row) => row.map(read)),
    notes: changed ? [...notes, `${changed} was read as ${read(changed)}.`] : notes,
  };
}
