// The wasm memory, which never shrinks, stays small however large the ordinary arrays are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum, memoryUsage, pad, padTo } from "scanpad";
import { parseModel } from "scanpad/onnx";
import { model, node, value } from "../../support/onnx.mjs";
import { constantPad, ints, scanModel } from "../onnx/cases/graphs.mjs";
import { MiB } from "../support/sizes.mjs";

const COUNT = 12 * MiB;
const data = new Float32Array(COUNT).fill(1);
const shaped = (...dims) => ({ data, dims });
const bytes = (...dims) => ({ data: new Uint8Array(COUNT).fill(1), dims });

// Each row ends with the last element of the result.
// biome-ignore format: one row a line
const large = [
  ["one long row", () => cumsum(shaped(COUNT)), COUNT],
  ["short rows", () => cumsum(shaped(COUNT / 3, 3), { axis: 1 }), 3],
  ["a narrow inner axis", () => cumsum(shaped(COUNT / 3, 3), { axis: 0, exclusive: true }), COUNT / 3 - 1],
  ["a wide inner axis", () => cumsum(shaped(1, COUNT), { axis: 0, includeInitial: true }), 1],
  ["an integral image", () => cumsum(bytes(3072, 4096), { axis: [0, 1], type: "uint32", includeInitial: true }), COUNT],
  ["a wide integral image", () => cumsum(bytes(2, COUNT / 2), { axis: [1, 0], type: "float64" }), COUNT],
  ["a pad of one long row", () => pad(shaped(COUNT), 9, { mode: "reflect" }), 1],
  ["a pad of narrow rows", () => padTo(shaped(COUNT / 3, 3), 4, { axes: [1], value: 5 }), 5],
  ["a long border", () => pad({ data: Float32Array.of(1, 2), dims: [2] }, [0, COUNT], { mode: "wrap" }), 2],
  ["a border of wide pixels", () => pad(shaped(1, COUNT), [0, 1], { axes: [0], mode: "edge" }), 1],
  ["a model of one scan", () => parseModel(scanModel()).run({ x: data }).y, COUNT],
  ["a model that folds to one Pad", () => parseModel(constantPad).run({ x: data }).y, 1],
];
for (const [name, call, last] of large) {
  test(`48 MiB and more pass through less than 32: ${name}`, () => {
    assert.equal(call().data.at(-1), last);
    assert.ok(memoryUsage().heapBytes < 32 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
  });
}

const padOf = (pads) =>
  model({
    inputs: [value("x", "float32", ["n"])],
    initializers: [ints("pads", pads)],
    nodes: [node("Pad", ["x", "pads"], ["y"])],
    outputs: ["y"],
  });

const inPlace = [
  ["one scan", scanModel(), [5, 6, COUNT + 4]],
  ["a Pad that shifts", padOf([1, -1]), [0, 5, 1]],
  ["a Pad that adds nothing", padOf([0, 0]), [5, 1, 1]],
];
for (const [name, file, want] of inPlace) {
  test(`a model of ${name} stays under 32 MiB when its out is its feed`, () => {
    const x = data.slice().fill(5, 0, 1);
    parseModel(file).run({ x }, { out: { y: x } });
    assert.deepEqual([x[0], x[1], x.at(-1)], want);
    assert.ok(memoryUsage().heapBytes < 32 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
  });
}

test("warm calls with out take no memory", () => {
  const out = new Float32Array(COUNT / 64);
  const call = (length) => {
    cumsum(data.subarray(0, length), { out: out.subarray(0, length) });
    pad(data.subarray(0, length - 2), 1, { mode: "edge", out: out.subarray(0, length) });
  };
  call(out.length);
  const before = memoryUsage();
  for (let length = 3; length < out.length; length += 1009) call(length);
  assert.deepEqual(memoryUsage(), before);
});

test("resident inputs and outputs are not copied", () => {
  const [x, y] = [alloc("float32", [COUNT / 6, 3]), alloc("float32", [COUNT / 6, 6])];
  const [scan, border] = [parseModel(scanModel()), parseModel(constantPad)];
  x.data.fill(1);
  const { heapBytes } = memoryUsage();
  border.run({ x }, { out: { y } });
  scan.run({ x: y }, { out: { y } });
  cumsum(y, { axis: 1, out: y });
  assert.equal(y.data.at(-1), 21);
  assert.equal(memoryUsage().heapBytes, heapBytes);
});
