// Small models, each with one form of Pad or scan that some back end gets wrong.
import { parseModel } from "scanpad/onnx";
import { of } from "../../support/elements.mjs";
import { float, model, node, tensor, value } from "../../support/onnx.mjs";
import { ints } from "./models.mjs";

const IMAGE = [2, 3, 4, 5];
const padOf = (mode, pads, ...more) => ({
  nodes: [node("Pad", ["x", "pads", ...more], ["y"], { mode })],
  initializers: [ints("pads", pads)],
});
const withConstants = (parts, ...more) => ({ ...parts, initializers: [...parts.initializers, ...more] });
const filled = (type, fill, pads) => ({
  type,
  ...withConstants(padOf("constant", pads, "value"), tensor("value", type, [], [fill])),
});
const scanOf = (opType, axis, flags) => ({
  nodes: [node(opType, ["x", "axis"], ["y"], flags)],
  initializers: [ints("axis", [axis], [])],
});
const flip = {
  nodes: [node("Slice", ["x", "last", "past", "axes", "last"], ["y"])],
  initializers: [ints("last", [-1]), ints("past", [1n - 2n ** 63n]), ints("axes", [1])],
};
const sharedValue = {
  nodes: [node("Sub", ["value", "x"], ["a"]), node("Pad", ["a", "pads", "value"], ["y"])],
  initializers: [ints("pads", [0, 1, 0, 0]), tensor("value", "float32", [], [1])],
};
const pooled = {
  nodes: [
    node("Pad", ["x", "pads", "zero"], ["wide"]),
    node("MaxPool", ["wide"], ["y"], { kernel_shape: [2, 2], strides: [2, 2] }),
  ],
  initializers: [ints("pads", [0, 0, 0, 0, 0, 0, 0, 1]), tensor("zero", "float32", [], [0])],
  values: Array(120).fill(-1),
  want: of("float32", Array(12).fill([-1, -1, 0]).flat(), [2, 3, 2, 3]),
};

// Each row has a name, the dims of x, the model's parts, and the back ends that get it wrong.
// biome-ignore format: one row a line
const rows = [
  ["a plain Pad", IMAGE, filled("float32", 7, [1, 0, 2, 1, 0, 1, 0, 3]), ""],
  ["no constant_value", [4, 5], padOf("constant", [0, 1, 1, 2]), "coreml"],
  ["pads as an attribute", [4, 5], { opset: 10, nodes: [node("Pad", ["x"], ["y"], { pads: [0, 1, 0, 2], value: float(3) })] }, "coreml"],
  ["a value that a Sub also reads", [4, 5], sharedValue, "opencv"],
  ["a crop", [4, 5], filled("float32", 7, [1, -1, -2, 2]), "opencv tensorrt coreml"],
  ["axes", [4, 5], withConstants(padOf("reflect", [1, 2], "", "axes"), ints("axes", [1])), "opencv"],
  ["negative axes", [4, 5], withConstants(padOf("reflect", [1, 2], "", "axes"), ints("axes", [-1])), "webgpu opencv"],
  ["an int64 value", [6], filled("int64", -100, [1, 2]), "opencv"],
  ["an int32 value on the first axis", [4, 5], filled("int32", 9, [1, 0, 0, 2]), "opencv"],
  ["uint8", [4, 5], filled("uint8", 114, [1, 0, 0, 2]), "opencv tensorrt"],
  ["reflect on an image", IMAGE, padOf("reflect", [0, 0, 1, 2, 0, 0, 3, 1]), ""],
  ["reflect on channels", IMAGE, padOf("reflect", [0, 2, 0, 0, 0, 1, 0, 0]), "opencv coreml"],
  ["reflect on one row", [1, 6], padOf("reflect", [0, 2, 0, 3]), "opencv"],
  ["reflect on a vector", [6], padOf("reflect", [2, 3]), "opencv"],
  ["reflect past its axis", IMAGE, padOf("reflect", [0, 0, 0, 7, 0, 0, 0, 0]), "opencv coreml"],
  ["reflect of what is cropped", IMAGE, padOf("reflect", [0, 0, 0, -3, 0, 0, 0, 3]), "webgpu opencv tensorrt coreml"],
  ["edge on an image", IMAGE, padOf("edge", [0, 0, 1, 2, 0, 0, 3, 1]), "coreml"],
  ["edge on a sequence", [2, 3, 6], padOf("edge", [0, 0, 3, 0, 0, 1]), "opencv coreml"],
  ["wrap", IMAGE, padOf("wrap", [0, 0, 1, 2, 0, 0, 3, 7]), "webgpu opencv coreml"],
  ["wrap on the first axis", [4, 5], padOf("wrap", [2, 0, 1, 0]), "webgpu opencv coreml"],
  ["wrap on a vector", [6], padOf("wrap", [2, 1]), "webgpu opencv coreml"],
  ["zeros before a MaxPool", IMAGE, pooled, "webgpu coreml"],
  ["an exclusive sum", [4, 5], scanOf("CumSum", 0, { exclusive: 1 }), "coreml"],
  ["a reverse sum", [4, 5], scanOf("CumSum", 1, { reverse: 1 }), "webgpu coreml"],
  ["a reverse exclusive sum", [4, 5], scanOf("CumSum", 0, { reverse: 1, exclusive: 1 }), "webgpu coreml"],
  ["a vector's axis -1", [6], scanOf("CumSum", -1), "opencv coreml"],
  ["a product", [2, 4], { opset: 26, ...scanOf("CumProd", 1) }, "opencv tensorrt coreml"],
  ["an exclusive product down columns", [3, 2], { opset: 26, ...scanOf("CumProd", 0, { exclusive: 1 }) }, "opencv tensorrt coreml"],
  ["a flip", [4, 5], flip, "webgpu opencv"],
];

/** The output y of a model, from scanpad itself. */
export function runOnce(bytes, feeds) {
  const loaded = parseModel(bytes);
  try {
    return loaded.run(feeds).y;
  } finally {
    loaded.dispose();
  }
}

/** Each has `bytes`, `feeds`, the outputs to `want`, and the targets that it `failsOn`. */
export const FORMS = rows.map(
  ([name, dims, { type = "float32", opset = 19, values, want, ...parts }, failsOn]) => {
    const inputs = [value("x", type, dims)];
    const outputs = [value("y", type, Array(dims.length).fill(null))];
    const bytes = model({ opset, irVersion: 9, inputs, outputs, ...parts });
    const count = dims.reduce((product, dim) => product * dim);
    const feeds = { x: of(type, values ?? Array.from({ length: count }, (_, i) => i + 1), dims) };
    return { name, bytes, feeds, want: [want ?? runOnce(bytes, feeds)], failsOn: failsOn.split(" ") };
  },
);
