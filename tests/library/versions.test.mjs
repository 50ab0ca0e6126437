// Every operator at every opset: which version runs, and on which types.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createNode } from "scanpad/onnx";
import { refusal } from "../support/assertions.mjs";
import { ALL_TYPES, NUMBERS, of, typeCode, zeros } from "../support/elements.mjs";
import { bool, i64 } from "./cases/shorthand.mjs";
import { oneNode, runOnce, using } from "./support/one-node.mjs";
import { span } from "./support/sizes.mjs";

const words = (text) => text.split(" ");
const IEEE = words("float16 float32 float64");
const WIDE = words("int32 int64 uint32 uint64");
const NARROW = words("int8 int16 uint8 uint16");
const BRAIN = ["bfloat16"];
const PLAIN = [...IEEE, ...WIDE, ...NARROW];
const MOVED = { 1: [...PLAIN, "bool"], 13: BRAIN };
const RECENT = [21, 23, 24, 25];

const unary = (x) => ({ inputs: [x] });
const binary = (x) => ({ inputs: [x, x] });
const scan = (x) => ({ inputs: [x, i64(0)] });
const shaped = (x) => ({ inputs: [x, i64([1])] });
/** A list of axes, as an attribute before the opset `since` and as an input from then on. */
const axesFrom = (since) => (x, opset) =>
  opset < since ? { inputs: [x], attributes: { axes: [0] } } : { inputs: [x, i64([0])] };

/**
 * Each row has operators, their versions, the types that each opset adds, and a node that takes `x`.
 * Only Pad and the scans are held to types other than bool, integers and floats.
 */
// biome-ignore format: one row a line
const OPERATORS = [
  ["Pad", [1, 2, 11, 13, 18, 19, ...RECENT], {
    1: IEEE, 11: [...WIDE, ...NARROW], 13: words("bfloat16 bool string complex64 complex128"),
    21: words("float8e4m3fn float8e4m3fnuz float8e5m2 float8e5m2fnuz int4 uint4"),
    23: ["float4e2m1"], 24: ["float8e8m0"], 25: ["int2", "uint2"],
  }, (x, opset) => (opset < 11 ? { inputs: [x], attributes: { pads: [1, 0] } } : { inputs: [x, i64([1, 0])] })],
  ["CumSum", [11, 14], { 11: [...WIDE, "float32", "float64"], 14: ["float16", "bfloat16"] }, scan],
  ["CumProd", [26], { 26: [...WIDE, ...IEEE, ...BRAIN] }, scan],
  ["CenterCropPad", [18], MOVED, shaped],
  // Like an initializer, and as in onnxruntime, it holds any type at any opset.
  ["Constant", [9, 11, 12, 13, 19, ...RECENT], { 9: [...MOVED[1], ...BRAIN] }, (x) => ({ inputs: [], attributes: { value: x } })],
  ["ConstantOfShape", [9, 20, ...RECENT], { 9: MOVED[1], 20: BRAIN }, (x) => ({ inputs: [i64([2])], attributes: { value: x } })],
  ["Identity", [1, 13, 14, 16, 19, ...RECENT], MOVED, unary],
  ["Shape", [1, 13, 15, 19, ...RECENT], MOVED, unary],
  ["Size", [1, 13, 19, ...RECENT], MOVED, unary],
  ["Reshape", [5, 13, 14, 19, ...RECENT], MOVED, shaped],
  ["Flatten", [9, 11, 13, ...RECENT], MOVED, unary],
  ["Squeeze Unsqueeze", [1, 11, 13, ...RECENT], MOVED, axesFrom(13)],
  ["Concat", [4, 11, 13], MOVED, (x) => ({ ...binary(x), attributes: { axis: 0 } })],
  ["Slice", [1, 10, 11, 13], MOVED, (x, opset) => (opset < 10 ? { inputs: [x], attributes: { starts: [0], ends: [1] } } : { inputs: [x, i64([0]), i64([1])] })],
  ["Gather", [1, 11, 13], MOVED, scan],
  ["Transpose", [1, 13, ...RECENT], MOVED, unary],
  ["Expand", [8, 13], MOVED, shaped],
  ["Range", [11, 27], { 11: words("float32 float64 int16 int32 int64"), 27: ["float16", "bfloat16"] }, (x) => ({ inputs: Array(3).fill({ ...x, dims: [] }) })],
  ["Cast", [9, 13, 19, ...RECENT], MOVED, (x) => ({ inputs: [x], attributes: { to: typeCode("int32") } })],
  ["CastLike", [15, 19, ...RECENT], MOVED, (x) => ({ inputs: [i64([1]), x] })],
  ["Add Sub Mul Div", [7, 13, 14], { 7: [...IEEE, ...WIDE], 13: BRAIN, 14: NARROW }, binary],
  ["Mod", [10, 13], { 10: PLAIN, 13: BRAIN }, (x) => ({ ...binary(x), attributes: { fmod: Number(x.type.includes("float")) } })],
  ["Neg", [6, 13], { 6: [...IEEE, ...words("int8 int16 int32 int64")], 13: BRAIN }, unary],
  ["Min Max", [8, 12, 13], { 8: IEEE, 12: PLAIN, 13: BRAIN }, binary],
  ["Clip", [6, 11, 12, 13], { 6: IEEE, 12: PLAIN, 13: BRAIN }, (x, opset) => ({ inputs: opset < 11 ? [x] : [x, { ...x, dims: [] }] })],
  ["Floor Ceil Exp Log", [6, 13], { 6: IEEE, 13: BRAIN }, unary],
  ["Sin Cos", [7, 22], { 7: IEEE, 22: BRAIN }, unary],
  ["Equal", [7, 11, 13, 19], { 7: words("bool int32 int64"), 11: PLAIN, 13: BRAIN }, binary],
  ["Less Greater", [9, 13], { 9: PLAIN, 13: BRAIN }, binary],
  ["LessOrEqual GreaterOrEqual", [12, 16], { 12: PLAIN, 16: BRAIN }, binary],
  ["Not", [1], { 1: ["bool"] }, unary],
  ["And Or", [7], { 7: ["bool"] }, binary],
  ["Where", [9, 16], { 9: MOVED[1], 16: BRAIN }, (x) => ({ inputs: [bool([1]), x, x] })],
  ["ReduceSum", [1, 11, 13], { 1: [...IEEE, ...WIDE], 13: BRAIN }, axesFrom(13)],
  ["ReduceMax", [1, 11, 12, 13, 18, 20], { 1: [...IEEE, ...WIDE], 12: ["int8", "uint8"], 13: BRAIN, 20: ["bool"] }, axesFrom(18)],
];

function checkOpset(op, opset, versions, typesSince, nodeFor) {
  const version = versions.findLast((each) => each <= opset);
  const listed = Object.entries(typesSince).flatMap(([since, types]) => (since <= opset ? types : []));
  const plain = [...NUMBERS, "bool"];
  const sample = (type) => nodeFor(plain.includes(type) ? of(type, [1]) : zeros(type, [1]), opset);

  for (const type of /^(Pad|Cum)/.test(op) ? ALL_TYPES : plain) {
    const run = () => runOnce(oneNode({ op, opset, ...sample(type) }));
    const label = `${op} on ${type} at opset ${opset}`;
    if (!version) assert.throws(run, refusal(["invalid-model", "unsupported"], op), label);
    else if (listed.includes(type)) assert.doesNotThrow(run, label);
    else assert.throws(run, refusal("invalid-model", op, type), label);
  }
  if (version) {
    const { attributes } = sample(listed[0]);
    using(createNode(op, { opset, attributes }), (node) =>
      assert.equal(node.version, version, `opset ${opset}`),
    );
  }
}

for (const [ops, ...row] of OPERATORS) {
  for (const op of words(ops)) {
    test(`${op} at opsets 9 to 27`, () => {
      for (const opset of span(9, 27)) checkOpset(op, opset, ...row);
    });
  }
}
