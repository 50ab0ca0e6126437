// Types and dims through the operators that scanpad does not run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { float, graph, model, node, tensor, value } from "../../support/onnx.mjs";
import { branch, ints } from "./cases/graphs.mjs";

const text = ({ type = "?", dims }) => (dims ? `${type} [${dims}]` : type);
const outputsOf = (parts, options) => inspectModel(model(parts), options).outputs.map(text);

// An operand is the dims of a float32 input, undefined if it is absent, or one of these.
const list = (...values) => ({ constant: (name) => ints(name, values) });
const scalar = (number) => ({ constant: (name) => ints(name, number) });
const scales = (...values) => ({ constant: (name) => tensor(name, "float32", [values.length], values) });
const typed = (type, dims) => ({ type, dims });

const image = [1, 4, 9, 10];
const window = { kernel_shape: [3, 3], strides: [2, 2] };
// A result that starts with "[" is float32.
// biome-ignore format: one row a line
const rules = [
  ["Relu", "keeps symbols", [["n", 3]], {}, "[n,3]"],
  ["IsNaN", "gives bool", [[2]], {}, "bool [2]"],
  ["Dropout", "has a mask", [[2]], {}, "[2]", "bool [2]"],
  ["LayerNormalization", "has statistics", [[2, 3, 4], [3, 4]], { axis: -2 }, "[2,3,4]", "[2,1,1]", "[2,1,1]"],
  ["QuantizeLinear", "defaults to uint8", [[2], []], {}, "uint8 [2]"],
  ["QuantizeLinear", "follows its zero point", [[2], [], typed("int8", [])], {}, "int8 [2]"],
  ["DequantizeLinear", "follows its scale", [typed("int8", [2]), typed("float16", [])], {}, "float16 [2]"],
  ["Cast", "to strings", [[2]], { to: 8 }, "string [2]"],
  ["Sum", "broadcasts", [[2, 1], [3], [4, 1, 1]], {}, "[4,2,3]"],
  ["Add-6", "stretches only its second input", [[1, 3, 1], [3]], { broadcast: 1, axis: 1 }, "[1,3,1]"],
  ["Conv", "with strides, pads and dilations", [image, [6, 4, 3, 3]], { strides: [2, 1], pads: [1, 0, 1, 1], dilations: [1, 2] }, "[1,6,5,7]"],
  ["Conv", "shifts a symbol", [["n", 4, "h", "w"], [6, 4, 3, 3]], { strides: [1, 2] }, "[n,6,h - 2,?]"],
  ["Conv", "SAME_LOWER", [image, [6, 4, 3, 3]], { auto_pad: "SAME_LOWER", strides: [2, 2] }, "[1,6,5,5]"],
  ["Conv", "with a mode that only contains SAME_", [image, [6, 4, 3, 3]], { auto_pad: "NOT_SAME_" }, "[1,6,7,8]"],
  ["Conv", "with a kernel past the input", [[1, 1, 2], [1, 1, 3]], {}, "[1,1,?]"],
  ["Conv", "with a stride of 0", [image, [6, 4, 3, 3]], { strides: [0, 1] }, "float32"],
  ["Conv", "with huge pads", [[1, 1, 2], [1, 1, 1]], { pads: [2n ** 63n - 1n, 2n ** 63n - 1n] }, "float32"],
  ["ConvTranspose", "with groups and output_padding", [image, [4, 3, 3, 3]], { group: 2, strides: [2, 2], pads: [1, 1, 1, 1], output_padding: [1, 0] }, "[1,6,18,19]"],
  ["ConvTranspose", "with output_shape", [image, [4, 3, 3, 3]], { strides: [2, 2], output_shape: [20, 21] }, "[1,3,20,21]"],
  ["MaxPool", "has indices", [image], window, "[1,4,4,4]", "int64 [1,4,4,4]"],
  ["AveragePool", "with ceil_mode", [image], { ...window, ceil_mode: 1 }, "[1,4,4,5]"],
  ["MaxPool", "drops a window that starts in the padding", [[1, 1, 5]], { kernel_shape: [2], strides: [2], pads: [1, 1], ceil_mode: 1 }, "[1,1,3]"],
  ["MaxPool", "where runtimes differ", [image], { ...window, ceil_mode: 1, auto_pad: "VALID" }, "[1,4,4,?]"],
  ["GlobalMaxPool", "of any size", [["n", 4, "h", "w"]], {}, "[n,4,1,1]"],
  ["Resize", "by scales", [["n", 4, 9, 10], undefined, scales(1, 1, 1.5, 0.25)], {}, "[n,4,13,2]"],
  ["Resize", "where float and double differ", [[10], undefined, scales(0.7)], {}, "[?]"],
  ["Resize", "to sizes on some axes", [image, undefined, undefined, list(7, 5)], { axes: [-1, 2] }, "[1,4,5,7]"],
  ["Resize", "within sizes", [[20, 10], undefined, undefined, list(8, 8)], { keep_aspect_ratio_policy: "not_larger" }, "[8,4]"],
  ["Resize", "by scales that are fed", [[2, 3], undefined, [2]], {}, "[?,?]"],
  ["Resize", "to a number that looks like a symbol", [[2], undefined, undefined, list(-0x69ff000000000000n)], {}, "[?]"],
  ["Resize-10", "has no roi", [[2, 3], scales(2, 2)], {}, "[4,6]"],
  ["Upsample-7", "has an attribute", [[2, 3]], { scales: float([1, 2]) }, "[2,6]"],
  ["DepthToSpace", "by 2", [image], { blocksize: 2 }, "[1,1,18,20]"],
  ["GridSample", "follows its grid", [image, [1, 5, 6, 2]], {}, "[1,4,5,6]"],
  ["MatMul", "broadcasts batches", [[5, 1, 2, 3], [4, 3, 6]], {}, "[5,4,2,6]"],
  ["MatMul", "with a vector", [[3], [4, 3, 6]], {}, "[4,6]"],
  ["Gemm", "transposed", [[3, 2], [4, 3]], { transA: 1, transB: 1 }, "[2,4]"],
  ["Einsum", "explicit", [["n", 5, 2, 3], [3, 4]], { equation: "...ij, jk -> k...i" }, "[4,n,5,2]"],
  ["Einsum", "implicit", [[2, 3], [3, 4]], { equation: "zj,ja" }, "[4,2]"],
  ["Einsum", "with a term of another rank", [[2, 3]], { equation: "ijk->i" }, "float32"],
  ["LSTM", "both ways", [[7, "n", 3], [2, 20, 3], [2, 20, 5]], { direction: "bidirectional" }, "[7,2,n,5]", "[2,n,5]", "[2,n,5]"],
  ["GRU", "batch first", [["n", 7, 3], [1, 15, 3], [1, 15, 5]], { layout: 1, hidden_size: 5 }, "[n,7,1,5]", "[n,1,5]"],
  ["Attention-23", "with a past", [[2, 4, 24], [2, 6, 16], [2, 6, 10], undefined, [2, 2, 12, 8], [2, 2, 12, 5]], { q_num_heads: 3, kv_num_heads: 2 }, "[2,4,15]", "[2,2,18,8]", "[2,2,18,5]"],
  ["STFT", "with a window", [[1, 128, 1], scalar(8), [16]], {}, "[1,15,9,2]"],
  ["ReduceMean", "without axes", [[2, 3]], { keepdims: 0 }, "[]"],
  ["ReduceL2-13", "with an attribute", [[2, 3, 4]], { axes: [-1, 0], keepdims: 0 }, "[3]"],
  ["ReduceMin", "of nothing", [[2, 3], list()], { noop_with_empty_axes: 1 }, "[2,3]"],
  ["ReduceProd", "on axes that are fed", [[2, 3], typed("int64", [1])], {}, "[?,?]"],
  ["ReduceProd", "on axes that are fed, and removed", [[2, 3], typed("int64", [1])], { keepdims: 0 }, "float32"],
  ["ArgMax", "gives indices", [[2, 3]], { axis: 1 }, "int64 [2,1]"],
  ["TopK", "has indices", [[2, 9], list(4)], {}, "[2,4]", "int64 [2,4]"],
  ["Split", "by sizes", [["n", 5], list(1, 4)], { axis: -1 }, "[n,1]", "[n,4]"],
  ["Split", "unevenly", [[7]], { num_outputs: 3 }, "[3]", "[3]", "[1]"],
  ["Tile", "keeps a symbol that is not repeated", [["n", "m", 2], list(1, 2, 3)], {}, "[n,?,6]"],
  ["GatherND", "with a batch", [[2, 3, 4], typed("int64", [2, 5, 1])], { batch_dims: 1 }, "[2,5,4]"],
  ["OneHot", "with a float depth", [typed("int64", [2]), scales(5), [2]], { axis: 0 }, "[5,2]"],
  ["NonZero", "leaves its count open", [[2, 3]], {}, "int64 [2,?]"],
];
for (const [operator, name, operands, attributes, ...want] of rules) {
  test(`${operator} ${name}`, () => {
    const [opType, opset = 21] = operator.split("-");
    const names = operands.map((operand, index) => (operand ? `x${index}` : ""));
    const outputs = want.map((_, index) => `y${index}`);
    const declare = (x, i) => (x && !x.constant ? value(names[i], x.type ?? "float32", x.dims ?? x) : []);
    const got = outputsOf({
      opset: Number(opset),
      inputs: operands.flatMap(declare),
      initializers: operands.flatMap((x, i) => x?.constant?.(names[i]) ?? []),
      nodes: [node(opType, names, outputs, attributes)],
      outputs,
    });
    assert.deepEqual(
      got,
      want.map((each) => each.replace(/^\[/, "float32 [")),
    );
  });
}

const toFloat = node("Cast", ["shape"], ["f"], { to: 1 });
const toDims = node("Cast", ["g"], ["dims"], { to: 7 });
// Each makes "dims" from "shape", which is [4, 9] unless the row says otherwise.
// biome-ignore format: one row a line
const arithmetic = [
  ["ReduceProd", [node("ReduceProd", ["shape"], ["dims"])], "36"],
  ["ReduceMin", [node("ReduceMin", ["shape"], ["dims"])], "4"],
  ["Abs", [node("Neg", ["shape"], ["t"]), node("Abs", ["t"], ["dims"])], "4,9"],
  ["Relu", [node("Neg", ["shape"], ["t"]), node("Relu", ["t"], ["dims"])], "0,0"],
  ["Sign", [node("Sign", ["shape"], ["dims"])], "0,1", [0, 9]],
  ["Xor, as in a floored division", [node("Less", ["shape", "two"], ["a"]), node("Less", ["half", "half"], ["b"]), node("Xor", ["a", "b"], ["g"]), toDims], "1,0", [1, 9]],
  ["Sqrt", [toFloat, node("Sqrt", ["f"], ["g"]), toDims], "2,3"],
  ["Round, to even", [toFloat, node("Mul", ["f", "half"], ["t"]), node("Round", ["t"], ["g"]), toDims], "2,4"],
  ["Pow", [node("Pow", ["shape", "two"], ["dims"])], "16,81"],
  ["a Pow that may round either way", [toFloat, node("Pow", ["f", "half"], ["g"]), toDims], "?,?", [4, 10]],
  ["Split", [node("Split", ["shape"], ["a", "b"], { num_outputs: 2 }), node("Concat", ["b", "a"], ["dims"], { axis: 0 })], "9,n", ["n", 9]],
  ["Tile", [node("Tile", ["shape", "two"], ["dims"])], "n,9,n,9", ["n", 9]],
];
for (const [name, nodes, want, dims = [4, 9]] of arithmetic) {
  test(`a shape is followed through ${name}`, () => {
    const got = outputsOf({
      inputs: [value("x", "float32", dims)],
      initializers: [ints("two", [2]), tensor("half", "float32", [], [0.5])],
      nodes: [node("Shape", ["x"], ["shape"]), ...nodes, node("ConstantOfShape", ["dims"], ["y"])],
      outputs: ["y"],
    });
    assert.deepEqual(got, [`float32 [${want}]`]);
  });
}

const twice = (from, to, axis) => node("Concat", [from, from], [to], { axis });
const loop = (nodes, condition = "go") =>
  node("Loop", ["five", "", "x"], ["y", "z"], {
    body: graph({
      inputs: ["i", "go", value("a", "float32", [2, 3])],
      nodes,
      outputs: [condition, "b", "a"],
    }),
  });
const scanBody = graph({
  inputs: ["a", "row"],
  nodes: [node("Add", ["a", "row"], ["b"])],
  outputs: ["b", "row"],
});
// biome-ignore format: one row a line
const loops = [
  ["a Loop that keeps its dims", loop([node("Relu", ["a"], ["b"])]), "float32 [2,3]", "float32 [5,2,3]"],
  ["a Loop that may stop early", loop([node("Relu", ["a"], ["b"]), node("Not", ["go"], ["stop"])], "stop"), "float32 [2,3]", "float32 [?,2,3]"],
  ["a Loop that grows an axis", loop([twice("a", "b", 0)]), "float32 [?,3]", "float32 [5,?,3]"],
  ["a Loop whose growth reaches another axis later", loop([node("Slice", ["a", "zeros", "far"], ["t"]), node("Transpose", ["t"], ["b"])]), "float32 [?,?]", "float32 [5,?,?]"],
  ["a Loop that grows the rank", loop([node("Unsqueeze", ["a", "zeros"], ["b"])]), "float32", "float32"],
  ["a Scan", node("Scan", ["x", "x"], ["y", "z"], { body: scanBody, num_scan_inputs: 1, scan_output_axes: [-1] }), "float32 [2,3]", "float32 [3,2]"],
];
for (const [name, owner, ...want] of loops) {
  test(`the outputs of ${name}`, () => {
    const initializers = [ints("five", 5), ints("zeros", [0]), ints("far", [99])];
    const inputs = [value("x", "float32", [2, 3])];
    assert.deepEqual(outputsOf({ inputs, initializers, nodes: [owner], outputs: ["y", "z"] }), want);
  });
}

test("pads that follow from a carried tensor that grows are not those of the first pass", () => {
  const nodes = [node("Shape", ["a"], ["s"]), twice("s", "pads", 0), node("Pad", ["a", "pads"], ["b"])];
  const parts = { inputs: [value("x", "float32", [2, 3])], initializers: [ints("five", 5)], outputs: ["y"] };
  assert.deepEqual(inspectModel(model({ ...parts, nodes: [loop(nodes)] })).nodes[0].config.pads, {
    input: "pads",
  });
});

const custom = (from, to) => node("Custom", [from], [to], {}, { domain: "com.example" });

test("one branch of an If shows its type", () => {
  const nodes = [branch("c", "y", [custom("x", "out")], [node("Neg", ["x"], ["out"])])];
  assert.deepEqual(outputsOf({ inputs: [value("x", "int32", [1]), "c"], nodes, outputs: ["y"] }), ["int32"]);
});

// The file declares what it saw at a length of 8. After the unknown operator, only its rank is used.
// biome-ignore format: one row a line
const declarations = [
  ["is no proof, even where the graph agrees with it so far", [1, 1, 8], undefined, "[1,1,4]", "[?,?,?]"],
  ["is no proof once the input is dynamic", [1, 1, "n"], undefined, "[1,1,?]", "[?,?,?]"],
  ["gives way to inputDims", [1, 1, "n"], { x: [1, 1, 6] }, "[1,1,3]", "[?,?,?]"],
  ["gives way to the dims given for its own tensor", [1, 1, 8], { q: [1, 1, 9] }, "[1,1,4]", "[1,1,9]"],
];
for (const [name, dims, inputDims, ...want] of declarations) {
  test(`a declared shape ${name}`, () => {
    const nodes = [node("MaxPool", ["x"], ["p"], { kernel_shape: [2], strides: [2] }), custom("p", "q")];
    const values = ["p", "q"].map((each) => value(each, "float32", [1, 1, 4]));
    const got = outputsOf(
      { inputs: [value("x", "float32", dims)], nodes, values, outputs: ["p", "q"] },
      { inputDims },
    );
    assert.deepEqual(
      got,
      want.map((each) => `float32 ${each}`),
    );
  });
}
