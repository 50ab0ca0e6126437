// Rewriting for a named back end. tests/differential runs the same forms on WebGPU and OpenCV.
import assert from "node:assert/strict";
import { test } from "node:test";
import { rewriteModel } from "scanpad/rewrite";
import { assertClose, assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { model, node, value } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";
import { featuresOf, readModel } from "../../support/read-onnx.mjs";
import { FORMS, runOnce } from "./forms.mjs";
import { ints, pad, through, toEight } from "./models.mjs";
import { randomPad, randomScan } from "./random-nodes.mjs";
import { brokenRules } from "./target-rules.mjs";

const TARGETS = ["webgpu", "opencv", "tensorrt", "coreml"];
const UNRUN = ["tensorrt", "coreml"];
const operatorsOf = (bytes) => readModel(bytes).nodes.map(({ opType }) => opType);

for (const target of TARGETS) {
  test(`target ${target}: changes just the forms that it gets wrong, and once is enough`, () => {
    for (const { name, bytes: source, failsOn } of FORMS) {
      const { bytes, changes } = rewriteModel(source, { target });
      assert.equal(changes.length > 0, failsOn.includes(target), name);
      assert.deepEqual(rewriteModel(bytes, { target }).changes, [], name);
    }
  });

  test(`target ${target}: random Pads and scans keep their values, and need at most their dims`, () => {
    const random = seeded(`rewrite for ${target}`);
    for (let round = 0; round < 240; round++) {
      const isPad = round % 3 > 0;
      const { bytes: source, runs, about } = isPad ? randomPad(random) : randomScan(random);
      const { feeds, want } = runs[0];
      const inputDims = round % 2 === 0 ? { x: feeds.x.dims } : {};
      let result;
      try {
        result = rewriteModel(source, { target, inputDims });
      } catch (error) {
        refusal("unsupported", /give inputDims for|lacks/)(error);
        assert.ok(!inputDims.x || about.opset < 11 || feeds.fill, `${show(about)}: ${error.message}`);
        continue;
      }
      (isPad ? assertSameBits : assertClose)(runOnce(result.bytes, feeds), want, show(about));
      if (UNRUN.includes(target) && result.remaining.length === 0)
        assert.deepEqual(brokenRules(target, result.bytes, source), [], show(about));
    }
  });
}

for (const target of UNRUN) {
  test(`target ${target}: the forms that it gets wrong break its rules until they are rewritten`, () => {
    for (const { name, bytes, failsOn } of FORMS) {
      // The fusion is a fault of onnxruntime's optimiser, and no rule of the provider.
      if (!name.includes("MaxPool"))
        assert.equal(brokenRules(target, bytes).length > 0, failsOn.includes(target), name);
      assert.deepEqual(brokenRules(target, rewriteModel(bytes, { target }).bytes, bytes), [], name);
    }
  });
}

test("target: without adds to it", () => {
  const source = through([pad({ mode: "wrap" }, ["x", "pads"], "a"), pad({ mode: "edge" }, ["a", "pads"])], {
    initializers: [ints("pads", [1, 2])],
  });
  const features = (without) => featuresOf(rewriteModel(source, { target: "webgpu", without }).bytes);
  assert.deepEqual([features([]), features(["edge"])], [new Set(["Pad", "edge"]), new Set()]);
});

const open = { dims: ["n"], initializers: [ints("zero", [0]), ints("axis", [0], [])] };

test("target: a mode that it lacks is refused while the pads are unknown, and any other Pad remains", () => {
  const padded = (mode) => through([...toEight, pad({ mode })], open);
  assert.throws(
    () => rewriteModel(padded("wrap"), { target: "webgpu" }),
    refusal("unsupported", 'inputDims for "x"'),
  );
  assert.deepEqual(rewriteModel(padded("constant"), { target: "opencv" }).remaining[0].inputs, ["x"]);
});

test("target: an open axis is flipped without a backward Slice", () => {
  const source = through([node("CumSum", ["x", "axis"], ["y"], { reverse: 1 })], open);
  const flip = ["Shape", "Gather", "Sub", "Range", "Sub", "Gather"];
  assert.deepEqual(operatorsOf(rewriteModel(source, { target: "webgpu" }).bytes), [
    ...flip,
    "CumSum",
    ...flip,
  ]);
});

test("target: a backward Slice that is no flip stays, with a note", () => {
  const initializers = [ints("start", [2]), ints("end", [0]), ints("step", [-1])];
  const source = through([node("Slice", ["x", "start", "end", "", "step"], ["y"])], { initializers });
  const { bytes, notes } = rewriteModel(source, { target: "webgpu" });
  assert.deepEqual(bytes, source);
  assert.match(notes.join(), /^Slice node "y" stays, though .* miscomputes a backward Slice/);
});

test("target: coreml says which format it needs", () => {
  assert.match(rewriteModel(FORMS[0].bytes, { target: "coreml" }).notes.join(), /ModelFormat=MLProgram/);
});

test("target: coreml takes reflect only if no axis that the Pad lists is open", () => {
  const reflect = (dims, inputs, ...initializers) =>
    through([pad({ mode: "reflect" }, inputs)], { dims, initializers });
  const everyAxis = (dims) => reflect(dims, ["x", "pads"], ints("pads", [0, 2, 0, 1]));
  const rewritten = (source, inputDims) => rewriteModel(source, { target: "coreml", inputDims }).bytes;

  const source = everyAxis(["batch", 3]);
  assert.deepEqual(operatorsOf(rewritten(source)), ["Gather", "Gather", "Concat"]);
  const feeds = { x: { data: Float32Array.of(1, 2, 3, 4, 5, 6), dims: [2, 3] } };
  assert.deepEqual([...runOnce(rewritten(source), feeds).data], [3, 2, 1, 2, 3, 2, 6, 5, 4, 5, 6, 5]);
  assert.deepEqual(operatorsOf(rewritten(source, { x: [2, 3] })), ["Pad"]);
  assert.throws(() => rewritten(everyAxis([2, "n"])), refusal("unsupported", 'inputDims for "x"'));

  const lastAxis = reflect(["batch", 3], ["x", "pads", "", "axes"], ints("pads", [2, 1]), ints("axes", [-1]));
  assert.deepEqual(rewritten(lastAxis), lastAxis);
});

test("target: coreml says which Pads stay on the CPU for their type", () => {
  for (const type of ["float32", "float16", "float64", "int64", "uint8", "bool"]) {
    const source = model({
      inputs: [value("x", type, [4])],
      initializers: [ints("pads", [1, 2])],
      nodes: [pad({ mode: "reflect" })],
      outputs: ["y"],
    });
    const { bytes, notes } = rewriteModel(source, { target: "coreml" });
    assert.deepEqual(bytes, source, type);
    const isNamed = /^Pad node "border" stays, though .* falls back to the CPU/.test(notes.join());
    assert.equal(isNamed, type !== "float32" && type !== "float16", type);
  }
});

test("target: an unknown name is refused", () => {
  assert.throws(
    () => rewriteModel(FORMS[0].bytes, { target: "cuda" }),
    refusal("invalid-argument", '"webgpu"'),
  );
});
