import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { decodeTensor } from "scanpad/onnx";
import { externalTensor, model, node, tensor, value } from "../support/onnx.mjs";
import { ACTIVE, ESCAPES, identityModel, int64s, network, scanModel, withDefault } from "./models.mjs";
import { fixture, workspace } from "./support.mjs";

const SUMS = "y: float32 [2, 3]\n[[ 1.  3.  6.]\n [ 4.  9. 15.]]\n";
const ROWS = "[[1, 2, 3], [4, 5, 6]]";

const ways = [
  ["a JSON file", ["--input", "x=x.json"], { "x.json": ROWS }],
  ["a .pb file", ["-i", "x=x.pb"], { "x.pb": tensor("other", "float32", [2, 3], [1, 2, 3, 4, 5, 6]) }],
  ["a file without the input's name", ["-i", "X.JSON"], { "X.JSON": ROWS }],
  ["a path with = and brackets in it", ["-i", "[a]=1.json"], { "[a]=1.json": ROWS }],
  ["JSON in the option", ["-i", `x=${ROWS}`], {}],
];

for (const [name, args, files] of ways) {
  test(`prints the result for ${name}`, (t) => {
    assert.equal(workspace(t, { "m.onnx": scanModel(), ...files }).run(["run", "m.onnx", ...args]), SUMS);
  });
}

test("a tensor passes through .npy, .pb and .json unchanged", (t) => {
  const files = { "m.onnx": identityModel(value("x", "int64")), "x.npy": fixture("npy/int64-limits.npy") };
  const { run, read, path } = workspace(t, files);
  assert.match(run("run m.onnx -i x.npy -o a/b --format pb"), /^y: int64 \[3\] -> a.b.y\.pb\n$/);
  assert.equal(decodeTensor(readFileSync(path("a/b/y.pb"))).name, "y");
  run("run m.onnx -i a/b/y.pb -o . --format json");
  assert.equal(read("y.json"), "[-9223372036854775808, 9007199254740993, 9223372036854775807]\n");
  run("run m.onnx -i y.json --output-dir .");
  assert.deepEqual(readFileSync(path("y.npy")), files["x.npy"]);
});

test("--format json without a folder prints every output in full", (t) => {
  const x = [...Array(2000).keys()];
  const files = {
    "m.onnx": identityModel(value("x", "int32"), ["b", "__proto__"]),
    "x.json": JSON.stringify(x),
  };
  const printed = JSON.parse(workspace(t, files).run("run m.onnx -i x.json --format json"));
  assert.deepEqual(Object.entries(printed), [
    ["b", x],
    ["__proto__", x],
  ]);
});

test("an input with a default may be given or left out", (t) => {
  const { run } = workspace(t, { "m.onnx": withDefault });
  assert.equal(run("run m.onnx -i [1,2]"), "y: int32 [3]\n[7 1 2]\n");
  assert.equal(run("run m.onnx -i x=[1,2] -i fill=-1"), "y: int32 [3]\n[-1  1  2]\n");
});

test("names may hold = and commas", (t) => {
  const { run } = workspace(t, { "m.onnx": identityModel(value("a=b", "int32"), ["c,d", "e"], "a=b") });
  assert.equal(run("run m.onnx -i a=b=5 --outputs c\\,d"), "c,d: int32 []\n5\n");
});

test("--inputs and --outputs run a part of a network", (t) => {
  const { run, fails } = workspace(t, { "m.onnx": network });
  fails("run m.onnx -i x=[1,2]", 1, /m\.onnx: .*MatMul.*--inputs and --outputs; "scanpad inspect"/);
  fails("run m.onnx --outputs paded", 1, /m\.onnx: --outputs names "paded"/);
  const printed = run("run m.onnx --inputs hidden --outputs padded,pads -i hidden=[1,2]");
  assert.equal(printed, "padded: float32 [4]\n[1. 2. 2. 2.]\n\npads: int64 [2]\n[0 2]\n");
});

test("--sequential adds in axis order", (t) => {
  const x = [2 ** 24, ...Array(63).fill(1)];
  const { run } = workspace(t, { "m.onnx": scanModel("float32", [64]), "x.json": JSON.stringify(x) });
  const sums = (flag) => JSON.parse(run(`run m.onnx -i x.json --format json ${flag}`)).y;
  assert.deepEqual(sums("--sequential"), Array(64).fill(2 ** 24));
  assert.ok(sums("").at(-1) > 2 ** 24);
});

test("finds external data beside the model", (t) => {
  const external = model({
    initializers: [
      externalTensor("w", "uint8", [2], { location: "m.data", offset: 1, length: 2 }),
      int64s("pads", [1, 0]),
    ],
    nodes: [node("Pad", ["w", "pads"], ["y"])],
    outputs: ["y"],
  });
  const { run, fails } = workspace(t, {
    "a #1/m.onnx": external,
    "a #1/m.data": Uint8Array.of(9, 1, 2),
    "b/m.onnx": external,
  });
  assert.equal(run(["run", "a #1/m.onnx"]), "y: uint8 [3]\n[0 1 2]\n");
  fails("run b/m.onnx", 1, /m\.data/);
});

test("output names become distinct files inside the folder", (t) => {
  const names = ["../up", "/layer.0/Pad:0", "Y", "y", "..", "nul", "größe", "n".repeat(300), ESCAPES];
  const { run, list } = workspace(t, { "m.onnx": identityModel(value("x", "int32"), names) });
  assert.doesNotMatch(run("run m.onnx -i 1 -o out"), ACTIVE);
  const stems = [
    "up",
    "layer.0_Pad_0",
    "Y",
    "y_2",
    "output",
    "nul_",
    "größe",
    "n".repeat(60),
    "2J_0_title_31m_FAKE_",
  ];
  assert.deepEqual(list("out"), stems.map((stem) => `${stem}.npy`).sort());
  assert.deepEqual(list(), ["m.onnx", "out"]);
});

test("names and strings cannot act on the terminal", (t) => {
  const input = value(`in${ESCAPES}`, "string", [ESCAPES]);
  const files = {
    "m.onnx": identityModel(input, [ESCAPES], `in${ESCAPES}`),
    "x.json": JSON.stringify([ESCAPES]),
  };
  const { run, spawn } = workspace(t, files);
  assert.doesNotMatch(run("run m.onnx -i x.json"), ACTIVE);
  assert.doesNotMatch(run("run m.onnx -i x.json --format json"), ACTIVE);
  assert.doesNotMatch(spawn("run m.onnx").stderr, ACTIVE);
});

const failures = [
  ["a missing input", "", /needs --input NAME=FILE for "x" \(float32 \[rows, columns\]\)/],
  ["an unknown input", "-i z=x.json", /no input "z"; the model's inputs are "x"/],
  ["a missing file", "-i x=gone.npy", /gone\.npy: no such file/],
  ["another format", "-i x=x.csv", /x\.csv: .*end in \.npy, \.pb or \.json/, { "x.csv": "1,2" }],
  ["an .npz archive", "-i x.npz", /x\.npz: .*numpy\.savez.*use numpy\.save$/m, { "x.npz": "PK\x03\x04" }],
  ["a misnamed .npz archive", "-i x.npy", /x\.npy: .*use numpy\.save$/m, { "x.npy": "PK\x03\x04" }],
  ["an empty file", "-i x=x.pb", /x\.pb: the file is empty/, { "x.pb": "" }],
  [
    "a Git LFS pointer",
    "-i x=x.npy",
    /x\.npy: .*git lfs pull/,
    { "x.npy": "version https://git-lfs.github.com/spec/v1" },
  ],
  [
    "an error page",
    "-i x=x.json",
    /x\.json: the file is an HTML or XML page/,
    { "x.json": "\n<!DOCTYPE html><title>404" },
  ],
  ["bad JSON in a file", "-i x=x.json", /x\.json: line 2, column 2/, { "x.json": "[[1],\n[?]]" }],
  ["bad JSON in the option", "-i x=[1,,2]", /the value of "x": line 1, column 4/],
  ["a wrong rank", "-i x=[[[1]]]", /"x".*\[1, 1, 1\]/],
  [
    "NumPy's default type",
    "-i x=x.npy",
    /x\.npy: .*float64.*"x".*float32.*astype/,
    { "x.npy": fixture("npy/float64.npy") },
  ],
];

for (const [name, args, message, files] of failures) {
  test(`status 1 and no file for ${name}`, (t) => {
    const { fails, list } = workspace(t, { "m.onnx": scanModel(), ...files });
    assert.equal(fails(`run m.onnx -o out ${args}`, 1, message), "");
    assert.ok(!list().includes("out"));
  });
}

const twoOutputs = model({
  inputs: [value("x", "float32")],
  nodes: [node("Neg", ["x"], ["a"]), node("Cast", ["x"], ["b"], { to: 16 })],
  outputs: ["a", "b"],
});

const failedWrites = [
  ["an output that the format cannot hold", "-i 1", "a.npy", {}, /output "b": NumPy has no bfloat16/],
  [
    "a folder in an output's place",
    "-i 1 --format pb",
    "a.pb",
    { "out/b.pb/inside": "" },
    /b\.pb: a folder has that name/,
  ],
  [
    "an output in an input's place",
    "-i out/b.json --format json",
    "a.json",
    { "out/b.json": "1" },
    /b\.json: it is an input/,
  ],
];

for (const [name, args, earlier, files, message] of failedWrites) {
  test(`nothing is written or replaced after ${name}`, (t) => {
    const { fails, list, read } = workspace(t, {
      "m.onnx": twoOutputs,
      [`out/${earlier}`]: "earlier",
      ...files,
    });
    const before = list("out");
    fails(`run m.onnx -o out ${args}`, 1, message);
    assert.deepEqual(list("out"), before);
    assert.equal(read(`out/${earlier}`), "earlier");
  });
}
