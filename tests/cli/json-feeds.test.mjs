// One JSON object that holds several feeds by name.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readInputOptions } from "../../build/js/cli/commands/feeds.js";
import { fixture, workspace } from "./support.mjs";

const input = (name, dims, optional) => ({ name, type: "int32", dims, optional });
const TOKENS = [input("ids", ["batch_size", "length"]), input("mask", ["batch_size", "length"])];
const WITH_DEFAULT = [input("x", ["n"]), input("fill", [], true)];
const CALLED_DATA = [input("data", undefined)];

/** Each feed as `[dims, values]`. */
function read(inputs, ...options) {
  const feeds = Object.entries(readInputOptions(options, inputs).feeds);
  return Object.fromEntries(feeds.map(([name, { dims, data }]) => [name, [dims, [...data]]]));
}

const ONE_TEXT = {
  ids: [
    [1, 2],
    [7, 8],
  ],
  mask: [
    [1, 2],
    [1, 0],
  ],
};

// biome-ignore format: one row a line
const accepted = [
  ["a batch", TOKENS, ['{"mask": [[1], [0]], "ids": [[7], [8]]}'], { ids: [[2, 1], [7, 8]], mask: [[2, 1], [1, 0]] }],
  ["one text, as a batch of one", TOKENS, ['{"ids": [7, 8], "mask": [true, false]}'], ONE_TEXT],
  ["keys that the model does not take", TOKENS, ['{"text": "a=b", "ids": [[7, 8]], "offsets": [[0, 1], null, {"a": []}], "mask": [[1, 0]]}'], ONE_TEXT],
  ["tensors with their own dims", TOKENS, ['{"ids": {"data": [7, 8], "dims": [1, 2]}, "mask": {"type": "int32", "data": [[1, 0]]}}'], ONE_TEXT],
  ["an object beside a named input", TOKENS, ['{"ids": [[7, 8]]}', "mask=[[1, 0]]"], ONE_TEXT],
  ["two objects", TOKENS, ['{"ids": [[7, 8]]}', '{"mask": [[1, 0]]}'], ONE_TEXT],
  ["one key of an object, by NAME=", TOKENS, ['ids={"ids": [[7, 8]], "mask": [[9]]}', "mask=[[1, 0]]"], ONE_TEXT],
  ["a flat list whose batch follows from the other dims", [input("x", ["batch", 1])], ['{"x": [7, 8]}'], { x: [[2, 1], [7, 8]] }],
  ["a flat list as it is, where no dim is a batch", [input("x", ["rows", "columns"])], ['{"x": [7, 8]}'], { x: [[2], [7, 8]] }],
  ["a default that is left out", WITH_DEFAULT, ['{"x": [7]}'], { x: [[1], [7]] }],
  ["a default that is replaced", WITH_DEFAULT, ['{"x": [7], "fill": 2, "other": 0}'], { x: [[1], [7]], fill: [[], [2]] }],
  ["a lone tensor object", WITH_DEFAULT, ['{"dims": [1], "data": [7]}'], { x: [[1], [7]] }],
  ["an unused key called data", WITH_DEFAULT, ['{"data": [1], "x": [7], "fill": 2}'], { x: [[1], [7]], fill: [[], [2]] }],
  ["a lone tensor for an input called data", CALLED_DATA, ['{"data": [7, 8], "dims": [2, 1]}'], { data: [[2, 1], [7, 8]] }],
  ["a named tensor for an input called data", CALLED_DATA, ['{"data": {"data": [7, 8], "dims": [2, 1]}}'], { data: [[2, 1], [7, 8]] }],
  ["inputs called data and dims", [input("data"), input("dims")], ['{"data": [7], "dims": [5]}'], { data: [[1], [7]], dims: [[1], [5]] }],
  ["an input called __proto__", [input("__proto__")], ['{"__proto__": 7}'], { ["__proto__"]: [[], [7]] }],
];

for (const [name, inputs, options, want] of accepted) {
  test(`reads ${name}`, () => assert.deepEqual(read(inputs, ...options), want));
}

// biome-ignore format: one row a line
const refused = [
  ["a misspelt input", TOKENS, ['{"ids": [[7]], "masks": [[1]]}'], /needs --input NAME=FILE for "mask".*no input "masks"/],
  ["a misspelt default", WITH_DEFAULT, ['{"x": [7], "fil": 2}'], /no input "fil", and nothing is given for "fill"/],
  ["an object of other things", TOKENS, ['{"error": "not found"}'], /keys are "error", but one must be the name of an input: "ids", "mask"/],
  ["an empty object", WITH_DEFAULT, ["{}"], /keys are none, but one must be "data" or the name/],
  ["a key that is given twice", TOKENS, ['{"ids": [[7]], "ids": [[8]]}'], /column 16: "ids" is given twice/],
  ["an input that is given twice", TOKENS, ['{"ids": [[7]], "mask": [[1]]}', "ids=[[8]]"], /given twice for "ids"/],
  ["a batch that is not padded", TOKENS, ['{"ids": [[7, 8],\n[9]]}'], /"ids": line 2, column 1: this array has 1 item/],
  ["a bad value", TOKENS, ['{"ids": [[7]], "mask": [[0.5]]}'], /"mask": line 1, column 26: expected a whole number/],
  ["a lone tensor for one of two inputs", TOKENS, ['{"dims": [1, 1], "data": [7]}'], /needs NAME= in front/],
  ["a lone tensor, where one of two inputs is called data", [input("data"), input("x")], ['{"dims": [1, 1], "data": [7]}'], /needs NAME= in front/],
  ["a lone tensor with a key that would be lost", CALLED_DATA, ['{"data": [7, 8], "shape": [2, 1]}'], /found the string "shape"/],
  ["one object on each line", TOKENS, ['{"ids": [[7]]}\n{"mask": [[1]]}'], /line 2.*the end of the text/],
  ["broken JSON under an unused key", TOKENS, ['{"other": [1,, 2], "ids": [[7]]}'], /column 14: expected a value/],
  ["endless nesting under an unused key", TOKENS, [`{"other": ${"[".repeat(1e6)}}`], /nested more than 100 deep/],
];

for (const [name, inputs, options, message] of refused) {
  test(`refuses ${name}`, () => assert.throws(() => read(inputs, ...options), message));
}

test("a file that is not JSON is told why, and not that it needs NAME=", (t) => {
  const object = '{"ids": [[7]], "mask": [[1]]}';
  for (const [text, message] of [
    [`// tokens\n${object}`, /line 1, column 1: JSON allows no comments/],
    [`\n/* tokens */ ${object}`, /line 2, column 1: JSON allows no comments/],
    [`# tokens\n${object}`, /JSON allows no comments/],
    [`tokens = ${object}`, /expected the end of the text, but found "="/],
    ["[[7], [8]", /expected "," or "]"/],
    [" \n", /expected a value/],
    ["[[7]]", /needs NAME= in front/],
  ]) {
    const { path } = workspace(t, { "in.json": text });
    assert.throws(() => read(TOKENS, path("in.json")), message);
  }
});

test("a tokenizer's file runs an exported model, and is not replaced by an output", (t) => {
  const tokens = '{"input_ids": [0, 31414, 2, 1], "attention_mask": [1, 1, 1, 0]}';
  const { run, fails } = workspace(t, { "m.onnx": fixture("position_ids.onnx"), "output.json": tokens });
  assert.equal(run("run m.onnx -i output.json"), "output: int64 [1, 4]\n[[2 3 4 1]]\n");
  fails("run m.onnx -i output.json -o . --format json", 1, /it is an input/);
});
