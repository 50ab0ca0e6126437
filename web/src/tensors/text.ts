// Reads and writes tensors as people type and paste them.
import { isPrinted, QUOTED, readLists, readPrinted } from "./brackets.js";
import { formatList, plural, sizeOf } from "./shape.js";
import { FORMAT_KEYS, NO_FORMAT, readTable, type Table, type TableFormat, valuesIn } from "./table.js";
import { isValue, linesOf, type Nested, type Reading, wordsOf } from "./words.js";

/** A tensor whose cells are still the words that were typed. */
export interface TextTensor extends Partial<Omit<Reading, "items">> {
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

/** The last line of a pandas Series, such as `Name: price, dtype: float64`. */
const SERIES_END = /(?:^|\n|, )dtype: (\w+)\s*$/;

function readSeries(text: string): Reading {
  // The last word of each line but the last. A line of one word is the name of the index.
  const value = /(?<=\S[ \t]+)\S+(?=[ \t\r]*\n\s*\S)/g;
  return {
    items: [...(text.match(value) ?? [])],
    type: text.match(SERIES_END)?.[1]?.toLowerCase(),
    notes: ["The index of the Series was left out."],
    withWords: ([...words]) => ({ text: text.replace(value, () => words.shift() ?? "") }),
  };
}

/** Typed text has a decimal point, so its commas only separate values. */
function readTyped(text: string): Reading<string[]> {
  const items = linesOf(text).map((line, row) => {
    const bare = line.trim().replace(/\s?[,;]$/, "");
    const words = bare ? bare.split(bare.includes(";") ? /\s*;\s*/ : /\s*,\s*|\s+/) : [];
    const bad = words.findIndex((word) => !isValue(word));
    if (bad < 0) return words;
    const place = `in row ${row + 1}, column ${bad + 1}`;
    throw new Error(
      words[bad] ? `"${words[bad]}" ${place} is not a number.` : `A value is missing ${place}.`,
    );
  });
  return { items, notes: [] };
}

/** Undefined for lists, a Series and typed text. A tab cannot be typed, so it always marks a table. */
export function tableIn(text: string, format: TableFormat, isRagged = false): Table | undefined {
  const isPasted = text.includes("\t") || FORMAT_KEYS.some((key) => format[key]);
  return isPasted && !isPrinted(text) && !SERIES_END.test(text)
    ? readTable(text, format, isRagged)
    : undefined;
}

function read(text: string, format: TableFormat, isRagged: boolean): Reading {
  if (/(^|[\s,[])(\.\.\.|…)/.test(text)) {
    throw new Error("The dots stand for values that were not printed. Print them all, as with tolist().");
  }
  if (isPrinted(text)) return readPrinted(text);
  if (SERIES_END.test(text)) return readSeries(text);
  const table = tableIn(text, format, isRagged);
  const rows = table ? valuesIn(table) : readTyped(text);
  return isRagged ? rows : { ...rows, items: stack(rows.items) };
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
    const { dims } = readTensor(values, { ...NO_FORMAT, pasted: "1" });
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
