// What rewriteModel changes in a file, and what it leaves.
import assert from "node:assert/strict";
import { test } from "node:test";
import { rewriteModel } from "scanpad/rewrite";
import {
  concat,
  externalTensor,
  float,
  graph,
  message,
  model,
  node,
  tensor,
  value,
} from "../../support/onnx.mjs";
import { fieldsOf, nodesIn, readModel } from "../../support/read-onnx.mjs";
import { constant, floats, ints, NESTED, other, pad, through, toEight } from "./models.mjs";

const names = (items) => items.map(({ name }) => name);
const lines = ({ nodes }) => nodes.map(({ opType, inputs, outputs }) => `${outputs} = ${opType}(${inputs})`);
const rewritten = (bytes, options) => readModel(rewriteModel(bytes, options).bytes);
const contains = (bytes, part) => Buffer.from(bytes).includes(part);

test("rewrite: computed pads become an initializer, and what computed them goes", () => {
  const parts = { dims: ["n"], initializers: [ints("zero", [0])], values: [value("missing", "int64", [1])] };
  const { bytes, changes } = rewriteModel(through([...toEight, pad()], parts), { inputDims: { x: [5] } });
  const { nodes, initializers, inputs, values } = readModel(bytes);
  assert.deepEqual(names(nodes), ["border"]);
  assert.deepEqual(
    initializers.map(({ name, ints }) => [name, ints]),
    [[nodes[0].inputs[1], [0, 3]]],
  );
  assert.deepEqual({ inputs, values }, { inputs: [{ name: "x", dims: [5] }], values: [] });
  const description = "stored pads as a constant, with pads [0, 3]; removed 4 nodes that only it needed";
  assert.deepEqual(changes, [{ name: "border", opType: "Pad", description }]);
  assert.deepEqual(rewriteModel(bytes), { bytes, changes: [], remaining: [], notes: [] });
});

test("rewrite: what is still read stays, and so does what was never read", () => {
  const nodes = [node("Neg", ["x"], ["idle"]), ...toEight, pad()];
  const initializers = [ints("zero", [0]), ints("spare", [1])];
  const result = rewritten(through(nodes, { initializers, outputs: ["y", "length"] }));
  assert.deepEqual(
    result.nodes.map(({ opType }) => opType),
    ["Neg", "Shape", "Pad"],
  );
  assert.deepEqual(names(result.initializers), ["spare", result.nodes[2].inputs[1]]);
});

const untouched = [
  [
    "pads that are an initializer",
    through([pad({ mode: "edge" })], { initializers: [ints("pads", [1, 1])] }),
    ["wrap", "crop", "CumSum"],
  ],
  [
    "pads that depend on an open dim",
    through([...toEight, pad()], { dims: ["n"], initializers: [ints("zero", [0])] }),
  ],
  [
    "pads whose default a feed may override",
    through([pad()], { inputs: [value("pads", "int64", [2])], initializers: [ints("pads", [0, 0])] }),
  ],
  ["pads as an attribute of opset 10", through([pad({ pads: [1, 1] }, ["x"])], { opset: 10 })],
  [
    "a Pad of another domain",
    through([node("Pad", ["x"], ["y"], {}, { domain: "other" })], { opsets: { other: 1 } }),
    ["Pad"],
  ],
];

for (const [name, bytes, without] of untouched) {
  test(`rewrite: the same bytes for ${name}`, () => {
    const result = rewriteModel(bytes, { without });
    assert.deepEqual([result.bytes, result.changes], [bytes, []]);
    assert.notEqual(result.bytes.buffer, bytes.buffer);
  });
}

const zeros = (input, output) => node("Pad", [input, "zeros"], [output]);
const zeroPads = [
  [
    "its readers read its data",
    [zeros("x", "a"), zeros("a", "b"), node("Add", ["a", "b"], ["y"])],
    ["y = Add(x,x)"],
  ],
  ["an output keeps its name", [zeros("x", "a"), zeros("a", "y")], ["y = Identity(x)"]],
  [
    "a reader comes before it",
    [node("Neg", ["a"], ["y"]), zeros("x", "a")],
    ["y = Neg(a)", "a = Identity(x)"],
  ],
];

for (const [name, nodes, want] of zeroPads) {
  test(`rewrite: a Pad of zeros goes, and ${name}`, () => {
    const result = rewritten(through(nodes, { initializers: [ints("zeros", [0, 0])] }));
    assert.deepEqual([lines(result), result.initializers], [want, []]);
  });
}

test("rewrite: weights, metadata, unknown fields and external data survive", () => {
  const unknown = (text) =>
    message([
      [900, text],
      [901, 7],
      [902, Float32Array.of(1)],
    ]);
  const weights = [
    tensor("w", "float32", [6], [1, 2, 3, 4, 5, 6]),
    externalTensor("b", "float32", [6], { location: "b.bin", offset: 64 }),
  ];
  const sum = concat([node("Sum", ["wide", "w", "b"], ["y"]), unknown("of a node")]);
  const padding = concat([
    pad({ mode: "reflect" }, ["x", "pads"], "wide"),
    message([[6, "its doc string"]]),
    unknown("of the Pad"),
  ]);
  const main = graph({
    inputs: [floats("x", ["n"])],
    initializers: weights,
    nodes: [constant("pads", [1, 1]), padding, sum],
    outputs: [floats("y", ["m"])],
  });
  const before = message([
    [1, 10],
    [2, "a producer"],
    [8, message([[2, 21]])],
  ]);
  const after = concat([
    message([
      [
        14,
        message([
          [1, "key"],
          [2, "value"],
        ]),
      ],
    ]),
    unknown("of the model"),
  ]);
  const source = concat([before, message([[7, concat([main, unknown("of the graph")])]]), after]);

  const { bytes } = rewriteModel(source, { inputDims: { x: [4] }, without: ["reflect"] });
  const outsideGraph = fieldsOf(bytes).filter(({ number }) => number !== 7);
  assert.deepEqual(concat(outsideGraph.map((field) => field.bytes)), concat([before, after]));
  const result = readModel(bytes);
  assert.deepEqual(
    result.initializers.slice(0, 2).map((each) => each.bytes),
    weights.map((each) => Uint8Array.from(each)),
  );
  assert.deepEqual([result.nodes.at(-1).bytes, result.outputs], [sum, [{ name: "y", dims: ["m"] }]]);
  assert.ok(contains(result.bytes, unknown("of the graph")));
  const successor = result.nodes.find(({ name }) => name === "border");
  assert.ok(contains(successor.bytes, "its doc string") && contains(successor.bytes, unknown("of the Pad")));
});

const fixedInputs = [
  ["symbols and unknown dims", [floats("x", ["n", null, 3])], [[1, 2, 3]]],
  ["an input with no shape", [floats("x")], [[1, 2, 3]]],
  ["an input with no type", ["x"], [[1, 2, 3]]],
  [
    "a symbol that another input shares",
    [floats("x", ["n", "m", 3]), floats("z", ["m", "k"])],
    [
      [1, 2, 3],
      [2, "k"],
    ],
  ],
];

for (const [name, inputs, want] of fixedInputs) {
  test(`rewrite: inputDims fixes ${name}`, () => {
    const bytes = model({ inputs, nodes: [node("Neg", ["x"], ["y"])], outputs: ["y"] });
    assert.deepEqual(
      rewritten(bytes, { inputDims: { x: [1, 2, 3] } }).inputs.map(({ dims }) => dims),
      want,
    );
  });
}

test("rewrite: up to IR 3 a new initializer is listed as an input, as that version demands", () => {
  const bytes = through([pad({ pads: [2, 0], mode: "reflect" }, ["x"])], { irVersion: 3, opset: 7 });
  const { inputs, initializers } = rewritten(bytes, { without: ["reflect"] });
  assert.deepEqual(inputs, [
    { name: "x", dims: [4] },
    { name: initializers[0].name, dims: [2] },
  ]);
});

test("rewrite: pads in a form that only some back ends read become standard", () => {
  const forms = [
    through([pad()], { initializers: [tensor("pads", "int32", [1, 2], [1, 2])] }),
    through([pad({ pads: [1, 2], value: float(0) }, ["x"])]),
  ];
  for (const bytes of forms) {
    const { nodes, initializers } = rewritten(bytes);
    const { dims, ints } = initializers.find(({ name }) => name === nodes[0].inputs[1]);
    assert.deepEqual([dims, ints, nodes[0].attributes], [[2], [1, 2], { mode: "constant" }]);
  }
});

test("rewrite: new names are new, and equal constants are stored once", () => {
  const build = (others) =>
    through([...others, pad({ mode: "edge" }, ["x", "pads"], "a"), pad({ mode: "edge" }, ["x", "pads"])], {
      initializers: [ints("pads", [2, 2])],
    });
  const first = rewritten(build([]), { without: ["Pad"] });
  assert.deepEqual(
    first.initializers.map(({ ints }) => ints),
    [
      [0, 0],
      [3, 3],
    ],
  );
  const taken = [...names(first.initializers), ...first.nodes.map(({ outputs }) => outputs[0])].filter(
    (name) => name.length > 1,
  );
  const second = rewritten(build(taken.map((name) => node("Neg", ["x"], [name]))), { without: ["Pad"] });
  const defined = [...names(second.initializers), ...second.nodes.map(({ outputs }) => outputs[0])];
  assert.equal(new Set(defined).size, defined.length);
});

test("rewrite: a function gets a copy only for a call that needs another body", () => {
  const { bytes } = NESTED.find(({ name }) => name.startsWith("a function in a function"));
  const functionsFor = (without) => names(rewritten(bytes, { inputDims: { x: [3] }, without }).functions);
  assert.deepEqual(functionsFor([]), ["Border", "Block"]);
  assert.deepEqual(functionsFor(["CumSum"]), ["Border", "Block", "Block_1"]);
});

test("rewrite: each stored border has one reader, as OpenCV needs", () => {
  const source = through([pad()], { initializers: [ints("pads", [1, 1])] });
  assert.equal(new Set(rewritten(source, { without: ["Pad"] }).nodes[0].inputs).size, 3);
});

const hard = [
  [
    "data of which nothing is known",
    through([other, pad({ mode: "edge" }, ["a", "pads"])], {
      opsets: { other: 1 },
      initializers: [ints("pads", [0, 1, 0, 0])],
    }),
  ],
  ["opset 1", through([pad({ paddings: [1, 0], mode: "edge" }, ["x"])], { opset: 1, irVersion: 3 })],
];

for (const [name, bytes] of hard) {
  test(`rewrite: replaces a Pad on ${name}`, () => {
    assert.equal(
      rewriteModel(bytes, { without: ["edge"] }).changes[0].description,
      "replaced by Slice and Concat, to do without edge",
    );
  });
}

test("rewrite: wide borders on several long axes are within the limit of the check", () => {
  for (const length of [2000, null]) {
    const parts = { dims: Array(3).fill(length), initializers: [ints("pads", Array(6).fill(64))] };
    assert.equal(
      rewriteModel(through([pad({ mode: "wrap" })], parts), { without: ["wrap"] }).changes.length,
      1,
    );
  }
});

test("rewrite: a large border does not make a large file", () => {
  const source = through([pad()], {
    dims: [64, 512, 512],
    initializers: [ints("pads", [0, 64, 64, 0, 64, 64])],
  });
  const { bytes } = rewriteModel(source, { without: ["Pad"] });
  assert.ok(bytes.length < 1000, `${bytes.length} bytes`);
  assert.deepEqual(
    nodesIn(readModel(bytes)).map(({ opType }) => opType),
    ["Expand", "Expand", "Concat", "Expand", "Expand", "Concat"],
  );
});
