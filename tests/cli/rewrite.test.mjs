import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { externalTensor, model, node, tensor, value } from "../support/onnx.mjs";
import { featuresOf } from "../support/read-onnx.mjs";
import { workspace } from "./support.mjs";

function network({ name = "border", weight = tensor("w", "float32", [1], [2]) } = {}) {
  return model({
    inputs: [value("x", "float32", ["n"])],
    initializers: [tensor("pads", "int64", [2], [2, 0]), tensor("axis", "int64", [], [0]), weight],
    nodes: [
      node("Pad", ["x", "pads"], ["wide"], { mode: "reflect" }, { name }),
      node("CumSum", ["wide", "axis"], ["sums"]),
      node("Mul", ["sums", "w"], ["y"]),
    ],
    outputs: ["y"],
  });
}

const external = () => ({
  "m.onnx": network({ weight: externalTensor("w", "float32", [1], { location: "m.data" }) }),
  "m.data": Float32Array.of(2),
});

test("rewrite lists the changes, and writes a model that gives the same result", (t) => {
  const { run, path, list } = workspace(t, { "m.onnx": network() });
  assert.equal(
    run("rewrite m.onnx -o new.onnx --shape x=3 --without reflect,edge --without CumSum"),
    `Pad "border"   replaced by Gather and Concat, to do without reflect
CumSum "sums"  replaced by Slice, Add and Concat, to do without CumSum
wrote new.onnx, with 2 nodes changed
`,
  );
  assert.deepEqual([list(), featuresOf(readFileSync(path("new.onnx")))], [["m.onnx", "new.onnx"], new Set()]);
  assert.equal(run("run new.onnx -i x=[1,2,3]"), run("run m.onnx -i x=[1,2,3]"));
});

test("rewrite --json prints the changes and the files to copy", (t) => {
  const { run } = workspace(t, external());
  assert.deepEqual(JSON.parse(run("rewrite m.onnx -o out/new.onnx --shape x=3 --without reflect --json")), {
    output: "out/new.onnx",
    changes: [
      { name: "border", opType: "Pad", description: "replaced by Gather and Concat, to do without reflect" },
    ],
    copy: [{ from: "m.data", to: join("out", "m.data") }],
  });
});

test("rewrite says when external data must be copied, and only then", (t) => {
  const { run } = workspace(t, external());
  assert.match(run("rewrite m.onnx -o out/new.onnx"), /external data.*copy m\.data to out.m\.data\n$/);
  assert.equal(run("rewrite m.onnx -o new.onnx"), "wrote new.onnx, with 0 nodes changed\n");
});

test("rewrite prints a node's name as mere text", (t) => {
  const { run } = workspace(t, { "m.onnx": network({ name: "\u001b[2J\n" }) });
  assert.match(run("rewrite m.onnx -o new.onnx --without Pad"), /^Pad "\\u001b\[2J\\n" {2}replaced/);
});

const failures = [
  ["its input as the output", "-o ./m.onnx", 1, /it is an input/],
  ["its external data as the output", "-o m.data", 1, /it is an input/],
  ["a node that needs dims", "-o old.onnx --without CumSum", 1, /CumSum node "sums".*give --shape for "x"/],
  ["dims of no input", "-o old.onnx --shape z=1", 1, /m\.onnx: --shape names "z"/],
  ["an unknown name", "-o old.onnx --without reflect,pad", 2, /--without takes reflect, .* not "pad"/],
  ["no output", "--without Pad", 2, /--output new\.onnx/],
];

for (const [name, args, status, message] of failures) {
  test(`rewrite refuses ${name}, and leaves every file as it was`, (t) => {
    const { fails, list, read } = workspace(t, { ...external(), "old.onnx": "older" });
    const contents = () => list().map((file) => [file, read(file)]);
    const before = contents();
    assert.equal(fails(`rewrite m.onnx ${args}`, status, message), "");
    assert.deepEqual(contents(), before);
  });
}
