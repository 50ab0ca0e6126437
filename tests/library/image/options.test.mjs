// Options of padImage that must serve any picture, and mistakes that must not pass for a choice.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pad, padImage } from "scanpad";
import { refusal, show } from "../../support/assertions.mjs";
import { noisyPicture } from "../support/pictures.mjs";

const pixel = (data) => ({ data, width: 1, height: 1, channels: data.length });
const normalise = (data, options) => padImage(pixel(data), { type: "float32", ...options }).data;

// biome-ignore format: one row a line
const forZeroToOne = [
  [Uint8Array.of(200), { mean: 0.485, std: 0.229 }],
  [Uint8ClampedArray.of(1, 2, 3, 4), { format: "rgb", mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225] }],
  [Uint8Array.of(1, 2, 3, 4), { mean: [0.5, 0.5, 0.5, 0], std: [0.5, 0.5, 0.5, 1] }],
  [Uint8Array.of(200), { mean: 0.5 }],
  [Uint8Array.of(200), { std: 0.5 }],
  [Uint16Array.of(200), { mean: 0.5, std: 0.5 }],
  [Int32Array.of(200), { mean: 0.5, std: 0.5 }],
  [[200], { resize: { longest: 2 }, mean: 0.5, std: 0.5 }],
];
for (const [data, options] of forZeroToOne) {
  test(`${data.constructor.name} pixels need a scale with ${show(options)}`, () =>
    assert.throws(() => normalise(data, options), refusal("invalid-argument", "scale: 1 / 255")));
}

// biome-ignore format: one row a line
const accepted = [
  [Uint8Array.of(200), { scale: 1, mean: 0.5, std: 0.5 }, 399],
  [Uint8Array.of(255), { scale: 1 / 255, mean: 0.5, std: 0.5 }, 1],
  [Uint8Array.of(200), { mean: 127.5 }, 72.5],
  [Uint8Array.of(255), { std: 255 }, 1],
  [Uint8Array.of(128), { mean: 0.5, std: 255 }, 0.5],
  [Uint8Array.of(200), { mean: 0, std: 1 }, 200],
  [Float32Array.of(0.75), { mean: 0.5, std: 0.5 }, 0.5],
];
for (const [data, options, want] of accepted) {
  test(`${data.constructor.name} pixels are normalised with ${show(options)}`, () =>
    assert.deepEqual(normalise(data, options), Float32Array.of(want)));
}

test("a gray picture takes a colour as its background", () => {
  const options = { pads: { left: 1 }, format: "bgr", background: [1, 2, 3] };
  assert.deepEqual(padImage(pixel(Uint8Array.of(9)), options).data, Uint8Array.of(3, 2, 1, 9, 9, 9));
  assert.deepEqual(
    padImage(pixel(Uint16Array.of(900)), options).data,
    Uint16Array.of(3, 2, 1, 900, 900, 900),
  );
});

for (const format of ["rgb", "bgr", "gray"]) {
  test(`with the format ${format}, one background gives the same result for 1 to 4 channels`, () => {
    const gray = noisyPicture(9, 5, 1);
    const withChannels = (channels) => {
      const data = Uint8Array.from({ length: 45 * channels }, (_, i) => gray.data[Math.floor(i / channels)]);
      return { ...gray, data, channels };
    };
    const normalised = { layout: "nchw", scale: 1 / 255, mean: 0.45, std: 0.225 };
    for (const background of [[114, 114, 114], [255, 0, 70], Uint8Array.of(10, 200, 30, 0)]) {
      for (const rest of [{}, { ...normalised, type: "float32" }, { ...normalised, type: "float16" }]) {
        const options = { size: 12, fit: "contain", format, background, ...rest };
        const expected = padImage(withChannels(4), options);
        for (const channels of [1, 2, 3])
          assert.deepEqual(padImage(withChannels(channels), options), expected, show({ channels, options }));
      }
    }
  });
}

test("a colour lies around a gray picture of any type and width, in a crop and in the border", () => {
  for (const [Type, width] of [
    [Uint16Array, 3],
    [Float32Array, 9000],
    [Float64Array, 140000],
  ]) {
    const gray = Type.from({ length: 2 * width }, (_, i) => i % 60000);
    const rgb = Type.from({ length: 6 * width }, (_, i) => gray[Math.floor(i / 3)]);
    const crop = { x: -1, y: 1, width: width + 2, height: 2 };
    const options = { crop, pads: 1, format: "bgr", layout: "chw", background: [1, 2, 3] };
    assert.deepEqual(
      padImage({ data: gray, dims: [2, width, 1] }, options),
      padImage({ data: rgb, dims: [2, width, 3] }, options),
    );
  }
});

test("a colour for a gray picture needs a format, and must fit the pixels' type", () => {
  const call = (options) => () => padImage(pixel(Uint8Array.of(9)), { pads: 1, ...options });
  assert.throws(call({ background: [1, 2, 3] }), refusal("invalid-argument", 'format: "rgb"'));
  assert.throws(
    call({ background: [1, 256, 3], format: "rgb" }),
    refusal("invalid-argument", "element 1 of background is 256"),
  );
});

// biome-ignore format: one row a line
const wrongLengths = [
  ["gray rows that are padded to twice their length", 1, 8 * 3, ["stride"]],
  ["the same without channels", undefined, 8 * 3, ["stride"]],
  ["padded RGBA rows", undefined, 32 * 3, ["stride"]],
  ["padded RGB rows but for the last", 3, 16 * 2 + 12, ["stride"]],
  ["RGB without channels", undefined, 12 * 3, ["channels: 3"]],
  ["RGBA that is called RGB", 3, 16 * 3, ["stride", "channels: 4"]],
  ["too few values for any picture", undefined, 5, []],
];
for (const [name, channels, length, advice] of wrongLengths) {
  test(`the advice for ${name} is ${show(advice)}`, () => {
    const frame = { data: new Uint8Array(length), width: 4, height: 3, channels };
    for (const call of [() => padImage(frame), () => pad(frame, 1)]) {
      assert.throws(call, ({ code, message }) => {
        assert.deepEqual([code, message.match(/stride|channels: \d+/g) ?? []], ["invalid-argument", advice]);
        return true;
      });
    }
  });
}
