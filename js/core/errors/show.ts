// Callers' values as they appear in messages: short, and safe to print.
import { redactIfAddress } from "./addresses.js";

const MAX_TEXT_LENGTH = 200;
const MAX_ITEMS = 8;
/** Characters that JSON.stringify does not escape, but that a terminal would act on. */
const UNSAFE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export function quote(text: string): string {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = JSON.stringify(text.slice(0, MAX_TEXT_LENGTH)).replace(UNSAFE, escaped);
  return text.length > MAX_TEXT_LENGTH ? `${quoted}...` : quoted;
}

/** "an Int32Array", but "a Uint8Array". */
export function withArticle(className: string): string {
  return `${/^[AEIO]/.test(className) ? "an" : "a"} ${className}`;
}

export function show(value: unknown, depth = 0): string {
  if (typeof value === "string") return quote(redactIfAddress(value));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return depth > 1 ? "[...]" : `[${list(value, (item) => show(item, depth + 1))}]`;
  const kind = Object.prototype.toString.call(value).slice(8, -1);
  if (kind === "Object") return `an object with keys [${list(Object.keys(value), quote)}]`;
  return /^\w+$/.test(kind) ? withArticle(kind) : "an object";
}

/** Items with commas between them, cut after `max` items. */
export function list<T>(items: readonly T[], showItem: (item: T) => string, max = MAX_ITEMS): string {
  const shown = Array.from(items.slice(0, max), showItem);
  return (items.length > max ? [...shown, "..."] : shown).join(", ");
}

export function showDims(dims: readonly (number | string)[]): string {
  return `[${dims.map((dim) => show(dim)).join(", ")}]`;
}
