// Runs a loaded part on what the visitor typed, and says which of its inputs are not the network's own.
import type { Tensor } from "scanpad";
import type { Model, NodeInfo } from "scanpad/onnx";
import { formatList } from "../../tensors/shape.js";
import { NO_FORMAT } from "../../tensors/table.js";
import type { FeedText, Input, Shapes } from "../protocol.js";
import { feedFrom, type TypedFeed } from "./feeds.js";

export interface NamedTensor {
  readonly name: string;
  readonly tensor: Tensor;
  readonly note?: string | undefined;
}

export interface Run {
  readonly inputs: readonly NamedTensor[];
  readonly outputs: readonly NamedTensor[];
  readonly shapes: readonly string[];
  readonly caveats: readonly string[];
  readonly milliseconds: number;
}

export interface Session {
  readonly model: Model;
  readonly inputs: readonly Input[];
  /** The picked node as it is when the network's inputs have these shapes, if its operands depend on them. */
  readonly nodeFor?: ((shapes: Shapes) => NodeInfo) | undefined;
}

/** `input`, with its suggestion replaced by the dims or values that it has in the network, if `node` has them. */
function asInNetwork(input: Input, node: NodeInfo | undefined): Input | undefined {
  const { name, role, suggestion } = input;
  if (role) {
    const value = node?.config[role];
    if (value === undefined || (typeof value === "object" && !Array.isArray(value))) return undefined;
    const dims = Array.isArray(value) ? [value.length] : [];
    return { ...input, suggestion: { ...suggestion, dims, values: formatList([value].flat()) } };
  }
  const dims = node?.inputs.find((each) => each.name === name)?.dims;
  return dims?.every((dim) => typeof dim === "number")
    ? { ...input, suggestion: { ...suggestion, dims } }
    : undefined;
}

/** The `note` to show beside an input, and the `caveat` to show above the result. */
function remarksOn(input: Input, real: Input | undefined, isTyped: boolean, { tensor, isFlat }: TypedFeed) {
  const { dims } = tensor;
  const { name, role, isIntermediate } = input;
  if (isFlat) return { note: `scanpad lays these out as ${formatList(input.dims ?? [])}.` };
  if (role && isTyped) return {};
  if (role && real) return { note: `The network's own ${role}, for the shapes given.` };
  if (role) {
    const reason = isIntermediate
      ? "The real one comes from nodes that are not run here"
      : "The model takes it as an input";
    const caveat = `The ${role} operand is a placeholder, so this is not the model's own result. ${reason}. Type it under Inputs.`;
    return { note: "A placeholder.", caveat };
  }
  const note = isIntermediate && !isTyped ? "Stand-in values: the nodes before this are not run." : undefined;
  if (!real || `${real.suggestion.dims}` === `${dims}`) return { note };
  const shape = formatList(real.suggestion.dims);
  return {
    note,
    caveat: `For the shapes given, ${name} is ${shape} in the network. The operands are for that, not for ${formatList(dims)}.`,
  };
}

export function runSession(
  { model, inputs, nodeFor }: Session,
  texts: readonly FeedText[],
  shapes: Shapes,
): Run {
  const textOf = (index: number) => texts[index] ?? { ...NO_FORMAT, type: "", dims: "", values: "" };
  // The network's own inputs come first, since their shapes decide the shapes of the intermediate ones.
  const own = new Map<string, TypedFeed>();
  for (const [index, input] of inputs.entries()) {
    if (!input.isIntermediate) own.set(input.name, feedFrom(input, textOf(index), index));
  }
  const ownShapes = [...own].flatMap(([name, { tensor, isFlat }]) => (isFlat ? [] : [[name, tensor.dims]]));
  const node = nodeFor?.({ ...shapes, ...Object.fromEntries(ownShapes) });

  const feeds = inputs.map((input, index) => {
    const real = input.isIntermediate ? asInNetwork(input, node) : undefined;
    const feed = own.get(input.name) ?? feedFrom(real ?? input, textOf(index), index);
    const isTyped = textOf(index).values.trim() !== "";
    return { name: input.name, ...feed, ...remarksOn(input, real, isTyped, feed) };
  });
  const given = feeds.map(({ name, tensor, isFlat }) => [name, isFlat ? tensor.data : tensor]);
  const start = performance.now();
  const results = model.run(Object.fromEntries(given));
  return {
    milliseconds: performance.now() - start,
    inputs: feeds,
    shapes: feeds.map(({ tensor, isFlat }) => (isFlat ? "" : tensor.dims.join(", "))),
    outputs: Object.entries(results).map(([name, tensor]) => ({ name, tensor })),
    caveats: feeds.flatMap(({ notes, caveat }) => (caveat ? [...notes, caveat] : notes)),
  };
}
