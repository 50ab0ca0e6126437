// Nodes inside If and Loop: where inspection says that they are, and selecting them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { graph, model, node, value } from "../../support/onnx.mjs";
import { branch, ints } from "./cases/graphs.mjs";
import { f32 } from "./cases/shorthand.mjs";

const constant = (name, values) => node("Constant", [], [name], { value: ints("", values) });
// Both branches name their tensors alike, but for "long".
const padThenErf = (pads, name) => [
  constant("pads", pads),
  node("Pad", ["x", "pads"], [name], { mode: "edge" }),
  node("Erf", [name], ["out"]),
];
const body = graph({
  inputs: ["i", "go", "state"],
  nodes: [
    node("CumSum", ["state", "axis"], ["next"]),
    branch("go", "unused", [node("CumSum", ["x", "axis"], ["deep"])], [node("Neg", ["x"], ["deep"])], "deep"),
  ],
  outputs: ["go", "next"],
});
const bytes = model({
  inputs: [value("x", "float32", ["n"]), value("c", "bool", [])],
  initializers: [ints("axis", 0)],
  nodes: [
    branch("c", "chosen", padThenErf([2, 0], "long"), padThenErf([0, 1], "short")),
    node("Loop", ["", "c", "x"], ["y"], { body }, { name: "repeat" }),
  ],
  outputs: ["chosen", "y"],
});
const { nodes } = inspectModel(bytes);
const selectors = (values) => values.map(({ name, selector }) => selector ?? name);

test("inspectModel says what each node is inside of", () => {
  const inLoop = { opType: "Loop", name: "repeat", subgraph: "body" };
  assert.deepEqual(
    nodes.map(({ within }) => within),
    [
      [{ opType: "If", name: "chosen", subgraph: "then_branch" }],
      [{ opType: "If", name: "chosen", subgraph: "else_branch" }],
      [inLoop],
      [inLoop, { opType: "If", name: "unused", subgraph: "then_branch" }],
    ],
  );
});

test("only a name that several subgraphs use has a selector", () => {
  assert.deepEqual(
    nodes.map(({ outputs: [{ name, selector }] }) => [name, selector !== undefined]),
    [
      ["long", false],
      ["short", false],
      ["next", false],
      ["deep", true],
    ],
  );
});

test("each nested node runs between its own inputs and outputs", () => {
  const results = nodes.map((each) => {
    const [inputs, outputs] = [selectors(each.inputs), selectors(each.outputs)];
    return parseModel(bytes, { inputs, outputs }).run({ [inputs[0]]: [1, 2] })[outputs[0]];
  });
  assert.deepEqual(results, [f32([1, 1, 1, 2]), f32([1, 2, 2]), f32([1, 3]), f32([1, 3])]);
});

test("a node of a branch needs neither the condition nor the rest of the branch", () => {
  const part = parseModel(bytes, { outputs: ["long"] });
  assert.deepEqual(selectors(part.inputs), ["x"]);
  assertSameBits(part.run({ x: [7] }).long, f32([7, 7, 7]));
});

// biome-ignore format: one row a line
const refused = [
  ["what a Loop carries", { outputs: ["next"] }, "invalid-argument", '"state"', '"Loop" node "repeat"', "inputs"],
  ["a name that both branches use", { outputs: ["out"] }, "invalid-argument", '"out@1"', "then_branch", '"out@2"', "else_branch"],
  ["a branch's operator that cannot run", { outputs: ["out@1"] }, "unsupported", "Erf"],
  ["inputs that leave out an outer tensor", { inputs: ["c"], outputs: ["long"] }, "invalid-argument", '"x"'],
];
for (const [name, options, ...outcome] of refused) {
  test(`selecting ${name} is refused`, () =>
    assert.throws(() => parseModel(bytes, options), refusal(...outcome)));
}
