// Suggests an input's type and shape, and makes its tensor from the text of its controls.
import type { DataType, Scalar, Tensor } from "scanpad";
import type { ConfigValue, Model, NodeInfo, ValueInfo } from "scanpad/onnx";
import { blaming } from "../../errors.js";
import { isElementType, tensorOf } from "../../tensors/elements.js";
import { formatList, plural, sizeOf } from "../../tensors/shape.js";
import { readDims, readTensor, reshape, scalarOf, type TextTensor } from "../../tensors/text.js";
import { FEATURED_OPERATORS } from "../config.js";
import { type FeedText, feedFieldId, type Selection } from "../protocol.js";

const MAX_GENERATED = 2 ** 22;
const IMAGE_RANK = 4;

/** The rank of a node's data: as declared, or else as its config suggests. */
function rankOf({ opType, config, inputs: [data] }: NodeInfo): number {
  if (data?.dims) return data.dims.length;
  const axes = [config.axes ?? config.axis ?? []].flat().filter((axis) => typeof axis === "number");
  if (Array.isArray(config.pads) && !config.axes) return config.pads.length / 2;
  return Math.max(opType === "Pad" ? IMAGE_RANK : 2, ...axes.map((axis) => (axis < 0 ? -axis : axis + 1)));
}

/** Small lengths for the open dims: a batch of one, and otherwise the same length for the same symbol. */
function chooseDims(dims: readonly (number | string)[], symbols: Map<string, number>): number[] {
  return dims.map((dim, axis) => {
    if (typeof dim === "number") return dim;
    const fromEnd = dims.length - 1 - axis;
    const isBatch = axis === 0 && fromEnd > 0 && !/height|length|rows/i.test(dim);
    const length = symbols.get(dim) ?? (isBatch ? 1 : Math.max(5 - fromEnd, 2));
    if (dim !== "?") symbols.set(dim, length);
    return length;
  });
}

/** Which of the node's operands the tensor is, if it is not the data. */
function roleOf(name: string, { config }: NodeInfo): string | undefined {
  const bringsIt = (value?: ConfigValue) =>
    typeof value === "object" && "input" in value && value.input === name;
  return ["pads", "axes", "axis", "value"].find((role) => bringsIt(config[role]));
}

/** Arbitrary numbers will not do for an input that is itself the pads or the axis of a node. */
function suggestOperand(role: string, node: NodeInfo): FeedText {
  const { axes } = node.config;
  const all = [...Array(Array.isArray(axes) ? axes.length : rankOf(node)).keys()];
  const begins = all.map((axis) => (axis >= all.length - 2 ? 1 : 0));
  const values = { pads: [...begins, ...begins], axes: all, axis: [-1] }[role] ?? [0];
  return {
    type: role === "value" ? (node.inputs[0]?.type ?? "float32") : "int64",
    dims: "",
    values: values.join(" "),
  };
}

/** `picked` is the node that the model was cut out for. The whole network may tell more of its inputs. */
export function suggestFeeds(model: Model, picked: NodeInfo | undefined): Selection["inputs"] {
  const symbols = new Map<string, number>();
  const featured = [
    ...(picked ? [picked] : []),
    ...model.nodes.filter(({ opType }) => FEATURED_OPERATORS.has(opType)),
  ];
  const suggest = (input: ValueInfo) => {
    const isInput = ({ name }: ValueInfo) => name === input.name;
    const reader = featured.find(({ inputs }) => inputs.some(isInput));
    const known = { ...reader?.inputs.find(isInput), ...input };
    const role = reader && roleOf(input.name, reader);
    const dims = chooseDims(known.dims ?? Array(reader ? rankOf(reader) : 1).fill("?"), symbols);
    const guess = role
      ? suggestOperand(role, reader)
      : { type: "float32", dims: dims.join(", "), values: "" };
    return { ...input, role, suggestion: { ...guess, type: known.type ?? guess.type } };
  };
  return model.inputs.filter(({ optional }) => !optional).map(suggest);
}

/** Counting makes it plain where each element went. Integers stay small, as they may be indices. */
function generate(type: DataType, dims: readonly number[]): Scalar[] {
  const size = sizeOf(dims);
  if (size > MAX_GENERATED) {
    throw new Error(
      `${formatList(dims)} is ${plural(size, "element")}. This page generates up to ${plural(MAX_GENERATED, "element")}.`,
    );
  }
  const period = type.includes("float") ? 99 : 9;
  return Array.from({ length: size }, (_, i) => (type === "bool" ? i % 3 !== 2 : (i % period) + 1));
}

/** Without a shape, the values are laid out as typed, under as many leading ones as the input needs. */
function shapeTyped(typed: TextTensor, dimsText: string, rank: number | undefined): TextTensor {
  if (dimsText.trim() !== "") return reshape(typed, readDims(dimsText));
  if (rank === 0 && typed.words.length === 1) return reshape(typed, []);
  const ones = Array.from({ length: (rank ?? 0) - typed.dims.length }, () => 1);
  return reshape(typed, [...ones, ...typed.dims]);
}

function build(type: DataType, dims: readonly number[], values: Scalar[]): Tensor {
  if (type === "string") return { type, dims: [...dims], data: values.map(String) };
  if (isElementType(type)) return tensorOf(type, dims, values);
  throw new Error(`This page cannot make a ${type} input, though the library takes one.`);
}

export function feedFrom(input: Selection["inputs"][number], text: FeedText, index: number): Tensor {
  const at = <Result>(part: keyof FeedText, action: () => Result) =>
    blaming(feedFieldId(index, part), action);
  const type = text.type as DataType;
  if (text.values.trim() === "") {
    const dims = at("dims", () => readDims(text.dims));
    const values = at("dims", () => generate(type, dims));
    return at("values", () => build(type, dims, values));
  }
  const typed = at("values", () => readTensor(text.values));
  const rank = input.dims?.length ?? (readDims(input.suggestion.dims).length || undefined);
  const { words, dims } = at("dims", () => shapeTyped(typed, text.dims, rank));
  return at("values", () => build(type, dims, words.map(scalarOf)));
}
