// What pad gives: worked examples, fills, then random small cases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pad } from "scanpad";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { ALL_TYPES, bitsOf, INTEGERS, of, rangeOf, zeros } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad } from "../../support/reference.mjs";
import { checkPad, MODES } from "../support/check-pad.mjs";
import { span } from "../support/sizes.mjs";

// biome-ignore format: one row a line
const alongOneAxis = [
  ["constant fills with zero", [1, 2, 3], [2, 1], "constant", [0, 0, 1, 2, 3, 0]],
  ["edge repeats the ends", [1, 2, 3], [2, 1], "edge", [1, 1, 1, 2, 3, 3]],
  ["reflect leaves the end out", [1, 2, 3], [2, 1], "reflect", [3, 2, 1, 2, 3, 2]],
  ["symmetric takes the end in", [1, 2, 3], [2, 1], "symmetric", [2, 1, 1, 2, 3, 3]],
  ["wrap goes round", [1, 2, 3], [2, 1], "wrap", [2, 3, 1, 2, 3, 1]],
  ["reflect keeps reflecting", [1, 2, 3], [0, 6], "reflect", [1, 2, 3, 2, 1, 2, 3, 2, 1]],
  ["symmetric keeps reflecting", [1, 2], [5, 0], "symmetric", [1, 1, 2, 2, 1, 1, 2]],
  ["wrap keeps wrapping", [1, 2], [3, 3], "wrap", [2, 1, 2, 1, 2, 1, 2, 1]],
  ["reflect repeats a single element", [7], [2, 1], "reflect", [7, 7, 7, 7]],
  ["crops before it pads", [1, 2, 3, 4], [-2, 3], "reflect", [3, 4, 3, 4, 3]],
  ["a crop beyond the data leaves fill", [1, 2, 3, 4], [-5, 3], "constant", [0, 0]],
  ["a crop to nothing, in any mode", [1, 2], [-1, -1], "wrap", []],
  ["an empty input is filled", [], [1, 1], "constant", [0, 0]],
];
for (const [name, values, pair, mode, want] of alongOneAxis) {
  test(`pad: ${name}`, () => {
    const x = of("int32", values);
    assertSameBits(pad(x, pair, { mode }), of("int32", want));
    assertSameBits(referencePad(x, [pair], { mode }), of("int32", want), "the reference");
  });
}

const square = of("uint8", [1, 2, 3, 4], [2, 2]);

// biome-ignore format: one row a line
const forms = [
  ["one number pads every side", 1, {}, [[0, 0, 0, 0], [0, 1, 2, 0], [0, 3, 4, 0], [0, 0, 0, 0]]],
  ["one BigInt pads the chosen axes", 1n, { axes: [1] }, [[0, 1, 2, 0], [0, 3, 4, 0]]],
  ["a single pair pads one axis", [1n, 0], { axes: [-2] }, [[0, 0], [1, 2], [3, 4]]],
  ["pairs follow the order of axes", [[1, 0], [0, -1]], { axes: [1, 0] }, [[0, 1, 2]]],
  ["no axes pad nothing", [], { axes: [] }, [[1, 2], [3, 4]]],
  ["a value for each channel", [1, 0], { axes: [0], value: [8, 9] }, [[8, 9], [1, 2], [3, 4]]],
];
for (const [name, pads, options, want] of forms) {
  test(`pad: ${name}`, () => assertSameBits(pad(square, pads, options), of("uint8", want)));
}

test("pad: rank 0 is copied", () => assertSameBits(pad(of("float32", 5), []), of("float32", 5)));

// biome-ignore format: one row a line
const fills = [
  ["float16", 2.5], ["bfloat16", -2.5], ["float32", 0.1], ["float64", 0.1], ["float32", -0], ["float16", -0],
  ["float32", -Infinity], ["float16", Infinity], ["float32", 3n], ["int32", 3n], ["int64", -3],
  ["bool", true], ["bool", 1], ["string", "<pad>"],
  ...INTEGERS.flatMap((type) => rangeOf(type).map((end) => [type, end])),
];
for (const [type, value] of fills) {
  test(`pad: fills ${type} with the ${typeof value} ${value}`, () => {
    assertSameBits(pad(zeros(type, [0]), 1, { value }), of(type, [value, value]));
  });
}

for (const [type, value, bytes] of [
  ["int4", -8, [0x88, 0x08]],
  ["uint4", 15, [0xff, 0x0f]],
  ["int2", -2, [0b101010]],
  ["uint2", 1, [0b010101]],
]) {
  test(`pad: fills ${type} with ${value}, and leaves the spare bits zero`, () => {
    assert.deepEqual([...pad(zeros(type, [0]), [3, 0], { value }).data], bytes);
  });
}

test("pad: spare bits of a packed input do not reach the result", () => {
  const x = { type: "uint4", data: Uint8Array.of(0xf1), dims: [1] };
  assert.deepEqual([...pad(x, [0, 1]).data, ...pad(x, 0).data], [0x01, 0x01]);
});

// biome-ignore format: one row a line
const unfit = [
  ["int32", 1.5], ["int32", NaN], ["uint8", Infinity], ["int64", 0.5], ["int64", 2 ** 53 + 2], ["bool", 2], ["int4", 8],
  ["uint2", 4], ["float16", 1e5], ["float32", 1e39], ["float32", "seven"], ["string", 7], ["complex64", 1],
  ["float8e5m2", 1], ["float4e2m1", 1],
  ...INTEGERS.flatMap((type) => [[type, rangeOf(type)[0] - 1n], [type, rangeOf(type)[1] + 1n]]),
];
for (const [type, value] of unfit) {
  test(`pad: refuses to fill ${type} with ${value}`, () => {
    assert.throws(() => pad(zeros(type, [1]), 1, { value }), refusal("invalid-argument", "value", type));
  });
}

for (const mode of MODES) {
  test(`pad: every ${mode} amount from -5 to 9 on lengths 0 to 4`, () => {
    const random = seeded(mode);
    for (const length of span(0, 4)) {
      for (const pair of span(-5, 9).flatMap((before) => span(-5, 9).map((after) => [before, after]))) {
        checkPad(random, { type: "int16", dims: [length], pairs: [pair], mode }, 0);
      }
    }
  });
}

for (const type of ALL_TYPES) {
  test(`pad: random ${type} tensors of rank 1 to 5`, () => {
    const random = seeded(type);
    for (let round = 0; round < 60; round++) {
      const rank = random.int(1, 5);
      const dims = random.list(rank, () => (random.chance(0.03) ? 0 : random.int(1, rank > 3 ? 4 : 7)));
      const chosen = random.chance(0.5) ? random.distinct(rank, random.int(1, rank)) : undefined;
      const amount = () => random.pick([0, 0, 0, 1, 1, 2, -1, random.int(-3, rank > 3 ? 3 : 12)]);
      const pairs = random.list(chosen?.length ?? rank, () => [amount(), amount()]);
      const axes = chosen?.map((axis) => (random.chance(0.5) ? axis : axis - rank));
      checkPad(random, { type, dims, pairs, axes, mode: random.pick(MODES) }, 3);
    }
  });
}

for (const type of ["uint8", "float16", "float32", "int64", "complex128", "uint4", "int2"]) {
  test(`pad: every ${type} row length and border around a vector`, () => {
    const random = seeded(type);
    for (const length of span(1, Math.max(Math.ceil(280 / bitsOf(type)), 20))) {
      for (const mode of MODES) {
        const pair = [random.int(0, 35), random.pick([0, 1, length - 1, length, random.int(0, 35)])];
        checkPad(random, { type, dims: [random.int(1, 5), length], pairs: [pair], axes: [1], mode }, 1);
      }
    }
  });
}

for (const type of ["uint8", "bool", "float16", "float32", "int64", "string"]) {
  test(`pad: ${type} pixels of 1 to 20 channels`, () => {
    const random = seeded(type);
    for (const channels of span(1, 20)) {
      for (const mode of MODES) {
        const pairs = random.list(2, () => [random.int(-1, 6), random.int(0, 6)]);
        const dims = [random.int(2, 4), random.int(2, 9), channels];
        checkPad(random, { type, dims, pairs, axes: [0, 1], mode, perChannel: mode === "constant" }, 1);
      }
    }
  });
}
