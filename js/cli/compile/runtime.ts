// Functions that linking.ts copies into generated modules, which can import only the public API.
// Each must be a function declaration with a comment, and may use only the others, imports and globals.
// Feeds are read by the rules of js/onnx/feeds.ts, and tests/cli/compiled.test.mjs compares the two.
import { memoryUsage, ScanpadError } from "../../index.js";
import type { ValueInfo } from "../../onnx/types.js";
import { createNode } from "../../onnx.js";
import type { DataType, ImageLike, Tensor } from "../../types.js";

interface Input extends ValueInfo {
  /** The class of the array that holds its type. */
  readonly array?: { readonly name: string };
  /** How many entries of that array one element takes, if not one. */
  readonly entries?: number;
  readonly default?: Tensor;
}

/** A feed taken apart, but not yet checked. */
interface Parts {
  readonly type: DataType | undefined;
  readonly data: Tensor["data"];
  readonly dims: number[];
}

/** Checks the feeds against the model's inputs, and gives a tensor for each input. */
export function readFeeds(feeds: Record<string, unknown>, inputs: readonly Input[]): Tensor[] {
  if (Object(feeds) !== feeds || Symbol.iterator in feeds || Symbol.toStringTag in feeds) {
    throw new ScanpadError("invalid-argument", "feeds must be an object such as { name: tensor }");
  }
  const given = new Map(Object.entries(feeds));
  const names = new Set(inputs.map(({ name }) => name));
  const unknown = [...given.keys()].find((name) => !names.has(name));
  if (unknown !== undefined) {
    const known = [...names].map((name) => JSON.stringify(name)).join(", ") || "none";
    throw new ScanpadError(
      "invalid-argument",
      `the model has no input ${JSON.stringify(unknown)}; its inputs are ${known}`,
    );
  }
  const parts = inputs.map((input) => {
    const feed = given.get(input.name);
    if (feed !== undefined) return partsOf(feed, input);
    if (input.default) return input.default;
    throw misfit(input, "is missing");
  });
  return inputs.map((input, index) => tensorFor(parts[index] as Parts, input));
}

/** The error for a feed that its input cannot take. */
function misfit({ name, type, dims }: Input, problem: string): ScanpadError {
  const expected = `${type ?? "any type"} ${dims ? `[${dims.join(", ")}]` : "of any dims"}`;
  return new ScanpadError(
    "invalid-argument",
    `the input ${JSON.stringify(name)} ${problem}; the model expects ${expected}`,
  );
}

/** The type, data and dims of a tensor, an image, a bare array or a scalar. */
function partsOf(feed: unknown, input: Input): Parts {
  const isScalar = typeof feed !== "object";
  const isBare = isScalar || Array.isArray(feed) || ArrayBuffer.isView(feed);
  const tensor = isBare ? { data: isScalar ? [feed] : feed } : (feed ?? {});
  const {
    type,
    data,
    dims,
    height,
    width,
    channels = 4,
  } = tensor as Parts & Omit<Partial<ImageLike>, "data">;
  const isPlain = Array.isArray(data);
  if (!isPlain && !ArrayBuffer.isView(data)) throw misfit(input, "is not an array or { data, dims }");
  const className = isPlain ? undefined : data[Symbol.toStringTag];
  // onnxruntime keeps int4 in an Int8Array.
  const isSignedPacked = className === "Int8Array" && (input.type === "int4" || input.type === "int2");
  const isUsual = isPlain || className === input.array?.name || isSignedPacked;
  const isPacked = isUsual && !isPlain && (input.entries ?? 1) < 1;
  const entries = isPacked || (isUsual && input.entries === 2) ? input.entries : 1;
  const givenDims = dims ?? (height === undefined ? undefined : [height, width, channels]);
  if (!isBare && !givenDims) throw misfit(input, "has data but no dims");
  // A view of the WebAssembly memory would be detached if a node made that grow.
  const mayBeResident = !isPlain && data.buffer.byteLength === memoryUsage().heapBytes;
  return {
    type: type ?? (isUsual ? input.type : undefined),
    data: mayBeResident ? data.slice() : data,
    dims: givenDims ?? (isScalar && !input.dims ? [] : solveDims(data.length, entries ?? 1, input)),
  };
}

/** The one reading of a bare array that the input's dims leave. */
function solveDims(length: number, entries: number, input: Input): number[] {
  const count = Math.floor(length / entries);
  if (!input.dims) return [count];
  const fixed = input.dims.filter((dim) => typeof dim === "number");
  const open = input.dims.length - fixed.length;
  const fixedCount = fixed.reduce((product, dim) => product * dim, 1);
  const rest = open === 0 || fixedCount === 0 ? 1 : Math.floor(count / fixedCount);
  const fits = (multiple: number) => Math.ceil(multiple * fixedCount * entries) === length;
  if (!fits(rest)) throw misfit(input, `has ${count} elements`);
  if (open > 0 && ((open > 1 && rest !== 1) || fits(rest - 1))) {
    throw misfit(input, "is a bare array, which leaves its shape open, so pass { data, dims }");
  }
  return input.dims.map((dim) => (typeof dim === "number" ? dim : rest));
}

/** A feed as a tensor of its input's type and dims. */
function tensorFor(parts: Parts, input: Input): Tensor {
  const tensor = isReady(parts, input) ? (parts as Tensor) : converted(parts, input);
  const { type, data, dims } = tensor;
  const fitsDims = (expected: readonly (number | string)[]) =>
    expected.length === dims.length &&
    expected.every((dim, axis) => typeof dim === "string" || dim === dims[axis]);
  if (fitsDims(input.dims ?? dims)) {
    if (type === (input.type ?? type)) return tensor;
    if (type === "int32" && input.type === "int64")
      return { type: "int64", data: BigInt64Array.from(data, BigInt), dims };
  }
  throw misfit(input, `is ${type} [${dims.join(", ")}]`);
}

/** Whether a feed is a sound tensor as it is, and so needs no copy. */
function isReady({ type, data, dims }: Parts, input: Input): boolean {
  if (type !== input.type || data.constructor !== input.array || !Array.isArray(dims)) return false;
  const count = dims.reduce(
    (product, dim) => product * (Number.isInteger(dim) && dim > 0 ? dim : Number.NaN),
    1,
  );
  return data.length === Math.ceil(count * (input.entries ?? 1));
}

/** Lets the library check and convert a feed of any other form. */
function converted(parts: Parts, input: Input): Tensor {
  const identity = createNode("Identity");
  try {
    return identity.run([parts])[0];
  } catch (error) {
    if (error instanceof ScanpadError)
      error.message = error.message.replace('"input"', () => JSON.stringify(input.name));
    throw error;
  } finally {
    identity.dispose();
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
