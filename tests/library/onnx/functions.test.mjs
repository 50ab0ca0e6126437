// A model's own functions: running, listing and selecting their nodes, and the bounds on them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { graph, localFunction, model, node, reference, tensor, value } from "../../support/onnx.mjs";
import { runOnce } from "../support/one-node.mjs";
import { branch, ints } from "./cases/graphs.mjs";
import { f32 } from "./cases/shorthand.mjs";

const call = (name, inputs, outputs, attributes, more) =>
  node(name, inputs, outputs, attributes, { domain: "local", ...more });
const define = (name, nodes, more) => localFunction({ name, inputs: ["a"], outputs: ["b"], nodes, ...more });
const calling = (nodes, functions, outputs = ["y"]) =>
  model({
    opsets: { local: 1 },
    inputs: [value("x", "float32", ["n"]), value("c", "bool", [])],
    nodes,
    functions,
    outputs,
  });
const neg = (from, to) => node("Neg", [from], [to]);

const border = define(
  "Border",
  [
    node("Constant", [], ["p"], { value_ints: reference("amounts", [0]) }),
    node("Pad", ["a", "p", "fill"], ["t"], { mode: reference("how", "") }, { name: "pad" }),
    node("Identity", ["t"], ["b"]),
  ],
  { inputs: ["a", "fill"], defaults: { amounts: [1, 0] } },
);
const outer = define("Outer", [
  call("Border", ["a"], ["b"], { how: reference("kind", ""), amounts: reference("by", [0]) }),
]);
const pair = define("Pair", [neg("a", "b")], { outputs: ["b", "a", "b"] });
const choose = define(
  "Choose",
  [
    node("If", ["k"], ["b"], {
      then_branch: reference("first", graph({})),
      else_branch: graph({ outputs: ["a"] }),
    }),
  ],
  { inputs: ["a", "k"] },
);
const nine = node("Constant", [], ["nine"], { value: tensor("", "float32", [], [9]) });
const sumOf = (...names) => node("Concat", names, ["y"], { axis: 0 });

// Each is run on x = [1, 2].
// biome-ignore format: one row a line
const runs = [
  ["defaults, and an attribute and an input left out", [call("Border", ["x"], ["y"])], [border], [0, 1, 2]],
  ["given attributes", [call("Border", ["x"], ["y"], { how: "edge", amounts: [0, 2] })], [border], [1, 2, 2, 2]],
  ["an optional input", [nine, call("Border", ["x", "nine"], ["y"])], [border], [9, 1, 2]],
  ["two calls that differ", [call("Border", ["x"], ["t"]), call("Border", ["t"], ["y"], { how: "wrap" })], [border], [2, 0, 1, 2]],
  ["a reference through two calls", [call("Outer", ["x"], ["y"], { kind: "reflect" })], [outer, border], [2, 1, 2]],
  ["calls out of order", [call("Border", ["t"], ["y"]), call("Border", ["x"], ["t"])], [border], [0, 0, 1, 2]],
  ["an output that is an input, and one given twice", [call("Pair", ["x"], ["u", "v", "w"]), sumOf("u", "v", "w")], [pair], [-1, -2, 1, 2, -1, -2]],
  ["outputs left out", [call("Pair", ["x"], ["", "y"])], [pair], [1, 2]],
  ["a call in a branch", [branch("c", "y", [call("Border", ["x"], ["out"])], [call("Border", ["x"], ["out"], { how: "edge" })])], [border], [0, 1, 2]],
  ["a graph as an attribute, which reads its caller's names", [neg("x", "a"), call("Choose", ["x", "c"], ["y"], { first: graph({ outputs: ["a"] }) })], [choose], [-1, -2]],
  ["an overload", [call("Border", ["x"], ["y"], {}, { overload: "minus" })], [border, define("Border", [neg("a", "b")], { overload: "minus" })], [-1, -2]],
  ["an opset of its own", [call("Old", ["x"], ["y"])], [define("Old", [node("Clip", ["a"], ["b"], { max: 1.5 })], { opset: 6 })], [1, 1.5]],
  ["an unread output that cannot run", [call("Half", ["x"], ["y", "z"])], [define("Half", [neg("a", "b"), node("Erf", ["a"], ["e"])], { outputs: ["b", "e"] })], [-1, -2]],
  ["a function named like an operator, which is not used", [neg("x", "y")], [define("Neg", [node("Identity", ["a"], ["b"])], { domain: "" })], [-1, -2]],
];
for (const [name, nodes, functions, want] of runs) {
  test(`runs ${name}`, () => {
    const bytes = calling(nodes, functions);
    assertSameBits(runOnce({ bytes, feeds: { x: f32([1, 2]), c: true } }).y, f32(want));
    assert.equal(inspectModel(bytes, { inputDims: { x: [2] } }).outputs[0].dims[0], want.length);
  });
}

const twoCalls = calling(
  [
    call("Border", ["x"], ["mid"], {}, { name: "first" }),
    call("Outer", ["mid"], ["y"], { kind: "edge", by: [0, 2] }),
  ],
  [border, outer],
);

test("inspectModel lists a Pad for each call, and says where it is", () => {
  const { nodes, operators, unsupported, graph: main } = inspectModel(twoCalls);
  assert.deepEqual(
    nodes.map(({ config, outputs, within }) => [config, outputs[0].dims, within]),
    [
      [{ mode: "constant", pads: [1, 0] }, ["n + 1"], [{ opType: "local.Border", name: "first" }]],
      [
        { mode: "edge", pads: [0, 2] },
        ["n + 3"],
        [
          { opType: "local.Outer", name: "y" },
          { opType: "local.Border", name: "b" },
        ],
      ],
    ],
  );
  assert.deepEqual(
    { ...operators },
    { "local.Border": 2, "local.Outer": 1, Constant: 2, Pad: 2, Identity: 2 },
  );
  assert.deepEqual(unsupported, []);
  assert.deepEqual(main, [
    { name: "first", opType: "local.Border", inputs: ["x"], outputs: ["mid"], folded: false },
    { name: "", opType: "local.Outer", inputs: ["mid"], outputs: ["y"], folded: false },
  ]);
});

test("the Pad of each call is selected by the names that inspectModel gives", () => {
  const results = inspectModel(twoCalls).nodes.map(({ inputs: [from], outputs: [to] }) => {
    const part = parseModel(twoCalls, { inputs: [from.name], outputs: [to.name] });
    return [...part.run({ [from.name]: [5] })[to.name].data];
  });
  assert.deepEqual(results, [
    [0, 5],
    [5, 5, 5],
  ]);
});

/** F0 to F`depth`, each of which calls the one before `width` times in a row. */
function tower(depth, width, leaf = [neg("a", "b")]) {
  const name = (index) => (index === 0 ? "a" : index === width ? "b" : `t${index}`);
  const calls = (level) =>
    Array.from({ length: width }, (_, i) => call(`F${level}`, [name(i)], [name(i + 1)]));
  const functions = Array.from({ length: depth }, (_, level) => define(`F${level + 1}`, calls(level)));
  return calling([call(`F${depth}`, ["x"], ["y"])], [define("F0", leaf), ...functions]);
}

test("calls go 32 deep, and expand to tens of thousands of nodes", () => {
  assertSameBits(runOnce({ bytes: tower(31, 1), feeds: { x: f32([1]), c: true } }).y, f32([-1]));
  assert.equal(inspectModel(tower(14, 2)).operators.Neg, 2 ** 14);
});

const bulky = [node("Constant", [], ["b"], { value: ints("", Array(100_000).fill(1)) })];
// biome-ignore format: one row a line
const refused = [
  ["calls 33 deep", tower(32, 1), "unsupported", "32"],
  ["a billion calls", tower(30, 2), "unsupported", "functions expand"],
  ["a billion calls of nothing", tower(30, 2, []), "unsupported", "functions expand"],
  ["a large constant in many calls", tower(10, 2, bulky), "unsupported", "functions expand"],
  ["a function that calls itself", calling([call("F", ["x"], ["y"])], [define("F", [call("F", ["a"], ["b"])])]), "invalid-model", "local.F", "itself"],
  ["too many inputs", calling([call("Pair", ["x", "x"], ["y"])], [pair]), "invalid-model", "local.Pair", "2 inputs"],
  ["a function that reads its caller's tensor", calling([call("F", ["x"], ["y"])], [define("F", [neg("x", "b")])]), "invalid-model", '"x"'],
  ["an output that nothing makes", calling([call("F", ["x"], ["y"])], [define("F", [])]), "invalid-model", '"b"'],
  ["a call that reads its own result", calling([call("Pair", ["y"], ["", "y"])], [pair]), "invalid-model", "cycle"],
  ["a reference outside a function", calling([node("Flatten", ["x"], ["y"], { axis: reference("k", 0) })], []), "invalid-model", '"k"'],
];
for (const [name, bytes, code, ...facts] of refused) {
  test(`refuses ${name}`, () => {
    for (const read of [parseModel, inspectModel]) assert.throws(() => read(bytes), refusal(code, ...facts));
  });
}
