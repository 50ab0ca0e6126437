// Tensors that live in wasm memory.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum, memoryUsage, pad } from "scanpad";
import { encodeTensor, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { bytesOf, FIXED_WIDTH, zeros } from "../../support/elements.mjs";
import { model, node, value } from "../../support/onnx.mjs";
import { ints, scanModel } from "../onnx/cases/graphs.mjs";
import { i32 } from "../onnx/cases/shorthand.mjs";
import { using } from "../support/one-node.mjs";

function holding(...values) {
  const tensor = alloc("int32", [values.length]);
  tensor.data.set(values);
  return tensor;
}

const grow = () => alloc("uint8", [memoryUsage().heapBytes]).dispose();

test("alloc gives zeros of every type, also in memory that was used before", () => {
  for (const type of FIXED_WIDTH) {
    for (const dims of [[], [0], [3, 5], [3, 5]]) {
      using(alloc(type, dims), (tensor) => {
        assertSameBits(tensor, zeros(type, dims));
        bytesOf(tensor.data).fill(255);
      });
    }
  }
});

test("usedBytes rises by a tensor's size, and falls when it is disposed", () => {
  const before = memoryUsage().usedBytes;
  const tensor = alloc("float64", [1000]);
  const taken = memoryUsage().usedBytes - before;
  assert.ok(taken >= 8000 && taken < 9000, `took ${taken} bytes`);
  tensor[Symbol.dispose]();
  tensor.dispose();
  assert.equal(memoryUsage().usedBytes, before);
});

test("any use after dispose is refused", () => {
  const loaded = parseModel(scanModel());
  const [live, dead] = [holding(1), holding(1)];
  cumsum(dead, { out: live });
  dead.dispose();
  for (const use of [
    () => dead.data,
    () => cumsum(dead, { out: live }),
    () => pad(live, 0, { out: dead }),
    () => pad(live, 1, { value: dead }),
    () => loaded.run({ x: dead }),
    () => loaded.run({ x: live }, { out: { y: dead } }),
    () => encodeTensor(dead),
  ]) {
    assert.throws(use, refusal("disposed"), String(use));
  }
});

test("growth keeps the values, and an older view is refused", () => {
  const tensor = holding(1, 2);
  const stale = tensor.data;
  grow();
  assert.deepEqual([...tensor.data], [1, 2]);
  assert.throws(() => cumsum(stale), refusal("invalid-argument", "detached"));
  assert.throws(() => cumsum(tensor, { out: stale }), refusal("invalid-argument", "detached"));
});

test("views are safe to pass to a run that grows the memory", () => {
  const bytes = model({
    inputs: [value("x", "int32", [2]), value("shape", "int64", [2])],
    initializers: [ints("axes", [0])],
    nodes: [
      node("Expand", ["x", "shape"], ["wide"]),
      node("ReduceMax", ["wide", "axes"], ["y"], { keepdims: 0 }),
    ],
    outputs: ["y"],
  });
  const [loaded, x, y] = [parseModel(bytes), holding(3, 4), holding(0, 0)];
  const { heapBytes } = memoryUsage();
  const results = loaded.run({ x: x.data, shape: [heapBytes / 8, 2] }, { out: { y: y.data } });
  assert.ok(memoryUsage().heapBytes > heapBytes, "the run grew the memory");
  assertSameBits(y, i32([3, 4]));
  assertSameBits(results.y, i32([3, 4]));
});

test("a model's bytes may lie in the memory that loading them grows", () => {
  const weights = Array(100_000).fill(7);
  const bytes = model({ initializers: [ints("y", weights)], outputs: ["y"] });
  const file = alloc("uint8", [bytes.length]);
  file.data.set(bytes);
  const ballast = [];
  const { heapBytes } = memoryUsage();
  while (memoryUsage().heapBytes === heapBytes) ballast.push(parseModel(file.data));
  assert.deepEqual(ballast.at(-1).run({}).y.data, BigInt64Array.from(weights, BigInt));
});

test("views of a resident tensor that partly overlap are refused", () => {
  const tensor = holding(1, 2, 3);
  const call = () => cumsum(tensor.data.subarray(0, 2), { out: tensor.data.subarray(1) });
  assert.throws(call, refusal("invalid-argument", "overlap"));
  assert.throws(() => pad(tensor, [1, -1], { out: tensor }), refusal("invalid-argument", "out"));
  assertSameBits(tensor, i32([1, 2, 3]));
});

test("changing a resident tensor's dims cannot reach beyond its memory", () => {
  const [tensor, neighbour] = [holding(1, 2), holding(3, 4)];
  Reflect.set(tensor.dims, 0, 64);
  Reflect.set(tensor, "dims", [64]);
  assert.throws(() => cumsum(new Int32Array(64).fill(9), { out: tensor }), refusal("invalid-argument"));
  assertSameBits(neighbour, i32([3, 4]));
});
