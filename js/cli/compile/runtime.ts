// Functions whose text goes into generated modules. Each may use only globals and what support.ts
// gives every module.

import type { Tensor, TensorLike } from "../../core/types.js";
import { memoryUsage, pad, ScanpadError } from "../../index.js";
import { completeFeed, toInt64 } from "../../library.js";
import type { ArrayFormat } from "../../onnx/feed-rules.js";
import type { ValueInfo } from "../../onnx/types.js";

/** An entry of a module's INPUTS. */
interface Input extends ValueInfo, ArrayFormat {
  readonly default?: Tensor;
}

type Strided = { readonly [key in "stride" | "strides" | "offset"]?: unknown };

/** Checks the feeds against the model's inputs, and gives a tensor for each input. */
export function readFeeds(feeds: Record<string, unknown>, inputs: readonly Input[]): Tensor[] {
  if (Object(feeds) !== feeds || Symbol.iterator in feeds || Symbol.toStringTag in feeds) {
    throw new ScanpadError("invalid-argument", "feeds must be an object such as { name: tensor }");
  }
  const given = new Map(Object.entries(feeds));
  const names = new Set(inputs.map(({ name }) => name));
  for (const name of given.keys()) {
    if (names.has(name)) continue;
    const known = [...names].map((each) => JSON.stringify(each)).join(", ") || "none";
    const message = `the model has no input ${JSON.stringify(name)}; its inputs are ${known}`;
    throw new ScanpadError("invalid-argument", message);
  }
  const completed = inputs.map((input) => {
    const feed = given.get(input.name);
    if (feed === undefined && input.default) return input.default;
    if (feed === undefined) throw mismatchError(input, "is missing");
    const tensor = completeFeed(feed, input, input.dims, (problem) => mismatchError(input, problem));
    return tensor === feed ? checkedCopy(feed, input) : outsideWasm(tensor as Tensor);
  });
  return inputs.map((input, index) => tensorFor(completed[index] as Tensor, input));
}

/** The error for a feed that its input cannot take. */
export function mismatchError({ name, type, dims }: Input, problem: string): ScanpadError {
  const expected = `${type ?? "any type"} ${dims ? `[${dims.join(", ")}]` : "of any dims"}`;
  const message = `the input ${JSON.stringify(name)} ${problem}; the model expects ${expected}`;
  return new ScanpadError("invalid-argument", message);
}

/** Copies what may be a view of the WebAssembly memory, which is detached when that grows. */
export function outsideWasm(feed: Tensor): Tensor {
  const { data } = feed;
  if (Array.isArray(data) || data.buffer.byteLength !== memoryUsage().heapBytes) return feed;
  // The `slice` of a Buffer would not copy.
  return { ...feed, data: Uint8Array.prototype.slice.call(data) } as Tensor;
}

/** Checks a result of `completeFeed` against its input's type and dims, and widens int32 for an int64 input. */
export function tensorFor(feed: Tensor, input: Input): Tensor {
  const tensor = isReadyToUse(feed, input) ? feed : checkedCopy(feed, input);
  const { type, data, dims } = tensor;
  const declared = input.dims ?? dims;
  const fits = (dim: number | string, axis: number) => typeof dim === "string" || dim === dims[axis];
  if (declared.length === dims.length && declared.every(fits)) {
    if (type === (input.type ?? type)) return tensor;
    if (type === "int32" && input.type === "int64") return { type: "int64", data: toInt64(data), dims };
  }
  throw mismatchError(input, `is ${type} [${dims.join(", ")}]`);
}

/** Whether a feed is a valid, non-empty tensor of its input's type and array class, and so needs no copy. */
export function isReadyToUse(feed: Tensor & Strided, input: Input): boolean {
  const { type, data, dims, stride, strides, offset } = feed;
  if ((stride ?? strides ?? offset) !== undefined) return false;
  if (type !== input.type || data.constructor !== input.arrays?.[0] || !Array.isArray(dims)) return false;
  let count = 1;
  for (const dim of dims) {
    if (!Number.isInteger(dim) || dim < 1) return false;
    count *= dim;
  }
  return data.length === Math.ceil(count * (input.entries ?? 1));
}

/** Has the library validate and convert any other feed, by calling `pad` with an amount of 0. */
export function checkedCopy(feed: unknown, { name }: Input): Tensor {
  try {
    const { type, data, dims } = pad(feed as TensorLike, 0) as Tensor;
    // `pad` keeps its input's class, but a model never returns a Buffer or a Uint8ClampedArray.
    const isBytes = !Array.isArray(data) && data.BYTES_PER_ELEMENT === 1 && type !== "int8";
    return { type, data: isBytes ? new Uint8Array(data.buffer) : data, dims } as Tensor;
  } catch (error) {
    if (!(error instanceof ScanpadError)) throw error;
    const message = `the input ${JSON.stringify(name)} cannot be read as a tensor (${error.message})`;
    throw new ScanpadError(error.code, message, { cause: error });
  }
}

/** A tensor that shares no memory with this one. */
export function copyOf({ type, data, dims }: Tensor): Tensor {
  return { type, data: data.slice(), dims: [...dims] } as Tensor;
}

/** ONNX pads, which are all the begins and then all the ends, as a [begin, end] pair for each axis. */
export function pairsOf({ data }: Tensor<"int32" | "int64">) {
  const half = data.length / 2;
  return Array.from({ length: half }, (_, axis) => [data[axis], data[half + axis]]);
}

/** The condition of an If. */
export function isTrue({ type, data, dims }: Tensor): boolean {
  if (type === "bool" && data.length === 1) return data[0] !== 0;
  throw new ScanpadError("invalid-argument", `If needs one bool, but got ${type} [${dims.join(", ")}]`);
}

/** Decodes base64 that has no padding. An AudioWorklet has no atob. */
export function fromBase64(text: string): ArrayBuffer {
  const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const digits = Uint8Array.from({ length: 128 }, (_, code) => alphabet.indexOf(String.fromCharCode(code)));
  const digit = (index: number) => digits[text.charCodeAt(index)] ?? 0;
  const bytes = new Uint8Array(Math.floor((text.length * 3) / 4));
  for (let index = 0; index < bytes.length; index++) {
    const first = index + Math.floor(index / 3);
    bytes[index] = ((digit(first) << 6) | digit(first + 1)) >> (4 - 2 * (index % 3));
  }
  return bytes.buffer;
}
