// What loading leaves to run, and what it says about it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { of, zeros } from "../../support/elements.mjs";
import { float, model, node, tensor, value } from "../../support/onnx.mjs";
import { dataOnly, oneNode, runOnce } from "../support/one-node.mjs";
import { constantPad, ints, padOrTrim, padToMultiple, scanModel } from "./cases/graphs.mjs";
import { counting, f32, i32, i64 } from "./cases/shorthand.mjs";

const opTypes = ({ nodes }) => nodes.map(({ opType }) => opType);

test("the nodes that compute constant pads fold into one Pad", () => {
  const loaded = parseModel(constantPad);
  const [x, y] = [
    ["x", 3],
    ["y", 6],
  ].map(([name, width]) => ({ name, type: "float32", dims: ["batch", width] }));
  const config = { mode: "reflect", pads: [0, 1, 0, 2] };
  assert.deepEqual(loaded.nodes, [
    { name: "border", opType: "Pad", version: 13, inputs: [x], outputs: [y], config },
  ]);
  assert.deepEqual([loaded.inputs, loaded.outputs], [[x], [y]]);
  assertSameBits(loaded.run({ x: f32([[1, 2, 3]]) }).y, f32([[2, 1, 2, 3, 2, 1]]));
});

test("pads that depend on a symbolic dim are computed on every run", () => {
  const loaded = parseModel(padToMultiple);
  assert.deepEqual(Object.keys(loaded.nodes.at(-1).config.pads), ["input"]);
  for (const [width, padded] of [
    [5, 8],
    [4, 4],
    [1, 4],
    [0, 0],
    [5, 8],
  ]) {
    assert.deepEqual(loaded.run({ x: counting(2, width) }).y.dims, [2, padded]);
  }
});

test("inputDims turns them into numbers, and holds the feed to those dims", () => {
  const loaded = parseModel(padToMultiple, { inputDims: { x: [1, 3] } });
  assert.deepEqual(opTypes(loaded), ["Pad"]);
  assert.deepEqual(loaded.nodes[0].config.pads, [0, 0, 0, 1]);
  assertSameBits(loaded.run({ x: counting(1, 3) }).y, i32([[0, 1, 2, 0]]));
  assert.throws(() => loaded.run({ x: counting(1, 5) }), refusal("invalid-argument", "x", "5", "3"));
});

test("an If whose condition is known is replaced by its branch", () => {
  const foldedFor = (length) => opTypes(parseModel(padOrTrim, { inputDims: { x: [length] } }));
  assert.deepEqual([foldedFor(5), foldedFor(2), foldedFor(3)], [["Slice"], ["Pad"], []]);
});

const grid = counting(2, 3);
const pads = i64([0, 1, 0, 1]);
const scanConfig = (axis) => ({ axis, exclusive: false, reverse: true });
const padConfig = (rest) => ({ mode: "constant", pads: [0, 1, 0, 1], ...rest });
const anyRank = (index) => (index === 0 ? "typed" : "constant");
const reversed = { op: "CumSum", inputs: [grid, i64(-1)], attributes: { reverse: 1 } };
const padOf = (...inputs) => ({ op: "Pad", inputs });

// biome-ignore format: one row a line
const configs = [
  ["an axis is normalised where the rank is known", reversed, dataOnly, scanConfig(1)],
  ["an axis stays negative where it is not", reversed, anyRank, scanConfig(-1)],
  ["an axis that is fed is named", reversed, () => "fixed", scanConfig({ input: "in1" })],
  ["a fill is a value", padOf(zeros("float16", [1, 1]), pads, of("float16", 2.5)), dataOnly, padConfig({ value: 2.5 })],
  ["a small int64 fill is a number", padOf(i64([[1]]), pads, i64(-7)), dataOnly, padConfig({ value: -7 })],
  ["a large one is a BigInt", padOf(i64([[1]]), pads, i64(2n ** 60n + 1n)), dataOnly, padConfig({ value: 2n ** 60n + 1n })],
  ["a bool fill is a boolean", padOf(of("bool", [[0]]), pads, of("bool", 1)), dataOnly, padConfig({ value: true })],
  ["a string fill is a string", padOf(of("string", [["a"]]), pads, of("string", "é")), dataOnly, padConfig({ value: "é" })],
  ["pad axes are normalised", padOf(grid, pads, null, i64([-1, 0])), dataOnly, padConfig({ axes: [1, 0] })],
  ["a fill that is fed is named", padOf(grid, pads, i32(1)), (index) => (index === 1 ? "constant" : "fixed"), padConfig({ value: { input: "in2" } })],
  ["paddings are called pads", { op: "Pad", opset: 1, inputs: [f32([[1]])], attributes: { paddings: [0, 1, 0, 1], value: 0.5 } }, dataOnly, padConfig({ value: 0.5 })],
];
for (const [name, subject, formOf, want] of configs) {
  test(`config: ${name}`, () =>
    assert.deepEqual(parseModel(oneNode(subject, formOf).bytes).nodes[0].config, want));
}

/** A model of these nodes, from float32 "x" of dims [batch, 3, width] to "y". */
const over = (nodes, parts) =>
  model({
    inputs: [value("x", "float32", ["batch", 3, "width"])],
    initializers: Object.entries({
      zero: 0,
      one: 1,
      first: [0],
      none: [0, 0, 0, 0, 0, 0],
      pads: [0, 1, 1, 0, 1, 1],
      rest: [-1],
    }).map(([name, values]) => ints(name, values)),
    nodes,
    outputs: ["y"],
    ...parts,
  });
const shape = node("Shape", ["x"], ["shape"]);

// biome-ignore format: one row a line
const leftovers = [
  ["Identity is dropped", [node("Identity", ["x"], ["t"]), node("Neg", ["t"], ["u"]), node("Identity", ["u"], ["y"])], ["Neg"]],
  ["a Pad of all zeros is dropped", [node("Pad", ["x", "none"], ["y"])], []],
  ["a node that nothing reads is dropped", [node("Exp", ["x"], ["unread"]), node("Neg", ["x"], ["y"])], ["Neg"]],
  ["a fixed dim of a symbolic shape is a constant", [shape, node("Gather", ["shape", "one"], ["y"])], []],
  ["a symbolic dim is not", [shape, node("Gather", ["shape", "zero"], ["y"])], ["Shape", "Gather"]],
];
for (const [name, nodes, want] of leftovers) {
  test(name, () => assert.deepEqual(opTypes(parseModel(over(nodes))), want));
}

// biome-ignore format: one row a line
const inferences = [
  ["a scan keeps its dims", [node("CumSum", ["x", "one"], ["y"])], ["batch", 3, "width"]],
  ["a Pad adds to fixed and symbolic dims", [node("Pad", ["x", "pads"], ["y"])], ["batch", 5, "width + 2"]],
  ["two Pads add up", [node("Pad", ["x", "pads"], ["t"]), node("Pad", ["t", "pads"], ["y"])], ["batch", 7, "width + 4"]],
  ["Transpose moves symbols", [node("Transpose", ["x"], ["y"])], ["width", 3, "batch"]],
  ["Unsqueeze keeps them", [node("Unsqueeze", ["x", "rest"], ["y"])], ["batch", 3, "width", 1]],
  ["broadcasting keeps them", [node("ReduceSum", ["x", "rest"], ["t"]), node("Div", ["x", "t"], ["y"])], ["batch", 3, "width"]],
  ["Concat keeps those of the other axes", [node("Concat", ["x", "x"], ["y"], { axis: 1 })], ["batch", 6, "width"]],
  ["they pass through Shape", [shape, node("ConstantOfShape", ["shape"], ["y"])], ["batch", 3, "width"]],
];
for (const [name, nodes, dims] of inferences) {
  test(`inference: ${name}`, () =>
    assert.deepEqual(parseModel(over(nodes)).outputs, [{ name: "y", type: "float32", dims }]));
}

test("inference: what the file leaves open is absent", () => {
  assert.deepEqual(parseModel(scanModel()).inputs, [{ name: "x" }]);
  assert.deepEqual(parseModel(scanModel("int32")).outputs, [{ name: "y", type: "int32" }]);
  assert.deepEqual(parseModel(scanModel("int32", [null, 2])).outputs[0].dims, ["?", 2]);
});

test("inference: unnamed dims are not taken to be equal", () => {
  const nodes = [
    shape,
    node("Gather", ["shape", "zero"], ["a"]),
    node("Gather", ["shape", "one"], ["b"]),
    node("Sub", ["a", "b"], ["y"]),
  ];
  for (const unnamed of [null, "", "?", -1]) {
    const loaded = parseModel(over(nodes, { inputs: [value("x", "int32", [unnamed, unnamed])] }));
    assertSameBits(loaded.run({ x: counting(5, 2) }).y, i64(3), `dims named ${unnamed}`);
  }
});

test("inference: no constant is mistaken for a symbolic dim that travels beside it", () => {
  for (let top = -128; top < 0; top++) {
    const odd = (BigInt(top) << 56n) + 2n ** 31n;
    const joined = [
      node("Concat", ["shape", "odd"], ["y"], { axis: 0 }),
      node("Pad", ["shape"], ["y"], { pads: [0, 1], value: float(top * 2 ** 56) }),
    ];
    for (const [index, join] of joined.entries()) {
      const nodes = [shape, join, node("Reshape", ["x", "y"], ["z"])];
      const bytes = over(nodes, { initializers: [ints("odd", [odd])], outputs: ["y", "z"] });
      const feeds = { x: zeros("float32", [1, 3, 2]) };
      assertSameBits(
        runOnce({ bytes, feeds }, { outputs: ["y"] }).y,
        i64([1, 3, 2, index ? top * 2 ** 56 : odd]),
      );
      assert.throws(
        () => runOnce({ bytes, feeds }),
        refusal(["invalid-model", "invalid-argument"], "Reshape"),
      );
    }
  }
});

test("inference: a wrong declared shape gives way to the computed one", () => {
  const nodes = [node("Pad", ["x", "pads"], ["t"]), node("Shape", ["t"], ["y"])];
  const loaded = parseModel(
    over(nodes, { values: [value("t", "float32", [9, 9, 9])], outputs: [value("y", "int64", [7])] }),
  );
  assert.deepEqual(loaded.outputs[0].dims, [3]);
  assertSameBits(loaded.run({ x: zeros("float32", [1, 3, 2]) }).y, i64([1, 5, 4]));
});

// biome-ignore format: one row a line
const wrongAtLoad = [
  ["an axis beyond a known rank", [node("ReduceSum", ["x"], ["t"], { keepdims: 0 }), node("CumSum", ["t", "one"], ["y"])], "CumSum"],
  ["pads for another rank", [node("Flatten", ["x"], ["t"]), node("Pad", ["t", "pads"], ["y"])], "Pad", "6", "4"],
  ["fixed dims that do not broadcast", [node("Pad", ["x", "pads"], ["t"]), node("Add", ["x", "t"], ["y"])], "Add", "3", "5"],
  ["a type that an earlier node made", [node("Less", ["x", "x"], ["t"]), node("CumSum", ["t", "one"], ["y"])], "bool"],
];
for (const [name, nodes, ...facts] of wrongAtLoad) {
  test(`refused at load: ${name}`, () =>
    assert.throws(() => parseModel(over(nodes)), refusal("invalid-model", ...facts)));
}

test("an input with a default is not folded, and comes last", () => {
  const loaded = parseModel(
    model({
      irVersion: 3,
      inputs: [value("axis", "int64", []), value("x", "int32", [2, 2])],
      initializers: [tensor("axis", "int64", [], [0])],
      nodes: [node("CumSum", ["x", "axis"], ["y"])],
      outputs: ["y"],
    }),
  );
  assert.deepEqual(loaded.inputs, [
    { name: "x", type: "int32", dims: [2, 2] },
    { name: "axis", type: "int64", dims: [], optional: true },
  ]);
  const x = counting(2, 2);
  assertSameBits(loaded.run({ x, axis: 1 }).y, i32([0, 1, 2, 5], [2, 2]));
  assertSameBits(loaded.run({ x }).y, i32([0, 1, 2, 4], [2, 2]));
});

/** How many elements are computed at load by `count` nodes that each apply `opType` to `length` floats. */
function foldedElements(opType, count, length) {
  const results = Array.from({ length: count }, (_, index) => `y${index}`);
  const operands = opType === "Sin" ? ["huge"] : ["huge", "tiny"];
  const { graph } = inspectModel(
    model({
      initializers: [ints("length", [length]), tensor("tiny", "float64", [], [1.1e-300])],
      nodes: [
        node("ConstantOfShape", ["length"], ["huge"], { value: tensor("", "float64", [1], [1.7e308]) }),
        ...results.map((name) => node(opType, operands, [name], opType === "Mod" ? { fmod: 1 } : {})),
      ],
      outputs: results,
    }),
  );
  return length * graph.filter((each) => each.folded && each.opType === opType).length;
}

for (const [size, count, length] of [
  ["large", 12, 2 ** 16],
  ["small", 8000, 64],
]) {
  test(`folding stops sooner for slow operators, in ${size} nodes`, () => {
    assert.equal(foldedElements("Add", count, length), count * length);
    for (const opType of ["Mod", "Sin"]) {
      const elements = foldedElements(opType, count, length);
      assert.ok(elements > 0 && elements <= 2 ** 18, `${opType} folded ${elements} elements`);
    }
  });
}
