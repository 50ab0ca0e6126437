import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, memoryUsage, padImage, toSourceImage } from "scanpad";
import { assertClose, assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { convert, NUMBERS, of, tabulate } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";

const blank = (width, height) => ({ data: new Uint8Array(width * height), width, height, channels: 1 });
const placed = (width, height, options) => padImage(blank(width, height), options);

// biome-ignore format: one row a line
const cases = [
  { name: "floats are blended", input: [4, 1], map: of("float32", [[0, 8]]), want: [[0, 2, 6, 8]] },
  { name: "floats may be labels", input: [4, 1], map: of("float32", [[0, 8]]), options: { filter: "nearest" }, want: [[0, 0, 8, 8]] },
  { name: "a centre on an edge takes the later cell", input: [3, 1], map: of("uint8", [[1, 2]]), want: [[1, 2, 2]] },
  { name: "labels keep all 64 bits", input: [2, 1], map: of("int64", [[2n ** 62n + 1n]]), want: [[2n ** 62n + 1n, 2n ** 62n + 1n]] },
  { name: "the border is not read", input: [4, 1, { pads: { left: 2, right: 2 } }], map: of("float32", [[NaN, 0, 8, NaN]]), want: [[0, 2, 6, 8]] },
  { name: "a cell that is partly border is read", input: [2, 1, { pads: { left: 1, right: 1 } }], map: of("float32", [[0, 8]]), want: [[2, 6]] },
  { name: "infinities stay", input: [3, 1], map: of("float32", [[-Infinity, 1, Infinity]]), want: [[-Infinity, 1, Infinity]] },
  { name: "what a negative pad cut is 0", input: [3, 1, { pads: { left: -1 } }], map: of("int32", [[5, 6]]), want: [[0, 5, 6]] },
  { name: "what a crop left out is value", input: [3, 2, { crop: { x: 1, y: 1, width: 1, height: 1 } }], map: of("int8", [[5]]), options: { value: -1 }, want: [[-1, -1, -1], [-1, 5, -1]] },
  { name: "a crop may miss the picture", input: [2, 1, { crop: { x: 5, y: 0, width: 2, height: 1 } }], map: of("int8", [[5]]), options: { value: 7 }, want: [[7, 7]] },
  { name: "an empty result saw nothing", input: [2, 1, { pads: { left: -2 } }], map: of("int8", [], [1, 0]), want: [[0, 0]] },
];
for (const { name, input, map, options, want } of cases) {
  test(name, () => assertSameBits(toSourceImage(placed(...input), map, options), of(map.type, want)));
}

test("every type gives a result of that type", () => {
  for (const type of [...NUMBERS, "bool"]) {
    const map = convert(of("uint8", [[[1, 0]], [[0, 1]]]), type);
    const want = convert(
      of("uint8", [
        [
          [1, 0],
          [1, 0],
        ],
        [
          [0, 1],
          [0, 1],
        ],
      ]),
      type,
    );
    assertSameBits(toSourceImage(placed(2, 2), map), want, type);
  }
});

/** For each pixel along an axis: its position among the centres of the cells, or undefined if it was not seen. */
function positionsOf(pixels, [start, length], [edge, scale], side, cells) {
  const toCells = (position) => ((edge + position * scale) * cells) / side;
  const first = Math.max(Math.floor(toCells(Math.max(start, 0)) + 1e-9), 0);
  const last = Math.min(Math.ceil(toCells(Math.min(start + length, pixels)) - 1e-9), cells) - 1;
  return Array.from({ length: pixels }, (_, pixel) => {
    const centre = toCells(pixel + 0.5) + 1e-9;
    const seen = pixel >= start && pixel < start + length && centre >= 0 && centre < cells;
    return seen ? Math.min(Math.max(centre - 0.5, first), last) : undefined;
  });
}

// A linear filter gives a ramp's own formula at any position.
test("a ramp comes back from any placement and layout", () => {
  const random = seeded("ramps");
  for (let round = 0; round < 300; round++) {
    const [width, height, rows, columns] = random.list(4, () => random.int(1, 40));
    const whole = { x: 0, y: 0, width, height };
    const part = {
      x: random.int(-5, 20),
      y: random.int(-5, 20),
      width: random.int(1, 30),
      height: random.int(1, 30),
    };
    const options = {
      crop: random.pick([whole, part]),
      size: { width: random.int(1, 50), height: random.int(1, 50) },
      fit: random.pick(["contain", "cover", "fill", "none"]),
      align: random.pick(["start", "center", "end"]),
      layout: random.pick(["hwc", "chw", "nhwc", "nchw"]),
    };
    const input = placed(width, height, options);
    const { crop, size } = options;
    const ys = positionsOf(height, [crop.y, crop.height], [input.top, input.scaleY], size.height, rows);
    const xs = positionsOf(width, [crop.x, crop.width], [input.left, input.scaleX], size.width, columns);
    const ramps = (down, across) => ({
      type: "float64",
      data: Float64Array.from(
        [0, 5000].flatMap((base) =>
          down.flatMap((y) =>
            across.map((x) => (x === undefined || y === undefined ? -1 : base + 100 * y + x)),
          ),
        ),
      ),
      dims: [1, 2, down.length, across.length],
    });
    const map = ramps([...Array(rows).keys()], [...Array(columns).keys()]);
    assertClose(toSourceImage(input, map, { value: -1 }), ramps(ys, xs), show(options), { absolute: 1e-6 });
  }
});

test("out and resident tensors give the same result", () => {
  const input = placed(300, 200, { size: 64, fit: "cover" });
  const map = tabulate("float32", [2, 16, 16], (index) => index % 37);
  const want = toSourceImage(input, map);
  const [residentMap, residentOut] = [alloc("float32", map.dims), alloc("float32", want.dims)];
  residentMap.data.set(map.data);
  for (const source of [map, residentMap]) {
    const out = new Float32Array(want.data.length).fill(NaN);
    assert.equal(toSourceImage(input, source, { out }).data, out);
    assert.deepEqual(out, want.data);
    residentOut.data.fill(NaN);
    assert.equal(toSourceImage(input, source, { out: residentOut }), residentOut);
    assert.deepEqual(residentOut.data, want.data);
  }
  for (const tensor of [residentMap, residentOut]) tensor.dispose();
});

test("a result serves without its data, as after a trip to a worker", () => {
  const { data, ...input } = placed(4, 1, { pads: { left: 4 } });
  const result = toSourceImage(JSON.parse(JSON.stringify(input)), { data: [9, 9, 0, 8], dims: [1, 4] });
  assert.deepEqual(result.data, Float64Array.of(0, 2, 6, 8));
});

test("no maps, or an empty picture, give an empty result", () => {
  assert.deepEqual(toSourceImage(placed(5, 4), of("float32", [], [0, 2, 2])).dims, [0, 4, 5]);
  assert.deepEqual(toSourceImage(placed(0, 4, { pads: 1 }), of("float32", [[1]])).dims, [4, 0]);
});

test("a huge map and a huge picture take under 32 MB of wasm memory", () => {
  const wide = { data: new Float32Array(10_000_000).fill(3, 5_000_000), dims: [1, 10_000_000] };
  assert.deepEqual(toSourceImage(placed(2, 1), wide).data, Float32Array.of(0, 3));
  const { data } = toSourceImage(
    placed(6000, 6000, { size: 8, fit: "fill", filter: "opencv-linear" }),
    of("uint8", [[1], [2]]),
  );
  assert.deepEqual([data.indexOf(0), data.lastIndexOf(1), data.indexOf(2)], [-1, 17_999_999, 18_000_000]);
  assert.ok(memoryUsage().heapBytes < 32e6);
});

const input = placed(2, 2);
const floats = of("float32", [[1]]);
// biome-ignore format: one row a line
const refused = [
  ["no result", [undefined, floats], "what padImage returned"],
  ["the arguments in the wrong order", [floats, input], "what padImage returned"],
  ["a result without its picture's size", [{ ...input, sourceWidth: undefined }, floats], "result.sourceWidth is undefined"],
  ["a result without its crop", [{ ...input, crop: null }, floats], "result.crop.y is undefined"],
  ["a scale that leaves nothing", [{ ...input, scaleX: 1e-9 }, floats], "result.scaleX"],
  ["a bare array", [input, Float32Array.of(1, 2, 3, 4)], "dims [4], and needs at least two"],
  ["a map without cells", [input, of("float32", [], [3, 0])], "no cells"],
  ["a picture as the map", [input, blank(4, 3)], "dims: [3, 4]"],
  ["strings", [input, { data: ["a"], dims: [1, 1] }], "the map is string"],
  ["blending labels", [input, of("int32", [[1]]), { filter: "linear" }], "labels"],
  ["an unknown filter", [input, floats, { filter: "cubic" }], '"linear", "nearest"'],
  ["an unknown option", [input, floats, { mode: "edge" }], "mode"],
  ["two values", [input, floats, { value: [1, 2] }], "value has 2 elements"],
  ["a value that the type lacks", [input, of("uint8", [[1]]), { value: -1 }], "value"],
  ["an out of another type", [input, of("uint8", [[1]])], "the result is uint8"],
  ["an out of another length", [placed(3, 2), floats], "out has length 4"],
  ["a result of 4 GiB", [{ ...input, sourceWidth: 2 ** 15, sourceHeight: 2 ** 15 }, floats], "[32768, 32768]", "out-of-memory"],
];
for (const [name, [result, map, options], fact, code = "invalid-argument"] of refused) {
  test(`toSourceImage refuses ${name}, and leaves out untouched`, () => {
    const out = new Float32Array(4).fill(7);
    assert.throws(
      () => toSourceImage(result, map, { ...options, out }),
      refusal(code, "toSourceImage", fact),
    );
    assert.deepEqual(out, Float32Array.of(7, 7, 7, 7));
  });
}

test("out may not overlap the map", () => {
  const map = of("float32", [[1, 2, 3, 4]]);
  assert.throws(() => toSourceImage(input, map, { out: map.data }), refusal("invalid-argument", "overlaps"));
});
