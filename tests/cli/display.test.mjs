import assert from "node:assert/strict";
import { test } from "node:test";
import { showTensor } from "../../build/js/cli/display/tensor.js";
import { tensorOf } from "../../build/js/library.js";
import { fixture } from "./support.mjs";

const ramp = (dims) => [...Array(dims.reduce((a, b) => a * b, 1)).keys()];

for (const { name, type, dims, data, text } of JSON.parse(fixture("npy/printed.json"))) {
  test(`prints as NumPy does: ${name}`, () => {
    const parse = { int64: BigInt, bool: JSON.parse }[type] ?? Number;
    const values = data === "ramp" ? ramp(dims) : data.map((item) => parse(item));
    assert.equal(showTensor(tensorOf(type, values, dims)), text);
  });
}

const others = [
  ["a scalar", tensorOf("float32", [2.5], []), "2.5"],
  ["bfloat16", tensorOf("bfloat16", [0.1, 3.14], [2]), "[0.1  3.14]"],
  ["strings, with escapes", tensorOf("string", ["a b", "\x1b[2J"], [2]), '["a b" "\\u001b[2J"]'],
  ["an empty tensor with huge dims", tensorOf("int8", [], [2 ** 30, 0]), "[]"],
  [
    "many short axes, flat",
    tensorOf("int32", ramp([5 ** 6]), Array(6).fill(5)),
    "[    0     1     2 ... 15622 15623 15624]",
  ],
];

for (const [name, tensor, text] of others) {
  test(`prints ${name}`, () => assert.equal(showTensor(tensor), text));
}
