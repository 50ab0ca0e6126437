// pad and padTo of a picture leave its channels alone, unless they are asked to pad those too.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, pad, padImage, padTo } from "scanpad";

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
  ["a second pad", () => pad(pad(small, 1), 1), [6, 7, 4]],
  ["a second pad, when it is large", () => pad(pad(picture(300, 200, 3), 1), 1), [204, 304, 3]],
  ["a second pad, after it was widened", () => pad(pad(small, 1, { type: "float32" }), 1), [6, 7, 4]],
  ["a second pad, after its alpha was cut", () => pad(pad(small, [0, -1], { axes: 2 }), 1), [4, 5, 3]],
  ["a second pad, after a pad into out", () => pad(pad(small, 1, { out: picture(5, 4) }), 1), [6, 7, 4]],
  ["padTo twice", () => padTo(padTo(small, 5), 8), [8, 8, 4]],
  ["a tensor of the same dims, which is no picture", () => pad({ data: small.data, dims: [2, 3, 4] }, 1), [4, 5, 6]],
];
for (const [name, call, dims] of shapes)
  test(`a picture with ${name}`, () => assert.deepEqual(call().dims, dims));

test("a picture's border takes a value for each channel", () => {
  const { data } = padTo(picture(1, 1), [1, 2], { value: [0, 0, 0, 255] });
  assert.deepEqual(data, Uint8ClampedArray.of(9, 9, 9, 9, 0, 0, 0, 255));
});

test("a padded picture has its new size, and its format while it has the same channels", () => {
  const frame = { ...small, format: "BGRA" };
  const propertiesOf = ({ type, data, dims, ...rest }) => rest;
  assert.deepEqual(propertiesOf(pad(small, 1)), { width: 5, height: 4, channels: 4 });
  assert.deepEqual(propertiesOf(padTo(frame, [1, 6])), { width: 6, height: 1, channels: 4, format: "BGRA" });
  assert.deepEqual(propertiesOf(pad(frame, [-1, 0], { axes: 2 })), { width: 3, height: 2, channels: 3 });
  assert.deepEqual(propertiesOf(pad(frame, [0, -2], { axes: 2 })), { width: 3, height: 2, channels: 2 });
  assert.deepEqual(propertiesOf(pad({ data: small.data, dims: [2, 3, 4] }, 1)), {});
});

test("red and blue keep their meaning when alpha is cut or added", () => {
  for (const [format, data] of [
    ["BGRA", Uint8Array.of(30, 20, 10, 40)],
    ["bgrx", Uint8Array.of(30, 20, 10, 40)],
    ["RGBA", Uint8Array.of(10, 20, 30, 40)],
  ]) {
    const colours = padTo({ data, width: 1, height: 1, format }, [1, 1, 3]);
    assert.deepEqual([...padImage(colours).data], [10, 20, 30], format);
    const opaque = pad(colours, [0, 1], { axes: -1, value: 255 });
    assert.deepEqual([...padImage(opaque).data], [10, 20, 30, 255], format);
  }
});

test("a picture that is padded into a resident tensor stays a picture, and the tensor stays a tensor", () => {
  const out = alloc("uint8", [4, 5, 4]);
  const padded = pad(small, 1, { out });
  assert.equal(padded.data, out.data);
  assert.deepEqual(pad(padded, 1).dims, [6, 7, 4]);
  assert.deepEqual(pad(out, 1).dims, [6, 7, 6]);
  out.dispose();
});
