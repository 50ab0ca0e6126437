// Models that a careless rewrite would make worse. onnxruntime runs each original.
import { of } from "../../support/elements.mjs";
import { graph, model, node, tensor, value } from "../../support/onnx.mjs";
import { floats, ints, pad } from "./models.mjs";

/** Pads the last axis of `data` to a multiple of 8, as "wide". It reads the initializers of `toMultiple`. */
export const padToMultiple = (data, attributes) => [
  node("Shape", [data], ["length"], { start: -1 }),
  node("Neg", ["length"], ["negated"]),
  node("Mod", ["negated", "eight"], ["missing"]),
  node("Concat", ["zeros", "missing"], ["pads"], { axis: 0 }),
  pad(attributes, [data, "pads"], "wide"),
];
export const toMultiple = (rank) => [ints("eight", [8]), ints("zeros", Array(2 * rank - 1).fill(0))];

/** An operator that onnxruntime runs and scanpad does not know. */
export const gelu = (from, to) => node("Gelu", [from], [to], {}, { domain: "com.microsoft" });

export const build = (dims, parts) =>
  model({
    opset: 17,
    irVersion: 8,
    opsets: { "com.microsoft": 1 },
    inputs: [floats("x", dims)],
    outputs: [floats("y")],
    ...parts,
  });

/** x is [1, 1, w], and `tail` makes y from its padded copy. */
export const pooled = (tail, head = node("Identity", ["x"], ["t"])) =>
  build([1, 1, "w"], { nodes: [head, ...padToMultiple("t"), ...tail], initializers: toMultiple(3) });
export const pool = (opType, input, size, more) =>
  node(opType, [input], ["y"], { kernel_shape: [size], strides: [size], ...more });

/** DequantizeLinear, a Pad with `attributes` and QuantizeLinear. `scales` are those before and after it. */
export function quantized(attributes, pads, { dims = [1, 2, 4], scales = [[0.1], [0.1]], fill, axis } = {}) {
  const shape = (list) => (list.length > 1 ? [list.length] : []);
  const pair = (from, to, i) => [
    node("QuantizeLinear", [from, `scale${i}`, `zero${i}`], [`integers${i}`], { axis }),
    node("DequantizeLinear", [`integers${i}`, `scale${i}`, `zero${i}`], [to], { axis }),
  ];
  return build(dims, {
    nodes: [
      ...pair("x", "a", 0),
      pad(attributes, ["a", "pads", fill ? "fill" : ""], "b"),
      ...pair("b", "y", 1),
    ],
    initializers: [
      ints("pads", pads),
      ...(fill ? [tensor("fill", "float32", [], [fill])] : []),
      ...scales.flatMap((list, i) => [
        tensor(`scale${i}`, "float32", shape(list), list),
        tensor(`zero${i}`, "uint8", shape(list), Array(list.length).fill(128)),
      ]),
    ],
  });
}

const branch = (name, ...nodes) => graph({ name, nodes, outputs: [floats(name)] });
const squeezed = branch("squeezed", node("Squeeze", ["x", "one"], ["squeezed"]));

/** x is [2, w]. The If squeezes the last axis where w is 1, as PyTorch exports `squeeze(-1)`. */
export const squeezeIfOne = build([2, "w"], {
  initializers: [ints("one", [1])],
  nodes: [
    node("Shape", ["x"], ["w"], { start: 1 }),
    node("Equal", ["w", "one"], ["is_one"]),
    node("If", ["is_one"], ["y"], {
      then_branch: squeezed,
      else_branch: branch("same", node("Neg", ["x"], ["same"])),
    }),
  ],
});

/** x is [1, w]. The input `narrow` chooses between weights for a w of 2 and of 3. */
export const twoWidths = build([1, "w"], {
  inputs: [floats("x", [1, "w"]), value("narrow", "bool", [])],
  initializers: [tensor("w2", "float32", [2, 1], [1, 2]), tensor("w3", "float32", [3, 1], [1, 2, 3])],
  nodes: [
    node("If", ["narrow"], ["y"], {
      then_branch: branch("by2", node("MatMul", ["x", "w2"], ["by2"])),
      else_branch: branch("by3", node("MatMul", ["x", "w3"], ["by3"])),
    }),
  ],
});

/** Traced at a w of 5. `first` makes t from x, and an edge Pad follows. */
export const traced = (first) =>
  build([2, "w"], {
    nodes: [
      first,
      pad({ mode: "edge" }, ["t", "pads"], "u"),
      node("Relu", ["u"], ["v"]),
      node("Neg", ["v"], ["y"]),
    ],
    initializers: [ints("pads", [0, 1, 0, 1])],
    values: [floats("t", [2, 5]), floats("u", [2, 7]), floats("v", [2, 7])],
    outputs: [floats("y", [2, 7])],
  });

const emptied = (mode) =>
  build(["h", "w"], { nodes: [pad({ mode })], initializers: [ints("pads", [-2, 0, 2, 6])], opset: 19 });
const stacked = [
  node("Transpose", ["wide"], ["a"], { perm: [1, 0, 2] }),
  node("Transpose", ["a"], ["b"], { perm: [1, 0, 2] }),
];
const six = { inputDims: { x: [1, 1, 6] } };
const withoutPad = { without: ["Pad"] };

// Each row has a name, a model, the options, the dims of x, and any other feeds.
// biome-ignore format: one row a line
export const HAZARDS = [
  ["a MaxPool after the Pad", pooled([pool("MaxPool", "wide", 4)]), six, [1, 1, 6]],
  ["a MaxPool after the Pad, for CoreML", pooled([pool("MaxPool", "wide", 4)]), { ...six, target: "coreml" }, [1, 1, 6]],
  ["a MaxPool after a Cast", pooled([node("Cast", ["wide"], ["a"], { to: 1 }), pool("MaxPool", "a", 4)]), six, [1, 1, 6]],
  ["a MaxPool after two Transposes", pooled([...stacked, pool("MaxPool", "b", 4)]), six, [1, 1, 6]],
  ["a MaxPool after pads that only onnxruntime folds", pooled([pool("MaxPool", "wide", 4)], gelu("x", "t")), six, [1, 1, 6]],
  ["an AveragePool no wider than the pads", pooled([pool("AveragePool", "wide", 2)]), six, [1, 1, 6]],
  ["an AveragePool with ceil_mode", pooled([pool("AveragePool", "wide", 3, { ceil_mode: 1 })]), six, [1, 1, 6]],
  ["an If that the dims decide", squeezeIfOne, { inputDims: { x: [2, 3] } }, [2, 3]],
  ["an If with a branch for other dims", twoWidths, { inputDims: { x: [1, 3] } }, [1, 3], { narrow: of("bool", 0) }],
  ["stale shapes at fixed dims", traced(node("Relu", ["x"], ["t"])), { inputDims: { x: [2, 11] }, without: ["edge"] }, [2, 11]],
  ["stale shapes at open dims", traced(node("Relu", ["x"], ["t"])), { without: ["edge"] }, [2, 11]],
  ["stale shapes after an unknown operator", traced(gelu("x", "t")), { without: ["edge"] }, [2, 11]],
  ["quantized reflect", quantized({ mode: "reflect" }, [0, 1, 2, 0, 0, 3]), withoutPad, [1, 2, 4]],
  ["quantized edge at open dims", quantized({ mode: "edge" }, [0, 0, 2, 0, 0, -1], { dims: [1, 2, "w"] }), withoutPad, [1, 2, 4]],
  ["a quantized value outside the input's range", quantized({}, [0, 1, 2, 0, 0, 1], { scales: [[0.01], [0.3]], fill: 9.7 }), withoutPad, [1, 2, 4]],
  ["a quantized value at open dims", quantized({}, [0, 1, 2, 0, 0, 1], { dims: ["n", 2, "w"], fill: 0.77 }), withoutPad, [1, 2, 4]],
  ["edge with an empty result", emptied("edge"), withoutPad, [0, 3]],
  ["edge with an empty result, without crop", emptied("edge"), { without: ["crop"] }, [0, 3]],
];
