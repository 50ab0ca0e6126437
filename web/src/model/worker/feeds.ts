// Makes an input's tensor from the text of its controls.
import type { DataType, Scalar, Tensor } from "scanpad";
import { inField } from "../../errors.js";
import { isElementType, tensorOf } from "../../tensors/elements.js";
import { formatList, plural, sizeOf } from "../../tensors/shape.js";
import { readDims, readStrings, readTensor, reshape, type TextTensor } from "../../tensors/text.js";
import { typedTensor } from "../../tensors/typed.js";
import { type FeedText, feedFieldId, type Input } from "../protocol.js";

const MAX_GENERATED = 2 ** 22;

export interface TypedFeed {
  readonly tensor: Tensor;
  /** Whether the values are a flat list, which the library is to lay out in the declared dims. */
  readonly isFlat: boolean;
  readonly notes: readonly string[];
}

function checkType(type: DataType) {
  if (isElementType(type)) return type;
  throw new Error(`This page cannot make a ${type} input, though the library takes one.`);
}

/** Counts 1, 2, 3, which makes it easy to see where each element went. Integers stay small, as they may be indices. */
function generate(type: DataType, dims: readonly number[]): Tensor {
  const size = sizeOf(dims);
  if (size > MAX_GENERATED) {
    const limit = plural(MAX_GENERATED, "element");
    throw new Error(`${formatList(dims)} is ${plural(size, "element")}. This page generates up to ${limit}.`);
  }
  const period = type.includes("float") ? 99 : 9;
  const values = Array.from(
    { length: size },
    (_, i): Scalar => (type === "bool" ? i % 3 !== 2 : (i % period) + 1),
  );
  if (type === "string") return { type, dims: [...dims], data: values.map(String) };
  return tensorOf(checkType(type), dims, values);
}

/** A flat list takes the suggested dims if it fills them. Anything else gets leading dims of 1 up to their rank. */
function automaticDims({ words, dims }: TextTensor, suggested: readonly number[]): readonly number[] {
  if (dims.length === 1 && words.length === sizeOf(suggested)) return suggested;
  return [...Array(Math.max(suggested.length - dims.length, 0)).fill(1), ...dims];
}

/** What the visitor leaves empty comes from the input's suggestion. Throws a FieldError. */
export function feedFrom(input: Input, text: FeedText, index: number): TypedFeed {
  const at = <Result>(part: keyof FeedText, action: () => Result) =>
    inField(feedFieldId(index, part), action);
  const { suggestion } = input;
  const type = input.type ?? (text.type as DataType);
  const ownDims = text.dims.trim() === "" ? undefined : at("dims", () => readDims(text.dims));
  const values = text.values.trim() === "" ? suggestion.values : text.values;
  if (values === undefined) {
    return { tensor: at("dims", () => generate(type, ownDims ?? suggestion.dims)), isFlat: false, notes: [] };
  }

  const typed = at("values", () =>
    type === "string" ? readStrings(values) : readTensor(values, values === text.values ? text : undefined),
  );
  const wanted = ownDims ?? automaticDims(typed, suggestion.dims);
  const contradicts = input.dims?.some((dim, axis) => typeof dim === "number" && dim !== wanted[axis]);
  const isFlat = !ownDims && typed.dims.length === 1 && contradicts === true;
  const shaped = isFlat ? typed : at("dims", () => reshape(typed, wanted));
  const tensor: Tensor =
    type === "string"
      ? { type, dims: [...shaped.dims], data: [...shaped.words] }
      : at("values", () => typedTensor(input.name, checkType(type), shaped));
  return { tensor, isFlat, notes: typed.notes ?? [] };
}
