// pad and padTo of a picture leave its channels alone, unless they are asked to pad those too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pad, padImage, padTo } from "scanpad";

const picture = (width, height, channels) => ({
  data: new Uint8ClampedArray(width * height * (channels ?? 4)).fill(9),
  width,
  height,
  channels,
});
const small = picture(3, 2);

// biome-ignore format: one row a line
const shapes = [
  ["one amount", () => pad(small, 16), [34, 35, 4]],
  ["one amount, on a large picture", () => pad(picture(300, 200, 3), 16), [232, 332, 3]],
  ["two pairs", () => pad(small, [[1, 0], [0, 2]]), [3, 5, 4]],
  ["three pairs", () => pad(small, [[1, 0], [0, 2], [0, -1]]), [3, 5, 3]],
  ["axes", () => pad(small, [0, 1], { axes: 2 }), [2, 3, 5]],
  ["one length", () => padTo(small, 8), [8, 8, 4]],
  ["two lengths", () => padTo(small, [5, 6]), [5, 6, 4]],
  ["three lengths", () => padTo(small, [5, 6, 3]), [5, 6, 3]],
  ["one multiple", () => padTo(small, { multipleOf: 32 }), [32, 32, 4]],
  ["three multiples", () => padTo(small, { multipleOf: [4, 4, 8] }), [4, 4, 8]],
  ["a result of padImage", () => pad(padImage(small, { pads: 1 }), 1), [6, 7, 4]],
  ["a tensor of the same dims, which is no picture", () => pad({ data: small.data, dims: [2, 3, 4] }, 1), [4, 5, 6]],
];
for (const [name, call, dims] of shapes)
  test(`a picture with ${name}`, () => assert.deepEqual(call().dims, dims));

test("a picture's border takes a value for each channel", () => {
  const { data } = padTo(picture(1, 1), [1, 2], { value: [0, 0, 0, 255] });
  assert.deepEqual(data, Uint8ClampedArray.of(9, 9, 9, 9, 0, 0, 0, 255));
});
