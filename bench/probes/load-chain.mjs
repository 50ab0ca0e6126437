// @ts-check
// Prints the milliseconds that loading takes for a chain of each given number of nodes.
import assert from "node:assert/strict";
import { parseModel } from "scanpad/onnx";
import { model, node, tensor, value } from "../../tests/support/onnx.mjs";
import { median } from "../timing.mjs";

const WARM_UP_ROUNDS = 2;
const ROUNDS = 9;

/**
 * CumSum and Pad by turns, none of which can be folded away.
 * @param {number} length
 */
function chain(length) {
  const link = (/** @type {unknown} */ _, /** @type {number} */ index) =>
    index % 2
      ? node("Pad", [`t${index}`, "pads"], [`t${index + 1}`])
      : node("CumSum", [`t${index}`, "axis"], [`t${index + 1}`]);
  return model({
    inputs: [value("t0", "int32", [8])],
    initializers: [tensor("axis", "int64", [], [0]), tensor("pads", "int64", [2], [1, -1])],
    nodes: Array.from({ length }, link),
    outputs: [value(`t${length}`, "int32", [8])],
  });
}

const chains = process.argv.slice(2).map((length) => ({
  length: Number(length),
  bytes: chain(Number(length)),
  times: /** @type {number[]} */ ([]),
}));

for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
  for (const { length, bytes, times } of chains) {
    const start = performance.now();
    const loaded = parseModel(bytes);
    if (round >= 0) times.push(performance.now() - start);
    if (round === -WARM_UP_ROUNDS) assert.equal(loaded.nodes.length, length);
    loaded.dispose();
  }
}
console.log(chains.map(({ times }) => median(times)).join(" "));
