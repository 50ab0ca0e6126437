// padImage's resize, gray, stride and background, and toSource.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryUsage, padImage, toSource } from "scanpad";
import { assertSameBits, assertSameValues, refusal, show } from "../../support/assertions.mjs";
import { seeded } from "../../support/random.mjs";
import { MODES } from "../support/check-pad.mjs";
import { digestOf, FILTERS, noisyPicture, STORED_RESULTS } from "../support/pictures.mjs";
import { referenceImage } from "../support/reference-jobs.mjs";
import { ROUTES } from "../support/routes.mjs";
import { testRefusals } from "./refusals.mjs";

const blank = (width, height, channels = 1) => ({
  data: new Uint8Array(width * height * channels),
  width,
  height,
  channels,
});
const pixel = (data) => ({ data, width: 1, height: 1, channels: data.length });

for (const [name, shape, options, digests] of STORED_RESULTS) {
  test(`padImage gives Python's bytes: ${name}`, () => {
    const picture = noisyPicture(...shape);
    const digestWith = (filter) => digestOf(padImage(picture, { ...options, filter }).data);
    assert.deepEqual([...FILTERS, undefined].map(digestWith), [...digests, digests[0]]);
  });
}

// Each row ends with the scaled size, the result's size, and left and top.
// biome-ignore format: one row a line
const placements = [
  ["contain centres", [1920, 1080], { size: 640, fit: "contain" }, [640, 360], [640, 640], [0, 140]],
  ["contain enlarges", [20, 30], { size: { width: 90, height: 60 }, fit: "contain" }, [40, 60], [90, 60], [25, 0]],
  ["contain rounds 2.5 down", [8, 5], { size: 4, fit: "contain" }, [4, 2], [4, 4], [0, 1]],
  ["contain rounds 1.5 up", [8, 3], { size: 4, fit: "contain" }, [4, 2], [4, 4], [0, 1]],
  ["contain keeps one pixel, and puts the odd one last", [900, 2], { size: 4, fit: "contain" }, [4, 1], [4, 4], [0, 1]],
  ["contain follows align", [8, 4], { size: 4, fit: "contain", align: "end" }, [4, 2], [4, 4], [0, 2]],
  ["cover rounds down", [640, 427], { size: 224, fit: "cover" }, [335, 224], [224, 224], [-55, 0]],
  ["cover of a box", [30, 30], { size: { width: 20, height: 9 }, fit: "cover" }, [20, 20], [20, 9], [0, -5]],
  ["fill stretches", [30, 7], { size: { width: 4, height: 9 }, fit: "fill" }, [4, 9], [4, 9], [0, 0]],
  ["none crops and pads from the start", [30, 7], { size: 9, fit: "none" }, [30, 7], [9, 9], [0, 0]],
  ["shortest, then a crop", [640, 480], { resize: { shortest: 256 }, size: 224, align: "center" }, [341, 256], [224, 224], [-58, -16]],
  ["longest, then a multiple", [1280, 720], { resize: { longest: 640 }, size: { multipleOf: 32 }, align: "center" }, [640, 360], [640, 384], [0, 12]],
  ["longest, then a square", [10, 40], { resize: { longest: 8 }, size: "square" }, [2, 8], [8, 8], [0, 0]],
  ["a size, then pads", [10, 40], { resize: { width: 5, height: 6 }, pads: { left: 2, top: -1 } }, [5, 6], [7, 5], [2, -1]],
  ["a width alone, which rounds 2.5 down", [8, 5], { resize: { width: 4 } }, [4, 2], [4, 2], [0, 0]],
  ["a height alone, which rounds 7.5 up", [5, 2], { resize: { height: 3 } }, [8, 3], [8, 3], [0, 0]],
  ["a width alone keeps one row", [900, 2], { resize: { width: 4 } }, [4, 1], [4, 1], [0, 0]],
  ["torchvision rounds half of a crop to even", [7, 9], { size: 4, fit: "none", align: "torchvision-center" }, [7, 9], [4, 4], [-2, -2]],
  ["torchvision puts a border's odd pixel last", [1, 5], { size: 4, fit: "none", align: "torchvision-center" }, [1, 5], [4, 4], [1, 0]],
  ["a crop of a scaled picture that would take 4 GiB", [1, 2 ** 17], { size: 256, fit: "cover" }, [256, 2 ** 25], [256, 256], [0, 128 - 2 ** 24]],
];
for (const [name, [width, height], options, scaled, size, corner] of placements) {
  test(`padImage places the picture: ${name}`, () => {
    const y = padImage(blank(width, height), options);
    assert.deepEqual(
      [y.scaleX, y.scaleY, y.width, y.height, y.left, y.top],
      [scaled[0] / width, scaled[1] / height, ...size, ...corner],
    );
    const corners = toSource(y, [...corner, corner[0] + scaled[0], corner[1] + scaled[1]]);
    assert.deepEqual(Float32Array.from(corners), Float32Array.of(0, 0, width, height));
  });
}

test("a resize is followed by any pad, type and layout, on every route", () => {
  const random = seeded("resize and pad");
  const routes = Object.entries(ROUTES);
  for (let round = 0; round < 250; round++) {
    const { data, height, width, channels } = noisyPicture(
      random.int(1, 40),
      random.int(1, 40),
      random.pick([1, 3, 4]),
      round,
    );
    const x = { type: "uint8", data, dims: [height, width, channels] };
    const resizing = {
      resize: { width: random.int(7, 50), height: random.int(7, 50) },
      filter: random.pick(FILTERS),
      format: random.pick([undefined, "rgb", "bgr", "gray"]),
    };
    const type = random.pick(["uint8", "int32", "float16", "float32", "float32", "float64"]);
    const rest = {
      pads: Object.fromEntries(["top", "right", "bottom", "left"].map((side) => [side, random.int(-3, 9)])),
      mode: random.pick(MODES),
      layout: random.pick(["hwc", "chw", "nhwc", "nchw"]),
      type,
      ...(type.startsWith("float") && random.chance(0.7) && { scale: 1 / 255, mean: 0.45, std: 0.225 }),
    };
    const label = `padImage of [${x.dims}] with ${show({ ...resizing, ...rest })}`;
    const call = (input, out) => padImage(input, { ...resizing, ...rest, out });
    const expected = referenceImage(padImage(x, resizing), rest);
    assertSameValues(call(x), expected, label);
    const [route, run] = random.pick(routes);
    assertSameBits(run(call, x, expected), expected, `${label}, through ${route}`);
  }
});

test("padded rows give the same result as adjacent ones", () => {
  const random = seeded("stride");
  const choices = [{}, { pads: 2, mode: "wrap" }, { type: "float32", layout: "chw" }, { pads: { left: -1 } }];
  const forBytes = [{ format: "gray" }, ...FILTERS.map((filter) => ({ size: 17, fit: "cover", filter }))];
  for (let round = 0; round < 200; round++) {
    const { data: bytes, ...shape } = noisyPicture(
      random.int(1, 30),
      random.int(1, 40),
      random.pick([1, 3, 4]),
    );
    const dense = random.pick([Uint8Array, Uint8Array, Uint16Array, Float32Array]).from(bytes);
    const row = shape.width * shape.channels;
    const stride = row + random.pick([0, 1, 7, 5000]);
    const data = new dense.constructor(
      (shape.height - 1) * stride + random.pick([row, stride, 2 * stride]),
    ).fill(9);
    for (let y = 0; y < shape.height; y++) data.set(dense.subarray(y * row, (y + 1) * row), y * stride);
    const options = random.pick(dense instanceof Uint8Array ? [...choices, ...forBytes] : choices);
    assert.deepEqual(
      padImage({ data, ...shape, stride }, options),
      padImage({ data: dense, ...shape }, options),
    );
  }
});

const RGBA = pixel(Uint8Array.of(10, 20, 30, 40));
const FLOAT = { type: "float32" };
// Each picture gets one pixel of border on its right.
// biome-ignore format: one row a line
const colours = [
  ["gray is Pillow's", RGBA, { format: "gray" }, [18, 0]],
  ["gray becomes three colours", pixel(Uint16Array.of(700)), { format: "rgb" }, [700, 700, 700, 0, 0, 0]],
  ["gray becomes three planes", pixel(Uint8Array.of(7)), { format: "bgr", layout: "chw" }, [7, 0, 7, 0, 7, 0]],
  ["gray loses its alpha", pixel(Float32Array.of(0.5, 1)), { format: "gray" }, [0.5, 0]],
  ["one number is an opaque background", RGBA, { background: 9 }, [10, 20, 30, 40, 9, 9, 9, 255]],
  ["three numbers are too", RGBA, { background: [1, 2, 3] }, [10, 20, 30, 40, 1, 2, 3, 255]],
  ["a fourth is alpha", RGBA, { background: Uint8Array.of(1, 2, 3, 4) }, [10, 20, 30, 40, 1, 2, 3, 4]],
  ["opaque is 65535 for 16 bits", pixel(Uint16Array.of(1, 2)), { background: 9 }, [1, 2, 9, 65535]],
  ["opaque is 1 for floats", pixel(new Float32Array(4)), { background: 0.5 }, [0, 0, 0, 0, 0.5, 0.5, 0.5, 1]],
  ["two floats have no alpha", pixel(Float32Array.of(1, 2)), { background: 7 }, [1, 2, 7, 7]],
  ["a background is reordered", RGBA, { background: [1, 2, 3], format: "bgr", layout: "chw" }, [30, 3, 20, 2, 10, 1]],
  ["a background is made gray", RGBA, { background: [255, 0, 0], format: "gray" }, [18, 76]],
  ["a background is normalised", RGBA, { ...FLOAT, background: 114, format: "rgb", scale: 0.5, mean: [1, 2, 3] }, [4, 8, 12, 56, 55, 54]],
  ["a value may be the highest pixel", pixel(Uint8Array.of(0)), { ...FLOAT, scale: 1 / 255, std: 0.3, value: 1 / 0.3 }, [0, Math.fround(1 / 0.3)]],
  ["a value may be far below the pixels", pixel(Uint8Array.of(0)), { ...FLOAT, scale: 1 / 255, value: -100 }, [0, -100]],
  ["a value of 0 may be above the pixels", pixel(Uint8Array.of(0)), { ...FLOAT, mean: 300, value: 0 }, [-300, 0]],
  ["float pixels set no limit to a value", pixel(Float32Array.of(2)), { scale: 0.5, value: 1e9 }, [1, 1e9]],
];
for (const [name, image, options, want] of colours) {
  test(`padImage: ${name}`, () => {
    assert.deepEqual([...padImage(image, { pads: { right: 1 }, ...options }).data], want);
  });
}

test("a gray picture becomes normalised colours, and a plain array is resized as bytes", () => {
  const gray = noisyPicture(40, 9, 1);
  const rgb = {
    ...gray,
    channels: 3,
    data: Uint8Array.from({ length: 1080 }, (_, i) => gray.data[Math.floor(i / 3)]),
  };
  for (const layout of ["hwc", "chw"]) {
    const options = { ...FLOAT, format: "bgr", layout, scale: 1 / 255, mean: [0.1, 0.2, 0.3] };
    assert.deepEqual(padImage(gray, options), padImage(rgb, options));
  }
  const { data } = padImage({ data: [0, 100], dims: [1, 2, 1] }, { size: 1, fit: "fill" });
  assert.deepEqual(data, Uint8Array.of(50));
});

test("the longest sides are resized in under 32 MB of wasm memory", () => {
  const longest = 2 ** 17;
  // biome-ignore format: one row a line
  const jobs = [[longest, 4, 1, 1], [4, longest, 1, 1], [longest, 2, longest - 1, 3], [longest / 2, 260, 8192, 1], [2, 2, 2 ** 20, 1]];
  for (const [width, height, ...size] of jobs) {
    const image = blank(width, height, 4);
    image.data.fill(255);
    for (const filter of ["pillow-bicubic", "opencv-linear", "torch-bicubic", "pillow-nearest"]) {
      const { data } = padImage(image, { resize: { width: size[0], height: size[1] }, filter });
      assert.equal(data.at(-2), 255);
    }
  }
  assert.ok(memoryUsage().heapBytes < 32e6, show(memoryUsage()));
});

function detached() {
  const array = new Float32Array(4);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

const FIT = { size: 2, fit: "contain" };
const SCALED = { ...FLOAT, scale: 1 / 255, pads: 1 };
// biome-ignore format: one row a line
const refused = [
  ["a size that would crop", blank(1920, 1080), { size: 640 }, "640 x 640", "1920 x 1080", '"contain"', '"none"'],
  ["a size that would crop one side", blank(3, 9), { size: 8 }, "would crop"],
  ["fit with pads", RGBA, { fit: "contain", pads: 1 }, "fit", "pads"],
  ["fit with resize", RGBA, { ...FIT, resize: { longest: 2 } }, "fit", "resize"],
  ["fit with no size", RGBA, { fit: "cover" }, "fit needs a size"],
  ["fit with a multiple", RGBA, { fit: "cover", size: { multipleOf: 2 } }, "size in pixels", "resize"],
  ["fit with a square", RGBA, { fit: "fill", size: "square" }, "size in pixels"],
  ["fit with a size of 0", RGBA, { fit: "fill", size: 0 }, "size is 0"],
  ["an unknown fit", RGBA, { size: 2, fit: "inside" }, '"inside"', '"contain"'],
  ["an unknown filter", RGBA, { ...FIT, filter: "bilinear" }, '"bilinear"', '"opencv-linear"'],
  ["a number as resize", RGBA, { resize: 256 }, "resize is 256"],
  ["an empty resize", RGBA, { resize: {} }, "exactly one"],
  ["two forms of resize", RGBA, { resize: { shortest: 2, height: 2 } }, "exactly one"],
  ["a resize of one side to nothing", RGBA, { resize: { height: 0 } }, "resize.height is 0"],
  ["a resize to nothing", RGBA, { resize: { longest: 0 } }, "resize.longest is 0"],
  ["resizing an empty picture", blank(0, 5), FIT, "empty", "0 x 5"],
  ["resizing floats", pixel(Float32Array.of(1)), FIT, "8-bit", "float32"],
  ["resizing 16 bits to their own size", pixel(Uint16Array.of(1)), { size: 1, fit: "fill" }, "8-bit", "uint16"],
  ["resizing two channels", blank(1, 1, 2), FIT, "has 2", "format"],
  ["resizing five channels", blank(1, 1, 5), FIT, "has 5"],
  ["resizing too long a side", blank(2 ** 17 + 1, 1), FIT, "131073 x 1", "131072"],
  ["scaling to too long a side", RGBA, { resize: { width: 2 ** 31, height: 1 }, size: 1 }, "2147483648 x 1", "limit"],
  ["gray from float colours", pixel(new Float32Array(3)), { format: "gray" }, '"gray"', "float32"],
  ["a stride shorter than a row", { ...blank(3, 2, 4), stride: 3 }, {}, "stride is 3", "12 elements"],
  ["a stride that overruns the data", { ...blank(3, 2, 4), stride: 16 }, {}, "24 values", "need 28"],
  ["a fraction as stride", { ...blank(3, 2), stride: 3.5 }, {}, "stride is 3.5"],
  ["a string as stride", { ...blank(3, 2), stride: "3" }, {}, 'stride is "3"'],
  ["background with value", RGBA, { background: 1, value: 1 }, "background", "value"],
  ["a background of the wrong length", RGBA, { background: [1, 2] }, "background has 2", "3 colours", "4 channels"],
  ["a scaled background", RGBA, { ...SCALED, background: 114 / 255 }, "background is 0.44", "0 to 255"],
  ["a colour's name as background", RGBA, { background: "gray" }, 'background is "gray"'],
  ["a pixel as value", RGBA, { ...SCALED, value: 114 }, "value is 114", "above 1;", "background"],
  ["a pixel's alpha in value", RGBA, { ...SCALED, value: [0, 0, 0, 255] }, "value[3] is 255", "background"],
  ["a value above its own channel", RGBA, { ...SCALED, scale: [0.1, 1, 1, 1], value: [114, 114, 114, 255] }, "value[0]", "25.5"],
  ["a float16 pixel as value", RGBA, { ...SCALED, type: "float16", value: 2 }, "value is 2", "background"],
  ...["scale", "mean", "std", "value", "background"].map((name) => [`a detached ${name}`, RGBA, { ...FLOAT, [name]: detached() }, name, "detached"]),
];
testRefusals(refused);

const PLACED = { left: 10, top: -4, scaleX: 0.5, scaleY: 2 };

test("toSource maps any flat list of pairs, and clips nothing", () => {
  for (const list of [[0, 0, 11, 3], Float32Array.of(0, 0, 11, 3), BigInt64Array.of(0n, 0n, 11n, 3n)])
    assert.deepEqual(toSource(PLACED, list), Float64Array.of(-20, 2, 2, 3.5));
  assert.deepEqual(toSource(PLACED, []), new Float64Array());
});

// biome-ignore format: one row a line
const refusedLists = [
  ["half a pair", PLACED, [1, 2, 3], "3 numbers", "pairs"],
  ["nested pairs", PLACED, [[1, 2], [3, 4]], "coordinates[0] is [1, 2]", "flat"],
  ["a gap", PLACED, [1, null], "coordinates[1] is null"],
  ["a tensor", PLACED, { data: [1, 2], dims: [2] }, "coordinates is"],
  ["a detached list", PLACED, detached(), "detached"],
  ["the picture in place of the result", RGBA, [1, 2], "result.left is undefined", "padImage"],
  ["no result", null, [1, 2], "result.left"],
  ["a scale of 0", { ...PLACED, scaleY: 0 }, [1, 2], "result.scaleY is 0"],
];
for (const [name, result, coordinates, ...facts] of refusedLists) {
  test(`toSource refuses ${name}`, () => {
    assert.throws(() => toSource(result, coordinates), refusal("invalid-argument", "toSource", ...facts));
  });
}
