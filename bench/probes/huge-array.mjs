// @ts-check
// Prints the size of the wasm memory after calls of several layouts on an ordinary array of 1 GiB.
import assert from "node:assert/strict";
import { cumsum, memoryUsage, pad } from "scanpad";
import { parseModel } from "scanpad/onnx";
import { model, node, tensor, value } from "../../tests/support/onnx.mjs";

const COUNT = 2 ** 28;
const ones = new Int32Array(COUNT).fill(1);

const scanModel = parseModel(
  model({
    inputs: [value("x", "int32", ["rows", "columns"])],
    initializers: [tensor("axis", "int64", [], [1])],
    nodes: [node("CumSum", ["x", "axis"], ["y"])],
    outputs: [value("y", "int32", ["rows", "columns"])],
  }),
);

assert.equal(cumsum(ones).at(-1), COUNT);
assert.equal(cumsum({ data: ones, dims: [4, COUNT / 4] }, { axis: 0 }).data.at(-1), 4);
assert.equal(scanModel.run({ x: { data: ones, dims: [2, COUNT / 2] } }).y?.data.at(-1), COUNT / 2);
assert.equal(pad(ones, 200, { mode: "reflect" })[COUNT + 399], 1);
const narrowRows = { data: ones, dims: [COUNT / 8, 8] };
assert.equal(pad(narrowRows, [0, 1], { axes: [1], value: 7 }).data[(COUNT / 8) * 9 - 1], 7);

console.log(String(memoryUsage().heapBytes));
