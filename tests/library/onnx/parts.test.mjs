// Parts of larger networks: selecting one, and inspecting the whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { externalTensor, graph, model, node, tensor, value } from "../../support/onnx.mjs";
import { branch, constantPad, ints, network, padOrTrim, padToMultiple } from "./cases/graphs.mjs";
import { bool, f32, i32, i64 } from "./cases/shorthand.mjs";

const names = (list) => list.map(({ name }) => name);

test("a whole network gives one error that lists its other operators and says how to select", () => {
  assert.throws(() => parseModel(network), refusal("unsupported", "MatMul", "com.example.Embed", "outputs"));
});

test("that error lists each operator once, and tells the domains apart", () => {
  const bytes = model({
    opsets: { "com.example": 1 },
    inputs: [value("x", "float32", [2])],
    outputs: [value("y", "float32")],
    nodes: [
      node("Gelu", ["x"], ["a"]),
      node("Gelu", ["a"], ["b"], {}, { domain: "com.example" }),
      node("Gelu", ["b"], ["y"]),
    ],
  });
  assert.throws(() => parseModel(bytes), refusal("unsupported", ': "Gelu", "com.example.Gelu". '));
});

// biome-ignore format: one row a line
const selections = [
  ["outputs alone keep the inputs that they need", { outputs: ["positions"] }, { ids: i64([[5, 1, 7]]) }, { positions: i32([[1, 1, 2]]) }],
  ["an intermediate input", { inputs: ["isToken"], outputs: ["positions"] }, { isToken: bool([[1, 1]]) }, { positions: i32([[1, 2]]) }],
  ["an input behind an unknown operator", { inputs: ["features"], outputs: ["padded"] }, { features: f32([[1, 2]]) }, { padded: f32([[1, 1, 2, 2]]) }],
  ["an initializer as an input", { inputs: ["mask", "axis"], outputs: ["positions"] }, { mask: i32([[1], [1]]), axis: i64(0) }, { positions: i32([[1], [2]]) }],
  ["two parts, in the order asked for", { inputs: ["features", "mask"], outputs: ["padded", "positions", "mask"] }, { features: f32([[1]]), mask: i32([[2]]) }, { padded: f32([[1, 1, 1]]), positions: i32([[2]]), mask: i32([[2]]) }],
  ["a weight as an output", { outputs: ["weights"] }, {}, { weights: f32([[2]]) }],
];
for (const [name, options, feeds, want] of selections) {
  test(`selects ${name}`, () => {
    const part = parseModel(network, options);
    assert.deepEqual([names(part.inputs), names(part.outputs)], [Object.keys(feeds), Object.keys(want)]);
    assert.deepEqual(part.run(feeds), want);
  });
}

test("an intermediate input has the type and dims that the file declares", () => {
  const { inputs } = parseModel(network, { inputs: ["features"], outputs: ["padded"] });
  assert.deepEqual(inputs, [{ name: "features", type: "float32", dims: [1, "height"] }]);
});

test("a part keeps the nodes that only its branches read", () => {
  const part = parseModel(padOrTrim, { inputs: ["x", "isLong"] });
  assertSameBits(part.run({ x: i32([4]), isLong: false }).y, i32([4, 0, 0]));
});

test("faults outside the part do not matter", () => {
  const bytes = model({
    inputs: [value("x", "int32", [1])],
    initializers: [
      tensor("short", "float32", [9], [1]),
      tensor("odd", 99, [1], [1]),
      externalTensor("far", "float32", [1], { location: "absent.bin" }),
    ],
    nodes: [node("Neg", ["x"], ["y"]), node("Pad", ["short", "odd", "far"], ["z"], { mode: "mirror" })],
    outputs: ["y", "z"],
  });
  assertSameBits(parseModel(bytes, { outputs: ["y"] }).run({ x: i32([1]) }).y, i32([-1]));
});

// biome-ignore format: one row a line
const badOptions = [
  ["an unknown output", { outputs: ["position"] }, "position"],
  ["an unknown input", { inputs: ["masks"], outputs: ["positions"] }, "masks"],
  ["inputs that do not reach the output", { inputs: ["features"], outputs: ["positions"] }, "ids"],
  ["a name in place of a list", { outputs: "positions" }, "outputs"],
  ["a misspelt option", { output: ["positions"] }, "output", "outputs"],
  ["inputDims for no input", { outputs: ["positions"], inputDims: { id: [1, 1] } }, "id"],
  ["inputDims of another rank", { outputs: ["positions"], inputDims: { ids: [1] } }, "ids"],
  ["inputDims against a fixed dim", { outputs: ["image"], inputDims: { image: [2, 2] } }, "image"],
  ["fractional inputDims", { outputs: ["positions"], inputDims: { ids: [1, 1.5] } }, "1.5"],
  ["negative inputDims", { outputs: ["positions"], inputDims: { ids: [1, -1] } }, "-1"],
  ["a maxBytes of NaN", { outputs: ["positions"], maxBytes: NaN }, "maxBytes"],
  ["a negative maxBytes", { outputs: ["positions"], maxBytes: -1 }, "maxBytes"],
];
for (const [name, options, ...facts] of badOptions) {
  test(`refuses ${name}`, () =>
    assert.throws(() => parseModel(network, options), refusal("invalid-argument", ...facts)));
}

test("inspectModel: describes a network that cannot run", () => {
  const { opsets, inputs, outputs, operators, unsupported, nodes } = inspectModel(network);
  assert.deepEqual({ ...opsets }, { "ai.onnx": 21, "com.example": 2 });
  assert.deepEqual([names(inputs), names(outputs)], [["ids", "image"], ["logits"]]);
  assert.deepEqual(
    { ...operators },
    { Greater: 1, Cast: 1, CumSum: 1, "com.example.Embed": 1, MatMul: 2, Pad: 1 },
  );
  assert.deepEqual(unsupported.toSorted(), ["MatMul", "com.example.Embed"]);
  assert.deepEqual(
    nodes.map(({ name, config, outputs: [{ dims }] }) => [name, config, dims]),
    [
      ["count", { axis: 1, exclusive: false, reverse: false }, ["batch", "length"]],
      ["border", { mode: "edge", pads: [0, 1, 0, 1] }, [1, "height + 2"]],
    ],
  );
});

test("inspectModel: marks what folds away", () => {
  const kept = inspectModel(constantPad).graph.filter(({ folded }) => !folded);
  assert.deepEqual(names(kept), ["border"]);
});

test("inspectModel: inputDims shows pads as numbers, also when they are all zero", () => {
  const padsAt = (x) =>
    inspectModel(padToMultiple, { inputDims: { x } }).nodes.map(({ config }) => config.pads);
  assert.deepEqual(
    [padsAt([2, 5]), padsAt([2, 4]), padsAt([2 ** 20, 2 ** 20 + 3])],
    [[[0, 0, 0, 3]], [[0, 0, 0, 0]], [[0, 0, 0, 1]]],
  );
});

test("inspectModel: looks inside branches and loops", () => {
  assert.deepEqual(names(inspectModel(padOrTrim).nodes), ["lengthen"]);
  const body = graph({
    inputs: ["i", "go", "state"],
    nodes: [node("CumSum", ["state", "axis"], ["next"], {}, { name: "inner" })],
    outputs: ["go", "next"],
  });
  const nodes = [node("Loop", ["", "", "x"], ["y"], { body })];
  const summary = inspectModel(
    model({ inputs: ["x"], initializers: [ints("axis", 0)], nodes, outputs: ["y"] }),
  );
  assert.deepEqual([{ ...summary.operators }, summary.unsupported], [{ Loop: 1, CumSum: 1 }, ["Loop"]]);
  assert.deepEqual(
    summary.nodes.map(({ name, config }) => [name, config.axis]),
    [["inner", 0]],
  );
});

test("inspectModel: needs no external data", () => {
  const initializers = [externalTensor("pads", "int64", [2], { location: "absent.bin" })];
  const bytes = model({
    inputs: ["x"],
    initializers,
    nodes: [node("Pad", ["x", "pads"], ["y"])],
    outputs: ["y"],
  });
  assert.deepEqual(inspectModel(bytes).nodes[0].config.pads, { input: "pads" });
});

test("inspectModel: counts operators that are named like properties of every object", () => {
  const nodes = [node("__proto__", ["x"], ["t"]), node("constructor", ["t"], ["y"])];
  const { operators } = inspectModel(model({ inputs: ["x"], nodes, outputs: ["y"] }));
  assert.deepEqual(Object.entries(operators).sort(), [
    ["__proto__", 1],
    ["constructor", 1],
  ]);
});

const afterConv = model({
  inputs: [value("x", "float32", [1, 1, 4]), value("c", "bool", [])],
  initializers: [tensor("w", "float32", [1, 1, 1], [1]), ints("axis", -1)],
  nodes: [
    node("Conv", ["x", "w"], ["conv"]),
    node("Relu", ["conv"], ["relu"]),
    node("Identity", ["relu"], ["same"]),
    branch("c", "either", [node("Erf", ["same"], ["out"])], [node("Neg", ["same"], ["out"])]),
    node("CumSum", ["either", "axis"], ["y"], {}, { name: "total" }),
  ],
  outputs: ["y"],
});

for (const name of ["relu", "same", "either"]) {
  test(`a part that is cut at ${name} keeps the inferred type, and takes any dims`, () => {
    const part = parseModel(afterConv, { inputs: [name], outputs: [name] });
    assert.deepEqual(part.inputs, [{ name, type: "float32" }]);
    assertSameBits(part.run({ [name]: [1, 2] })[name], f32([1, 2]));
    assert.throws(
      () => part.run({ [name]: Float64Array.of(1) }),
      refusal("invalid-argument", "float64", "float32"),
    );
  });
}

for (const option of ["inputs", "outputs"]) {
  test(`a node's name in ${option} is answered with its output`, () =>
    assert.throws(
      () => parseModel(afterConv, { [option]: ["total"] }),
      refusal("invalid-argument", '"total"', "a node", '"y"'),
    ));
}

test("inputDims may name an input that the part leaves out", () => {
  const part = parseModel(network, { outputs: ["positions"], inputDims: { ids: [1, 2], image: [1, 5] } });
  assert.deepEqual(part.outputs[0].dims, [1, 2]);
});

for (const [irVersion, want] of [
  [3, [1, 0]],
  [4, { input: "pads" }],
]) {
  test(`inspectModel: pads that are both an input and an initializer, in IR ${irVersion}`, () => {
    const nodes = [node("Pad", ["x", "pads"], ["y"])];
    const summary = inspectModel(
      model({
        irVersion,
        inputs: ["x", "pads"],
        initializers: [ints("pads", [1, 0])],
        nodes,
        outputs: ["y"],
      }),
    );
    assert.deepEqual([summary.nodes[0].config.pads, summary.inputs[1].optional], [want, true]);
  });
}
