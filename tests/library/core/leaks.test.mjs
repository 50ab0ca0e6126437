// Memory comes back: after dispose, after a failure, and after a handle is dropped.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { alloc, cumsum, memoryUsage, pad } from "scanpad";
import { createNode, decodeTensor, encodeTensor, inspectModel, loadModel, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { externalTensor, model } from "../../support/onnx.mjs";
import { network, padOrTrim, scanModel } from "../onnx/cases/graphs.mjs";
import { i32, i64 } from "../onnx/cases/shorthand.mjs";
import { using } from "../support/one-node.mjs";

setFlagsFromString("--expose-gc");
const collectGarbage = runInNewContext("gc");

const used = () => memoryUsage().usedBytes;
const x = i32([1, 2]);
const scan = scanModel();

const OCCASIONAL = [
  () => using(parseModel(padOrTrim), (loaded) => [loaded.nodes, loaded.run({ x })]),
  () => using(createNode("Div"), (made) => assert.throws(() => made.run([x, i32(0)]))),
  () => using(createNode("Pad"), (made) => made.run([["a".repeat(99)], i64([1, 1])])),
  () => using(alloc("int32", [2]), (out) => cumsum(x, { out })),
  () => assert.throws(() => parseModel(network)),
  () => assert.throws(() => parseModel(network.subarray(0, 99))),
  () => assert.throws(() => pad(x, [-2, 1], { mode: "edge" })),
  () => inspectModel(network),
  () => decodeTensor(encodeTensor(["a", "b"])),
];

function cycle(index) {
  using(parseModel(scan), (loaded) => {
    loaded.run({ x });
    assert.throws(() => loaded.run({ x: i32(1) }));
  });
  if (index % 10 === 0) OCCASIONAL[(index / 10) % OCCASIONAL.length]();
}

test("100,000 cycles of load, run, fail and dispose leave usedBytes where it began", () => {
  // Starting the engine takes a little memory for good.
  cycle(0);
  const before = used();
  for (let index = 0; index < 100_000; index++) cycle(index);
  assert.equal(used(), before);
});

test("a load that fails while it looks for external data leaks nothing", async () => {
  const bytes = model({
    initializers: [externalTensor("y", "uint8", [9999], { location: "w.bin" })],
    outputs: ["y"],
  });
  const before = used();
  await assert.rejects(loadModel(bytes), refusal(["invalid-model", "invalid-argument"]));
  await assert.rejects(loadModel(bytes, { externalData: { "w.bin": new Uint8Array(1) } }));
  assert.equal(used(), before);
});

/** Collects garbage until `isDone`, or for two seconds. */
async function collect(isDone) {
  for (let round = 0; round < 200 && (round < 3 || !isDone()); round++) {
    collectGarbage();
    await setTimeout(10);
  }
}

test("models and nodes that are dropped are freed, and those that are disposed are not freed twice", async () => {
  const kept = parseModel(scan);
  kept.run({ x });
  const before = used();
  (() => {
    for (let index = 0; index < 100; index++) {
      parseModel(padOrTrim).run({ x });
      createNode("Neg").run([x]);
      parseModel(scan).dispose();
    }
  })();
  assert.ok(used() > before);
  await collect(() => used() === before);
  assert.equal(used(), before);
  assertSameBits(kept.run({ x }).y, i32([1, 3]));
});

test("a resident tensor is freed only by dispose, since a view of it may live on", async () => {
  await collect(() => true);
  const view = alloc("int32", [1000]).data.fill(7);
  const before = used();
  await collect(() => true);
  assert.equal(used(), before);
  assert.equal(view.at(-1), 7);
});
