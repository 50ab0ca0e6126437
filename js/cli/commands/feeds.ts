// The `--input` options of `scanpad run`, as feeds for a model.
import { existsSync } from "node:fs";
import type { Tensor } from "../../core/types.js";
import type { ValueInfo } from "../../onnx/types.js";
import { Failure, UsageError, withContext } from "../common/errors.js";
import { excerpt, excerpts, quote, typeAndDims } from "../common/text.js";
import { decodeFeeds, type JsonFeeds } from "../formats/json-feeds.js";
import { extensionOf, readDataFile, readTensorFile } from "../formats/tensor-file.js";

/** One `--input`. */
interface Source {
  /** A file's path, or JSON. */
  readonly text: string;
  /** The input that is named in front of it. */
  readonly named?: ValueInfo;
}

const JSON_VALUE = /^(?:[[{"].*[\]}"]|-?\d[\d.eE+-]*|true|false|NaN|-?Infinity)$/s;

function isPath(text: string): boolean {
  return !JSON_VALUE.test(text.trim());
}

function describe(inputs: readonly ValueInfo[]): string {
  return inputs.map((input) => `${quote(input.name)} (${typeAndDims(input)})`).join(", ") || "none";
}

/** Splits NAME=FILE. Names and paths may both contain "=", so the longest input name that matches is used. */
function splitOption(option: string, inputs: readonly ValueInfo[]): Source {
  const [named] = inputs
    .filter(({ name }) => option.startsWith(`${name}=`))
    .sort((a, b) => b.name.length - a.name.length);
  const text = named ? option.slice(named.name.length + 1) : option;
  if (text === "") throw new UsageError(`--input ${excerpt(option)} names no file`);
  if (!named && option.includes("=") && isPath(option) && !existsSync(option)) {
    const name = option.slice(0, option.indexOf("="));
    throw new Failure(`there is no input ${quote(name)}; the model's inputs are ${describe(inputs)}`);
  }
  return { text, named };
}

/** The input that need not be named: the only one, or the only one without a default. */
function soleInput([first, second]: readonly ValueInfo[]): ValueInfo | undefined {
  return !second || (second.optional && !first?.optional) ? first : undefined;
}

/** The library checks the type too, but its message could not name the file or suggest astype(). */
function checkType(path: string, tensor: Tensor, { name, type = tensor.type }: ValueInfo): void {
  if (tensor.type === type || (tensor.type === "int32" && type === "int64")) return;
  const advice = extensionOf(path) === "npy" ? "; convert the array with astype() before saving it" : "";
  throw new Failure(`${path}: it holds ${tensor.type}, but the input ${quote(name)} is ${type}${advice}`);
}

/** Returns undefined if the source is one unnamed tensor and the model has several inputs that it could be for. */
function readSource({ text, named }: Source, inputs: readonly ValueInfo[]): JsonFeeds | undefined {
  const sole = named ?? soleInput(inputs);
  const decode = (bytes: Uint8Array) => decodeFeeds(bytes, named ? [named] : inputs, sole);
  if (!isPath(text)) {
    return withContext(`the value of ${named ? quote(named.name) : "--input"}`, () =>
      decode(Buffer.from(text)),
    );
  }
  if (extensionOf(text) === "json") return readDataFile(text, decode);
  const tensor = readTensorFile(text);
  return sole && { tensors: new Map([[sole, tensor]]), otherKeys: [] };
}

/**
 * A tokenizer writes more than most models take, so keys that name no input are ignored. They are an
 * error if an input got no value, since one of them may be a misspelling of its name.
 */
function checkLeftOut(leftOut: readonly ValueInfo[], otherKeys: readonly string[]): void {
  const missing = leftOut.filter(({ optional }) => !optional);
  const unknown = otherKeys.length > 0 ? `there is no input ${excerpts(otherKeys)}` : "";
  if (missing.length > 0) {
    throw new Failure(
      `the model needs --input NAME=FILE for ${describe(missing)}${unknown && `; ${unknown}`}`,
    );
  }
  if (unknown && leftOut.length > 0) {
    throw new Failure(
      `${unknown}, and nothing is given for ${describe(leftOut)}; rename or remove such keys`,
    );
  }
}

/** Gives the feeds, and the paths of the files that they came from. */
export function readInputOptions(
  options: readonly string[],
  inputs: readonly ValueInfo[],
): { feeds: Record<string, Tensor>; paths: string[] } {
  const sources = options.map((option) => splitOption(option, inputs));
  const feeds = new Map<string, Tensor>();
  let otherKeys: string[] = [];
  for (const source of sources) {
    const { text, named } = source;
    const read = readSource(source, inputs);
    if (!read) {
      throw new UsageError(
        `--input ${excerpt(text)} needs NAME= in front; the model's inputs are ${describe(inputs)}`,
      );
    }
    for (const [input, tensor] of read.tensors) {
      if (feeds.has(input.name)) throw new UsageError(`--input is given twice for ${quote(input.name)}`);
      if (isPath(text)) checkType(text, tensor, input);
      feeds.set(input.name, tensor);
    }
    if (!named) otherKeys = otherKeys.concat(read.otherKeys);
  }
  checkLeftOut(
    inputs.filter(({ name }) => !feeds.has(name)),
    otherKeys,
  );
  return { feeds: Object.fromEntries(feeds), paths: sources.map(({ text }) => text).filter(isPath) };
}
