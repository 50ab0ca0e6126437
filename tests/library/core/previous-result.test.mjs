// A result that is passed as `out` describes its new data afterwards.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, memoryUsage, pad, padImage, padSequences, toSource } from "scanpad";
import { refusal } from "../../support/assertions.mjs";
import { noisyPicture } from "../support/pictures.mjs";

const landscape = noisyPicture(16, 8, 3);
const portrait = noisyPicture(16, 32, 3);
const LETTERBOX = { size: 8, fit: "contain" };

test("after padImage, toSource maps through the previous result to the new picture", () => {
  const options = { ...LETTERBOX, layout: "nchw", type: "float32" };
  const previous = padImage(landscape, options);
  assert.equal(padImage(portrait, { ...options, out: previous }), previous);
  assert.deepEqual(toSource(previous, [2, 0, 6, 8]), Float64Array.of(0, 0, 16, 32));
  assert.deepEqual(previous, padImage(portrait, options));
});

test("a previous result in a resident tensor is updated, and survives growth of the memory", () => {
  const out = alloc("uint8", [8, 8, 3]);
  const previous = padImage(landscape, { ...LETTERBOX, out });
  padImage(portrait, { ...LETTERBOX, out: previous });
  const growth = alloc("uint8", [memoryUsage().heapBytes]);
  assert.deepEqual({ ...previous }, padImage(portrait, LETTERBOX));
  for (const tensor of [out, growth]) tensor.dispose();
});

for (const [name, make] of [
  ["plain lists", (list) => list],
  ["typed arrays", (list) => Int32Array.from(list)],
]) {
  test(`a previous batch of ${name} gets the new lengths and mask, or loses its mask`, () => {
    const stack = (lists, options) => padSequences(lists.map(make), { length: 2, ...options });
    const previous = stack([[1, 2], [3]], { mask: "bool" });
    assert.equal(stack([[4], [5, 6]], { mask: "bool", out: previous }), previous);
    assert.deepEqual(previous, stack([[4], [5, 6]], { mask: "bool" }));
    stack([[], [7]], { out: previous });
    assert.deepEqual(previous, stack([[], [7]]));
  });
}

test("a picture that pad writes over keeps no old format or placement", () => {
  const previous = padImage(landscape, LETTERBOX);
  const square = noisyPicture(6, 6, 3);
  for (const picture of [{ ...square, format: "BGR" }, { ...square, format: "RGB" }, square]) {
    pad(picture, 1, { out: previous });
    assert.deepEqual(previous, pad(picture, 1));
  }
  assert.throws(() => toSource(previous, [0, 0]), refusal("invalid-argument", "result.left"));
});

test("the caller's own tensor keeps its properties", () => {
  const tile = { type: "uint8", data: new Uint8Array(192), dims: [8, 8, 3], left: 100, channels: "RGB" };
  const before = { ...tile };
  assert.equal(padImage(portrait, { ...LETTERBOX, out: tile }).left, 2);
  assert.deepEqual(tile, before);
});

test("a refused call leaves the previous result as it was, and a frozen one is refused", () => {
  const previous = padImage(landscape, LETTERBOX);
  const write = (size) => () => padImage(portrait, { ...LETTERBOX, size, out: previous });
  assert.throws(write(9), refusal("invalid-argument", "out has dims"));
  Object.freeze(previous);
  assert.throws(write(8), refusal("invalid-argument", "frozen", "out.data"));
  assert.deepEqual(previous, padImage(landscape, LETTERBOX));
});
