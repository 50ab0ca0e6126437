// Reads and writes tensors as people type and paste them.
import { QUOTED, readLists, readPrinted } from "./brackets.js";
import { isSheet, readRows } from "./lines.js";
import { formatList, plural, sizeOf } from "./shape.js";
import { type Nested, type Reading, wordsOf } from "./words.js";

/** A tensor whose cells are still the words that were typed. */
export interface TextTensor extends Partial<Pick<Reading, "type" | "notes">> {
  readonly words: readonly string[];
  readonly dims: readonly number[];
  /** Marks a ragged batch, whose `dims` are flat: how many of the words each sequence has. */
  readonly lengths?: readonly number[];
}

export class RaggedError extends Error {}

/** Rows as planes, which a blank line separates. One plane is a matrix, and one row a vector. */
function stack(rows: readonly string[][]): Nested<string>[] {
  const planes: string[][][] = [];
  for (const [index, row] of rows.entries()) {
    if (row.length === 0) continue;
    if (!rows[index - 1]?.length) planes.push([]);
    planes.at(-1)?.push(row);
  }
  const [first = []] = planes;
  if (planes.length <= 1) return first.length > 1 ? first : first.flat();
  if (rows.some(({ length }) => length > 1)) return planes;
  // That is how a spreadsheet copies a column with an empty cell.
  throw new Error(`A value is missing in row ${first.length + 1}. Put 0 there, or NaN for a gap.`);
}

function read(text: string, isRagged: boolean): Reading {
  if (/\.\.\.|…/.test(text)) {
    throw new Error("The dots stand for values that were not printed. Print them all, as with tolist().");
  }
  if (/[[\]]/.test(text) || (/[()]/.test(text) && !isSheet(text))) return readPrinted(text.trim());
  const rows = readRows(text, { isRagged });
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

export function readTensor(text: string): TextTensor {
  const { items, ...rest } = read(text, false);
  return { words: wordsOf(items), dims: dimsOf(items), ...rest };
}

/** Reads a sequence from each line, or from each inner list. */
export function readBatch(text: string): TextTensor {
  const { items, ...rest } = read(text, true);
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
    if (inBrackets(read(lines, lengths !== undefined).items) === inBrackets(items)) return lines;
  } catch {}
  return inBrackets(items);
}
