// Reads and writes tensors as people type and paste them.
import { QUOTED, readLists, readPrinted } from "./brackets.js";
import { formatList, plural, sizeOf } from "./shape.js";
import { NO_FORMAT, readTable, type Table, type TableFormat } from "./table.js";
import { type Nested, type Reading, wordsOf } from "./words.js";

/** A tensor whose cells are still the words that were typed. */
export interface TextTensor extends Partial<Pick<Reading, "type" | "notes">> {
  readonly words: readonly string[];
  readonly dims: readonly number[];
  /** Marks a ragged batch, whose `dims` are flat: how many of the words each sequence has. */
  readonly lengths?: readonly number[];
}

export class RaggedError extends Error {}

/** Groups rows into planes at blank lines. One plane is a matrix, and one row or column is a vector. */
function stack(rows: readonly string[][]): Nested<string>[] {
  const planes: string[][][] = [];
  for (const [index, row] of rows.entries()) {
    if (row.length === 0) continue;
    if (!rows[index - 1]?.length) planes.push([]);
    planes.at(-1)?.push(row);
  }
  const [first = []] = planes;
  if (planes.length <= 1)
    return first.length > 1 && first.some(({ length }) => length > 1) ? first : first.flat();
  if (rows.some(({ length }) => length > 1)) return planes;
  // A spreadsheet copies an empty cell of a single column as a blank line.
  throw new Error(`A value is missing after the first ${first.length}. Put 0 or NaN in the blank line.`);
}

/** A pandas Series, which ends in a line such as `Name: price, dtype: float64`. */
function readSeries(text: string): Reading | undefined {
  const lines = text.trim().split(/\r\n?|\n/);
  const [, type] = lines.pop()?.match(/(?:^|, )dtype: (\w+)$/) ?? [];
  if (!type) return undefined;
  // A line of one word is the name of the index.
  const entries = lines.map((line) => line.trim().split(/\s+/)).filter(({ length }) => length > 1);
  const items = entries.map((words) => words.at(-1) ?? "");
  return { items, type: type.toLowerCase(), notes: ["The index of the Series was left out."] };
}

/** Calls `onTable` if the text is a table, before any problem with that table is thrown. */
function read(
  text: string,
  format: TableFormat,
  isRagged: boolean,
  onTable?: (table: Table) => void,
): Reading {
  if (/(^|[\s,[])(\.\.\.|…)/.test(text)) {
    throw new Error("The dots stand for values that were not printed. Print them all, as with tolist().");
  }
  const printed = readPrinted(text) ?? readSeries(text);
  if (printed) return printed;
  const table = readTable(text, format, isRagged);
  onTable?.(table);
  if (table.problem) throw new Error(table.problem);
  return { items: isRagged ? table.rows : stack(table.rows), notes: table.notes };
}

/** The table to show the visitor. There is none for lists, or for plain numbers that need no choice. */
export function tableToShow(text: string, format: TableFormat, isRagged = false): Table | undefined {
  let table: Table | undefined;
  try {
    const { items, notes } = read(text, format, isRagged, (found) => {
      table = found;
    });
    if (!isRagged) dimsOf(items);
    const { separator, decimal, labelRows, labelColumns } = format;
    return notes.length > 0 || separator || decimal || labelRows || labelColumns ? table : undefined;
  } catch {
    return table;
  }
}

function dimsOf(nested: Nested<string>): number[] {
  if (!Array.isArray(nested)) return [];
  const [first = [], ...others] = nested.map(dimsOf);
  const odd = others.findIndex((dims) => `${dims}` !== `${first}`);
  if (odd < 0) return [nested.length, ...first];
  const size = (dims: number[] = []) =>
    dims.length > 1
      ? `the shape ${formatList(dims)}`
      : dims.length
        ? plural(sizeOf(dims), "value")
        : "no list";
  const part = first.length > 1 ? "plane" : "row";
  throw new RaggedError(
    `Each ${part} must be like the first, but ${part} 1 has ${size(first)} and ${part} ${odd + 2} has ${size(others[odd])}.`,
  );
}

export function readTensor(text: string, format = NO_FORMAT): TextTensor {
  const { items, ...rest } = read(text, format, false);
  return { words: wordsOf(items), dims: dimsOf(items), ...rest };
}

/** Reads a sequence from each line, or from each inner list. */
export function readBatch(text: string, format = NO_FORMAT): TextTensor {
  const { items, ...rest } = read(text, format, true);
  const sequences = items.some(Array.isArray) ? items : [items];
  if (sequences.some((sequence) => !Array.isArray(sequence) || sequence.some(Array.isArray))) {
    throw new Error("Each sequence must be one list of values, on a line or in brackets of its own.");
  }
  const words = wordsOf(items);
  return { words, dims: [words.length], lengths: sequences.map(({ length }) => length), ...rest };
}

function unquote(word: string): string {
  if (!new RegExp(`^(${QUOTED.source})$`).test(word)) return word;
  return word.startsWith('"') ? JSON.parse(word) : word.slice(1, -1);
}

/** Keeps each string as it was typed. Tabs separate them, or else spaces and commas outside quotes. */
export function readStrings(text: string): TextTensor {
  const word = new RegExp(String.raw`${QUOTED.source}|[^\s,]+`, "g");
  const split = (line: string) => (text.includes("\t") ? line.split("\t") : [...(line.match(word) ?? [])]);
  const lines = text.replace(/^[\r\n]+|[\r\n]+$/g, "").split(/\r\n?|\n/);
  const items = /^\s*\[\s*["'[]/.test(text) ? readLists(text) : stack(lines.map(split));
  return { words: wordsOf(items).map(unquote), dims: dimsOf(items) };
}

/** Reads `2, 3`, `[2, 3]`, `(2, 3)`, `2x3` or `torch.Size([2, 3])`. */
export function readDims(text: string): number[] {
  const words = text.split(/torch\.Size|[\s,x×()[\]]+/).filter(Boolean);
  const bad = words.find((word) => !/^\d{1,9}$/.test(word));
  if (bad !== undefined) throw new Error(`A shape is whole numbers such as 2, 3, and ${bad} is not one.`);
  return words.map(Number);
}

export function reshape(tensor: TextTensor, dims: readonly number[]): TextTensor {
  const { length } = tensor.words;
  if (length === sizeOf(dims)) return { ...tensor, dims };
  throw new Error(
    `The shape ${formatList(dims)} holds ${plural(sizeOf(dims), "value")}, not the ${length} given.`,
  );
}

/** Whether the text of Shape should be kept when `values` are pasted: they are a flat list that fills it. */
export function keepsShape(shape: string, values: string): boolean {
  if (shape.trim() === "") return false;
  try {
    const { dims } = readTensor(values);
    return dims.length === 1 && dims[0] === sizeOf(readDims(shape));
  } catch {
    return false;
  }
}

/** Cuts `items` into runs of these lengths. */
export function cutInto<Run>(
  items: { slice(from: number, to: number): Run },
  lengths: readonly number[],
): Run[] {
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return items.slice(end - length, end);
  });
}

function nest(words: readonly string[], [length = 1, ...inner]: readonly number[]): Nested<string>[] {
  if (inner.length === 0) return [...words];
  return cutInto(words, Array(length).fill(sizeOf(inner))).map((part) => nest(part, inner));
}

function inBrackets(item: Nested<string>): string {
  return Array.isArray(item) ? formatList(item.map(inBrackets)) : item;
}

function inLines(item: Nested<string>, rank: number): string {
  if (!Array.isArray(item)) return item;
  return item.map((inner) => inLines(inner, rank - 1)).join("\n".repeat(rank - 1) || " ");
}

/**
 * Text that reads back as this tensor of rank 1 to 3, or as this batch. It has brackets where lines
 * would be read otherwise, as with a leading axis of length 1.
 */
export function writeTensor({ words, dims, lengths }: TextTensor): string {
  const items = lengths ? cutInto(words, lengths).map((run) => [...run]) : nest(words, dims);
  const lines = inLines(items, lengths ? 2 : dims.length);
  try {
    if (inBrackets(read(lines, NO_FORMAT, lengths !== undefined).items) === inBrackets(items)) return lines;
  } catch {}
  return inBrackets(items);
}
