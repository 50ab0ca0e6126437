// Text for a terminal or for generated code. Names come from untrusted files, so they are escaped.
import type { ValueInfo } from "../../onnx/types.js";

/** Control and format characters (escapes, bidi overrides), lone surrogates and line separators. */
const INVISIBLE = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu;

/** Escapes the characters that a terminal would act on as `\uXXXX`, which JSON and JavaScript read back. */
export function printable(text: string): string {
  const escapeUnit = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(INVISIBLE, (character) => character.split("").map(escapeUnit).join(""));
}

/** A printable string literal, for JSON and JavaScript alike. */
export function quote(text: string): string {
  return printable(JSON.stringify(text));
}

/** As `quote`, for a message: a long text is cut short. */
export function excerpt(text: string): string {
  return text.length > 40 ? `${quote(text.slice(0, 40))}...` : quote(text);
}

/** The first few of a list that may be long. */
export function excerpts(texts: readonly string[]): string {
  const shown = texts.slice(0, 8).map(excerpt);
  return (texts.length > shown.length ? [...shown, "..."] : shown).join(", ") || "none";
}

/** One argument of a command that the user may paste into a shell, where `>` or `$(...)` must stay text. */
export function shellWord(text: string): string {
  return /^[\w.,:/=?+-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function list(items: readonly unknown[]): string {
  return `[${items.join(", ")}]`;
}

export function counted(count: number | bigint, noun: string): string {
  return `${count} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** `float32 [batch, 3]`, with `?` for what is unknown. */
export function typeAndDims({ type, dims }: Pick<ValueInfo, "type" | "dims">): string {
  return printable(`${type ?? "?"} ${dims ? list(dims) : "[...]"}`);
}

/** Joins `words` with spaces into lines of at most `width` characters, or of one word. */
export function wrap(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last === undefined || last.length + 1 + word.length > width) lines.push(word);
    else lines[lines.length - 1] = `${last} ${word}`;
  }
  return lines;
}

/** Rows of a label and a text, with the texts in line. One very long label does not widen the rest. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const width = rows.reduce((widest, [label = ""]) => Math.max(widest, Math.min(label.length, 40)), 0);
  return rows.map(([label = "", text = ""]) => `${label.padEnd(width)}  ${text}`);
}
