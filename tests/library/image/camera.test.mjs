// The picture's format, planes and colour space, the option crop, and readFrame without a browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum, memoryUsage, pad, padImage, padTo, readFrame, toSource } from "scanpad";
import { assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { seeded } from "../../support/random.mjs";
import { MODES } from "../support/check-pad.mjs";
import { FILTERS, noisyPicture } from "../support/pictures.mjs";
import { testRefusals } from "./refusals.mjs";

const BT601 = { matrix: "smpte170m", fullRange: false };
const toByte = (value) => Math.min(Math.max(value, 0), 255);

function openCvColour(y, u, v) {
  const t = Math.max(y - 16, 0) * 1220542 + 2 ** 19;
  return [1673527 * v, -852492 * v - 409993 * u, 2116026 * u].map((chroma) => toByte((t + chroma) >> 20));
}

function tabulate(width, height, Elements, pixelAt) {
  const pixels = Array.from({ length: width * height }, (_, at) =>
    pixelAt(at % width, Math.floor(at / width)),
  );
  return { data: Elements.from(pixels.flat()), width, height, channels: pixels[0].length };
}

/** A picture in `format`, with or without gaps around its rows, and the same picture as plain RGB or RGBA. */
function randomPicture(format, Elements, random) {
  const [width, height] = [random.int(1, 40), random.int(1, 20)];
  const [across, down] = [Math.ceil(width / 2), Math.ceil(height / 2)];
  const chroma = {
    I420: [
      [down, across],
      [down, across],
    ],
    NV12: [[down, 2 * across]],
    NV21: [[down, 2 * across]],
  }[format];
  const gap = random.pick([0, 5]);
  let end = 0;
  const planes = (chroma ? [[height, width], ...chroma] : [[height, width * format.length]]).map(
    ([rows, row]) => {
      const plane = { offset: end + random.int(0, gap), stride: row + random.int(0, gap) };
      end = plane.offset + (rows - 1) * plane.stride + row;
      return plane;
    },
  );
  const data = Elements.from(noisyPicture(end, 1, 1, random.bits()).data);
  const at = (plane, row, index) => data[planes[plane].offset + row * planes[plane].stride + index];
  const plain = tabulate(width, height, Elements, (x, y) => {
    if (!chroma)
      return [..."RGBA"]
        .filter((c) => format.includes(c))
        .map((c) => at(0, y, x * format.length + format.indexOf(c)));
    const sample = (index) =>
      format === "I420"
        ? at(1 + index, y >> 1, x >> 1)
        : at(1, y >> 1, (x & ~1) + (format === "NV12" ? index : 1 - index));
    return openCvColour(at(0, y, x), sample(0) - 128, sample(1) - 128);
  });
  const name = random.pick([format, format.toLowerCase()]);
  return [{ data, width, height, format: name, colorSpace: BT601, ...(gap && { planes }) }, plain];
}

function cropped({ data, width, height, channels }, crop, outside) {
  return tabulate(crop.width, crop.height, data.constructor, (x, y) => {
    const [column, row] = [x + crop.x, y + crop.y];
    if (column < 0 || row < 0 || column >= width || row >= height) return outside.slice(0, channels);
    return [...data.subarray((row * width + column) * channels).subarray(0, channels)];
  });
}

test("every format and crop acts as a plain picture would, with any other option", () => {
  const random = seeded("camera");
  for (let round = 0; round < 700; round++) {
    const format = random.pick(["RGBA", "RGBX", "BGRA", "BGRX", "RGB", "BGR", "I420", "NV12", "NV21"]);
    const Elements = /\d/.test(format)
      ? Uint8Array
      : random.pick([Uint8Array, Uint8Array, Uint16Array, Float32Array]);
    const isBytes = Elements === Uint8Array;
    const [image, plain] = randomPicture(format, Elements, random);
    const box = {
      x: random.int(-6, plain.width),
      y: random.int(-6, plain.height),
      width: random.int(1, 30),
      height: random.int(1, 20),
    };
    const crop = random.pick([undefined, box, box]);
    const background = random.pick([undefined, [9, 70, 200, 31].slice(0, plain.channels)]);
    const type = random.pick([undefined, "float16", "float32", "float64"]);
    const options = {
      ...(isBytes &&
        random.chance(0.6) && {
          resize: { width: random.int(1, 40), height: random.int(1, 20) },
          filter: random.pick(FILTERS),
        }),
      ...(type && random.chance(0.5) && { scale: 1 / 255, mean: 0.45, std: 0.225 }),
      format: random.pick([undefined, "rgb", "bgr", isBytes ? "gray" : undefined]),
      pads: random.int(0, 3),
      mode: random.pick(MODES),
      layout: random.pick(["hwc", "chw", "nhwc", "nchw"]),
      type,
      background,
    };
    const label = `${format} of ${Elements.name} with ${show({ crop, ...options })}`;
    const expected = padImage(crop ? cropped(plain, crop, background ?? [0, 0, 0, 0]) : plain, options);
    const result = padImage(image, { ...options, crop });
    assertSameBits(result, expected, label);

    const input = alloc(Elements.name.slice(0, -5).toLowerCase(), [image.data.length]);
    const out = alloc(expected.type, expected.dims);
    input.data.set(image.data);
    out.data.fill(77);
    assertSameBits(
      padImage({ ...image, data: input.data }, { ...options, crop, out }),
      expected,
      `${label}, resident`,
    );
    for (const tensor of [input, out]) tensor.dispose();
    result.data.fill(77);
    assertSameBits(padImage(image, { ...options, crop, out: result }), expected, `${label}, into out`);
  }
});

for (const [matrix, red, blue] of [
  ["bt709", 0.2126, 0.0722],
  ["smpte170m", 0.299, 0.114],
  ["bt470bg", 0.299, 0.114],
]) {
  test(`${matrix} is within 1 of the exact formula, in either range`, () => {
    const { data } = noisyPicture(2, 30_000, 1);
    for (const fullRange of [false, true]) {
      const rgb = padImage({
        data,
        width: 2,
        height: 20_000,
        format: "NV12",
        colorSpace: { matrix, fullRange },
      }).data;
      for (let at = 0; at < 40_000; at++) {
        const y = fullRange ? data[at] : (Math.max(data[at] - 16, 0) * 255) / 219;
        const [u, v] = [0, 1].map(
          (i) => (data[40_000 + 2 * (at >> 2) + i] - 128) * (fullRange ? 1 : 255 / 224),
        );
        const [r, b] = [y + 2 * (1 - red) * v, y + 2 * (1 - blue) * u];
        const exact = [r, (y - red * r - blue * b) / (1 - red - blue), b];
        if (exact.some((value, c) => Math.abs(toByte(value) - rgb[3 * at + c]) > 1))
          assert.fail(`pixel ${at} is not ${exact}`);
      }
    }
  });
}

const GRAY = { data: Uint8Array.of(1, 2, 3, 4, 5, 6), width: 6, height: 1, channels: 1 };
const BGRA = { data: Uint8Array.of(30, 20, 10, 40), width: 1, height: 1, format: "BGRA" };
const I420 = { data: new Uint8Array(17), width: 3, height: 3, format: "I420", colorSpace: BT601 };
const BOX = { x: 0, y: 0, width: 1, height: 1 };

test("a crop's edges are rounded half to even, and toSource includes it", () => {
  assert.deepEqual([...padImage(GRAY, { crop: { ...BOX, x: -1.5, width: 4 } }).data], [0, 0, 1, 2]);
  const result = padImage(GRAY, {
    crop: { ...BOX, x: 1.5, width: 2, score: 0.9 },
    resize: { width: 8 },
    pads: 3,
  });
  assert.deepEqual(
    [result.sourceWidth, result.sourceHeight, result.crop],
    [6, 1, { ...BOX, x: 2, width: 2 }],
  );
  assert.deepEqual([...toSource(result, [3, 3, 11, 7])], [2, 0, 4, 1]);
});

test("a colour lies around a gray picture in a crop, and a spare alpha is dropped", () => {
  const options = { crop: { ...BOX, x: -1, width: 2 }, format: "bgr", background: [7, 8, 9, 10] };
  assert.deepEqual([...padImage(GRAY, options).data], [9, 8, 7, 1, 1, 1]);
  assert.deepEqual([...padImage({ ...GRAY, width: 2, channels: 3 }, options).data], [9, 8, 7, 3, 2, 1]);
});

test("a wrong background for YUV is told of colours, not of channels", () =>
  assert.throws(
    () => padImage(I420, { pads: 1, background: [1, 2] }),
    refusal("invalid-argument", "2 elements", "red, green and blue"),
  ));

test("blue stays blue through pad, padImage and a reused result", () => {
  const padded = pad(BGRA, 0);
  assert.deepEqual([...padImage(padded).data], [10, 20, 30, 40]);
  assert.deepEqual([...padImage(padImage(BGRA, { out: padded })).data], [10, 20, 30, 40]);
  const bgr = padTo({ ...BGRA, data: Uint8Array.of(30, 20, 10), format: "bgr" }, 1);
  assert.deepEqual([...padImage(bgr).data], [10, 20, 30]);
});

test("other libraries' format and planes are ignored", () => {
  assert.deepEqual(padImage({ ...GRAY, format: "raw", planes: 1, colorSpace: "srgb" }), padImage(GRAY));
});

test("pad, padTo and the scans refuse YUV", () => {
  for (const call of [() => pad(I420, 1), () => padTo(I420, 4), () => cumsum(I420, { axis: 0 })])
    assert.throws(call, refusal("invalid-argument", "YUV", "I420", "padImage"));
});

test("the widest YUV is cropped and resized in under 32 MB of wasm memory", () => {
  const width = 2 ** 23;
  const image = { ...I420, data: new Uint8Array(3 * width).fill(128), width, height: 2 };
  assert.equal(padImage(image, { format: "gray" }).data.at(-1), 130);
  for (const filter of FILTERS) {
    const crop = { x: 1, y: 0, width: 2 ** 17, height: 2 };
    assert.equal(padImage(image, { crop, filter, resize: { width: 9000, height: 3 } }).data.at(-1), 130);
  }
  assert.ok(memoryUsage().heapBytes < 32e6, show(memoryUsage()));
});

const planes = (...pairs) => ({ ...I420, planes: pairs.map(([offset, stride]) => ({ offset, stride })) });
// biome-ignore format: one row a line
const refused = [
  ["YUV that is too short", { ...I420, data: new Uint8Array(16) }, {}, "16 values", "planes[2]", "need 17"],
  ["YUV with padded rows and no planes", { ...I420, data: new Uint8Array(28) }, {}, "28 values", "17", "give planes"],
  ["NV12 that is as long as RGBA", { ...I420, format: "NV12", data: new Uint8Array(36) }, {}, "36 values", "17"],
  ["a plane that runs past the data", planes([0, 3], [9, 7], [13, 2]), {}, "planes[1]", "need 18"],
  ["a plane of RGB that runs past the data", { ...BGRA, planes: [{ offset: 1, stride: 4 }] }, {}, "planes[0]", "need 5"],
  ["a short stride", planes([0, 3], [9, 1], [13, 2]), {}, "planes[1].stride is 1"],
  ["a negative offset", planes([-1, 3], [9, 2], [13, 2]), {}, "planes[0].offset is -1"],
  ["too few planes", planes([0, 3]), {}, "planes", "list of 3"],
  ["stride with planes", { ...BGRA, stride: 4, planes: [{ offset: 0, stride: 4 }] }, {}, "stride and planes"],
  ["stride with YUV", { ...I420, stride: 3 }, {}, "stride", "planes"],
  ["YUV with no colour space", { ...I420, colorSpace: undefined }, {}, "colorSpace is undefined"],
  ["a null matrix", { ...I420, colorSpace: { matrix: null, fullRange: false } }, {}, "matrix is null", '"bt709"'],
  ["no range", { ...I420, colorSpace: { matrix: "bt709" } }, {}, "fullRange is undefined"],
  ["YUV of 16 bits", { ...I420, data: new Uint16Array(17) }, {}, "uint16", "8-bit"],
  ["another format of WebCodecs", { ...I420, format: "I420A" }, {}, '"I420A"', "readFrame"],
  ["channels that the format lacks", { ...BGRA, format: "BGR", channels: 4 }, {}, "4 channels", "BGR has 3"],
  ["an empty crop", GRAY, { crop: { ...BOX, width: 0.4 } }, "crop.width is 0.4", "empty"],
  ["a backward crop", GRAY, { crop: { ...BOX, height: -2 } }, "crop.height is -2", "empty"],
  ["a crop at NaN", GRAY, { crop: { ...BOX, y: Number.NaN } }, "crop.y is NaN"],
  ["an infinite crop", GRAY, { crop: { ...BOX, width: Infinity } }, "crop.width is Infinity"],
  ["a list as crop", GRAY, { crop: [0, 0, 1, 1] }, "crop is [0, 0, 1, 1]"],
  ["a distant crop", GRAY, { crop: { ...BOX, x: 2 ** 31 } }, "crop.x", "2147483647"],
  ["too many pixels in a crop", GRAY, { crop: { ...BOX, width: 2 ** 16, height: 2 ** 16 }, size: 4, fit: "fill" }, "crop is 65536 x 65536", "limit"],
  ["resizing too wide a crop", GRAY, { crop: { ...BOX, width: 2 ** 17 + 1 }, size: 4, fit: "fill" }, "crop is 131073 x 1", "131072"],
  ["too many of Pillow's steps", GRAY, { resize: { width: 2 ** 26 + 1, height: 1 }, size: 4, filter: "pillow-nearest" }, "pillow-nearest", "67108864"],
];
testRefusals(refused);

test("readFrame refuses what is no frame, a closed frame, and a wrong previous picture", async () => {
  const closed = { copyTo() {}, visibleRect: null };
  await assert.rejects(readFrame(BGRA), refusal("invalid-argument", "readFrame", "VideoFrame"));
  await assert.rejects(readFrame(closed), refusal("invalid-argument", "readFrame", "closed"));
  await assert.rejects(readFrame(closed, 3), refusal("invalid-argument", "readFrame", "previous is 3"));
});
