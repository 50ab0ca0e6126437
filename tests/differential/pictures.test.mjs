// padImage's crop, resize and YUV against the real Pillow, OpenCV and torch, byte for byte.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryUsage, padImage } from "scanpad";
import { digestOf, FILTERS, noisyPicture, STORED_RESULTS } from "../library/support/pictures.mjs";
import { seeded } from "../support/random.mjs";
import { runInPython } from "./pictures/python.mjs";

/** torch departs from its own arithmetic for a result that is one pixel wide, and padImage does not follow it. */
const withEachFilter = (image, options) =>
  FILTERS.filter((filter) => options.resize.width > 1 || !filter.startsWith("torch")).map((filter) => ({
    image,
    ...options,
    filter,
  }));
const resizeInPython = (jobs) => runInPython(jobs.map((job) => ({ task: "resize", ...job })));

function compare(jobs) {
  for (const [index, { bytes }] of resizeInPython(jobs).entries()) {
    const { image, ...options } = jobs[index];
    const label = `${image.width} x ${image.height} x ${image.channels} with ${JSON.stringify(options)}`;
    assert.equal(Buffer.compare(padImage(image, options).data, bytes), 0, label);
  }
}

test("random sizes, up and down, with any channels, crop and format", () => {
  const random = seeded("pictures");
  const side = () => random.int(1, random.pick([4, 40, 40, 300]));
  const scaled = (length) => random.pick([side(), side(), side(), length, Math.ceil(length / 2), 3 * length]);
  const jobs = random.list(700, () => {
    const image = noisyPicture(side(), side(), random.int(1, 4), random.bits());
    const format = random.pick(["rgb", "gray", ...(image.channels === 2 ? [] : [undefined, undefined])]);
    // In quarters of a pixel, so that some edges lie half way. Some crops miss the picture.
    const span = (length) => [random.int(-20, 4 * length + 8) / 4, random.int(8, 4 * length + 24) / 4];
    const [[x, width], [y, height]] = [span(image.width), span(image.height)];
    return withEachFilter(image, {
      crop: random.pick([undefined, undefined, { x, y, width, height }]),
      format,
      resize: { width: scaled(image.width), height: scaled(image.height) },
    });
  });
  compare(jobs.flat());
});

// biome-ignore format: one row a line
const shapes = [
  ["halved, which OpenCV does by averaging", [202, 98], [101, 49]],
  ["a third, where every other weight is 0", [1920, 1080], [640, 360]],
  ["a frame with no simple ratio", [1275, 717], [640, 360]],
  ["very tall, and shortened", [2, 900], [5, 224]],
  ["very tall, and lengthened", [2, 900], [5, 901]],
  ["very tall, and narrowed too", [60, 6001], [7, 2]],
  ["very wide", [900, 2], [224, 5]],
  ["the widest, to one pixel", [2 ** 17, 3], [1, 1]],
  ["the tallest, to one pixel", [3, 2 ** 17], [1, 1]],
  ["the longest, to two pixels, where torch keeps all 22 bits", [2 ** 17, 3], [2, 2]],
  ["the widest, a little narrower", [2 ** 17, 2], [100_003, 3]],
  ["much enlarged", [3, 2], [200_001, 3]],
  ["flattened, with more rows than the ring holds", [700, 900], [9000, 3]],
];
test("extreme shapes and special ratios", () => {
  const jobs = shapes.flatMap(([, from, [width, height]]) =>
    [1, 3, 4].flatMap((channels) =>
      withEachFilter(noisyPicture(...from, channels), { resize: { width, height } }),
    ),
  );
  compare(jobs);
});

test("a photo of 50 megapixels, in under 32 MB of wasm memory", () => {
  const image = noisyPicture(8660, 5774, 3);
  compare(withEachFilter(image, { resize: { width: 1001, height: 667 } }));
  assert.ok(memoryUsage().heapBytes < 32e6);
});

test("every colour becomes Pillow's gray", () => {
  const data = new Uint8Array(Uint32Array.from({ length: 2 ** 24 }, (_, colour) => colour).buffer);
  const size = { width: 4096, height: 4096 };
  compare([{ image: { data, ...size, channels: 4 }, format: "gray", filter: FILTERS[0], resize: size }]);
});

test("limited-range BT.601 has OpenCV's bytes in each layout", () => {
  const sizes = [
    [2, 2],
    [38, 6],
    [1280, 720],
  ];
  const jobs = ["I420", "NV12", "NV21"].flatMap((format) =>
    sizes.map(([width, height]) => ({ task: "yuv", format, image: noisyPicture(width, 1.5 * height, 1) })),
  );
  const colorSpace = { matrix: "smpte170m", fullRange: false };
  for (const [index, { bytes, dims }] of runInPython(jobs).entries()) {
    const { format, image } = jobs[index];
    const frame = { data: image.data, height: dims[0], width: dims[1], format, colorSpace };
    assert.equal(Buffer.compare(padImage(frame).data, bytes), 0, `${format} of ${dims}`);
  }
});

test("the results that npm test has stored are Python's", () => {
  const jobs = STORED_RESULTS.flatMap(([, shape, options]) =>
    withEachFilter(noisyPicture(...shape), options),
  );
  const digests = resizeInPython(jobs).map(({ bytes }) => digestOf(bytes));
  assert.deepEqual(
    STORED_RESULTS.map(([name, , , stored]) => [name, stored]),
    STORED_RESULTS.map(([name]) => [name, digests.splice(0, FILTERS.length)]),
  );
});
