// Running out of wasm memory is an error like any other. The engine caps this process's memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { alloc, cumsum, memoryUsage, pad } from "scanpad";
import { createNode, decodeTensor, encodeTensor, inspectModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { node, tensor, value } from "../../support/onnx.mjs";
import { chain, network, padOrTrim } from "../onnx/cases/graphs.mjs";
import { counting, i32, i64 } from "../onnx/cases/shorthand.mjs";
import { oneNode, runOnce, using } from "../support/one-node.mjs";
import { MiB } from "../support/sizes.mjs";

const CAP = 48 * MiB;
setFlagsFromString(`--wasm-max-mem-pages=${CAP / 65536}`);

const survivor = parseModel(padOrTrim);
const resident = alloc("int32", [2]);
resident.data.set([5, 6]);

function assertSurvived() {
  assertSameBits(resident, i32([5, 6]));
  assertSameBits(survivor.run({ x: resident }).y, i32([5, 6, 0]));
  assert.deepEqual(cumsum([1, 2]), Float64Array.of(1, 3));
}

const negations = (length) =>
  chain(length, (from, to) => node("Neg", [from], [to]), { inputs: [value("x", "int32", ["n"])] });

// biome-ignore format: one row a line
const tooLarge = {
  "a resident tensor": () => alloc("uint8", [CAP]),
  "a feed": () => runOnce(oneNode({ op: "ReduceMax", inputs: [{ type: "int32", data: new Int32Array(CAP / 4), dims: [CAP / 4] }] })),
  "a node's result": () => runOnce(oneNode({ op: "ConstantOfShape", inputs: [i64([CAP / 4])] })),
  "a weight": () => runOnce(oneNode({ op: "Neg", inputs: [{ type: "int8", data: new Int8Array(CAP), dims: [CAP] }] }, () => "constant")),
  "a graph of very many nodes": () => parseModel(chain(1, () => Array(2_000_000).fill(node("Neg", ["x"], [""])), { inputs: ["x"], outputs: ["x"] })),
};
for (const [name, call] of Object.entries(tooLarge)) {
  test(`${name} that does not fit is refused, and nothing is lost`, () => {
    assertSurvived();
    const before = memoryUsage().usedBytes;
    assert.throws(call, refusal("out-of-memory"));
    assert.equal(memoryUsage().usedBytes, before);
    assertSurvived();
  });
}

/** Resident tensors that take all the memory there is, down to pieces of a few bytes. */
function fillMemory() {
  const ballast = [];
  for (let size = CAP; size >= 1; size = Math.floor(size / 2)) {
    try {
      for (;;) ballast.push(alloc("uint8", [size]));
    } catch (error) {
      refusal("out-of-memory")(error);
    }
  }
  return ballast;
}

const [long, strings] = [negations(3000), Array(3000).fill("a string too long to be stored inline")];
const stringProto = tensor("", "string", [strings.length], strings);
const grid = counting(300, 300);
const calls = [
  () => cumsum(grid, { axis: [0, 1] }),
  () => pad(grid, 2, { mode: "wrap" }),
  () => pad(strings, 2),
  () => survivor.run({ x: resident }),
  () => runOnce({ bytes: long, feeds: { x: resident } }),
  () => using(parseModel(long), ({ nodes }) => nodes.length),
  () => inspectModel(network),
  () => inspectModel(long).graph.length,
  () => using(createNode("Pad"), (made) => made.run([strings, i64([1, 1])])),
  () => decodeTensor(stringProto),
  () => encodeTensor(strings),
];

test("with any amount of memory left, a call is right or out of memory", () => {
  const expected = calls.map((call) => call());
  const before = memoryUsage().usedBytes;
  let refusals = 0;
  for (let room = 1; room < 8 * MiB; room *= 4) {
    const reserved = alloc("uint8", [room]);
    const ballast = fillMemory();
    reserved.dispose();
    for (const [index, call] of calls.entries()) {
      try {
        assert.deepEqual(call(), expected[index]);
      } catch (error) {
        assert.equal(error.code, "out-of-memory", `${call} with ${room} bytes left: ${error.stack}`);
        refusals++;
      }
    }
    for (const each of ballast) each.dispose();
    assertSurvived();
  }
  assert.ok(refusals > 0);
  assert.equal(memoryUsage().usedBytes, before);
});
