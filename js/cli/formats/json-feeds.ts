// JSON for a model's inputs: one tensor, or an object that holds tensors by name, as a tokenizer writes it.

import type { Tensor } from "../../core/types.js";
import type { ValueInfo } from "../../onnx/types.js";
import { Failure, withContext } from "../common/errors.js";
import { excerpt, excerpts, quote } from "../common/text.js";
import { type Declared, decodeJson, openJson, readJsonTensor, TENSOR_KEYS } from "./json-reader.js";
import type { JsonScanner } from "./json-scanner.js";

export interface JsonFeeds {
  readonly tensors: ReadonlyMap<ValueInfo, Tensor>;
  /** The keys that name no input. */
  readonly otherKeys: readonly string[];
}

/** Where each value of an object starts, by key. */
function readMembers(scanner: JsonScanner): Map<string, number> {
  const members = new Map<string, number>();
  scanner.readMembers((key) => {
    members.set(key, scanner.offset);
    scanner.skipValue();
  });
  scanner.expectEnd();
  return members;
}

/** A tokenizer writes one text as a flat list, which for `[batch, length]` is a batch of one. */
function asBatchOfOne({ type, dims }: Declared): Declared {
  const [first, ...rest] = dims ?? [];
  const isOpen = /batch/i.test(String(first)) && rest.some((dim) => typeof dim === "string");
  return { type, dims: isOpen ? [1, ...rest] : dims };
}

/**
 * @param inputs those that the keys of an object may name
 * @param sole the input that a lone tensor is for
 * @returns undefined for a lone tensor if there is no such input
 */
export function decodeFeeds(
  bytes: Uint8Array,
  inputs: readonly ValueInfo[],
  sole: ValueInfo | undefined,
): JsonFeeds | undefined {
  const scanner = openJson(bytes);
  const start = scanner.offset;
  const members = scanner.token === "{" ? readMembers(scanner) : undefined;
  if (!members && !sole) {
    // Text that is not JSON is an error, and must not pass for a lone tensor.
    scanner.skipValue();
    scanner.expectEnd();
  }
  const named = inputs.filter(({ name }) => members?.has(name));
  const names = new Set(named.map(({ name }) => name));
  const otherKeys = [...(members?.keys() ?? [])].filter((key) => !names.has(key));

  // An input may itself be called "data". The object then holds inputs by name if another input's name
  // is among its keys, or if "data" holds an object. Otherwise it is one { type, dims, data } tensor.
  scanner.moveTo(members?.get("data") ?? start);
  const mayBeTensor = scanner.token !== "{" && named.every(({ name }) => TENSOR_KEYS.includes(name));
  if (!members || (mayBeTensor && (sole || otherKeys.length > 0))) {
    return sole && { tensors: new Map([[sole, decodeJson(bytes, sole)]]), otherKeys: [] };
  }

  if (named.length === 0) {
    const expected = `${sole ? '"data" or ' : ""}the name of an input: ${inputs.map(({ name }) => quote(name)).join(", ")}`;
    throw new Failure(`the object's keys are ${excerpts(otherKeys)}, but one must be ${expected}`);
  }
  const read = (input: ValueInfo) => {
    scanner.moveTo(members.get(input.name) ?? start);
    return withContext(excerpt(input.name), () => readJsonTensor(scanner, asBatchOfOne(input)));
  };
  return { tensors: new Map(named.map((input) => [input, read(input)])), otherKeys };
}
