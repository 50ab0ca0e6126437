// Models of a single node, and running a model once.
import { parseModel } from "scanpad/onnx";
import { model, node, tensor, value } from "../../support/onnx.mjs";

export const initializer = (name, { type, dims, data }) => tensor(name, type, dims, data);

/** How a model can hold an operand. Each but `constant` gives the ValueInfoProto of an input. */
const DECLARATIONS = {
  fixed: (name, { type, dims }) => value(name, type, dims),
  symbolic: (name, { type, dims }) =>
    value(
      name,
      type,
      dims.map((_, axis) => `${name}_${axis}`),
    ),
  typed: (name, { type }) => value(name, type),
  open: (name) => value(name),
  computed: (name, { type }) => value(name, type),
};

/** A NodeProto whose attributes may hold plain tensors. */
export function nodeOf(op, inputs, output, attributes = {}, name = output) {
  const encoded = Object.entries(attributes).map(([key, item]) => [
    key,
    item?.data ? initializer("", item) : item,
  ]);
  return node(op, inputs, [output], Object.fromEntries(encoded), { name });
}

/**
 * A model of one node named "subject" with the output "y", its feeds and that node. `formOf(index)` says how an
 * operand is held: "constant", or a key of DECLARATIONS. A null operand is left out. A
 * "computed" one is a copy that an earlier node makes, whose buffer the result is free to take over.
 */
export function oneNode({ op, opset = 27, inputs, attributes }, formOf = () => "fixed") {
  const names = inputs.map((input, index) => (input ? `in${index}` : ""));
  const parts = { inputs: [], initializers: [], nodes: [] };
  const feeds = {};
  for (const [index, input] of inputs.entries()) {
    if (!input) continue;
    const [name, form] = [names[index], formOf(index)];
    if (form === "constant") parts.initializers.push(initializer(name, input));
    else {
      parts.inputs.push(DECLARATIONS[form](name, input));
      feeds[name] = input;
    }
    if (form === "computed") {
      names[index] = `copy${index}`;
      parts.initializers.push(tensor(`rank0_${index}`, "int64", [0], []));
      parts.nodes.push(node("Expand", [name, `rank0_${index}`], [names[index]]));
    }
  }
  const subject = nodeOf(op, names, "y", attributes, "subject");
  return {
    bytes: model({ opset, ...parts, nodes: [...parts.nodes, subject], outputs: ["y"] }),
    feeds,
    subject,
  };
}

/** The forms that exporters write most: symbolic data, and constants for the other operands. */
export const dataOnly = (index) => (index === 0 ? "symbolic" : "constant");

/** Gives `use(handle)`, and disposes of the model, node or resident tensor whatever happens. */
export function using(handle, use) {
  try {
    return use(handle);
  } finally {
    handle.dispose();
  }
}

/** Loads a model, runs it and frees it. */
export function runOnce({ bytes, feeds = {} }, { out, ...options } = {}) {
  return using(parseModel(bytes, options), (loaded) => loaded.run(feeds, { out }));
}
