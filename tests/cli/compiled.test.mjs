// A compiled module must do what `model.run` does, with good feeds and with bad ones.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { alloc, memoryUsage, ScanpadError } from "scanpad";
import { parseModel } from "scanpad/onnx";
import { float, graph, model, node, tensor, value } from "../support/onnx.mjs";
import { branching, identityModel, int64s, scanModel, withDefault } from "./models.mjs";
import { compiled, fixture } from "./support.mjs";

/** Results as classes and bits, or the code of the refusal. */
function outcomeOf(action) {
  const bitsOf = (data) =>
    Array.isArray(data) ? data : Buffer.from(data.buffer, data.byteOffset, data.byteLength).toString("hex");
  try {
    return Object.entries(action()).map(([name, { type, dims, data }]) => [
      name,
      type,
      dims,
      data.constructor,
      bitsOf(data),
    ]);
  } catch (error) {
    assert.ok(error instanceof ScanpadError, error);
    return error.code;
  }
}

/** Gives the compiled module, and for each set of feeds whether it was accepted. */
async function compare(t, bytes, feedSets) {
  const interpreted = parseModel(bytes);
  const module = await compiled(t, bytes);
  const accepted = feedSets.map((feeds, index) => {
    const want = outcomeOf(() => interpreted.run(feeds));
    assert.deepEqual({ index, outcome: outcomeOf(() => module.forward(feeds)) }, { index, outcome: want });
    return typeof want !== "string";
  });
  return { ...module, accepted };
}

const floats = (dims, ...values) => ({ data: Float32Array.from(values), dims });

class WithGetters {
  get type() {
    return "int32";
  }
  get data() {
    return Int32Array.of(1, 2, 3, 4);
  }
  get dims() {
    return [2, 2];
  }
}

const ARRAYS = [
  ...[
    Float32Array,
    Float64Array,
    Int32Array,
    Uint16Array,
    Int8Array,
    Uint8Array,
    Uint8ClampedArray,
    Buffer,
    Array,
  ].flatMap((Elements) => [[], [1], [1, 0, 1], [1, 0, 1, 1]].map((values) => Elements.from(values))),
  BigInt64Array.of(1n, 2n, 3n, 2n ** 60n),
  new Float32Array(new SharedArrayBuffer(32), 8, 4),
  runInNewContext("Float32Array.of(1, 2, 3, 4)"),
  runInNewContext("Uint16Array.of(1, 2, 3, 4)"),
  [0.5, 1e39, 2 ** 53, -1],
  [1n, 2n, 3n, 2n ** 60n],
  [true, false, true, true],
  ["a", "b", "c", "d"],
  [
    [1, 2],
    [3, 4],
  ],
  new DataView(new ArrayBuffer(4)),
];

const FEEDS = [
  ...ARRAYS,
  ...ARRAYS.flatMap((data) => [[], [0, 2], [4], [2, 2], [1, 4], [1, 1, 4]].map((dims) => ({ data, dims }))),
  ...["float32", "int32", "int64", "float16", "bool", "int4", "float"].flatMap((type) =>
    ARRAYS.map((data) => ({ type, data, dims: [2, 2] })),
  ),
  ...[[-2, -2], [0.5, 8], ["2", 2], [2n, 2n], Int32Array.of(2, 2), 4, null, undefined].map((dims) =>
    floats(dims, 1, 2, 3, 4),
  ),
  { data: Uint8ClampedArray.of(1, 2, 3, 4), width: 1, height: 1 },
  { data: Uint8Array.of(1, 2, 3, 4), width: 2, height: 1, channels: 2 },
  { data: Uint8Array.of(1, 2, 3, 4), height: 1 },
  new WithGetters(),
  { ...floats([2, 2], 1, 2, 3, 4), stride: [1, 2] },
  { ...floats([2, 2], 1, 2, 3, 4), strides: [2, 1], offset: 0 },
  ...[1, 0.5, 1n, true, "a", null, undefined, {}, () => 1, Symbol("x"), new ArrayBuffer(4)],
];

const declarations = [
  ["float32", ["batch", 2]],
  ["float32", ["rows", "columns"]],
  ["float32", [0, "length"]],
  ["float64", []],
  ["float16", [2, 2]],
  ["int64", ["batch", 2]],
  ["int64", undefined],
  ["uint8", ["height", "width", "channels"]],
  ["bool", [1, "length"]],
  ["string", ["length"]],
  ["complex64", ["length"]],
  ["int4", ["batch", 2]],
  ["uint2", [3]],
  [undefined, [2, 2]],
  [undefined, undefined],
];

for (const [type, dims] of declarations) {
  test(`feeds for an input of ${type ?? "any type"} [${dims ?? "..."}]`, async (t) => {
    const { accepted } = await compare(
      t,
      identityModel(value("x", type, dims)),
      FEEDS.map((x) => ({ x })),
    );
    assert.ok(accepted.includes(true) && accepted.includes(false));
  });
}

test("a refusal names the input and what the model expects", async (t) => {
  const { forward } = await compiled(t, scanModel("int32", ["batch", 2]));
  const refusals = [
    [{}, /"x" is missing; the model expects int32 \[batch, 2\]/],
    [Object.create({ x: [1, 2] }), /"x" is missing/],
    [{ x: [1, 2], z: 1 }, /no input "z"; its inputs are "x"/],
    [{ X: [1, 2] }, /no input "X"; its inputs are "x"/],
    [{ x: floats([1, 2], 1, 2) }, /"x" is float32 \[1, 2\]; the model expects int32/],
    [{ x: [1, 2, 3] }, /"x" has 3 elements/],
    [{ x: [1, 2.5] }, /^the input "x" .*element 1 .* is 2\.5/],
    ...[undefined, null, [], new Map(), Promise.resolve({})].map((feeds) => [
      feeds,
      /feeds must be an object/,
    ]),
  ];
  for (const [feeds, message] of refusals)
    assert.throws(() => forward(feeds), { code: "invalid-argument", message });
});

test("a refusal names the input however the library words its own error", async (t) => {
  const { forward } = await compiled(t, scanModel("int32", ["length"]));
  const x = {
    get data() {
      throw new ScanpadError("disposed", "worded differently");
    },
  };
  assert.throws(() => forward({ x }), { code: "disposed", message: /"x".*worded differently/ });
});

const single = (opType, inputs, { initializers = [], attributes, opset = 25 } = {}) =>
  model({
    opset,
    inputs: Object.entries(inputs).map(([name, form]) => value(name, ...form)),
    initializers: initializers.map(([name, ...form]) => tensor(name, ...form)),
    nodes: [node(opType, [...Object.keys(inputs), ...initializers.map(([name]) => name)], ["y"], attributes)],
    outputs: ["y"],
  });

const x = floats([2, 2], 1, 2, 3, 4);
const MATRIX = ["float32", ["rows", "columns"]];
const PADS = ["pads", "int64", [2], [1, 1]];
const filled = (type, bits) =>
  single("Pad", { x: [type, [1]] }, { initializers: [PADS, ["fill", type, [], bits]] });
const NAN_WITH_PAYLOAD = new Float32Array(Uint32Array.of(0xffc12345).buffer);

const neverFits = graph({
  initializers: [int64s("shape", [3])],
  nodes: [node("Reshape", ["x", "shape"], ["wrong"])],
  outputs: ["wrong"],
});

/** Name, model, what its code must hold, feeds that run, and feeds that are refused. */
const programs = [
  [
    "an exported model",
    fixture("position_ids.onnx"),
    /cumsum\(\w+, \{ axis: 1 \}\)/,
    [{ input_ids: { data: [0, 7, 2, 1], dims: [2, 2] } }],
  ],
  [
    "a default",
    withDefault,
    /value: fill/,
    [{ x: [1] }, { x: [1], fill: 2 }, { x: [1], fill: undefined }],
    [{ fill: 2 }],
  ],
  ["both branches", branching, /\} else \{/, [true, false].map((flag) => ({ flag, x: [1, 2] }))],
  [
    "an open condition, and a branch that cannot succeed",
    model({
      inputs: ["flag", value("x", "float32", [2])],
      nodes: [
        node("If", ["flag"], ["y"], {
          then_branch: neverFits,
          else_branch: graph({ nodes: [node("Neg", ["x"], ["n"])], outputs: ["n"] }),
        }),
      ],
      outputs: ["y"],
    }),
    /throw new ScanpadError\("[a-z-]+", ".*Reshape/,
    [{ flag: [false], x: [1, 2] }],
    [true, 0, [false, false]].map((flag) => ({ flag, x: [1, 2] })),
  ],
  [
    "an axis at run time",
    single("CumProd", { x: MATRIX, axis: ["int64", []] }, { opset: 26 }),
    /cumprod\(x, \{ axis: Number\(axis\.data\[0\]\) \}\)/,
    [0, -1].map((axis) => ({ x, axis })),
    [2, 2n ** 32n, -(2n ** 63n)].map((axis) => ({ x, axis })),
  ],
  [
    "an axis of open shape",
    single("CumSum", { x: MATRIX, axis: ["int64"] }),
    /nodes\.cumSum/,
    [{ x, axis: [1] }],
    [{ x, axis: [0, 1] }],
  ],
  [
    "data of open type",
    single("CumSum", { x: [] }, { opset: 11, initializers: [["axis", "int64", [], [0]]] }),
    /nodes\.cumSum/,
    [{ x }],
    [{ x: { ...x, type: "float16", data: [1, 2, 3, 4] } }],
  ],
  [
    "pads, fill and axes at run time",
    single("Pad", { x: MATRIX, pads: ["int64", [2]], fill: ["float32", [1]], axes: ["int32", [1]] }),
    /pad\(x, pairsOf\(pads\), \{ axes: Array\.from\(axes\.data, Number\), value: fill \}\)/,
    [
      [1, 2],
      [-1, 0],
      [0, 0],
    ].map((pads) => ({ x, pads, fill: NAN_WITH_PAYLOAD, axes: -1 })),
    [
      { x, pads: [-3, 0], fill: 0, axes: 0 },
      { x, pads: [1, 1], fill: 0, axes: 2 },
    ],
  ],
  [
    "a fill of open shape",
    single("Pad", { x: MATRIX, pads: ["int64", [4]], fill: ["float32"] }),
    /nodes\.pad/,
    [{ x, pads: [1, 0, 0, 0], fill: 9 }],
    [{ x, pads: [1, 0, 0, 0], fill: [8, 9] }],
  ],
  [
    "pads as an attribute",
    single("Pad", { x: ["float64", [1]] }, { opset: 2, attributes: { pads: [1, 0], value: 0.1 } }),
    /value: 0\.10000000149011612/,
    [{ x: [1] }],
  ],
  [
    "a float attribute beyond float16",
    single("Pad", { x: ["float16", [1]] }, { opset: 1, attributes: { paddings: [1, 0], value: float(1e6) } }),
    /pad/,
    [{ x: [1] }],
  ],
  [
    "a crop beyond 2^53",
    single(
      "Pad",
      { x: ["int8", [1]] },
      { initializers: [["pads", "int64", [2], [2n ** 60n, -(2n ** 60n)]]] },
    ),
    /pad/,
    [{ x: [1] }],
  ],
  ["a float32 fill", filled("float32", [0.1]), /pad\(x, \[\[1, 1\]\], \{ value: 0\.1 \}\)/, [{ x: [1] }]],
  ["a fill of -0", filled("float16", [0x8000]), /value: -0/, [{ x: [1] }]],
  ["a NaN fill with a payload", filled("float32", NAN_WITH_PAYLOAD), /value: fill/, [{ x: [1] }]],
  ["an int64 fill", filled("int64", [2n ** 60n + 1n]), /value: 1152921504606846977n/, [{ x: [1] }]],
  ["a string fill", filled("string", ['"\n']), /value: "\\"\\n"/, [{ x: ["a"] }]],
  ["a float8 fill", filled("float8e5m2", [0x7d]), /Uint8Array\.of\(0x7d\)/, [{ x: Uint8Array.of(1) }]],
  ...[1000, 1001, 1002].map((length) => [
    `a constant of ${length} bytes`,
    single(
      "Add",
      { x: ["uint8", []] },
      { initializers: [["weights", "uint8", [length], Array.from({ length }, (_, index) => index * 37)]] },
    ),
    /fromBase64\("/,
    [{ x: 1 }],
  ]),
];

for (const [name, bytes, code, good, bad = []] of programs) {
  test(name, async (t) => {
    const { text, accepted } = await compare(t, bytes, [...good, ...bad]);
    assert.deepEqual(accepted, [...good.map(() => true), ...bad.map(() => false)]);
    assert.match(text, code);
  });
}

test("results share no memory with feeds, constants or each other", async (t) => {
  const bytes = model({
    inputs: [value("x", "uint8", [1])],
    initializers: [tensor("constant", "uint8", [1], [5])],
    nodes: [node("Add", ["x", "x"], ["sum"]), node("Identity", ["sum"], ["again"])],
    outputs: ["x", "constant", "sum", "again"],
  });
  const { forward } = await compiled(t, bytes);
  for (const data of [Uint8Array.of(1), Buffer.of(1)]) {
    const feeds = { x: { data, dims: [1] } };
    for (const [index, result] of Object.values(forward(feeds)).entries()) {
      assert.deepEqual([result.data[0], result.dims], [[1, 5, 2, 2][index], [1]]);
      result.data.fill(99);
      result.dims.fill(99);
    }
    assert.deepEqual([data[0], feeds.x.dims], [1, [1]]);
  }
});

test("a resident feed survives a node that grows the memory", async (t) => {
  const bytes = model({
    inputs: [value("x", "uint8", [1]), value("size", "int64", [1])],
    // A reduction needs the whole of its input in the wasm memory.
    nodes: [
      node("Expand", ["x", "size"], ["large"]),
      node("ReduceMax", ["large"], ["most"]),
      node("Add", ["most", "x"], ["y"]),
    ],
    outputs: ["y"],
  });
  const { forward } = await compiled(t, bytes);
  const resident = alloc("uint8", [1]);
  resident.data[0] = 3;
  for (const asFeed of [() => resident, () => resident.data]) {
    const size = memoryUsage().heapBytes;
    assert.equal(forward({ x: asFeed(), size }).y.data.at(-1), 6);
    assert.ok(memoryUsage().heapBytes > size);
  }
});

test("a long graph keeps its later tensors off the stack", async (t) => {
  const length = 10_100;
  const nodes = Array.from({ length }, (_, index) => node("Add", [`t${index}`, "t0"], [`t${index + 1}`]));
  const { forward, text } = await compiled(
    t,
    model({ inputs: [value("t0", "int32", [])], nodes, outputs: [`t${length}`] }),
  );
  assert.match(text, /\[values\[100\]\] = /);
  assert.deepEqual(forward({ t0: 1 })[`t${length}`].data, Int32Array.of(length + 1));
});
