// Models whose plain replacement would run into a fault of onnxruntime's optimiser or shape inference.
import { graph, model, node, tensor, value } from "../../support/onnx.mjs";
import { floats, ints } from "./models.mjs";

const INITIALIZERS = [
  ...Object.entries({
    zero: [0],
    one: [1],
    two: [2],
    three: [3],
    last: [-1],
    end: [2n ** 63n - 1n],
    start: [-(2n ** 63n)],
  }),
  ["ends", [1, 1]],
  ["column", [-1, 1]],
  ["none", [0, 0, 0, 0]],
  ["sides", [0, 1, 0, 1]],
  ["wide", [0, 20, 0, 20]],
  ["crop", [0, -1, 0, 0]],
  ["shift", [1, -1]],
  ["corner", [0, 0, 0, 0, 0, 0, 1, 1]],
  ["uneven", [0, 1, 2, 0, 0, 0]],
  ["shuffled", [1, 0, 2]],
  ["no_corner", Array(8).fill(0)],
]
  .map(([name, values]) => ints(name, values))
  .concat([
    ints("axis", [1], []),
    tensor("axes32", "int32", [1], [1]),
    tensor("true", "bool", [], [1]),
    tensor("scale", "float32", [], [0.25]),
    tensor("weights", "float32", [4], [1, 10, 100, 1000]),
    tensor("int8_zero", "int8", [], [0]),
  ]);

const build = (opset, dims, nodes, outputs = ["y"]) =>
  model({
    opset,
    inputs: [floats("x", dims)],
    outputs: outputs.map((name) => floats(name)),
    initializers: INITIALIZERS,
    nodes,
  });

/** Makes `result` from `output` of `nodes`, in a branch that is always taken. */
const always = (nodes, output, result = "y", condition = "true") =>
  node("If", [condition], [result], {
    then_branch: graph({ nodes, outputs: [floats(output)] }),
    else_branch: graph({ nodes: [node("Neg", ["x"], ["negated"])], outputs: [value("negated", "float32")] }),
  });

/** A true condition that is no constant while x has an open dim. */
const isFilled = [node("Size", ["x"], ["count"]), node("Cast", ["count"], ["filled"], { to: 9 })];

const row = (...nodes) => build(18, [1, "n"], nodes);

const image = (...nodes) => build(18, [1, 1, "h", 3], nodes);
const maxPool = (from, to = "y") => node("MaxPool", [from], [to], { kernel_shape: [2, 2], strides: [2, 2] });
/** Pads x to an even height, as "a". */
const toEven = [
  node("Shape", ["x"], ["h"], { start: 2, end: 3 }),
  node("Mod", ["h", "two"], ["odd"]),
  node("Mul", ["corner", "odd"], ["pads"]),
  node("Pad", ["x", "pads"], ["a"]),
];

const int8Pair = (from, to) => [
  node("QuantizeLinear", [from, "scale", "int8_zero"], [`${to}_int8`]),
  node("DequantizeLinear", [`${to}_int8`, "scale", "int8_zero"], [to]),
];
const afterInt8 = (nodes, outputs) => build(21, [1, "n"], [...int8Pair("x", "d"), ...nodes], outputs);
const wrap = (from, to) => node("Pad", [from, "sides"], [to], { mode: "wrap" });
const flip = (from, to) => node("Slice", [from, "last", "start", "one", "last"], [to]);
/** Makes "b" from "d", with two nodes that the optimiser cannot merge. */
const twoMoves = [node("Reshape", ["d", "column"], ["a"]), node("Transpose", ["a"], ["b"])];

/** Makes "y". The pads are computed from the last dim of `from`. */
const padByLastDim = (from, mode) => [
  node("Shape", [from], ["width"], { start: -1 }),
  node("Mul", ["sides", "width"], ["pads"]),
  node("Pad", [from, "pads"], ["y"], { mode }),
];

/** The optimiser cannot move the first Transpose past the CumSum, but can move it past its replacement. */
const betweenTransposes = (pads, axes, mode = "constant") =>
  build(
    18,
    [2, "n", 4],
    [
      node("Transpose", ["x"], ["a"], { perm: [0, 2, 1] }),
      node("CumSum", ["a", "axis"], ["b"]),
      // "computed" is [0, 1, 2, 0, 0, 0] times the open dim.
      node("Shape", ["x"], ["length"], { start: 1, end: 2 }),
      node("Mul", ["uneven", "length"], ["computed"]),
      node("Slice", ["computed", "one", "three"], ["computed_ends"]),
      node("Pad", ["b", pads, "", axes], ["c"], { mode }),
      node("Transpose", ["c"], ["y"], { perm: [0, 2, 1] }),
    ],
  );

/** Multiplies "b", which `nodes` make from "a", the transposed x, by a vector. */
const beforeVector = (dims, nodes, outputs) =>
  build(
    19,
    dims,
    [node("Transpose", ["x"], ["a"], { perm: [1, 0] }), ...nodes, node("MatMul", ["b", "weights"], ["y"])],
    outputs,
  );

const ROW = [1, 4];
const STACK = [2, 3, 4];
const IMAGE = [1, 1, 3, 3];

// Each row has a name, a model, and the dims of x.
// biome-ignore format: one row a line
export const TRAPS = [
  ["a reverse sum on an open axis", row(node("CumSum", ["x", "axis"], ["y"], { reverse: 1 })), ROW],
  ["a flip of an open axis", row(flip("x", "y")), ROW],
  ["a pool after a Slice of everything", image(...toEven, node("Slice", ["a", "zero", "end", "zero"], ["b"]), maxPool("b")), IMAGE],
  ["two equal pools", image(...toEven, maxPool("a", "b"), maxPool("a", "c"), node("Add", ["b", "c"], ["y"])), IMAGE],
  ["a pool after the If that holds the Pad", image(always(toEven, "a", "b"), maxPool("b")), IMAGE],
  ["a pool after a Pad that is removed", image(node("Pad", ["x", "corner"], ["a"]), node("Pad", ["a", "no_corner"], ["b"], { mode: "edge" }), maxPool("b")), IMAGE],
  ["a pool of float16", image(node("Cast", ["x"], ["half"], { to: 10 }), node("Pad", ["half", "corner"], ["a"]), maxPool("a", "b"), node("Cast", ["b"], ["y"], { to: 1 })), [1, 1, 32, 3]],
  ["wrap after int8", afterInt8([wrap("d", "y")]), ROW],
  ["wrap after int8 and a Dropout", afterInt8([node("Dropout", ["d"], ["a"]), wrap("a", "y")]), ROW],
  ["wrap in an If after int8", afterInt8([always([wrap("d", "a")], "a")]), ROW],
  ["a sum between int8 pairs", afterInt8([node("CumSum", ["d", "axis"], ["a"]), ...int8Pair("a", "y")]), ROW],
  ["a crop of int8 that is also read as floats", afterInt8([node("Pad", ["d", "crop"], ["a"]), ...int8Pair("a", "y"), node("Neg", ["a"], ["z"])], ["y", "z"]), ROW],
  ["a removed Pad between int8 and a Transpose", afterInt8([node("Pad", ["d", "none"], ["a"]), node("Transpose", ["a"], ["y"])]), ROW],
  ["a crop of int8 that a subgraph reads", row(...int8Pair("x", "d"), node("Pad", ["d", "crop"], ["a"]), ...isFilled, always([node("Neg", ["a"], ["b"])], "b", "y", "filled")), ROW],
  ["wrap after int8 without a zero point", build(18, [1, "n"], [node("Cast", ["x"], ["q"], { to: 3 }), node("DequantizeLinear", ["q", "scale"], ["d"]), wrap("d", "y")]), ROW],
  ["a flip after int8 and a Transpose", afterInt8([node("Transpose", ["d"], ["a"]), node("Slice", ["a", "last", "start", "zero", "last"], ["b"]), ...int8Pair("b", "y")]), ROW],
  ["a flip right after int8", afterInt8([flip("d", "a"), ...int8Pair("a", "y")]), ROW],
  ["a flip after int8, a Reshape and a Transpose", afterInt8([...twoMoves, flip("b", "c"), ...int8Pair("c", "y")]), ROW],
  ["the same with a Transpose after the flip", afterInt8([...twoMoves, flip("b", "c"), node("Transpose", ["c"], ["e"]), ...int8Pair("e", "y")]), ROW],
  ["a flip after int8 and an If with both", afterInt8([always(twoMoves, "b", "e"), flip("e", "c"), ...int8Pair("c", "y")]), ROW],
  ["pads from the Shape of transposed int8", afterInt8([node("Transpose", ["d"], ["a"]), ...padByLastDim("a", "constant")]), ROW],
  ["the same with wrap, after a Reshape", afterInt8([node("Reshape", ["d", "column"], ["a"]), ...padByLastDim("a", "wrap")]), ROW],
  ["int32 axes", row(node("Identity", ["one"], ["axes"]), node("Pad", ["x", "ends", "", "axes"], ["a"]), node("Pad", ["a", "ends", "", "axes32"], ["y"])), ROW],
  ["one axis between Transposes", betweenTransposes("ends", "one"), STACK],
  ["shuffled axes between Transposes", betweenTransposes("uneven", "shuffled"), STACK],
  ["computed pads on shuffled axes between Transposes", betweenTransposes("computed", "shuffled"), STACK],
  ["computed pads on the last axis between Transposes", betweenTransposes("computed_ends", "last", "edge"), STACK],
  ["reflect on one axis between Transposes", betweenTransposes("ends", "one", "reflect"), STACK],
  ["wrap between a Transpose and a MatMul by a vector", beforeVector([2, "n"], [wrap("a", "b")]), [2, 3]],
  ["a removed Pad between a Transpose and a MatMul by a vector", beforeVector([4, "n"], [node("Pad", ["a", "none"], ["b"])]), [4, 3]],
  ["a sum that a MatMul by a vector and a Transpose read", beforeVector([4, "n"], [node("CumSum", ["a", "axis"], ["b"]), node("Transpose", ["b"], ["z"], { perm: [1, 0] })], ["y", "z"]), [4, 3]],
  ["a flip before a MatMul by a vector", build(19, ["n", 4], [flip("x", "a"), node("MatMul", ["a", "weights"], ["y"])]), [3, 4]],
  ["a removed Pad between an identity Transpose and a Gemm", build(19, [3, 3], [node("Transpose", ["x"], ["a"], { perm: [0, 1] }), node("Pad", ["a", "none"], ["b"]), node("Gemm", ["b", "x"], ["y"])]), [3, 3]],
  ["a padded shape for an empty Reshape", build(19, ["n", 3], [node("Shape", ["x"], ["a"]), node("Pad", ["a", "shift"], ["b"]), node("Reshape", ["x", "b"], ["y"])]), [0, 3]],
  ["a wide border in an If that is inlined", row(always([node("Pad", ["x", "wide"], ["a"], { mode: "edge" })], "a")), ROW],
];
