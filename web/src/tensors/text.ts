// Reads and writes tensors as people type and paste them.
import type { Scalar } from "scanpad";
import { formatList, plural, sizeOf } from "./shape.js";

/** A tensor whose cells are still the words that were typed. */
export interface TextTensor {
  readonly words: readonly string[];
  readonly dims: readonly number[];
}

export type Nested<Leaf> = Leaf | Nested<Leaf>[];

const MAX_DEPTH = 8;
const TOKEN = /"[^"\n]*"|[[\]]|[^\s,;[\]]+/g;
const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** Such as `tensor([1., 2.])` or `array([1, 2], dtype=int8)`. */
const PRINTED_ARRAY = /^[\w.]+\((\[.*\])[^\]]*\)$/s;

const NAMED = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["nan", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["infinity", Number.POSITIVE_INFINITY],
  ["-inf", Number.NEGATIVE_INFINITY],
  ["-infinity", Number.NEGATIVE_INFINITY],
]);

/** Integers beyond 2^53 are BigInts. Any other word stays a string, for the library to judge. */
export function scalarOf(word: string): Scalar {
  const text = word.replace("\u2212", "-");
  if (!DECIMAL.test(text)) return NAMED.get(text.toLowerCase()) ?? word.replace(/^"(.*)"$/, "$1");
  const isLongInteger = /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text));
  return isLongInteger ? BigInt(text) : Number(text);
}

/** JSON, or NumPy's printed form without commas. Gives the items at the top level. */
function readBrackets(text: string): Nested<string>[] {
  const top: Nested<string>[] = [];
  const open = [top];
  for (const [token] of text.matchAll(TOKEN)) {
    if (token === "]") {
      open.pop();
      if (open.length === 0) throw new Error("A ] has no [ to match.");
      continue;
    }
    const item: Nested<string> = token === "[" ? [] : token;
    open.at(-1)?.push(item);
    if (Array.isArray(item)) open.push(item);
    if (open.length > MAX_DEPTH + 1) throw new Error(`Lists are nested more than ${MAX_DEPTH} deep.`);
  }
  if (open.length > 1) throw new Error("A [ is not closed.");
  return top;
}

function readRow(line: string): string[] {
  const fields = line.trim().split(/[\t;]/);
  const decimalComma = fields.find((field) => field.includes(","));
  if (fields.length > 1 && decimalComma && fields.every((field) => /^-?\d+(,\d+)?$/.test(field))) {
    throw new Error(`Is ${decimalComma} one number or two? Use a decimal point, or one kind of separator.`);
  }
  return line.match(TOKEN) ?? [];
}

/** A line is a row, and a blank line starts a new plane. */
function readLines(text: string): Nested<string> {
  const lines = text.split(/\r\n?|\n/).map((line) => line.trim());
  const blocks = lines.join("\n").split(/\n{2,}/);
  const planes = blocks.map((block) => block.split("\n").map(readRow));
  const [rows = []] = planes;
  if (planes.length > 1) return planes;
  return rows.length > 1 ? rows : rows.flat();
}

/** The words of `text` in their lists. A lone word gives a list of one, and Python's tuples are lists. */
export function readNested(pasted: string): Nested<string> {
  const text = (pasted.trim().match(PRINTED_ARRAY)?.[1] ?? pasted).replaceAll("(", "[").replaceAll(")", "]");
  if (/[,;][ \t]*[,;]/.test(text)) throw new Error("A value is missing between two separators.");
  if (!/[[\]]/.test(text)) return readLines(text.trim());
  const items = readBrackets(text);
  return items.length === 1 ? (items[0] ?? []) : items;
}

function dimsOf(nested: Nested<string>): number[] {
  if (!Array.isArray(nested)) return [];
  const [first = [], ...others] = nested.map(dimsOf);
  const odd = others.findIndex((dims) => `${dims}` !== `${first}`);
  if (odd < 0) return [nested.length, ...first];
  const size = (dims: number[] = []) => (dims.length === 0 ? "no list" : plural(sizeOf(dims), "value"));
  throw new Error(
    `Rows must be alike, but row 1 has ${size(first)} and row ${odd + 2} has ${size(others[odd])}.`,
  );
}

function wordsOf(nested: Nested<string>): string[] {
  return Array.isArray(nested) ? nested.flatMap(wordsOf) : [nested];
}

export function readTensor(text: string): TextTensor {
  const nested = readNested(text);
  return { words: wordsOf(nested), dims: dimsOf(nested) };
}

/** Reads `2, 3`, `[2, 3]`, `(2, 3)` or `2x3`. */
export function readDims(text: string): number[] {
  const words = text.split(/[\s,x×()[\]]+/).filter(Boolean);
  const bad = words.find((word) => !/^\d{1,9}$/.test(word));
  if (bad !== undefined) throw new Error(`A shape is whole numbers such as 2, 3, and ${bad} is not one.`);
  return words.map(Number);
}

export function reshape({ words }: TextTensor, dims: readonly number[]): TextTensor {
  if (words.length === sizeOf(dims)) return { words, dims };
  const needed = plural(sizeOf(dims), "value");
  throw new Error(`The shape ${formatList(dims)} holds ${needed}, not the ${words.length} given.`);
}

/** Text that `readTensor` reads back, for a tensor of rank 1 to 3 that has elements. */
export function writeTensor({ words, dims }: TextTensor): string {
  // Lines alone cannot show a leading axis of length 1.
  const bracketed = dims.length > 1 && dims[0] === 1;
  const write = (items: readonly string[], [length = 1, ...inner]: readonly number[]): string => {
    const size = sizeOf(inner);
    const part = (i: number) =>
      inner.length > 0 ? write(items.slice(i * size, (i + 1) * size), inner) : items[i];
    const parts = Array.from({ length }, (_, i) => part(i));
    return bracketed ? formatList(parts) : parts.join("\n".repeat(inner.length) || " ");
  };
  return write(words, dims);
}
