// A model keeps its shape arithmetic from run to run. No run may see anything else of the one before.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { model, node, value } from "../../support/onnx.mjs";
import { runOnce, using } from "../support/one-node.mjs";
import { branch, ints, padToMultiple } from "./cases/graphs.mjs";
import { counting, f32, i32, i64 } from "./cases/shorthand.mjs";

const shapeOf = (nodes, parts) =>
  model({
    inputs: ["x", "n"],
    nodes: [
      ...nodes,
      node("Shape", ["t"], ["dims"]),
      node("Neg", ["dims"], ["negated"]),
      node("Neg", ["negated"], ["y"]),
    ],
    outputs: ["y"],
    ...parts,
  });
const x = counting(4);

// Each row is a model and the feeds of its runs, which often have the dims of the run before.
// biome-ignore format: one row a line
const histories = {
  "dims that change and come back": [padToMultiple, [[2, 3], [2, 3], [3, 2], [2, 3], [1, 8]].map((dims) => ({ x: counting(...dims) }))],
  "pads that are fed": [shapeOf([node("Pad", ["x", "n"], ["t"])]), [1, 2, 2, 3].map((end) => ({ x, n: i64([0, end]) }))],
  "a range to a fed limit": [shapeOf([node("Range", ["x", "n", "x"], ["t"])]), [3, 5].map((n) => ({ x: i32(1), n: i32(n) }))],
  "a shape that is computed from a feed": [shapeOf([node("Neg", ["n"], ["to"]), node("Reshape", ["x", "to"], ["t"])]), [[-1, -4], [-2, -2]].map((n) => ({ x, n: i64(n) }))],
  "an If on a feed": [shapeOf([branch("n", "t", [node("Identity", ["x"], ["b"])], [node("Concat", ["x", "x"], ["b"], { axis: 0 })], "b")]), [1, 0, 1].map((n) => ({ x, n: { type: "bool", data: Uint8Array.of(n), dims: [] } }))],
  "a default that is overridden": [shapeOf([node("Identity", ["n"], ["t"])], { inputs: ["x", value("n", "int64", ["length"])], initializers: [ints("n", [1, 2])] }), [{ x }, { x, n: i64([7]) }, { x }]],
  "a feed of another type": [model({ inputs: ["x"], nodes: [node("Size", ["x"], ["size"]), node("CastLike", ["size", "x"], ["like"]), node("Add", ["like", "x"], ["y"])], outputs: ["y"] }), [{ x: i32([1]) }, { x: f32([1]) }]],
  "a shape that could be overwritten": [model({ inputs: ["x"], nodes: [node("Shape", ["x"], ["dims"]), node("Neg", ["x"], ["here"]), node("Add", ["dims", "here"], ["sum"]), node("Neg", ["sum"], ["y"])], outputs: ["y"] }), [1, 5, 9].map((n) => ({ x: i64([n]) }))],
};
for (const [name, [bytes, runs]] of Object.entries(histories)) {
  test(`each run gives what a first run would: ${name}`, () => {
    using(parseModel(bytes), (loaded) => {
      for (const [index, all] of runs.entries()) {
        const feeds = Object.fromEntries(loaded.inputs.map((input) => [input.name, all[input.name]]));
        assertSameBits(loaded.run(feeds).y, runOnce({ bytes, feeds }).y, `run ${index}`);
      }
    });
  });
}

test("dims that were refused are refused again, and the run after them is right", () => {
  const bytes = shapeOf([node("Reshape", ["x", "pairs"], ["t"])], {
    inputs: ["x"],
    initializers: [ints("pairs", [-1, 2])],
  });
  using(parseModel(bytes), (loaded) => {
    for (const length of [4, 3, 3, 4, 6]) {
      const run = () => loaded.run({ x: counting(length) }).y;
      if (length === 3) assert.throws(run, refusal("invalid-argument", "Reshape"));
      else assertSameBits(run(), i64([length / 2, 2]));
    }
  });
});
