// Reads nested lists: JSON, and arrays as Python's libraries and JavaScript consoles print them.
import { isValue, type Nested, type Reading, scalarOf, wordsOf } from "./words.js";

const MAX_DEPTH = 8;

export const QUOTED = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/;
const TOKEN = new RegExp(String.raw`${QUOTED.source}|[\w.]*\(|[[\]),;]|[^\s[\](),;]+`, "g");

/** Calls that only wrap their argument. Any other, such as `arange(5)`, would have to be computed. */
const WRAPPER = /^(\w+\.)*(tensor|array|matrix|list|size|b?float\d+|u?int\d+|bool_?)\($/i;

/** Text around the values that `readLists` must not see: prompts, prefixes and keyword arguments. */
const DECORATIONS = [
  /^(Out ?)?\[\d+\]:/,
  /^\s*Parameter containing:/,
  /^\s*<tf\.\w+.*?numpy=|(?<=\))>$/gs,
  /^\s*(\w+Array)?\(\d+\)\s*(?=\[)/,
  /,\s*\w+ ?= ?(\([^)]*\)|<[^>]*>|'[^']*'|[\w.]+)/g,
  /\bnp\.(?=(True|False)_)|(?<=True|False)_/g,
];

interface OpenList {
  readonly opener: string;
  readonly items: Nested<string>[];
  hasComma: boolean;
}

function closed({ opener, items, hasComma }: OpenList): Nested<string> {
  const [first] = items;
  if (opener === "[") return items;
  if (opener !== "(") {
    if (first !== undefined && items.length === 1 && WRAPPER.test(opener)) return first;
    throw new Error(`This page reads values, and cannot work out ${opener}…). Paste what that prints.`);
  }
  if (typeof first === "string" && items.length === 1 && !hasComma) {
    throw new Error(`Is (${first}) a list or a negative number? Write [${first}] or -${first}.`);
  }
  return items;
}

/** The items at the top level. Commas are optional, as NumPy prints none, and tuples are lists. */
export function readLists(text: string): Nested<string>[] {
  let list: OpenList = { opener: "", items: [], hasComma: false };
  const outer: OpenList[] = [];
  let needsItem = true;
  for (const [token] of text.matchAll(TOKEN)) {
    const opens = /[[(]$/.test(token);
    if (token === ";") throw new Error("Put each row in brackets of its own, with no semicolon.");
    if (token === ",") {
      if (needsItem) throw new Error("A value is missing before a comma.");
      list.hasComma = true;
    } else if (opens) {
      if (outer.push(list) > MAX_DEPTH + 1) throw new Error(`Lists are nested more than ${MAX_DEPTH} deep.`);
      list = { opener: token, items: [], hasComma: false };
    } else if (token === "]" || token === ")") {
      const [parent, opener] = [outer.pop(), token === "]" ? "[" : "("];
      if (!parent || !list.opener.endsWith(opener)) throw new Error(`A ${token} has no ${opener} to match.`);
      parent.items.push(closed(list));
      list = parent;
    } else {
      list.items.push(token);
    }
    needsItem = opens || token === ",";
  }
  if (outer.length > 0) throw new Error(`A ${list.opener.at(-1)} is not closed.`);
  const [first] = list.items;
  return list.items.length === 1 && Array.isArray(first) ? first : list.items;
}

/** Python's other names for element types. In PyTorch, `float` and `int` have 32 bits. */
// biome-ignore format: a table
const ALIASES = new Map([
  ["torch.float", "float32"], ["single", "float32"], ["float", "float64"], ["double", "float64"], ["half", "float16"],
  ["torch.int", "int32"], ["int", "int64"], ["long", "int64"], ["short", "int16"],
]);

/** NumPy and PyTorch print a dtype only when it is not their default for such values. */
function typeOf(text: string, words: readonly string[]): string | undefined {
  const [, stated] =
    text.match(/\bdtype ?= ?['"]?([^\s,)'"]+)/) ??
    text.match(/\bnp\.(float\d+|u?int\d+)\(/) ??
    text.match(/^(?:Big)?(Float\d+|Uint\d+|Int\d+)(?:Clamped)?Array/) ??
    [];
  if (stated) {
    // As in `np.bool_`.
    const name = stated.replace(/^\w+\.|_$/g, "").toLowerCase();
    return ALIASES.get(stated) ?? ALIASES.get(name) ?? name;
  }
  const [, printer] = text.match(/\b(tensor|array)\(/) ?? [];
  if (!printer || words.length === 0 || !words.every(isValue)) return undefined;
  if (words.every((word) => typeof scalarOf(word) === "boolean")) return "bool";
  if (words.every((word) => /^-?\d+$/.test(word))) return "int64";
  return printer === "tensor" ? "float32" : "float64";
}

const undecorated = (text: string) =>
  DECORATIONS.reduce((rest, pattern) => rest.replace(pattern, ""), text.trim()).trim();

/** Whether `text` is a list or a call. Brackets in a table, as in `Price (USD)`, make it neither. */
export function isPrinted(text: string): boolean {
  return /^(\[|[\w.]*\((\s*[[(]|[^\t]*\)$))/.test(undecorated(text));
}

export function readPrinted(text: string): Reading {
  const items = readLists(undecorated(text));
  return { items, type: typeOf(text.trim(), wordsOf(items)), notes: [] };
}
