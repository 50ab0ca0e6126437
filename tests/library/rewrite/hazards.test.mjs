// Rewriting never makes a model worse. tests/differential runs these models in onnxruntime.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { rewriteModel } from "scanpad/rewrite";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { of, tabulate } from "../../support/elements.mjs";
import { concat, graph, message, node, tensor, value } from "../../support/onnx.mjs";
import { fieldsOf, nodesIn, readModel } from "../../support/read-onnx.mjs";
import { runOnce } from "./forms.mjs";
import {
  build,
  gelu,
  HAZARDS,
  padToMultiple,
  pool,
  pooled,
  quantized,
  squeezeIfOne,
  toMultiple,
  traced,
  twoWidths,
} from "./hazards.mjs";
import { floats, ints, pad, through } from "./models.mjs";
import { TRAPS } from "./optimiser-traps.mjs";

const operatorsOf = (bytes) => readModel(bytes).nodes.map(({ opType }) => opType);
const padsOf = (bytes, inputDims) => inspectModel(bytes, { inputDims }).nodes[0].config.pads;

/** Pads t, which `first` makes from x, to a multiple of 8. */
const after = (first, dims, rank, parts = {}) =>
  build(dims, {
    nodes: [first, ...padToMultiple("t")],
    outputs: [floats("wide")],
    ...parts,
    initializers: [...toMultiple(rank), ...(parts.initializers ?? [])],
  });

// biome-ignore format: one row a line
const unconfirmed = [
  ["numbers after an unknown operator", after(gelu("x", "t"), [2, 5], 2, { values: [floats("t", [2, 5])] })],
  ["an input's dim name on an output", after(gelu("x", "t"), [2, "w"], 2, { outputs: [floats("wide"), floats("t", [2, "w"])] }), { x: [2, 5] }],
  ["numbers after a Squeeze of open dims", after(node("Squeeze", ["x"], ["t"]), [1, 2, "w"], 2, { values: [floats("t", [2, 5])] })],
];
for (const [name, source, inputDims] of unconfirmed) {
  test(`declarations: pads are not folded from ${name}`, () => {
    assert.deepEqual(padsOf(source, inputDims), { input: "pads" });
    const { changes, remaining } = rewriteModel(source, { inputDims });
    assert.deepEqual([changes, remaining.map((each) => each.name)], [[], ["border"]]);
  });
}

test("declarations: the caller may give the dims of an unknown operator's result", () => {
  const source = unconfirmed[0][1];
  assert.deepEqual(rewriteModel(source).remaining[0].inputs, ["t"]);
  assert.deepEqual(padsOf(source, { t: [2, 6] }), [0, 0, 0, 2]);
  const { remaining, notes } = rewriteModel(source, { inputDims: { t: [2, 6] } });
  assert.deepEqual(remaining, []);
  assert.match(notes.join(), /right only where "t" is float32 \[2, 6\]/);
});

test("declarations: given dims that the graph contradicts are refused", () => {
  const source = after(node("Relu", ["x"], ["t"]), [2, 5], 2);
  assert.throws(
    () => rewriteModel(source, { inputDims: { t: [2, 6] } }),
    refusal("invalid-argument", "the graph makes it"),
  );
});

test("declarations: a type and a rank are used where they are the only source, unless the rank varies", () => {
  const dataOf = (first) => {
    const nodes = [gelu("x", "unused"), first, node("Relu", ["t"], ["u"]), ...padToMultiple("u")];
    const values = [floats("t", [2, 5]), floats("u", [2, 5])];
    const parts = { nodes, values, initializers: toMultiple(2), outputs: ["wide"] };
    return inspectModel(build([1, 2, "w"], parts)).nodes[0].inputs[0];
  };
  assert.deepEqual(dataOf(gelu("x", "t")), { name: "u", type: "float32", dims: ["?", "?"] });
  assert.deepEqual(dataOf(node("Squeeze", ["x"], ["t"])), { name: "u", type: "float32" });
});

test("declarations: PRelu's slope may widen its input, as in onnxruntime", () => {
  const initializers = [tensor("slope", "float32", [3], [1, 2, 3])];
  assert.deepEqual(
    padsOf(after(node("PRelu", ["x", "slope"], ["t"]), [2, 1], 2, { initializers })),
    [0, 0, 0, 5],
  );
});

test("declarations: stale ones are corrected or cleared, and only in a model that changes", () => {
  const declared = (source, inputDims) => {
    const { values, outputs } = readModel(rewriteModel(source, { inputDims, without: ["edge"] }).bytes);
    return [...values, ...outputs].map(({ dims }) => dims.join()).join(" ");
  };
  const source = traced(node("Relu", ["x"], ["t"]));
  assert.equal(declared(source, { x: [2, 11] }), "2,11 2,13 2,13 2,13");
  assert.equal(declared(source, { x: [2, 5] }), "2,5 2,7 2,7 2,7");
  assert.equal(declared(source), "2, 2, 2, 2,");
  assert.equal(declared(traced(gelu("x", "t"))), ", , , 2,7");
  assert.deepEqual(rewriteModel(source).bytes, source);
});

test("inputDims: a note names an input that is fixed through a shared dim name", () => {
  const source = through([node("Add", ["x", "z"], ["y"])], { dims: ["n"], inputs: [floats("z", ["n"])] });
  assert.match(
    rewriteModel(source, { inputDims: { x: [5] } }).notes.join(),
    /also fixed the input "z" to float32 \[5\].*"n"/,
  );
  assert.deepEqual(rewriteModel(source, { inputDims: { x: [5], z: [1] } }).notes, []);
});

test("inputDims: dims at which the model cannot run are refused", () => {
  const initializers = [tensor("w", "float32", [2, 1], [1, 2])];
  const source = build([1, "n"], { nodes: [node("MatMul", ["x", "w"], ["y"])], initializers });
  assert.throws(
    () => rewriteModel(source, { inputDims: { x: [1, 3] } }),
    refusal("invalid-argument", "cannot run", "MatMul"),
  );
});

test("If: a branch is replaced only if it cannot succeed at the dims", () => {
  const inside = (source, x) =>
    nodesIn(readModel(rewriteModel(source, { inputDims: { x } }).bytes)).map(({ opType }) => opType);
  assert.ok(inside(squeezeIfOne, [2, 1]).includes("Squeeze"));
  assert.ok(!inside(squeezeIfOne, [2, 3]).includes("Squeeze"));
  assert.equal(inside(twoWidths, [1, 3]).filter((opType) => opType === "MatMul").length, 1);
  assert.throws(() => inside(twoWidths, [1, 4]), refusal("invalid-argument", "cannot run"));
});

for (const [name, source, options, dims] of HAZARDS.filter((row) =>
  /empty result|dims decide/.test(row[0]),
)) {
  test(`the result is the same for ${name}`, () => {
    const feeds = { x: tabulate("float32", dims, (index) => index) };
    assertSameBits(runOnce(rewriteModel(source, options).bytes, feeds), runOnce(source, feeds));
  });
}

test("pools: a Concat follows the Pad only where fusing it would change the result", () => {
  const fold = (...args) =>
    operatorsOf(rewriteModel(pooled(...args), { inputDims: { x: [1, 1, 6] } }).bytes).slice(1);
  assert.deepEqual(fold([pool("MaxPool", "wide", 4)]), ["Pad", "Concat", "MaxPool"]);
  assert.deepEqual(fold([pool("MaxPool", "wide", 4)], node("Relu", ["x"], ["t"])), ["Pad", "MaxPool"]);
  assert.deepEqual(fold([pool("AveragePool", "wide", 4)]), ["Pad", "AveragePool"]);
  assert.deepEqual(fold([pool("AveragePool", "wide", 2)]), ["Pad", "Concat", "AveragePool"]);
});

const trap = (name) => TRAPS.find((row) => row[0] === name)[1];

test("pools: a Pad is separated whatever lies between, unless that always computes", () => {
  const afterPad = (source) => {
    const operators = operatorsOf(rewriteModel(source, { inputDims: { x: [1, 1, 6] } }).bytes);
    return operators[operators.indexOf("Pad") + 1];
  };
  const between = (first) => afterPad(pooled([first, pool("MaxPool", "a", 4)]));
  assert.equal(between(gelu("wide", "a")), "Concat");
  assert.equal(between(node("Sigmoid", ["wide"], ["a"])), "Sigmoid");
});

test("pools: stored pads are separated once anything else in the model changes", () => {
  const source = trap("a pool after a Pad that is removed");
  const { bytes } = rewriteModel(source);
  assert.deepEqual(operatorsOf(bytes), ["Pad", "Concat", "MaxPool"]);
  assert.deepEqual(rewriteModel(bytes, { target: "webgpu" }).changes, []);
});

test("pools: a Pad of float16 is separated for CoreML", () => {
  const { bytes } = rewriteModel(trap("a pool of float16"), {
    target: "coreml",
    inputDims: { x: [1, 1, 999, 3] },
  });
  assert.deepEqual(operatorsOf(bytes), ["Cast", "Pad", "Max", "MaxPool", "Cast"]);
});

test("in a model with a Transpose, a Pad loses its axes once anything else changes", () => {
  const source = trap("one axis between Transposes");
  assert.deepEqual(rewriteModel(source, { target: "webgpu" }).changes, []);
  const { bytes } = rewriteModel(source, { without: ["CumSum"] });
  assert.deepEqual(padsOf(bytes), [0, 1, 0, 0, 1, 0]);
});

test("a reflect that loses its axes is not left to list an open dim for CoreML", () => {
  const source = through(
    [node("Transpose", ["x"], ["t"]), node("Pad", ["t", "ends", "", "axes"], ["y"], { mode: "reflect" })],
    {
      dims: [4, "n"],
      initializers: [ints("ends", [2, 2]), tensor("axes", "int32", [1], [1])],
    },
  );
  assert.ok(!operatorsOf(rewriteModel(source, { target: "coreml" }).bytes).includes("Pad"));
});

test("a computed crop becomes a Slice, since TensorRT refuses negative constant pads", () => {
  const nodes = [node("Concat", ["begin", "end"], ["pads"], { axis: 0 }), pad()];
  const { bytes } = rewriteModel(through(nodes, { initializers: [ints("begin", [-1]), ints("end", [2])] }));
  assert.deepEqual(
    [operatorsOf(bytes), padsOf(bytes)],
    [
      ["Slice", "Pad"],
      [0, 2],
    ],
  );
  assertSameBits(runOnce(bytes, { x: [1, 2, 3, 4] }), of("float32", [2, 3, 4, 0, 0]));
});

for (const [name, source, options] of HAZARDS.filter((row) => row[0].includes("quantized"))) {
  test(`each new operator lies between DequantizeLinear and QuantizeLinear, for ${name}`, () => {
    const { nodes } = readModel(rewriteModel(source, options).bytes);
    const producer = (input) => nodes.find(({ outputs }) => outputs[0] === input);
    const isShape = ({ opType, inputs } = {}) =>
      opType === "Shape" || (/Slice|Concat/.test(opType) && inputs.some((input) => isShape(producer(input))));
    const others = nodes.filter((each) => !/uantizeLinear$/.test(each.opType) && !isShape(each));
    assert.notEqual(others.length, 0);
    for (const { opType, inputs, outputs } of others) {
      const data = opType === "Concat" ? inputs : inputs.slice(0, 1);
      const sources = new Set(data.map((input) => producer(input)?.opType));
      const readers = new Set(
        nodes.filter((each) => each.inputs.includes(outputs[0])).map((each) => each.opType),
      );
      assert.deepEqual(
        [sources, readers],
        [new Set(["DequantizeLinear"]), new Set(["QuantizeLinear"])],
        opType,
      );
    }
  });
}

test("a Pad with a scale for each channel is refused, and not left in floats", () => {
  const scales = Array(2).fill([0.1, 0.2]);
  const source = quantized({ mode: "reflect" }, [0, 0, 2, 0, 0, 1], { scales, axis: 1 });
  assert.throws(() => rewriteModel(source, { without: ["reflect"] }), refusal("unsupported", "quantized"));
});

test("annotations: that of a removed tensor goes, and the scale that another names stays", () => {
  const annotation = (name, scale) =>
    message([
      [
        14,
        message([
          [1, name],
          [
            2,
            message([
              [1, "SCALE_TENSOR"],
              [2, scale],
            ]),
          ],
        ]),
      ],
    ]);
  const main = graph({
    inputs: [floats("x", [4])],
    initializers: [ints("pads", [0, 0]), tensor("s", "float32", [], [1])],
    nodes: [pad({}, ["x", "pads", "s"], "a"), node("Relu", ["a"], ["y"])],
    outputs: ["y"],
  });
  const file = message([
    [1, 8],
    [7, concat([main, annotation("a", "s"), annotation("y", "s")])],
    [8, message([[2, 17]])],
  ]);
  const { bytes, initializers } = readModel(rewriteModel(file).bytes);
  const kept = fieldsOf(bytes).flatMap((field) => (field.number === 14 ? [field.bytes] : []));
  assert.deepEqual([kept, initializers.map(({ name }) => name)], [[annotation("y", "s")], ["s"]]);
});

test("a node with no fields at all is copied", () => {
  const source = through([new Uint8Array(), node("Neg", ["x"], ["y"])]);
  assert.deepEqual(rewriteModel(source).bytes, source);
});

// Each makes "bad" from x.
const invalidNodes = [
  ["axes that repeat", node("Unsqueeze", ["x", "twice"], ["bad"])],
  ["an attribute that its operator lacks", node("Neg", ["x"], ["bad"], { axis: 1 })],
  [
    "an attribute with too few bytes",
    node("Constant", [], ["bad"], { value: tensor("", "float32", [4], [1]) }),
  ],
  ["an input that nothing defines", node("Add", ["x", "nowhere"], ["bad"])],
  ["a constant with too few bytes", node("Add", ["x", "short"], ["bad"])],
];
for (const [name, invalid] of invalidNodes) {
  test(`a node with ${name} is an error only if a Pad depends on it`, () => {
    const initializers = [ints("pads", [1, 1]), ints("twice", [0, 0]), tensor("short", "float32", [4], [1])];
    const padding = (data) =>
      through([invalid, node("Neg", [data], ["t"]), pad({ mode: "edge" }, ["t", "pads"])], {
        initializers,
        outputs: ["y", value("bad")],
      });
    assert.deepEqual(padsOf(padding("x")), [1, 1]);
    assert.equal(rewriteModel(padding("x"), { without: ["edge"] }).changes.length, 1);
    for (const read of [inspectModel, rewriteModel])
      assert.throws(() => read(padding("bad")), refusal("invalid-model"));
  });
}
