import assert from "node:assert/strict";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { graph, localFunction, model, node, tensor, value } from "../support/onnx.mjs";
import { ACTIVE, ESCAPES, int64s, network } from "./models.mjs";
import { assertSnapshot, fixture, workspace } from "./support.mjs";

const summaries = [
  ["network", network, ""],
  ["network-with-shape", network, "--shape x=2"],
  ["position_ids", fixture("position_ids.onnx"), ""],
  ["pad2d_reflect", fixture("pad2d_reflect.onnx"), ""],
];

for (const [name, bytes, args] of summaries) {
  test(`summary of ${name}`, (t) => {
    assertSnapshot(`${name}.txt`, workspace(t, { "m.onnx": bytes }).run(`inspect m.onnx ${args}`));
  });
}

test("--json prints what inspectModel returns, with --shape as Python prints it", (t) => {
  const printed = workspace(t, { "m.onnx": network }).run("inspect m.onnx --json --shape x=(2,)");
  assert.deepEqual(JSON.parse(printed), structuredClone(inspectModel(network, { inputDims: { x: [2] } })));
});

const fills = [
  ["int64", [2n ** 53n + 1n], "9007199254740993", "9007199254740993"],
  ["float32", [-Infinity], "-Infinity", '"-Infinity"'],
  ["float32", [0.1], "0.1", "0.10000000149011612"],
  ["complex64", [1, 2], ...Array(2).fill('{"type": "complex64", "dims": [], "data": [1, 2]}')],
];

for (const [type, fill, text, json] of fills) {
  test(`shows the ${type} fill ${fill}`, (t) => {
    const bytes = model({
      inputs: [value("x", type, [2])],
      initializers: [int64s("pads", [1, 1]), tensor("fill", type, [], fill)],
      nodes: [node("Pad", ["x", "pads", "fill"], ["y"])],
      outputs: ["y"],
    });
    const { run } = workspace(t, { "m.onnx": bytes });
    assert.equal(/value +(.*)/.exec(run("inspect m.onnx"))[1], text);
    assert.ok(run("inspect m.onnx --json").includes(`"value": ${json}`));
  });
}

test("says where a nested node is, and the name that selects it", (t) => {
  const each = graph({ nodes: [node("CumSum", ["a", "axis"], ["out"])], outputs: ["out"] });
  const choose = node("If", ["flag"], ["b"], { then_branch: each, else_branch: each }, { name: "pick" });
  const bytes = model({
    inputs: ["x", "k", "c"],
    nodes: [node("Total", ["x", "k", "c"], ["y"], {}, { domain: "local", name: "top" })],
    functions: [
      localFunction({ name: "Total", inputs: ["a", "axis", "flag"], outputs: ["b"], nodes: [choose] }),
    ],
    outputs: ["y"],
  });
  const printed = workspace(t, { "m.onnx": bytes }).run("inspect m.onnx");
  assert.match(
    printed,
    /inside +the function local\.Total, called by "top"\n +inside +the else_branch of If "pick"/,
  );
  assert.match(printed, /output +out@3/);
});

test("--shape for an input that the model lacks is a failure", (t) => {
  workspace(t, { "m.onnx": network }).fails("inspect m.onnx --shape z=2", 1, /m\.onnx: --shape .*"z"/);
});

test("no text from the file can act on the terminal", (t) => {
  const [x, axis, y, z] = ["x", "axis", "y", "z"].map((name) => name + ESCAPES);
  const bytes = model({
    opsets: { [ESCAPES]: 1 },
    inputs: [value(x, "float32", [ESCAPES]), value(axis, "int64", [])],
    nodes: [
      node("CumSum", [x, axis], [y], {}, { name: ESCAPES }),
      node(ESCAPES, [y], [z], {}, { domain: ESCAPES }),
    ],
    outputs: [z],
  });
  const { run } = workspace(t, { "m.onnx": bytes });
  assert.doesNotMatch(run("inspect m.onnx"), ACTIVE);
  const json = run("inspect m.onnx --json");
  assert.doesNotMatch(json, ACTIVE);
  assert.equal(JSON.parse(json).inputs[0].name, x);
});
