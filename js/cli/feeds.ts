// The `--input` options of `scanpad run`, as feeds for a model.
import { existsSync } from "node:fs";
import type { ValueInfo } from "../onnx/types.js";
import type { Tensor } from "../types.js";
import { concerning, Failure, UsageError } from "./errors.js";
import { decodeJson } from "./formats/json-reader.js";
import { readTensorFile } from "./formats/tensor-file.js";
import { excerpt, quote, typeAndDims } from "./text.js";

/** Where an input's value comes from: a file's path, or JSON. */
export type Sources = ReadonlyMap<ValueInfo, string>;

const JSON_VALUE = /^(?:[[{"].*[\]}"]|-?\d[\d.eE+-]*|true|false|NaN|-?Infinity)$/s;

function describe(inputs: readonly ValueInfo[]): string {
  return inputs.map((input) => `${quote(input.name)} (${typeAndDims(input)})`).join(", ") || "none";
}

/** Names and paths may both hold "=", so the longest name that fits wins. */
function splitOption(option: string, inputs: readonly ValueInfo[]): [ValueInfo, string] {
  const [named] = inputs
    .filter(({ name }) => option.startsWith(`${name}=`))
    .sort((a, b) => b.name.length - a.name.length);
  if (named) return [named, option.slice(named.name.length + 1)];
  const known = `the model's inputs are ${describe(inputs)}`;
  if (option.includes("=") && !existsSync(option)) {
    throw new Failure(`there is no input ${quote(option.slice(0, option.indexOf("=")))}; ${known}`);
  }
  const [first, second] = inputs;
  if (first && (!second || (second.optional && !first.optional))) return [first, option];
  throw new UsageError(`--input ${excerpt(option)} needs NAME= in front; ${known}`);
}

export function matchInputs(options: readonly string[], inputs: readonly ValueInfo[]): Sources {
  const sources = new Map<ValueInfo, string>();
  for (const option of options) {
    const [input, source] = splitOption(option, inputs);
    if (sources.has(input)) throw new UsageError(`--input is given twice for ${quote(input.name)}`);
    if (source === "") throw new UsageError(`--input ${excerpt(option)} names no file`);
    sources.set(input, source);
  }
  const missing = inputs.filter((input) => !input.optional && !sources.has(input));
  if (missing.length > 0) throw new Failure(`the model needs --input NAME=FILE for ${describe(missing)}`);
  return sources;
}

export function isPath(source: string): boolean {
  return !JSON_VALUE.test(source.trim());
}

/** The library would refuse these too, but could name neither the file nor the cure. */
function readFileFor(input: ValueInfo, path: string): Tensor {
  const tensor = readTensorFile(path, input);
  const { name, type = tensor.type } = input;
  if (tensor.type === type || (tensor.type === "int32" && type === "int64")) return tensor;
  const cure = /\.npy$/i.test(path) ? "; convert the array with astype() before saving it" : "";
  throw new Failure(`${path}: it holds ${tensor.type}, but the input ${quote(name)} is ${type}${cure}`);
}

export function readFeeds(sources: Sources): Record<string, Tensor> {
  const read = (input: ValueInfo, source: string) =>
    isPath(source)
      ? readFileFor(input, source)
      : concerning(`the value of ${quote(input.name)}`, () => decodeJson(Buffer.from(source), input));
  return Object.fromEntries([...sources].map(([input, source]) => [input.name, read(input, source)]));
}
