import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ints, pad, through, toEight } from "../library/rewrite/models.mjs";
import { externalTensor, model, node, tensor, value } from "../support/onnx.mjs";
import { featuresOf } from "../support/read-onnx.mjs";
import { POSIX, workspace } from "./support.mjs";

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
    remaining: [],
    notes: [],
    copy: [{ from: "m.data", to: join("out", "m.data") }],
  });
});

test("rewrite says when external data must be copied, and only then", (t) => {
  const { run } = workspace(t, external());
  assert.match(run("rewrite m.onnx -o out/new.onnx"), /external data.*copy m\.data to out.m\.data\n$/);
  assert.equal(run("rewrite m.onnx -o new.onnx"), "wrote new.onnx, with 0 nodes changed\n");
});

test(
  "rewrite refuses a folder where other bytes have the name of its data, and advises no copy",
  POSIX,
  (t) => {
    const weights = Buffer.alloc(5 * 2 ** 20);
    const { run, fails, list, path } = workspace(t, {
      ...external(),
      "m.data": weights,
      "same/m.data": weights,
      "late/m.data": Buffer.from(weights).fill(1, weights.length - 1),
      "short/m.data": Float32Array.of(3),
      "folder/m.data/keep": "",
      "short/inner/keep": "",
      "link/keep": "",
    });
    symlinkSync("nowhere", path("link/m.data"));
    for (const folder of ["late", "short", "folder", "link"]) {
      assert.equal(
        fails(`rewrite m.onnx -o ${folder}/new.onnx`, 1, /differs from m\.data; choose another/),
        "",
      );
      assert.ok(!list(folder).includes("new.onnx"), folder);
    }
    symlinkSync("short/inner", path("alias"));
    for (const folder of ["alias/..", "new/../short"])
      fails(`rewrite m.onnx -o ${folder}/new.onnx`, 1, /short.m\.data, which differs/);
    fails("rewrite m.onnx -o out/m.data", 1, /part of the model/);
    assert.deepEqual(JSON.parse(run("rewrite m.onnx -o same/new.onnx --json")).copy, []);
  },
);

test("rewrite quotes a --shape that a shell would act on", (t) => {
  const open = through([...toEight, pad()], { dims: ["n>m.onnx'"], initializers: [ints("zero", [0])] });
  const { run } = workspace(t, { "m.onnx": open });
  assert.match(run("rewrite m.onnx -o new.onnx"), /^run again with --shape 'x=n>m\.onnx'\\'{3}, and/m);
});

test("rewrite prints a node's name as mere text", (t) => {
  const { run } = workspace(t, { "m.onnx": network({ name: "\u001b[2J\n" }) });
  assert.match(run("rewrite m.onnx -o new.onnx --without Pad"), /^Pad "\\u001b\[2J\\n" {2}replaced/);
});

test("rewrite lists what is left to run time, with the --shape that resolves it", (t) => {
  const open = through([...toEight, pad()], { dims: ["n"], initializers: [ints("zero", [0])] });
  const { run } = workspace(t, { "m.onnx": open });
  assert.equal(
    run("rewrite m.onnx -o new.onnx"),
    `wrote new.onnx, with 0 nodes changed
left to run time: 1 node
  Pad "border"  its pads are computed at run time; give --shape for "x" (float32 ["n"])
run again with --shape x=n, and a number for each open dim
`,
  );
  assert.doesNotMatch(run("rewrite m.onnx -o new.onnx --shape x=5"), /left/);
});

test("rewrite says when --shape also fixes another input", (t) => {
  const inputs = [value("z", "float32", ["n"])];
  const { run } = workspace(t, {
    "m.onnx": through([node("Add", ["x", "z"], ["y"])], { dims: ["n"], inputs }),
  });
  assert.match(run("rewrite m.onnx -o new.onnx --shape x=5"), /^--shape also fixed the input "z"/m);
});

test("rewrite reads pads from the external data beside the model", (t) => {
  const initializers = [externalTensor("pads", "int64", [2], { location: "m.data" })];
  const files = { "in/m.onnx": through([pad({ mode: "wrap" })], { initializers }) };
  workspace(t, files).fails(
    "rewrite in/m.onnx -o new.onnx --for webgpu",
    1,
    /external data which is not at hand/,
  );
  const { run } = workspace(t, { ...files, "in/m.data": BigInt64Array.of(1n, 0n) });
  assert.doesNotMatch(run("rewrite in/m.onnx -o new.onnx --for webgpu"), /external data/);
  assert.match(run("run new.onnx -i x=[1,2,3,4]"), /\[4\. 1\. 2\. 3\. 4\.\]/);
});

test("inspect --for lists the nodes that a back end gets wrong, and rewrite --for leaves none", (t) => {
  const { run, list } = workspace(t, { "m.onnx": network() });
  const problems = (args) => JSON.parse(run(`inspect ${args} --json`)).problems.map(({ name }) => name);
  assert.match(run("inspect m.onnx --for opencv"), /Pad "border" +OpenCV 4\.13 rejects reflect .*dims == 4/);
  assert.deepEqual(
    [problems("m.onnx --for coreml"), problems("m.onnx --for tensorrt")],
    [["border", "sums"], []],
  );
  assert.deepEqual(list(), ["m.onnx"]);
  run("rewrite m.onnx -o new.onnx --for opencv --shape x=3");
  assert.deepEqual(problems("new.onnx --for opencv"), []);
});

test("both commands say what they looked at for a back end", (t) => {
  const { run } = workspace(t, { "m.onnx": network() });
  for (const command of ["inspect m.onnx", "rewrite m.onnx -o new.onnx"]) {
    assert.match(run(`${command} --for webgpu`), /^Only Pads, scans and flips were looked at/m);
    assert.match(JSON.parse(run(`${command} --for webgpu --json`)).notes.join(), /^Only Pads, scans/);
  }
});

const pads = ints("pads", [0, 1, 0, 1]);
const matrix = (nodes, initializers, type = "float32") =>
  model({ inputs: [value("x", type, [4, 5])], nodes, initializers, outputs: ["y"] });

// OpenCV 4.13 gets the right values from each of these.
// biome-ignore format: one row a line
const runInOpenCv = [
  ["pads that it folds", matrix([node("Concat", ["half", "half"], ["pads"], { axis: 0 }), pad()], [ints("half", [0, 1])])],
  ["an axis that it folds", matrix([node("Add", ["one", "zero"], ["axis"]), node("CumSum", ["x", "axis"], ["y"])], [ints("one", [1], []), ints("zero", [0], [])])],
  ["a value that a Clip also reads", matrix([pad({}, ["x", "pads", "v"], "a"), node("Clip", ["a", "v"], ["y"])], [pads, tensor("v", "float32", [], [1])])],
  ["an integer 0", matrix([pad({}, ["x", "pads", "v"])], [pads, tensor("v", "int32", [], [0])], "int32")],
  ["a step of -2", matrix([node("Slice", ["x", "start", "one", "one", "step"], ["y"])], [ints("start", [4]), ints("one", [1]), ints("step", [-2])])],
];

for (const [name, bytes] of runInOpenCv) {
  test(`inspect --for opencv does not claim that it fails on ${name}`, (t) => {
    const printed = workspace(t, { "m.onnx": bytes }).run("inspect m.onnx --for opencv");
    assert.match(printed, /OpenCV 4\.13 may (reject|miscompute) /);
    assert.doesNotMatch(printed, /rejects|miscomputes|gets wrong/);
  });
}

test("inspect --for names the versions of TensorRT that take a computed axis, and the Pads that CoreML leaves", (t) => {
  const { run } = workspace(t, {
    "axis.onnx": runInOpenCv[1][1],
    "int.onnx": runInOpenCv[3][1],
    "open.onnx": through([pad({ mode: "reflect" })], { dims: ["n", 5], initializers: [pads] }),
  });
  assert.match(run("inspect axis.onnx --for tensorrt"), /may reject an axis .*before 10\.8.*before 10\.4/);
  assert.match(run("inspect int.onnx --for coreml"), /CPU for a Pad of another type than float32 or float16/);
  assert.match(run("inspect open.onnx --for coreml"), /CPU for reflect on a tensor with open dims/);
});

const failures = [
  ["an unknown back end", "-o old.onnx --for cuda", 2, /--for takes webgpu, .* not "cuda"/],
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
