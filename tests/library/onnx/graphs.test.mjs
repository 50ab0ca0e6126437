// Graphs of several nodes: shared buffers, branches, long chains and broken wiring.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeTensor, inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import {
  concat,
  externalTensor,
  graph,
  message,
  model,
  node,
  sparseTensor,
  tensor,
  value,
} from "../../support/onnx.mjs";
import { runOnce } from "../support/one-node.mjs";
import { branch, chain, ints, padOrTrim } from "./cases/graphs.mjs";
import { bool, f32, i32 } from "./cases/shorthand.mjs";

const x = i32([1, 2, 3]);
const [axis, column, zero] = [ints("axis", 0), ints("column", [-1, 1]), tensor("zero", "int32", [], [0])];
const parts = (nodes, outputs = ["y"]) => ({
  inputs: [value("x", "int32", ["n"]), value("c", "bool", [])],
  initializers: [axis, column, zero, tensor("w", "int32", [3], [10, 20, 30])],
  nodes,
  outputs,
});
const over = (nodes, outputs) => model(parts(nodes, outputs));
const neg = (from, to) => node("Neg", [from], [to]);
const scan = (from, to) => node("CumSum", [from, "axis"], [to]);

// Each runs with c true, false and true again. A list holds the results for true and for false.
// biome-ignore format: one row a line
const wirings = [
  ["an input is an output", [], { x }],
  ["an initializer is an output", [], { w: i32([10, 20, 30]) }],
  ["two outputs are one tensor", [neg("x", "a"), node("Identity", ["a"], ["b"])], { a: i32([-1, -2, -3]), b: i32([-1, -2, -3]) }],
  ["an output is read again", [neg("x", "a"), scan("a", "b")], { a: i32([-1, -2, -3]), b: i32([-1, -3, -6]) }],
  ["a view outlives the last reader of its source", [neg("x", "a"), node("Reshape", ["a", "column"], ["v"]), scan("a", "b"), neg("b", "d")], { v: i32([[-1], [-2], [-3]]), d: i32([1, 3, 6]) }],
  ["a view is scanned while its source is live", [neg("x", "a"), node("Reshape", ["a", "column"], ["v"]), scan("v", "s"), node("Add", ["a", "x"], ["y"])], { s: i32([[-1], [-3], [-6]]), y: i32([0, 0, 0]) }],
  ["a node reads one tensor twice", [neg("x", "a"), node("Mul", ["a", "a"], ["y"])], { y: i32([1, 4, 9]) }],
  ["a constant is not overwritten", [node("Add", ["w", "x"], ["y"])], { y: i32([11, 22, 33]) }],
  ["branches read outer tensors", [neg("x", "a"), branch("c", "y", [scan("a", "out")], [node("Add", ["a", "w"], ["out"])])], { y: [i32([-1, -3, -6]), i32([9, 18, 27])] }],
  ["a branch hands on an outer tensor that is read later", [neg("x", "a"), branch("c", "t", [node("Identity", ["a"], ["out"])], [node("Identity", ["w"], ["out"])]), scan("t", "s"), node("Add", ["s", "a"], ["y"])], { y: [i32([-2, -5, -9]), i32([9, 28, 57])] }],
  ["branches differ in rank", [branch("c", "t", [node("Reshape", ["x", "column"], ["out"])], [neg("x", "out")]), scan("t", "y")], { y: [i32([[1], [3], [6]]), i32([-1, -3, -6])] }],
  ["an inner branch reads two scopes out", [neg("x", "a"), branch("c", "y", [branch("c", "out", [scan("a", "in")], [neg("a", "in")], "in")], [neg("w", "out")])], { y: [i32([-1, -3, -6]), i32([-10, -20, -30])] }],
  ["a branch's name is used again after it", [branch("c", "t", [neg("x", "out")], [scan("x", "out")]), neg("t", "out")], { out: [x, i32([-1, -3, -6])] }],
];
for (const [name, nodes, want] of wirings) {
  test(name, () => {
    const loaded = parseModel(over(nodes, Object.keys(want)));
    for (const c of [true, false, true]) {
      const results = loaded.run({ x, c });
      assert.deepEqual(Object.keys(results), Object.keys(want));
      for (const [output, expected] of Object.entries(want)) {
        assertSameBits(results[output], Array.isArray(expected) ? expected[c ? 0 : 1] : expected, output);
        // Each result owns its memory, so this reaches no other result and no later run.
        results[output].data.fill(-99);
      }
    }
    assertSameBits(x, i32([1, 2, 3]), "the feed");
  });
}

test("If: the branch depends on the length of the feed", () => {
  const loaded = parseModel(padOrTrim);
  assertSameBits(loaded.run({ x: i32([1, 2, 3, 4]) }).y, x);
  assertSameBits(loaded.run({ x: i32([1]) }).y, i32([1, 0, 0]));
});

test("If: several outputs, and initializers of its own", () => {
  const side = (number) =>
    graph({
      initializers: [tensor("k", "int32", [], [number])],
      nodes: [node("Mul", ["x", "k"], ["p"])],
      outputs: ["k", "p"],
    });
  const bytes = over(
    [node("If", ["c"], ["a", "b"], { then_branch: side(2), else_branch: side(3) })],
    ["a", "b"],
  );
  assert.deepEqual(runOnce({ bytes, feeds: { x, c: false } }), { a: i32(3), b: i32([3, 6, 9]) });
});

test("If: a branch that cannot succeed fails only when it is taken", () => {
  const loaded = parseModel(
    over([branch("c", "y", [neg("x", "out")], [node("Div", ["w", "zero"], ["out"])])]),
  );
  assertSameBits(loaded.run({ x, c: true }).y, i32([-1, -2, -3]));
  assert.throws(
    () => loaded.run({ x, c: false }),
    refusal(["invalid-argument", "invalid-model"], "Div", "zero"),
  );
});

test("If: the condition has one element", () => {
  const bytes = model({ ...parts([branch("c", "y", [neg("w", "out")], [neg("w", "out")])]), inputs: ["c"] });
  assertSameBits(runOnce({ bytes, feeds: { c: bool([[1]]) } }).y, i32([-10, -20, -30]));
  for (const c of [bool([1, 0]), bool([]), i32(1)]) {
    assert.throws(() => runOnce({ bytes, feeds: { c } }), refusal("invalid-argument", "If"));
  }
});

const none = graph({ outputs: [] });
// biome-ignore format: one row a line
const broken = [
  ["an input that nothing makes", over([neg("ghost", "y")]), "invalid-model", "ghost"],
  ["an output that nothing makes", over([], ["ghost"]), "invalid-model", "ghost"],
  ["a cycle", over([neg("y", "loop"), neg("loop", "y")]), "invalid-model"],
  ["a node that reads its own output", over([neg("y", "y")]), "invalid-model", "y"],
  ["a name made twice", over([neg("x", "twice"), scan("x", "twice"), neg("twice", "y")]), "invalid-model", "twice"],
  ["a node with two outputs", over([node("Neg", ["x"], ["y", "z"])]), "invalid-model", "Neg"],
  ["a branch's tensor read outside it", over([branch("c", "t", [neg("x", "out")], [neg("x", "out")]), neg("out", "y")]), "invalid-model", "out"],
  ["branches with too few outputs", over([node("If", ["c"], ["y"], { then_branch: none, else_branch: none })]), "invalid-model", "If"],
  ["no else branch", over([node("If", ["c"], ["y"], { then_branch: graph({ outputs: ["x"] }) })]), "invalid-model", "else_branch"],
  ["branches of different types", over([branch("c", "y", [neg("x", "out")], [node("Shape", ["x"], ["out"])])]), "invalid-model", "int32", "int64"],
  ["CumSum in another domain", over([node("CumSum", ["x", "axis"], ["y"], {}, { domain: "com.example" })]), ["unsupported", "invalid-model"], "com.example"],
  ["an operator that is only in a branch", over([branch("c", "y", [neg("x", "out")], [node("Relu", ["x"], ["out"])])]), "unsupported", "Relu"],
  ["a cast to strings", over([node("Cast", ["x"], ["y"], { to: 8 })]), "unsupported", "string"],
  ["a cast to no known type", over([node("Cast", ["x"], ["y"], { to: 99 })]), ["unsupported", "invalid-model"], "99"],
];
for (const [name, bytes, code, ...facts] of broken) {
  test(`refuses ${name}`, () => assert.throws(() => parseModel(bytes), refusal(code, ...facts)));
}

const scanGraph = (domain) => graph(parts([node("CumSum", ["x", "axis"], ["y"], {}, { domain })]));
const importOf = (domain, version) => [
  8,
  message([
    [1, domain],
    [2, version],
  ]),
];
// biome-ignore format: one row a line
const encodings = [
  ["the long name of the standard domain on a node", message([[1, 8], [7, scanGraph("ai.onnx")], importOf("", 14)])],
  ["the long name in the import", message([[1, 8], [7, scanGraph()], importOf("ai.onnx", 14)])],
  ["imports first, and one that no node uses", message([importOf("com.example", 99), importOf(undefined, 14), [7, scanGraph()], [1, 8]])],
  ["unknown fields", concat([over([scan("x", "y")]), message([[900, 1], [901, "text"], [902, Float32Array.of(1)]])])],
  ["a graph in two runs", concat([over([]), message([[7, message([[1, scan("x", "y")]])]])])],
  ["an attribute whose zero is left out", over([concat([scan("x", "y"), message([[5, message([[1, "reverse"], [20, 2]])]])])])],
];
for (const [name, bytes] of encodings) {
  test(`reads ${name}`, () => assertSameBits(runOnce({ bytes, feeds: { x, c: true } }).y, i32([1, 3, 6])));
}

test("reads IR 1: no imports, and attributes with no type", () => {
  const attributes = [
    message([
      [1, "paddings"],
      [8, [1, 0]],
    ]),
    message([
      [1, "value"],
      [2, Float32Array.of(5)],
    ]),
  ];
  const nodes = [concat([node("Pad", ["x"], ["y"]), message([[5, attributes]])])];
  const bytes = message([
    [1, 1],
    [7, graph({ inputs: ["x"], nodes, outputs: ["y"] })],
  ]);
  assertSameBits(runOnce({ bytes, feeds: { x: f32([1]) } }).y, f32([5, 1]));
});

const sparse = (indexDims, indices) =>
  sparseTensor(tensor("y", "int32", [2], [7, 8]), tensor("", "int64", indexDims, indices), [2, 3]);
const holding = (item) => model({ sparseInitializers: [item], outputs: ["y"] });

test("a sparse tensor is made dense", () => {
  const asConstant = (item) =>
    model({ nodes: [node("Constant", [], ["y"], { sparse_value: item })], outputs: ["y"] });
  for (const item of [sparse([2], [1, 5]), sparse([2, 2], [0, 1, 1, 2])]) {
    for (const bytes of [holding(item), asConstant(item)]) {
      assertSameBits(runOnce({ bytes }).y, i32([0, 7, 0, 0, 0, 8], [2, 3]));
    }
  }
});

test("a sparse tensor with bad indices is refused", () => {
  for (const item of [
    sparse([2], [1, 6]),
    sparse([2], [-1, 2]),
    sparse([2, 2], [0, 1, 0, 3]),
    sparse([1], [1]),
    sparse([2, 1], [0, 1]),
  ]) {
    assert.throws(() => parseModel(holding(item)), refusal("invalid-model"));
  }
});

test("a chain of 100,000 nodes loads, runs and is inspected", () => {
  const link = (from, to, index) =>
    index % 2 ? node("Identity", [from], [to]) : node("Add", [from, "one"], [to]);
  const bytes = chain(100_000, link, {
    inputs: [value("x", "int32", ["n"])],
    initializers: [tensor("one", "int32", [], [1])],
  });
  assertSameBits(runOnce({ bytes, feeds: { x } }).y, i32([50_001, 50_002, 50_003]));
  assert.deepEqual({ ...inspectModel(bytes).operators }, { Add: 50_000, Identity: 50_000 });
});

test("a long chain of constants folds to nothing", () => {
  const bytes = chain(20_001, neg, { initializers: [tensor("x", "int32", [], [4])] });
  assert.deepEqual(parseModel(bytes).nodes, []);
  assertSameBits(runOnce({ bytes }).y, i32(-4));
});

test("the values and the indices of a sparse tensor may each be external", () => {
  const externalData = { v: Int32Array.of(7, 8), i: BigInt64Array.of(1n, 5n) };
  const values = [tensor("y", "int32", [2], [7, 8]), externalTensor("y", "int32", [2], { location: "v" })];
  const indices = [tensor("", "int64", [2], [1, 5]), externalTensor("", "int64", [2], { location: "i" })];
  for (const bytes of values.flatMap((v) => indices.map((i) => holding(sparseTensor(v, i, [2, 3]))))) {
    assertSameBits(parseModel(bytes, { externalData }).run({}).y, i32([0, 7, 0, 0, 0, 8], [2, 3]));
    assert.deepEqual(inspectModel(bytes).outputs, [{ name: "y", type: "int32", dims: [2, 3] }]);
  }
});

test("a branch may list its initializers as inputs, as IR 3 required, but no others", () => {
  const adding = (inputs) => {
    const each = graph({
      inputs,
      initializers: [tensor("k", "int32", [], [5])],
      nodes: [node("Add", ["x", "k"], ["out"])],
      outputs: ["out"],
    });
    return over([node("If", ["c"], ["y"], { then_branch: each, else_branch: each })]);
  };
  assertSameBits(runOnce({ bytes: adding(["k"]), feeds: { x, c: true } }).y, i32([6, 7, 8]));
  assert.throws(() => parseModel(adding(["k", "other"])), refusal("invalid-model", "a branch takes none"));
});

test("attributes that start with two underscores are ignored", () => {
  const scanWith = (attributes) => over([node("CumSum", ["x", "axis"], ["y"], attributes)]);
  const bytes = scanWith({ __number: 1, __graph: graph({ outputs: ["nowhere"] }) });
  assertSameBits(runOnce({ bytes, feeds: { x, c: true } }).y, i32([1, 3, 6]));
  assert.throws(() => parseModel(scanWith({ _number: 1 })), refusal("invalid-model", "_number"));
});

const utf8 = (text) => new TextEncoder().encode(text);
// biome-ignore format: one row a line
const texts = [
  ["a sentence", utf8("hello, this is not a model\n")],
  ["a table", utf8("a,b\r\n1,2\r\n".repeat(2000))],
  ["another script", utf8("模型の説明")],
  ["blank lines", utf8("\n\n")],
  ["UTF-16", Uint8Array.of(0xff, 0xfe, 104, 0, 105, 0)],
];
for (const [name, bytes] of texts) {
  test(`a text file is called one: ${name}`, () => {
    for (const read of [parseModel, inspectModel, decodeTensor])
      assert.throws(() => read(bytes), refusal("invalid-model", "plain text"));
  });
}
