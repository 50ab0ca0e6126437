// What rewriteModel leaves to run time and says so, and the external data that it reads to avoid that.
import assert from "node:assert/strict";
import { test } from "node:test";
import { rewriteModel } from "scanpad/rewrite";
import { refusal } from "../../support/assertions.mjs";
import { externalTensor, node, value } from "../../support/onnx.mjs";
import { readModel } from "../../support/read-onnx.mjs";
import { floats, ints, pad, through, toEight } from "./models.mjs";

const zero = ints("zero", [0]);
const stored = externalTensor("pads", "int64", [2], { location: "m.data", offset: 8, length: 16 });
const external = through([pad({ mode: "edge" })], { initializers: [stored] });
const measuring = (first) => [first, node("Shape", ["t"], ["length"]), ...toEight.slice(1), pad()];

// Each row has a name, a model, the inputs that would resolve it, and the description.
// biome-ignore format: one row a line
const cases = [
  ["an open dim, and not the other open input", through([...toEight, pad()], { dims: ["n"], inputs: [floats("z", ["m"])], initializers: [zero] }), ["x"], /^its pads are computed at run time; give inputDims for "x" \(float32 \["n"\]\)$/],
  ["two open inputs", through(measuring(node("Concat", ["x", "z"], ["t"], { axis: 0 })), { dims: ["n"], inputs: [floats("z", ["m"])], initializers: [zero] }), ["x", "z"], /"x" .*, "z"/],
  ["the values of an input", through([node("Neg", ["z"], ["pads"]), pad()], { dims: ["n"], inputs: [value("z", "int64", [2])] }), [], /the values of the input "z"/],
  ["a count that only a run gives", through(measuring(node("Compress", ["x", "z"], ["t"])), { inputs: [value("z", "bool", [4])], initializers: [zero] }), [], /"t", which only a run can tell/],
  ["a value that is fed", through([pad({}, ["x", "pads", "z"])], { inputs: [floats("z", [])], initializers: [ints("pads", [1, 1])] }), [], /^its constant_value is computed/],
  ["an axis that is fed", through([node("CumSum", ["x", "z"], ["y"])], { inputs: [value("z", "int64", [])] }), [], /^its axis is computed/],
  ["external data that is not given", external, [], /external data which is not at hand/],
];

for (const [name, bytes, inputs, description] of cases) {
  test(`remaining: ${name}`, () => {
    const { remaining } = rewriteModel(bytes);
    assert.deepEqual(
      remaining.map((each) => each.inputs),
      [inputs],
    );
    assert.match(remaining[0].description, description);
    if (inputs.length === 0) return;
    const inputDims = Object.fromEntries(inputs.map((input) => [input, [3]]));
    assert.deepEqual(rewriteModel(bytes, { inputDims }).remaining, []);
  });
}

test("notes: a node that cannot be examined is named", () => {
  const source = through([pad()], { opset: 99, initializers: [ints("pads", [1, 1])] });
  assert.match(rewriteModel(source).notes.join(), /^Pad node "border" stays as it is: it is of opset 99/);
});

const file = BigInt64Array.of(7n, 1n, 2n);

test("externalData: pads are read from it, and stored in the model", () => {
  const { bytes, remaining } = rewriteModel(external, { externalData: { "m.data": file } });
  assert.deepEqual([readModel(bytes).initializers.map((each) => each.ints), remaining], [[[1, 2]], []]);
  assert.equal(
    rewriteModel(external, { externalData: { "m.data": file }, without: ["edge"] }).changes.length,
    1,
  );
});

test("externalData: a file that is too short is named, where its tensors are needed", () => {
  const externalData = { "m.data": file.subarray(0, 2) };
  assert.match(rewriteModel(external, { externalData }).notes.join(), /"m\.data".*truncated/);
  assert.throws(
    () => rewriteModel(external, { externalData, without: ["edge"] }),
    refusal("unsupported", "truncated"),
  );
});
