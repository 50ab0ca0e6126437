// Arrays that would be misread if they were taken at face value: strided views, detached arrays and bits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cummax, cumsum, pad, padImage, padSequences, padsFor, padTo } from "scanpad";
import { createNode, encodeTensor } from "scanpad/onnx";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { refusal } from "../../support/assertions.mjs";
import { of } from "../../support/elements.mjs";

const ndarray = requireFrom("toolchain", "ndarray");

const square = () => ndarray(Int32Array.of(1, 2, 3, 4), [2, 2]);
const withDims = (view) => Object.assign(view, { dims: view.shape });

const views = {
  "a transposed ndarray": () => square().transpose(1, 0),
  "a flipped ndarray": () => square().step(-1, 1),
  "a broadcast ndarray": () => ndarray(square().data, [2, 2], [0, 1]),
  "an ndarray that starts later": () => ndarray(square().data, [2, 2], [2, 1], 1),
  "column-major strides": () => ({ data: square().data, shape: [2, 2], strides: Int32Array.of(1, 2) }),
};
for (const [name, make] of Object.entries(views)) {
  test(`${name} is refused wherever a tensor goes, with or without dims`, () => {
    const dense = of("int32", [1, 2, 3, 4], [2, 2]);
    const uses = [
      (x) => cumsum(x, { axis: 0 }),
      (x) => pad(x, 1),
      (x) => padSequences([x]),
      (x) => encodeTensor(x),
      (out) => cumsum(dense, { axis: 0, out }),
      (out) => pad(dense, 0, { out }),
      (initial) => cumsum(of("int32", [], [1, 2, 2]), { axis: 0, initial }),
    ];
    for (const use of uses) {
      // A good call first, so that a cached plan is tried too.
      use(withDims(square()));
      for (const view of [make(), withDims(make())])
        assert.throws(() => use(view), refusal("invalid-argument", "strides", "copy"), String(use));
    }
  });
}

test("dense strides are accepted, whatever they are on an axis of length 1", () => {
  const column = withDims(ndarray(Int32Array.of(1, 2), [1, 2]).transpose(1, 0));
  assert.deepEqual(cumsum(column, { axis: 0 }), of("int32", [[1], [3]]));
  assert.deepEqual(cumsum({ data: [1, 2], dims: [2], stride: () => [1] }).data, Float64Array.of(1, 3));
  assert.throws(() => cumsum(square()), refusal("invalid-argument", "no dims", "row-major"));
});

test("pad refuses a picture whose rows are padded", () => {
  const picture = (stride) => ({ data: new Uint8Array(2 * stride), width: 1, height: 2, stride });
  assert.deepEqual(pad(picture(4), 0).dims, [2, 1, 4]);
  assert.throws(() => pad(picture(8), 0), refusal("invalid-argument", "strides [8]"));
});

const row = Float32Array.of(1, 2);
const pixel = { data: new Uint8Array(4), width: 1, height: 1 };
const options = {
  "pad's value": (list) => pad(row, 1, { value: list }),
  "pad's axes": (list) => pad(row, 1, { axes: list }),
  pads: (list) => pad(row, list),
  "a pair of pads": (list) => pad(row, [list]),
  "padTo's target": (list) => padTo(row, list),
  "padsFor's dims": (list) => padsFor(list, 2),
  "a tensor's dims": (list) => pad({ data: [1], dims: list }, 0),
  "alloc's dims": (list) => alloc("int32", list),
  axis: (list) => cumsum(row, { axis: list }),
  initial: (list) => cumsum(row, { initial: list }),
  offsets: (list) => cumsum(row, { offsets: list }),
  "padSequences' value": (list) => padSequences([[1]], { value: list }),
  "padImage's mean": (list) => padImage(pixel, { type: "float32", mean: list }),
  "padImage's scale": (list) => padImage(pixel, { type: "float32", scale: list }),
  "an attribute": (list) => createNode("Transpose", { attributes: { perm: list } }),
};
for (const [name, call] of Object.entries(options)) {
  test(`a detached array as ${name} is refused`, () => {
    const list = Int32Array.of(0);
    structuredClone(list, { transfer: [list.buffer] });
    assert.throws(() => call(list), refusal("invalid-argument", "detached"));
  });
}

test("the bits of 16-bit floats are never read as numbers", () => {
  for (const type of ["float16", "bfloat16"]) {
    const x = of(type, [1, 2]);
    const last = x.data.subarray(1);
    const ambiguous = refusal("invalid-argument", "Uint16Array", "bits");
    assert.throws(() => cummax(x, { initial: last }), ambiguous);
    assert.throws(() => pad(x, 1, { value: last }), ambiguous);
    assert.deepEqual(cumsum(x, { initial: { type, data: last, dims: [] } }), of(type, [3, 5]));
  }
});
