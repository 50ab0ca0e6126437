// The stated limits: what is just inside works, and what is outside is refused before it takes memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum, memoryUsage, pad, padTo } from "scanpad";
import { createNode, decodeTensor, inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { of, tabulate, zeros } from "../../support/elements.mjs";
import { model, node, sparseTensor, tensor, value } from "../../support/onnx.mjs";
import { branch, chain, ints } from "../onnx/cases/graphs.mjs";
import { counting, f32, INT64_MAX, INT64_MIN, i32, i64 } from "../onnx/cases/shorthand.mjs";
import { dataOnly, oneNode, runOnce, using } from "../support/one-node.mjs";
import { MiB, span } from "../support/sizes.mjs";

const PAST_LIMIT = ["unsupported", "invalid-argument", "invalid-model"];
const ones = (rank) => Array(rank).fill(1);
const single = (op, inputs, attributes) => runOnce(oneNode({ op, inputs, attributes }, dataOnly)).y;

// biome-ignore format: one row a line
const ofRank = {
  cumsum: (rank) => cumsum(counting(...ones(rank)), { axis: span(0, rank - 1) }),
  pad: (rank) => pad(counting(...ones(rank)), 0),
  alloc: (rank) => alloc("int32", ones(rank)),
  decodeTensor: (rank) => decodeTensor(tensor("", "int32", ones(rank), [0])),
  "a feed": (rank) => createNode("Neg").run([counting(...ones(rank))])[0],
  "a declared input": (rank) => single("Transpose", [counting(...ones(rank))]),
  Reshape: (rank) => single("Reshape", [i32(0), i64(ones(rank))]),
  Expand: (rank) => single("Expand", [i32(0), i64(ones(rank))]),
  ConstantOfShape: (rank) => single("ConstantOfShape", [i64(ones(rank))]),
  Unsqueeze: (rank) => single("Unsqueeze", [counting(...ones(20)), i64(span(20, rank - 1))]),
  Gather: (rank) => single("Gather", [counting(...ones(20)), counting(...ones(rank - 19))]),
};
for (const [name, make] of Object.entries(ofRank)) {
  test(`rank: ${name} takes 32 axes and refuses 33`, () => {
    assert.deepEqual(make(32).dims, ones(32));
    assert.throws(() => make(33), refusal(PAST_LIMIT, "32"));
  });
}

test("rank: all 32 axes can be padded", () => {
  const pairs = ones(32).map((_, axis) => [axis % 4 === 0 ? 1 : 0, 0]);
  const y = pad(of("uint8", [7], ones(32)), pairs);
  assert.deepEqual([y.data.length, y.data.indexOf(7)], [256, 255]);
});

/** If nodes inside one another, `depth` deep, around a Neg. */
function nested(depth) {
  let inner = node("Neg", ["x"], [`at${depth}`]);
  for (let level = depth; level > 0; level--) {
    inner = branch("c", `at${level - 1}`, [inner], [node("Identity", ["x"], [`at${level}`])], `at${level}`);
  }
  return model({
    inputs: [value("x", "int32", [1]), value("c", "bool", [])],
    nodes: [inner],
    outputs: ["at0"],
  });
}

test("nesting: subgraphs go 32 deep and no further", () => {
  assertSameBits(runOnce({ bytes: nested(32), feeds: { x: i32([1]), c: true } }).at0, i32([-1]));
  assert.equal(inspectModel(nested(32)).operators.If, 32);
  for (const bytes of [nested(33), nested(2000)]) {
    for (const read of [parseModel, inspectModel])
      assert.throws(() => read(bytes), refusal(PAST_LIMIT, "32"));
  }
});

/** Asserts that `call` is refused, and that the wasm memory did not grow for it. */
function assertRefusedAtOnce(call, codes, ...facts) {
  const before = memoryUsage();
  assert.throws(call, refusal(codes, ...facts));
  const after = memoryUsage();
  assert.ok(after.heapBytes - before.heapBytes < 16 * MiB, `the memory grew to ${after.heapBytes}`);
}

const TERA = 2 ** 40;
const column = zeros("uint8", [2 ** 17, 1]);
// biome-ignore format: one row a line
const greedy = [
  ["Pad", [f32([1]), i64([TERA, 0])]],
  ["Pad", [f32([1]), i64([INT64_MAX, INT64_MAX])]],
  ["Pad", [f32([[1]]), i64([2 ** 32 - 1, 2 ** 32 - 1, 0, 0])]],
  ["Pad", [f32([1]), i64([2 ** 29, 0])]],
  ["Pad", [of("string", ["a"]), i64([2 ** 30, 0])]],
  ["Pad", [of("string", ["a".repeat(MiB)]), i64([2 ** 30, 0])], { mode: "edge" }],
  ["CenterCropPad", [f32([1]), i64([TERA])]],
  // The product is 4 modulo 2^64.
  ["Reshape", [counting(4), i64([242_243_305, 19_037_413_721, 4])]],
  ["Expand", [f32(1), i64([2 ** 20, 2 ** 20])]],
  ["Expand", [f32(1), i64([2 ** 32, 2 ** 32])]],
  ["ConstantOfShape", [i64([2 ** 30 + 1])]],
  ["ConstantOfShape", [i64([2 ** 16, 2 ** 16, 2 ** 16, 2 ** 16])]],
  ["Range", [i64(0), i64(TERA), i64(1)]],
  ["Range", [i64(INT64_MIN), i64(INT64_MAX), i64(1)]],
  ["Range", [f32(0), f32(1e30), f32(1e-30)]],
  ["Range", [f32(0), f32(Infinity), f32(1)]],
  ["Add", [column, { ...column, dims: [2 ** 17] }]],
  ["Gather", [{ ...column, dims: [1, 2 ** 17] }, zeros("int32", [2 ** 16])]],
  ["ReduceSum", [zeros("float32", [0, TERA]), i64([0])]],
];
for (const [index, [op, inputs, attributes]] of greedy.entries()) {
  test(`size: greedy ${op} ${index} is refused before anything is allocated`, () => {
    for (const formOf of [() => "constant", () => "symbolic", dataOnly]) {
      const built = oneNode({ op, inputs, attributes }, formOf);
      assertRefusedAtOnce(() => runOnce(built), ["out-of-memory", ...PAST_LIMIT], /"subject"|"y"/);
    }
  });
}

test("size: a sparse initializer of terabytes is refused", () => {
  const sparse = sparseTensor(tensor("y", "float32", [1], [1]), ints("", [0]), [2 ** 20, 2 ** 20]);
  const bytes = model({ sparseInitializers: [sparse], outputs: ["y"] });
  assertRefusedAtOnce(() => runOnce({ bytes }), ["out-of-memory", ...PAST_LIMIT]);
});

test("size: one tensor stays under 4 GiB", () => {
  const x = Float32Array.of(1);
  for (const call of [
    () => pad(x, [2 ** 30 - 1, 0]),
    () => pad(x, Number.MAX_SAFE_INTEGER),
    () => pad(["a"], 2 ** 32),
    () => padTo(x, TERA),
    () => alloc("float32", [2 ** 30]),
    () => alloc("uint8", [2 ** 32, 2 ** 32]),
    () => cumsum(zeros("int32", [0, TERA]), { axis: 0, includeInitial: true }),
  ]) {
    assertRefusedAtOnce(call, ["out-of-memory", ...PAST_LIMIT]);
  }
});

test("maxBytes: is 2 GiB by default", () => {
  const built = oneNode({ op: "ConstantOfShape", inputs: [i64([2 ** 29 + 1])] });
  assertRefusedAtOnce(() => runOnce(built), "out-of-memory", "maxBytes");
});

test("maxBytes: bounds a run, and a smaller run still works", () => {
  for (const [op, formOf] of [
    ["Expand", () => "symbolic"],
    ["Pad", dataOnly],
  ]) {
    const { bytes, feeds } = oneNode(
      { op, inputs: [counting(1, 1), i64(op === "Pad" ? [0, 0, 0, 999] : [1, 1000])] },
      formOf,
    );
    const loaded = parseModel(bytes, { maxBytes: MiB });
    assertRefusedAtOnce(() => loaded.run({ ...feeds, in0: counting(300, 1) }), "out-of-memory", "maxBytes");
    assert.deepEqual(loaded.run({ ...feeds, in0: counting(100, 1) }).y.dims, [100, 1000]);
  }
});

test("maxBytes: at any limit a run is right, or has not written to out", () => {
  const half = (...dims) => tabulate("float16", dims, (index) => index % 7);
  const subjects = [
    { op: "Max", inputs: [half(900, 3), half(900, 3), half(900, 1), half(3)] },
    { op: "Gather", inputs: [half(2), zeros("int64", [3000])] },
    { op: "ReduceSum", inputs: [half(2, 900, 2), i64([0, 2])] },
    { op: "Pad", inputs: [zeros("int4", [3001]), i64([1, 0])] },
  ];
  for (const subject of subjects) {
    const built = oneNode(subject);
    const expected = runOnce(built).y;
    const outcomes = new Set();
    using(alloc(expected.type, expected.dims), (y) => {
      for (let maxBytes = 1000; maxBytes < MiB; maxBytes = Math.ceil(maxBytes * 1.1)) {
        y.data.fill(99);
        try {
          runOnce(built, { maxBytes, out: { y } });
          assertSameBits(y, expected, subject.op);
          outcomes.add("result");
        } catch (error) {
          refusal("out-of-memory", "maxBytes")(error);
          assert.deepEqual(new Set(y.data), new Set([99]), `${subject.op} with ${maxBytes} bytes`);
          outcomes.add("refusal");
        }
      }
    });
    assert.equal(outcomes.size, 2, `${subject.op} meets both outcomes`);
  }
});

/** A model whose outputs are each a Pad of one string to `length`. */
function stringPads(count, length) {
  const outputs = span(1, count).map((index) => `y${index}`);
  const bytes = model({
    inputs: [value("x", "string", [1])],
    initializers: [ints("pads", [0, length - 1])],
    nodes: outputs.map((name) => node("Pad", ["x", "pads"], [name])),
    outputs,
  });
  return { bytes, feeds: { x: ["a"] } };
}

test("maxBytes: counts the arrays of strings, at 20 bytes an element", () => {
  assertRefusedAtOnce(() => runOnce(stringPads(8, 2 ** 26)), "out-of-memory", "maxBytes");
  assert.equal(runOnce(stringPads(2, 1000), { maxBytes: 41_000 }).y2.data.length, 1000);
  assert.throws(() => runOnce(stringPads(2, 1000), { maxBytes: 39_000 }), refusal("out-of-memory", '"y2"'));
});

test("maxBytes: counts the ids behind strings that go to out", () => {
  const out = { y1: Array(1000).fill("old") };
  assert.throws(() => runOnce(stringPads(1, 1000), { maxBytes: 3900, out }), refusal("out-of-memory"));
  assert.equal(runOnce(stringPads(1, 1000), { maxBytes: 5000, out }).y1.data[0], "a");
});

// A pass for each input would take many minutes, so this needs no clock.
test("work: Max reads a tensor once, however often it is listed", () => {
  const bytes = model({
    inputs: [value("x", "float32", ["n"]), value("floor", "float32", [])],
    nodes: [node("Max", Array(100_000).fill(["x", "floor"]).flat(), ["y"])],
    outputs: ["y"],
  });
  const { y } = runOnce({ bytes, feeds: { x: zeros("float32", [2 * MiB]), floor: 3 } });
  assert.equal(y.data.at(-1), 3);
});

test("maxBytes: bounds the weights of a load", () => {
  const bytes = model({
    initializers: [tensor("y", "uint8", [2 * MiB], new Uint8Array(2 * MiB))],
    outputs: ["y"],
  });
  assertRefusedAtOnce(() => parseModel(bytes, { maxBytes: MiB }), "out-of-memory", "maxBytes");
});

test("maxBytes: counts live tensors, so a long chain fits where a wide graph does not", () => {
  const inputs = [value("x", "float32", ["n"])];
  const feeds = { x: zeros("float32", [MiB / 4]) };
  const long = chain(50, (from, to) => node("Neg", [from], [to]), { inputs });
  assertSameBits(runOnce({ bytes: long, feeds }, { maxBytes: 4 * MiB }).y, feeds.x);
  const outputs = span(1, 8).map((index) => `t${index}`);
  assert.throws(
    () => runOnce({ bytes: long, feeds }, { maxBytes: 4 * MiB, outputs }),
    refusal("out-of-memory", "maxBytes"),
  );
});

test("maxBytes: a Reshape takes none", () => {
  const parts = { inputs: [value("x", "float32", ["n"])], initializers: [ints("shape", [-1, 2])] };
  const bytes = chain(1, (from, to) => node("Reshape", [from, "shape"], [to]), parts);
  assert.deepEqual(runOnce({ bytes, feeds: { x: zeros("float32", [MiB]) } }, { maxBytes: 5 * MiB }).y.dims, [
    MiB / 2,
    2,
  ]);
});

test("folding: a small file does not fill memory at load", () => {
  const initializers = [ints("x", [1]), ints("shape", [MiB / 64])];
  const doubling = chain(27, (from, to) => node("Concat", [from, from], [to], { axis: 0 }), { initializers });
  const outputs = span(1, 5000).map((index) => `t${index}`);
  const many = model({
    initializers,
    nodes: outputs.map((name) => node("ConstantOfShape", ["shape"], [name])),
    outputs,
  });
  for (const bytes of [doubling, many]) {
    parseModel(bytes).dispose();
    inspectModel(bytes);
    assert.ok(memoryUsage().heapBytes < 128 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
  }
});

test("a long symbol that many nodes share does not fill memory", () => {
  const inputs = [value("x", "int32", ["n".repeat(30_000)]), value("axis", "int64", [])];
  const bytes = chain(500, (from, to) => node("CumSum", [from, "axis"], [to]), { inputs });
  const before = memoryUsage().heapBytes;
  assert.equal(parseModel(bytes).nodes.length, 500);
  assert.equal(inspectModel(bytes).nodes.length, 500);
  assert.ok(memoryUsage().heapBytes < before + 16 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
});

// A loop over the other dims would not end, so these need no clock.
const empty = zeros("float32", [TERA, 0, TERA]);
// biome-ignore format: one row a line
const onEmpty = {
  cumsum: [() => cumsum(empty, { axis: [0, 1, 2] }), empty.dims],
  pad: [() => pad(empty, 1, { axes: [0, 2], mode: "reflect" }), [TERA + 2, 0, TERA + 2]],
  "a crop to nothing": [() => pad(f32([[1]]), [[TERA, 0], [-1, 0]]), [TERA + 1, 0]],
  alloc: [() => alloc("float32", empty.dims), empty.dims],
  CumSum: [() => single("CumSum", [empty, i64(1)]), empty.dims],
  Transpose: [() => single("Transpose", [empty], { perm: [0, 2, 1] }), [TERA, TERA, 0]],
  Concat: [() => single("Concat", [empty, empty], { axis: 2 }), [TERA, 0, 2 * TERA]],
  Slice: [() => single("Slice", [empty, i64([1]), i64([INT64_MAX])]), [TERA - 1, 0, TERA]],
  Gather: [() => single("Gather", [empty, i64([TERA - 1])], { axis: 2 }), [TERA, 0, 1]],
  Add: [() => single("Add", [empty, f32(1)]), empty.dims],
  Expand: [() => single("Expand", [f32(1), i64(empty.dims)]), empty.dims],
  ReduceMax: [() => single("ReduceMax", [empty, i64([0, 2])]), [1, 0, 1]],
  ReduceSum: [() => single("ReduceSum", [empty]), [1, 1, 1]],
  Reshape: [() => single("Reshape", [empty, i64([-1])]), [0]],
};
for (const [name, [call, dims]] of Object.entries(onEmpty)) {
  test(`an empty tensor with huge other dims: ${name}`, () => assert.deepEqual(call().dims, dims));
}

test("a dim beyond 2^53 is never reported rounded", () => {
  assert.throws(
    () => single("ConstantOfShape", [i64([0, 2n ** 53n + 1n])]),
    refusal(["out-of-memory", ...PAST_LIMIT]),
  );
});
