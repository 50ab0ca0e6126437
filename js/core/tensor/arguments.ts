// Checks on plain arguments: options, flags, integers and dims.

import { MAX_RANK } from "../../wasm/generated/abi.js";
import { invalid } from "../errors/error.js";
import { quote, show } from "../errors/show.js";
import { checkAttached, classOf, lengthOf } from "../storage/arrays.js";
import type { TypedArray } from "../types.js";

export { MAX_RANK };

const NO_OPTIONS = Object.freeze({});

/** Refuses anything but an object of named values: an array, a Map and a promise are refused too. */
export function checkRecord(value: unknown, label: string, exampleContent: string): void {
  const isObject = typeof value === "object" && value !== null;
  if (isObject && Object.getPrototypeOf(value) === Object.prototype) return;
  if (isObject && !(Symbol.iterator in value) && !(Symbol.toStringTag in value)) return;
  throw invalid(`${label} is ${show(value)}, and must be an object such as { ${exampleContent} }`);
}

/** Reads each value of an optional record with `read`. */
export function readRecord<T>(
  record: unknown,
  label: string,
  exampleContent: string,
  read: (value: unknown, label: string) => T,
): Map<string, T> {
  if (record === undefined) return new Map();
  checkRecord(record, label, exampleContent);
  return new Map(
    Object.entries(record as object).map(([key, value]) => [key, read(value, `${label}[${quote(key)}]`)]),
  );
}

/** Refuses anything but an object with only these keys, or nothing. */
export function checkOptions<T extends object>(
  options: T | undefined,
  names: readonly string[],
  label = "options",
): Partial<T> {
  if (options === undefined) return NO_OPTIONS;
  checkRecord(options, label, names[0] as string);
  for (const name in options) {
    if (!names.includes(name))
      throw invalid(`there is no option ${quote(name)}; the options are ${names.join(", ")}`);
  }
  return options;
}

const NO_NAMES: readonly string[] = [];

/**
 * The option names worth reading: the keys of a plain object, or else all of `names`. Looking up an absent
 * option takes as long as scanning thirty floats. If a key is not in `names`, call `checkOptions`.
 */
export function givenNames(options: object | undefined, names: readonly string[]): readonly string[] {
  if (options === undefined) return NO_NAMES;
  if (options !== null && Object.getPrototypeOf(options) === Object.prototype)
    return Object.getOwnPropertyNames(options);
  checkOptions(options, names);
  return names;
}

/** ONNX writes its flags as 0 and 1, so those count too. */
export function readFlag(value: unknown, label: string): boolean {
  if (value === undefined || value === false || value === 0) return false;
  if (value === true || value === 1) return true;
  throw invalid(`${label} is ${show(value)}, and must be true or false`);
}

/** The index of `value` in `choices`. The first choice is the default. */
export function readChoice(value: unknown, choices: readonly string[], label: string, advice = ""): number {
  const index = value === undefined ? 0 : choices.indexOf(value as string);
  if (index >= 0) return index;
  throw invalid(`${label} is ${show(value)}, and must be one of ${choices.map(quote).join(", ")}${advice}`);
}

export function readInteger(value: unknown, label: string, min = -Number.MAX_SAFE_INTEGER): number {
  const number = typeof value === "bigint" ? Number(value) : value;
  if (Number.isSafeInteger(number) && (number as number) >= min) return (number as number) + 0;
  const range = min >= 0 ? `from ${min} to 2^53 - 1` : "of magnitude below 2^53";
  throw invalid(`${label} is ${show(value)}, and must be an integer ${range}`);
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return typeof value === "object" && (Array.isArray(value) || classOf(value) !== undefined);
}

/** The length of a plain or typed array. A detached typed array is refused, since it would pass for an empty one. */
export function lengthOfList(list: ArrayLike<unknown>, label: string): number {
  if (Array.isArray(list)) return list.length;
  checkAttached(list as TypedArray, label);
  return lengthOf(list);
}

/** The limit of `copyList`: far more items than a list of settings needs, and few enough to copy at once. */
const MAX_LIST_LENGTH = 2 ** 22;

export function copyList(items: ArrayLike<unknown>, label: string): unknown[] {
  const length = lengthOfList(items, label);
  if (length <= MAX_LIST_LENGTH) return Array.from(items);
  throw invalid(`${label} has ${length} items, and the limit is ${MAX_LIST_LENGTH}`);
}

/** Copies a list of at most MAX_RANK integers. Messages call it `owner + part`, as in "out" + ".dims". */
export function readIntegers(
  value: unknown,
  owner: string,
  min = -Number.MAX_SAFE_INTEGER,
  part = "",
): number[] {
  if (!isList(value)) throw invalid(`${owner + part} is ${show(value)}, and must be a list of integers`);
  const length = lengthOfList(value, owner);
  if (length > MAX_RANK)
    throw invalid(`${owner + part} has ${length} values, and the limit on rank is ${MAX_RANK}`);
  const integers = Array<number>(length > 0 ? length | 0 : 0);
  for (let i = 0; i < integers.length; i++) {
    const item = value[i];
    // The usual item skips `readInteger`, whose label is costly to build.
    const plain = Number.isSafeInteger(item) && (item as number) >= min;
    integers[i] = plain ? (item as number) + 0 : readInteger(item, `${owner + part}[${i}]`, min);
  }
  return integers;
}

export function readDims(value: unknown, owner: string, part?: string): number[] {
  return readIntegers(value, owner, 0, part);
}

/** One axis or a list of them, as given. */
export function readAxes(value: unknown, label: string): number[] {
  return isList(value) ? readIntegers(value, label) : [readInteger(value, label)];
}
