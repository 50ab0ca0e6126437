import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { test } from "node:test";
import { model, node, tensor, value } from "../support/onnx.mjs";
import { identityModel, network, scanModel, withDefault } from "./models.mjs";
import { workspace } from "./support.mjs";

const list = (type, values) => tensor("", type, [values.length], values);
const floats = (...values) => list("float32", values);

/** The files of one case. An input that is undefined has no file. */
function testCase(bytes, inputs, outputs, others = {}, folder = "case") {
  const numbered = (role, tensors) =>
    tensors.map((item, index) => [`test_data_set_0/${role}_${index}.pb`, item]);
  const files = [
    ["model.onnx", bytes],
    ...numbered("input", inputs),
    ...numbered("output", outputs),
    ...Object.entries(others),
  ];
  return Object.fromEntries(
    files.filter(([, content]) => content).map(([name, content]) => [`${folder}/${name}`, content]),
  );
}

const scan = scanModel("float32", ["length"]);
const sums = (others, folder) => testCase(scan, [floats(1, 2)], [floats(1, 3)], others, folder);
const compared = (got, want) => testCase(identityModel("x"), [got], [want]);
const part = (json) => testCase(network, [floats(1, 2)], [floats(1, 2, 2, 2)], { "extract.json": json });
const reason = { "reason.txt": "why" };

const twoWays = model({
  inputs: [value("a", "float32"), value("b", "float32")],
  nodes: [node("Relu", ["a"], ["y"]), node("Neg", ["b"], ["z"])],
  outputs: ["y", "z"],
});

const passing = [
  ["a right result", sums()],
  ["a float within the tolerance", compared(floats(1000.9, 1e-6), floats(1000, 0))],
  ["a wider --rtol", compared(floats(1.05), floats(1)), "--rtol 0.1"],
  ["a wider --atol", compared(floats(0.05), floats(0)), "--atol 0.1"],
  ["NaN for NaN and 0 for -0", compared(floats(NaN, Infinity, 0), floats(NaN, Infinity, -0))],
  ["float16 by value", compared(list("float16", [0x3c01]), list("float16", [0x3c00]))],
  [
    "--sequential",
    testCase(scan, [floats(2 ** 24, ...Array(63).fill(1))], [floats(...Array(64).fill(2 ** 24))]),
    "--sequential --rtol 0",
  ],
  [
    "a default for the first input",
    testCase(withDefault, [undefined, list("int32", [1])], [list("int32", [7, 1])]),
  ],
  [
    "inputs in the file's order",
    testCase(withDefault, [tensor("x", "int32", [], [5]), list("int32", [1])], [list("int32", [5, 1])]),
  ],
  ["a part", part('\ufeff{"inputs": ["hidden"],\r\n"outputs": ["padded"]}')],
  [
    "a part that reads only the second input",
    testCase(twoWays, [floats(2)], [floats(-2)], { "extract.json": '{"outputs": ["z"]}' }),
  ],
  ["an invalid model with a reason", testCase(scanModel("bool"), [], [], reason)],
  ["an invalid input with a reason", testCase(scan, [list("float64", [1])], [], reason)],
];

for (const [name, files, args = ""] of passing) {
  test(`passes ${name}`, (t) => {
    assert.match(
      workspace(t, files).run(`test case ${args}`),
      /^ok case.*\n\n1 passed, 0 failed, 0 unsupported\n$/,
    );
  });
}

const failing = [
  [
    "a float outside the tolerance",
    compared(floats(1, 2.1, 3.1), floats(1, 2, 3)),
    /wrong at 2 of 3 elements, first at \[1\]: got 2\.1, expected 2$/,
  ],
  ["NaN for a number", compared(floats(NaN), floats(1)), /got NaN, expected 1/],
  ["a number for infinity", compared(floats(3e38), floats(Infinity)), /expected Infinity/],
  [
    "an int64 that is off by one",
    compared(list("int64", [2n ** 53n + 1n]), list("int64", [2n ** 53n])),
    /got 9007199254740993/,
  ],
  ["another string", compared(list("string", ["a"]), list("string", ["b"])), /got "a", expected "b"/],
  [
    "another imaginary part",
    compared(tensor("", "complex64", [], [1, 2]), tensor("", "complex64", [], [1, 3])),
    /wrong at 1 of 1 element,/,
  ],
  ["another type", compared(floats(1), list("float64", [1])), /got float32 \[1\], expected float64 \[1\]/],
  ["other dims", compared(floats(1), tensor("", "float32", [], [1])), /expected float32 \[\]/],
  [
    "a wrong second data set",
    sums({ "test_data_set_1/input_0.pb": floats(1), "test_data_set_1/output_0.pb": floats(2) }),
    /test_data_set_1, output "y"/,
  ],
  ["no data set", testCase(scan, [], []), /no test_data_set_0/],
  ["no model", testCase(undefined, [floats(1)], [], reason), /model\.onnx: no such file/],
  ["no input file", testCase(scan, [], [floats(1)], reason), /no input_0\.pb for the input "x"/],
  ["no output file", testCase(scan, [floats(1)], []), /no output_0\.pb/],
  [
    "a spare input file",
    testCase(scan, [floats(1), floats(1)], [floats(1)]),
    /input_1\.pb: the model has only 1 input/,
  ],
  [
    "a spare output file",
    testCase(scan, [floats(1)], [floats(1), floats(1)]),
    /output_1\.pb: the model has only 1 output/,
  ],
  ["a valid case with a reason", sums(reason), /was not refused/],
  ["a misspelt key in extract.json", part('{"output": ["padded"]}'), /extract\.json: .*the key "output"/],
  ["a name in place of a list", part('{"outputs": "padded"}'), /"outputs" is not a list of names/],
  ["a cut extract.json", part('{"outputs": ['), /extract\.json: .*JSON/],
];

for (const [name, files, message] of failing) {
  test(`fails ${name}`, (t) => {
    const [line] = workspace(t, files)
      .fails("test case", 1, /1 of 1 case did not pass/)
      .split("\n");
    assert.match(line, /^FAILED case: /);
    assert.match(line, message);
  });
}

test("searches folders in order, and goes on after a case that does not pass", (t) => {
  const { fails, path } = workspace(t, {
    ...sums({}, "all/a/case10"),
    ...testCase(network, [floats(1, 2)], [floats(1)], {}, "all/a/case9"),
    ...testCase(scan, [floats(1)], [floats(2)], {}, "all/b"),
    ...sums({}, "more"),
    "all/README.md": "",
  });
  symlinkSync(path("all"), path("all/circle"), "junction");
  const lines = fails("test all more", 1, /2 of 4 cases/)
    .replaceAll("\\", "/")
    .split("\n");
  assert.deepEqual(
    lines.map((line) => line.split(":")[0]),
    [
      "UNSUPPORTED all/a/case9",
      "ok all/a/case10",
      "FAILED all/b",
      "ok more",
      "",
      "2 passed, 1 failed, 1 unsupported",
      "",
    ],
  );
});

test("a folder without cases is a failure", (t) => {
  const { fails } = workspace(t, { ...sums(), "empty/README.md": "" });
  fails("test case empty", 1, /empty: there is no model\.onnx/);
  fails("test gone", 1, /gone: no such folder/);
  fails("test case/model.onnx", 1, /this is a file/);
});
