// The words that values are typed as.
import type { Scalar } from "scanpad";

export type Nested<Leaf> = Leaf | Nested<Leaf>[];

/** The values that some text holds, as nested lists of words. */
export interface Reading<Item = Nested<string>> {
  readonly items: Item[];
  /** The element type that the text states or implies, in its own spelling. */
  readonly type?: string | undefined;
  /** Sentences for the visitor about how the text was read. */
  readonly notes: readonly string[];
  /** For text with labels: the same text with other values, and the format that reads them back. */
  withWords?(words: readonly string[]): { text: string; separator?: string; decimal?: string };
}

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

const NAMED = new Map<string, Scalar>([
  ["true", true],
  ["false", false],
  ["nan", Number.NaN],
  ["null", Number.NaN],
  ["none", Number.NaN],
  ["inf", Number.POSITIVE_INFINITY],
  ["infinity", Number.POSITIVE_INFINITY],
  ["-inf", Number.NEGATIVE_INFINITY],
  ["-infinity", Number.NEGATIVE_INFINITY],
]);

/** Integers beyond 2^53 are BigInts. A word that is no value stays a string. */
export function scalarOf(word: string): Scalar {
  const text = word.replace("\u2212", "-").replace(/^(-?\d+)n$/, "$1");
  if (!DECIMAL.test(text)) return NAMED.get(text.toLowerCase()) ?? word;
  const number = Number(text);
  if (/^[-+]?\d+$/.test(text) && !Number.isSafeInteger(number)) return BigInt(text);
  return Number.isFinite(number) ? number : word;
}

export function isValue(word: string): boolean {
  return typeof scalarOf(word) !== "string";
}

/** The lines of `text`, without the blank ones at its start and end. */
export function linesOf(text: string): string[] {
  const lines = text.split(/\r\n?|\n/);
  return lines.slice(
    lines.findIndex((line) => /[\S\t]/.test(line)),
    lines.findLastIndex((line) => /[^\s,;]/.test(line)) + 1,
  );
}

export function wordsOf(nested: Nested<string>): string[] {
  return Array.isArray(nested) ? nested.flatMap(wordsOf) : [nested];
}
