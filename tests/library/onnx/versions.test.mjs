// Every operator at every opset: which version runs, and on which types. The right answers are ONNX's
// own, which scripts/write-schemas.mjs writes to fixtures/schemas.json.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createNode } from "scanpad/onnx";
import { refusal } from "../../support/assertions.mjs";
import { ALL_TYPES, NUMBERS, of, typeCode, zeros } from "../../support/elements.mjs";
import { oneNode, runOnce, using } from "../support/one-node.mjs";
import { span } from "../support/sizes.mjs";
import { bool, i64 } from "./cases/shorthand.mjs";

const { newestOpset, operators } = JSON.parse(
  readFileSync(new URL("fixtures/schemas.json", import.meta.url)),
);

const OLDEST_OPSET = 9;
const PLAIN = [...NUMBERS, "bool"];

const binary = (x) => ({ inputs: [x, x] });
/** A list of axes, as an attribute before the opset `since` and as an input from then on. */
const axesFrom = (since) => (x, opset) =>
  opset < since ? { inputs: [x], attributes: { axes: [0] } } : { inputs: [x, i64([0])] };

/** For each operator that needs more than one input, a node whose data is `x`. */
// biome-ignore format: one row a line
const NODES = [
  ["Pad", (x, opset) => (opset < 11 ? { inputs: [x], attributes: { pads: [1, 0] } } : { inputs: [x, i64([1, 0])] })],
  ["CumSum CumProd Gather", (x) => ({ inputs: [x, i64(0)] })],
  ["CenterCropPad Reshape Expand", (x) => ({ inputs: [x, i64([1])] })],
  ["Constant", (x) => ({ inputs: [], attributes: { value: x } })],
  ["ConstantOfShape", (x) => ({ inputs: [i64([2])], attributes: { value: x } })],
  ["Squeeze Unsqueeze ReduceSum", axesFrom(13)],
  ["ReduceMax", axesFrom(18)],
  ["Concat", (x) => ({ ...binary(x), attributes: { axis: 0 } })],
  ["Slice", (x, opset) => (opset < 10 ? { inputs: [x], attributes: { starts: [0], ends: [1] } } : { inputs: [x, i64([0]), i64([1])] })],
  ["Range", (x) => ({ inputs: Array(3).fill({ ...x, dims: [] }) })],
  ["Cast", (x) => ({ inputs: [x], attributes: { to: typeCode("int32") } })],
  ["CastLike", (x) => ({ inputs: [i64([1]), x] })],
  ["Add Sub Mul Div Min Max Equal Less Greater LessOrEqual GreaterOrEqual And Or", binary],
  ["Mod", (x) => ({ ...binary(x), attributes: { fmod: Number(x.type.includes("float")) } })],
  ["Clip", (x, opset) => ({ inputs: opset < 11 ? [x] : [x, { ...x, dims: [] }] })],
  ["Where", (x) => ({ inputs: [bool([1]), x, x] })],
];

function sample(op, opset, type) {
  const x = PLAIN.includes(type) ? of(type, [1]) : zeros(type, [1]);
  const nodeFor = NODES.find(([ops]) => ops.split(" ").includes(op))?.[1];
  return nodeFor ? nodeFor(x, opset) : { inputs: [x] };
}

function checkOpset(op, opset) {
  const version = Object.keys(operators[op])
    .map(Number)
    .findLast((since) => since <= opset);
  // Like an initializer, and as in onnxruntime, a Constant holds any type at any opset.
  const allowed = op === "Constant" ? PLAIN : operators[op][version]?.split(" ");
  // Only Pad and the scans are held to types other than bool, integers and floats.
  const types = /^(Pad|Cum)/.test(op) ? ALL_TYPES : PLAIN;

  for (const type of types) {
    const run = () => runOnce(oneNode({ op, opset, ...sample(op, opset, type) }));
    const label = `${op} on ${type} at opset ${opset}`;
    if (!version) assert.throws(run, refusal(["invalid-model", "unsupported"], op), label);
    else if (allowed.includes(type)) assert.doesNotThrow(run, label);
    else assert.throws(run, refusal("invalid-model", op, type), label);
  }
  if (version) {
    const { attributes } = sample(op, opset, "float32");
    using(createNode(op, { opset, attributes }), (node) =>
      assert.equal(node.version, version, `opset ${opset}`),
    );
  }
}

test("the table has the operators that scanpad is for", () => {
  for (const op of ["Pad", "CumSum", "CumProd"]) assert.ok(op in operators, op);
});

for (const op of Object.keys(operators)) {
  test(`${op} at opsets ${OLDEST_OPSET} to ${newestOpset}`, () => {
    for (const opset of span(OLDEST_OPSET, newestOpset)) checkOpset(op, opset);
  });
}
