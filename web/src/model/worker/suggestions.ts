// Suggests a type, a shape and perhaps values for each input, where the model leaves them open.
import type { ConfigValue, Model, ModelSummary, NodeInfo, ValueInfo } from "scanpad/onnx";
import { formatList } from "../../tensors/shape.js";
import { FEATURED_OPERATORS } from "../config.js";
import type { Input, Selection } from "../protocol.js";

const IMAGE_RANK = 4;

/** The length suggested for a symbolic dim of a whole network. Its layers may halve it several times. */
const NETWORK_LENGTH = 32;

/** The rank of a node's data: as declared, or else as its config suggests. */
function rankOf({ opType, config, inputs: [data] }: NodeInfo): number {
  if (data?.dims) return data.dims.length;
  const axes = [config.axes ?? config.axis ?? []].flat().filter((axis) => typeof axis === "number");
  if (Array.isArray(config.pads) && !config.axes) return config.pads.length / 2;
  return Math.max(opType === "Pad" ? IMAGE_RANK : 2, ...axes.map((axis) => (axis < 0 ? -axis : axis + 1)));
}

/** Gives each symbolic dim a length: 1 for a batch, else `open` or a small number. `symbols` remembers them. */
function chooseDims(
  dims: readonly (number | string)[],
  symbols: Map<string, number>,
  open?: number,
): number[] {
  return dims.map((dim, axis) => {
    if (typeof dim === "number") return dim;
    const fromEnd = dims.length - 1 - axis;
    const isBatch = axis === 0 && fromEnd > 0 && !/height|length|rows/i.test(dim);
    const length = symbols.get(dim) ?? (isBatch ? 1 : (open ?? Math.max(5 - fromEnd, 2)));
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

/** Valid values for an input that is a node's `pads`, `axes`, `axis` or `value`. */
function suggestOperand(role: string, node: NodeInfo): Input["suggestion"] {
  const { axes } = node.config;
  const all = [...Array(Array.isArray(axes) ? axes.length : rankOf(node)).keys()];
  const begins = all.map((axis) => (axis >= all.length - 2 ? 1 : 0));
  const values = { pads: [...begins, ...begins], axes: all, axis: [-1] }[role] ?? [0];
  return {
    type: role === "value" ? (node.inputs[0]?.type ?? "float32") : "int64",
    dims: role === "pads" || role === "axes" ? [values.length] : [],
    values: formatList(values),
  };
}

/** `picked` is the node that the model was extracted for. It may have types and dims that `model.inputs` lack. */
export function suggestFeeds(summary: ModelSummary, model: Model, picked: NodeInfo | undefined): Input[] {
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
    const guess = role ? suggestOperand(role, reader) : { type: "float32", dims };
    const isIntermediate = !summary.inputs.some(isInput);
    return { ...input, role, isIntermediate, suggestion: { ...guess, type: known.type ?? guess.type } };
  };
  return model.inputs.filter(({ optional }) => !optional).map(suggest);
}

export function hasOpenDims({ dims, optional }: ValueInfo): boolean {
  return !optional && (dims?.some((dim) => typeof dim !== "number") ?? true);
}

/** For the network's inputs that have open dims, and that `part` does not take itself. */
export function suggestNetworkShapes({ inputs }: ModelSummary, part: Model): Selection["networkInputs"] {
  const symbols = new Map<string, number>();
  return inputs
    .filter((input) => hasOpenDims(input) && !part.inputs.some(({ name }) => name === input.name))
    .map((input) => ({ ...input, suggestion: chooseDims(input.dims ?? [], symbols, NETWORK_LENGTH) }));
}
