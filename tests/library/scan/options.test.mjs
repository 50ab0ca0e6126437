// cummax and cummin, skipNaN, offsets, an initial for each scan, and the type of a plain array.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cummax, cummin, cumprod, cumsum } from "scanpad";
import { assertSameBits, refusal, show } from "../../support/assertions.mjs";
import { bitsOf, NUMBERS, of, tabulate } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import {
  ALL_SCANS,
  checkScan,
  EXTREMA,
  randomInitials,
  randomOffsets,
  randomScanOptions,
} from "../support/check-scan.mjs";
import { using } from "../support/one-node.mjs";
import { span, WINDOW_BYTES } from "../support/sizes.mjs";

const grid = of("int32", [
  [1, 2, 3],
  [4, 5, 6],
]);
const seven = Int32Array.of(1, 2, 3, 4, 5, 6, 7);

// biome-ignore format: one row a line
const examples = [
  ["a running maximum", () => cummax(Float32Array.of(2, 1, 5, 3)), Float32Array.of(2, 2, 5, 5)],
  ["a minimum of bytes needs no type", () => cummin(Uint8Array.of(4, 7, 2, 3)), Uint8Array.of(4, 4, 2, 2)],
  ["a maximum of booleans", () => cummax([false, true, false]), Uint8Array.of(0, 1, 1)],
  ["a minimum of booleans starts from true", () => cummin([false, true], { exclusive: true }), Uint8Array.of(1, 0)],
  ["a maximum starts from the lowest value", () => cummax(Int8Array.of(-3, 4), { exclusive: true }), Int8Array.of(-128, -3)],
  ["and from that of the result's type", () => cummax(Uint8Array.of(3), { type: "int16", includeInitial: true }), Int16Array.of(-32768, 3)],
  ["a float minimum starts from Infinity", () => cummin([2, 1], { includeInitial: true }), Float64Array.of(Infinity, 2, 1)],
  ["unsigned integers compare as unsigned", () => cummax(BigUint64Array.of(1n, 2n ** 63n, 2n)), BigUint64Array.of(1n, 2n ** 63n, 2n ** 63n)],
  ["a NaN spreads through a maximum", () => cummax([1, NaN, Infinity]), Float64Array.of(1, NaN, NaN)],
  ["of two zeros the earlier stays", () => cummax([-0, 0]), Float64Array.of(-0, -0)],
  ["a sum skips NaN, null and undefined", () => cumsum([2, NaN, null, 3, undefined], { skipNaN: true }), Float64Array.of(2, 2, 2, 5, 5)],
  ["a product skips them", () => cumprod([null, 2, NaN, 3], { skipNaN: true }), Float64Array.of(1, 2, 2, 6)],
  ["gaps among BigInts", () => cummin([7n, null, 5n, undefined], { skipNaN: true }), BigInt64Array.of(7n, 7n, 5n, 5n)],
  ["gaps among integers", () => cumprod([3, NaN, null, 2], { skipNaN: true, type: "int32" }), Int32Array.of(3, 3, 3, 6)],
  ["gaps among unsigned integers", () => cummin([5, null], { skipNaN: true, type: "uint64" }), BigUint64Array.of(5n, 5n)],
  ["gaps in a tensor's plain data", () => cummax({ type: "int8", data: [-4, null], dims: [2] }, { skipNaN: true }).data, Int8Array.of(-4, -4)],
  ["nothing but holes", () => cumsum(Array(2), { skipNaN: true }), Float64Array.of(0, 0)],
  ["a NaN that the sum itself makes stays", () => [...cumsum([Infinity, -Infinity, 1], { skipNaN: true })], [Infinity, NaN, NaN]],
  ["each group starts from zero", () => cumsum(seven, { offsets: [0, 3, 3, 7] }), Int32Array.of(1, 3, 6, 4, 9, 15, 22)],
  ["groups in reverse keep their bounds", () => cumsum(seven, { offsets: [0n, 2n, 7n], reverse: true }), Int32Array.of(3, 2, 25, 22, 18, 13, 7)],
  ["each group starts from a scalar initial", () => cumsum(seven, { offsets: [0, 6, 7], initial: 10, exclusive: true }), Int32Array.of(10, 11, 13, 16, 20, 25, 10)],
  ["offsets may be a tensor", () => cummin(seven, { offsets: of("int64", [0, 5, 7]) }), Int32Array.of(1, 1, 1, 1, 1, 6, 6)],
  ["offsets count flattened elements", () => cumsum(grid, { flatten: true, offsets: [0, 4, 6] }).data, Int32Array.of(1, 3, 6, 10, 5, 11)],
  ["an empty axis has one offset", () => cumsum(new Int32Array(0), { offsets: [0] }), new Int32Array(0)],
  ["an initial for each row", () => cumsum(grid, { axis: 1, initial: [10, 20] }).data, Int32Array.of(11, 13, 16, 24, 29, 35)],
  ["an initial for each column", () => cummax(grid, { axis: 0, initial: Int32Array.of(9, 3, 0) }).data, Int32Array.of(9, 3, 3, 9, 5, 6)],
  ["an initial may keep the axis as a dim of 1", () => cumsum(grid, { axis: 1, initial: of("int32", [[10], [20]]) }).data, Int32Array.of(11, 13, 16, 24, 29, 35)],
  ["no rows need no initial values", () => cumsum(of("int32", [], [0, 3]), { axis: 1, initial: [] }).data, new Int32Array(0)],
  ["a plain array is read as the type", () => cumsum([101, 7], { type: "int64" }), BigInt64Array.of(101n, 108n)],
  ["floats round", () => cummax([0.1], { type: "float32" }), Float32Array.of(0.1)],
];
for (const [name, call, want] of examples) test(name, () => assert.deepEqual(call(), want));

// biome-ignore format: one row a line
const refusals = [
  ["offsets that decrease", { offsets: [0, 3, 2, 3] }, "offsets[2] is 2 after 3"],
  ["offsets that start late", { offsets: Int32Array.of(1, 3) }, "offsets", "start at 0"],
  ["offsets that end early", { offsets: [0, 2] }, "offsets ends at 2", "3"],
  ["offsets that wrap to good ones", { offsets: BigInt64Array.of(0n, 2n ** 32n + 3n) }, "4294967299"],
  ["no offsets", { offsets: [] }, "offsets is empty"],
  ["a negative offset", { offsets: [0, -1, 3] }, "element 1 of offsets", "-1"],
  ["a fraction among the offsets", { offsets: [0, 1.5, 3] }, "element 1 of offsets", "1.5"],
  ["offsets of floats", { offsets: Float32Array.of(0, 3) }, "offsets", "float32", "integers"],
  ["offsets of rank 2", { offsets: of("int32", [[0, 3]]) }, "offsets", "[1, 2]"],
  ["a number for offsets", { offsets: 3 }, "offsets"],
  ["offsets on two axes", { axis: [0, 1], offsets: [0, 2] }, "offsets", "one axis"],
  ["offsets with includeInitial", { offsets: [0, 3], includeInitial: true }, "offsets", "includeInitial"],
  ["offsets with an initial for each row", { offsets: [0, 3], initial: [1, 2] }, "initial", "offsets"],
  ["an initial for each of the wrong axis", { initial: Int32Array.of(1, 2, 3) }, "initial has 3", "[2]"],
  ["an empty initial", { initial: [] }, "initial has 0"],
  ["a fraction among the initial values", { initial: [1, 0.5] }, "element 1 of initial", "int32"],
  ["a skipNaN that is a string", { skipNaN: "yes" }, "skipNaN"],
];
for (const [name, options, ...facts] of refusals) {
  test(`refuses ${name}, and leaves out alone`, () => {
    for (const [scanName, scan] of Object.entries(ALL_SCANS)) {
      const out = new Int32Array(6).fill(-7);
      assert.throws(
        () => scan(grid, { axis: 1, out, ...options }),
        refusal("invalid-argument", scanName, ...facts),
      );
      assert.deepEqual(out, new Int32Array(6).fill(-7));
    }
  });
}

// biome-ignore format: one row a line
const badInputs = [
  ["a gap without skipNaN", () => cumsum([1, null]), "element 1", "skipNaN"],
  ["a fraction for int64", () => cumsum([1, 2.5], { type: "int64" }), "element 1", "2.5", "int64"],
  ["a fraction among gaps", () => cumsum([null, 2.5], { type: "int32", skipNaN: true }), "element 1", "2.5"],
  ["strings with gaps", () => cummax(["a"], { skipNaN: true }), "string"],
  ["a maximum in a narrower type", () => cummax(Int32Array.of(1), { type: "int8" }), "int8", "int32"],
  ["initial values of transposed dims", () => cumsum(of("int32", [], [2, 3, 4]), { axis: 2, initial: of("int32", [], [3, 2]) }), "[3, 2]", "[2, 3]"],
];
for (const [name, call, ...facts] of badInputs)
  test(`refuses ${name}`, () => assert.throws(call, refusal("invalid-argument", ...facts)));

/** Options that go together, for a scan along one axis. */
function randomOptions(random, type, dims, axis) {
  const { includeInitial, initial, ...options } = randomScanOptions(random, axis);
  const scalar = initial === undefined ? {} : { initial: type === "bool" ? 1 : initial };
  const more = random.pick([
    () => ({ ...scalar, offsets: randomOffsets(random, dims[axis]) }),
    () => ({ includeInitial, initial: randomInitials(random, type, dims, axis) }),
    () => ({ ...scalar, includeInitial }),
  ]);
  return { axis, ...options, ...more(), skipNaN: random.chance(0.4) };
}

for (const name of Object.keys(ALL_SCANS)) {
  test(`${name}: random small tensors of every type, with every option`, () => {
    const random = seeded(name);
    for (const type of name in EXTREMA ? ["bool", ...NUMBERS] : NUMBERS) {
      for (let round = 0; round < 25; round++) {
        const dims = random.list(random.int(1, 3), () => (random.chance(0.03) ? 0 : random.int(1, 5)));
        const axis = random.int(0, dims.length - 1);
        dims[random.pick([axis, axis, dims.length - 1])] = random.int(1, 150);
        const several = {
          axis: random.distinct(dims.length),
          skipNaN: random.chance(0.5),
          ...randomScanOptions(random, [0, 1]),
        };
        const options = random.chance(0.2) ? several : randomOptions(random, type, dims, axis);
        checkScan(random, { name, from: type, type, dims, ...options }, 3);
      }
    }
  });

  test(`${name}: every option over several windows`, () => {
    const random = seeded(`${name} windows`);
    const types = [
      ["float32", "float32"],
      ["float64", "float64"],
      ["int64", "int64"],
      ["float16", "float16"],
      ["uint8", "int32"],
    ];
    for (let round = 0; round < 15; round++) {
      const [from, type] = types[round % types.length];
      const n = WINDOW_BYTES / Math.max(bitsOf(type) / 8, 4);
      const dims = random.pick([
        [1, 2 * n + 9, 1],
        [2, n + 5, 1],
        [n / 4, 9, 1],
        [2, n / 2, 3],
        [1, 3, n + 1],
      ]);
      checkScan(random, { name, from, type, dims, ...randomOptions(random, type, dims, 1) }, 3);
    }
  });
}

for (const name of Object.keys(EXTREMA)) {
  test(`${name}: narrow integers whose accumulators just fit a window, and just do not`, () => {
    const random = seeded(`${name} narrow`);
    const n = WINDOW_BYTES / 4;
    for (const type of ["int8", "uint8", "int16", "uint16"]) {
      for (const dims of [
        [1, n, 1],
        [1, n + 1, 1],
        [1, 4, n / 4],
        [1, 3, n / 4 + 1],
        [n / 8, 2, 3],
      ])
        checkScan(random, { name, from: type, type, dims, ...randomScanOptions(random, 1), axis: 1 }, 3);
    }
  });
}

test("the extrema of a few narrow integers keep their class, and start from their type's limit", () => {
  assert.deepEqual(cummax(Buffer.of(1, 200, 3)), Buffer.of(1, 200, 200));
  assert.deepEqual(cummin(Uint8ClampedArray.of(200, 3), { exclusive: true }), Uint8ClampedArray.of(255, 200));
  assert.deepEqual(cummax(Int8Array.of(-5, 3), { exclusive: true }), Int8Array.of(-128, -5));
  assert.deepEqual(
    cummin(Uint16Array.of(3, 60000), { exclusive: true, reverse: true }),
    Uint16Array.of(60000, 65535),
  );
  assert.deepEqual(cummax(Int16Array.of(-9, 3), { initial: -4 }), Int16Array.of(-4, 3));
});

for (const type of ["float32", "float64"]) {
  test(`${type}: each segment has the bits of a call of its own`, () => {
    const random = seeded(type);
    for (const [length, longest, width] of [
      [3000, 20, 1],
      [70_000, 3000, 1],
      [90_000, 60_000, 1],
      [30_000, 200, 3],
    ]) {
      for (const flags of span(0, 3)) {
        const x = tabulate(type, [length, width], () => random.fraction() - 0.3);
        const offsets = Array.from(randomOffsets(random, length, longest), Number);
        const options = { axis: 0, exclusive: (flags & 1) > 0, reverse: flags > 1 };
        const separately = { ...x, data: x.data.slice() };
        for (let i = 1; i < offsets.length; i++) {
          const data = separately.data.subarray(offsets[i - 1] * width, offsets[i] * width);
          cumsum({ data, dims: [data.length / width, width] }, { ...options, out: data });
        }
        assertSameBits(
          cumsum(x, { ...options, offsets }),
          separately,
          show({ length, longest, width, options }),
        );
      }
    }
  });
}

test("the initial values may be the last row of the out that is overwritten", () => {
  for (const rows of [4, 30_000]) {
    const x = tabulate("int32", [rows, 3], (index) => 1 + (index % 3));
    const out = new Int32Array(3 * rows);
    for (let block = 0; block < 3; block++) cumsum(x, { axis: 0, initial: out.subarray(-3), out });
    assert.deepEqual([...out.subarray(-3)], [3 * rows, 6 * rows, 9 * rows]);
  }
});

test("the offsets may be the out that is overwritten, ordinary or resident", () => {
  const length = 100_000;
  const ones = new Int32Array(length).fill(1);
  const check = (out) => {
    for (let i = 0; i < length; i++) out[i] = Math.max(2 * i - length + 2, 0);
    assert.deepEqual(
      cumsum(ones, { offsets: out, out }),
      ones.map((_, i) => 1 + (i % 2)),
    );
  };
  check(new Int32Array(length));
  using(alloc("int32", [length]), ({ data }) => check(data));
});
