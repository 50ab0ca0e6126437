import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, memoryUsage, padImage } from "scanpad";
import { assertSameBits, assertSameValues, refusal, show } from "../../support/assertions.mjs";
import { FLOATS, isFloat, NUMBERS, of, randomBits, tabulate } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { MODES } from "../support/check-pad.mjs";
import { referenceImage } from "../support/reference-jobs.mjs";
import { copyOf, ROUTES } from "../support/routes.mjs";
import { testRefusals } from "./refusals.mjs";

/** Two RGBA pixels, side by side. */
const picture = () => ({ data: Uint8ClampedArray.of(1, 2, 3, 4, 5, 6, 7, 8), width: 2, height: 1 });
const gray = { data: Uint8Array.of(1, 2, 3), width: 3, height: 1, channels: 1 };
const placeOf = ({ width, height, channels, left, top }) => ({ width, height, channels, left, top });

// biome-ignore format: one row a line
const examples = [
  ["no options give a copy", picture(), undefined, Uint8ClampedArray.of(1, 2, 3, 4, 5, 6, 7, 8), [1, 2, 4], 0, 0],
  ["one number pads no channel", gray, { pads: 1, value: 9 }, Uint8Array.of(9, 9, 9, 9, 9, 9, 1, 2, 3, 9, 9, 9, 9, 9, 9), [3, 5, 1], 1, 1],
  ["a crop puts the first pixel outside", gray, { pads: { left: -1, right: 1 }, mode: "edge" }, Uint8Array.of(2, 3, 3), [1, 3, 1], -1, 0],
  ["a square", gray, { size: "square", align: "end" }, Uint8Array.of(0, 0, 0, 0, 0, 0, 1, 2, 3), [3, 3, 1], 0, 2],
  ["an odd pixel goes at the end", gray, { size: { width: 6, height: 1 }, align: "center" }, Uint8Array.of(0, 1, 2, 3, 0, 0), [1, 6, 1], 1, 0],
  ["a multiple", gray, { size: { multipleOf: 2 }, mode: "wrap" }, Uint8Array.of(1, 2, 3, 1, 1, 2, 3, 1), [2, 4, 1], 0, 0],
  ["bgr keeps the class", picture(), { format: "bgr" }, Uint8ClampedArray.of(3, 2, 1, 7, 6, 5), [1, 2, 3], 0, 0],
  ["planes", picture(), { format: "rgb", layout: "nchw", type: "int32" }, Int32Array.of(1, 5, 2, 6, 3, 7), [1, 3, 1, 2], 0, 0],
  ["constants and fills follow the result's channels", picture(), { pads: { right: 1 }, format: "bgr", layout: "chw", type: "float32", scale: 2, mean: [6, 0, 0], std: [1, 1, 4], value: [10, 20, 30] }, Float32Array.of(0, 8, 10, 4, 12, 20, 0.5, 2.5, 30), [3, 1, 3], 0, 0],
  ["float16 comes as bits", gray, { type: "float16", mean: 2 }, Uint16Array.of(0xbc00, 0, 0x3c00), [1, 3, 1], 0, 0],
  ["plain data is read as the type", { data: [1, 255], dims: [1, 2, 1] }, { type: "uint8" }, Uint8Array.of(1, 255), [1, 2, 1], 0, 0],
  ["plain data is normalised before it is rounded", { data: [2 ** 24 + 1], dims: [1, 1, 1] }, { type: "float32", mean: 2 ** 24 }, Float32Array.of(1), [1, 1, 1], 0, 0],
  ["an empty picture gives only fill", { data: new Uint8Array(0), width: 0, height: 0 }, { size: 1, format: "rgb", value: 7 }, Uint8Array.of(7, 7, 7), [1, 1, 3], 0, 0],
];
for (const [name, image, options, ...want] of examples) {
  test(`padImage: ${name}`, () => {
    const { data, dims, left, top } = padImage(image, options);
    assert.deepEqual([data, dims, left, top], want);
  });
}

function check(random, x, options, routeCount) {
  const label = `padImage of ${x.type} [${x.dims}] with ${show(options)}`;
  const call = (input, out) => padImage(input, { ...options, out });
  const expected = referenceImage(x, options);
  if (!expected) return assert.throws(() => call(x), refusal("invalid-argument"), label);
  const before = copyOf(x);
  const result = call(x);
  assertSameValues(result, expected, label);
  assert.deepEqual(placeOf(result), placeOf(expected), label);
  const routes = Object.entries(ROUTES);
  for (const index of random.distinct(routes.length, routeCount)) {
    const [route, run] = routes[index];
    assertSameBits(run(call, x, expected), result, `${label}, through ${route}`);
  }
  assertSameBits(x, before, `the input of ${label}`);
}

const WIDER = {
  uint8: ["int16", "int32", "uint32", "int64"],
  int8: ["int32"],
  uint16: ["int32"],
  bool: ["uint8"],
};

function randomOptions(random, { type: own, dims }) {
  const maybe = (value) => (random.chance(0.6) ? value : undefined);
  const amount = () => random.int(-3, 9);
  const length = () => random.int(0, 40);
  const format = dims[2] === 3 || dims[2] === 4 ? maybe(random.pick(["rgb", "bgr"])) : undefined;
  const each = (make) => maybe(random.chance(0.5) ? make() : random.list(format ? 3 : dims[2], make));
  const type = maybe(random.pick([...FLOATS, "float32", "float32", ...(WIDER[own] ?? [])]));
  const sides = {
    top: maybe(amount()),
    right: maybe(amount()),
    bottom: maybe(amount()),
    left: maybe(amount()),
  };
  const sizes = [
    length(),
    { width: length(), height: length() },
    { multipleOf: random.int(1, 16) },
    "square",
  ];
  const normalisation = {
    // Integer pixels need a scale beside some of these means and deviations.
    scale:
      each(() => random.pick([1 / 255, 1 / 127.5, -3, random.fraction()])) ?? (isFloat(own) ? undefined : 1),
    mean: each(() => random.pick([0.5, 114 / 255, 128, random.fraction()])),
    std: each(() => random.pick([0.5, 0.229, -58.395, random.fraction() + 0.01])),
  };
  const normalises = isFloat(type ?? own) && random.chance(0.7);
  // A value above the normalised pixels is refused. None of these constants takes a pixel of 0 so low.
  const value = () =>
    normalises ? -random.int(20_000, 20_100) : random.int(0, (type ?? own) === "bool" ? 1 : 127);
  return {
    ...(random.chance(0.5)
      ? { pads: random.pick([amount(), sides, sides]) }
      : { size: random.pick(sizes), fit: "none" }),
    align: maybe(random.pick(["start", "center", "end"])),
    mode: maybe(random.pick(MODES)),
    format,
    layout: maybe(random.pick(["hwc", "chw", "nhwc", "nchw"])),
    type,
    value: each(value),
    ...(normalises && normalisation),
  };
}

for (const type of [...NUMBERS, "bool"]) {
  test(`padImage of ${type} matches the reference with any options, on every route`, () => {
    const random = seeded(`padImage ${type}`);
    for (let round = 0; round < (type === "uint8" ? 300 : 30); round++) {
      const dims = [random.int(0, 14), random.int(0, 60), random.pick([1, 2, 3, 3, 4, 4, 4, 5])];
      const x = randomBits(random, type, dims);
      check(random, x, randomOptions(random, x), 3);
    }
  });
}

const PLANES = { format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255, value: 114 / 255 };
// biome-ignore format: one row a line
const tilings = [
  ["several bands", "uint8", [150, 301, 4], { ...PLANES, size: 304, align: "center" }],
  ["rows wider than a window", "uint8", [2, 34001, 4], { ...PLANES, pads: { left: 9, right: -2, top: 1 }, mode: "reflect" }],
  ["borders wider than a window", "uint8", [2, 9, 3], { pads: { left: 12000, bottom: 1 }, type: "float32", value: [1, 2, 3] }],
  ["a crop to a sliver", "float32", [9, 900, 3], { size: 7, fit: "none", align: "center", layout: "chw", mean: 3 }],
  ["one column", "uint8", [40000, 1, 4], { pads: { left: 1 }, format: "bgr" }],
  ["the most channels", "int16", [2, 9, 2048], { pads: 1, layout: "chw", type: "float64", std: 3 }],
];
for (const [name, type, dims, options] of tilings) {
  test(`padImage through the window: ${name}`, () => {
    const random = seeded(name);
    check(random, randomBits(random, type, dims), options);
  });
}

test("every byte gets the bits of the float64 loop, whatever the constants", () => {
  const random = seeded("constants");
  const x = tabulate("uint8", [1, 256, 4], (index) => index >> 2);
  for (let round = 0; round < 400; round++) {
    const magnitude = () =>
      (random.fraction() - 0.3) * 2 ** random.pick([0, 0, -8, 8, random.int(-160, 160)]);
    const scale = magnitude();
    // A mean that all but cancels a pixel leaves nothing of it in float32 arithmetic.
    const mean = random.pick([0, magnitude(), random.int(0, 255) * scale * (1 + 2 ** -30)]);
    const layout = random.pick(["chw", "hwc"]);
    check(random, x, { format: "bgr", layout, type: "float32", scale, mean, std: magnitude() }, 0);
  }
});

test("a result serves as the next call's out, and a resident one stays fresh when the memory grows", () => {
  const first = padImage(picture(), { ...PLANES, pads: 1 });
  assert.equal(padImage(picture(), { ...PLANES, pads: 1, out: first }).data, first.data);

  const out = alloc("uint8", [1, 4, 1]);
  const result = padImage(gray, { pads: { left: 1 }, out });
  const growth = alloc("uint8", [memoryUsage().heapBytes]);
  assert.deepEqual([result.data, result.left], [Uint8Array.of(0, 1, 2, 3), 1]);
  for (const tensor of [out, growth]) tensor.dispose();
});

for (const [width, height] of [
  [2048, 2048],
  [2 ** 22, 1],
]) {
  test(`a picture of ${width} by ${height} becomes 48 MiB of planes without growing the memory`, () => {
    padImage(picture(), PLANES);
    const before = memoryUsage();
    const image = { data: new Uint8Array(width * height * 4).fill(255), width, height };
    assert.equal(padImage(image, { ...PLANES, pads: { right: 1 }, mode: "edge" }).data.at(-1), 1);
    assert.deepEqual(memoryUsage(), before);
  });
}

const FLOAT = { type: "float32" };
// biome-ignore format: one row a line
const refused = [
  ["a bare array", Uint8Array.of(1), {}, "[height, width, channels]"],
  ["a tensor of rank 4", of("uint8", [[[[1]]]]), {}, "[1, 1, 1, 1]", "[height, width, channels]"],
  ["a result in planes as the input", { ...of("uint8", [[[1, 2]], [[3, 4]]]), width: 2, height: 1 }, {}, "dims [2, 1, 2]", "width"],
  ["RGB data without channels", { data: new Uint8Array(6), width: 2, height: 1 }, {}, "6 values", "need 8"],
  ["strings", { data: ["a"], dims: [1, 1, 1] }, {}, "is string"],
  ["too many channels", { data: new Uint8Array(2049), dims: [1, 1, 2049] }, {}, "2049 channels", "2048"],
  ["an unknown option", picture(), { axes: [0, 1] }, '"axes"'],
  ["pads with size", picture(), { pads: 1, size: 2 }, "pads", "size"],
  ["a list as pads", picture(), { pads: [1, 1] }, "pads is [1, 1]", "top"],
  ["an unknown side", picture(), { pads: { up: 1 } }, '"up"', "top, right, bottom, left"],
  ["a fraction of a pixel", picture(), { pads: { left: 0.5 } }, "pads.left is 0.5"],
  ["a list as size", picture(), { size: [2, 3] }, "size is [2, 3]", "width"],
  ["a size with one side", picture(), { size: { width: 2 } }, "size.height is undefined"],
  ["a multiple with a side", picture(), { size: { width: 2, multipleOf: 2 } }, '"width"'],
  ["a negative size", picture(), { size: -1 }, "size is -1"],
  ["an unknown word as size", picture(), { size: "fit" }, 'size is "fit"', '"square"'],
  ["a multiple of 0", picture(), { size: { multipleOf: 0 } }, "multipleOf is 0"],
  ["a crop of more than there is", picture(), { pads: { left: -3 } }, "only 2"],
  ["a mirror of nothing", picture(), { pads: { left: -2, right: 1 }, mode: "reflect" }, "nothing to copy"],
  ["an unknown align", picture(), { align: "middle" }, '"middle"', '"center"'],
  ["PyTorch's name for a mode", picture(), { mode: "replicate" }, '"edge"'],
  ["an unknown format", picture(), { format: "rgba" }, '"rgba"', '"rgb", "bgr"'],
  ["a format for five channels", { data: new Uint8Array(5), dims: [1, 1, 5] }, { format: "rgb" }, "format", "has 5"],
  ["an unknown layout", picture(), { layout: "NCHW" }, '"NCHW"', '"nchw"'],
  ["a type that loses values", picture(), { type: "int8" }, "type is int8", "uint8"],
  ["a scale with no float type", picture(), { scale: 1 / 255 }, "uint8", "scale", "float32"],
  ["a mean of the wrong length", picture(), { ...FLOAT, mean: [1, 2, 3] }, "mean has 3", "4 channels"],
  ["a mean for the dropped alpha", picture(), { ...FLOAT, format: "rgb", mean: [1, 2, 3, 4] }, "mean has 4", "3 channels"],
  ["a string as scale", picture(), { ...FLOAT, scale: "2" }, 'scale is "2"'],
  ["a NaN in mean", picture(), { ...FLOAT, mean: [0, NaN, 0, 0] }, "mean[1] is NaN"],
  ["a std of 0", picture(), { ...FLOAT, std: 0 }, "std is 0"],
  ["a value of the wrong length", picture(), { value: [1, 2, 3] }, "value has 3", "4 channels"],
  ["a scaled value for bytes", picture(), { value: 0.5 }, "value is 0.5", "uint8"],
  ["an out of another type", picture(), FLOAT, "out is", "float32"],
  ["an out of another length", picture(), { pads: 1 }, "out has length 8", "48"],
];
testRefusals(refused, 8);

test("padImage refuses an out that overlaps the image, and a result of 4 GiB", () => {
  const image = picture();
  assert.throws(() => padImage(image, { out: image }), refusal("invalid-argument", "overlaps"));
  assert.throws(() => padImage(image, { size: 2 ** 15 }), refusal("out-of-memory", "4 GiB"));
});
