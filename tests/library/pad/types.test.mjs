// The option `type` of pad and padTo.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pad, padTo } from "scanpad";
import { assertSameValues, refusal, show } from "../../support/assertions.mjs";
import { convert, of, randomBits, tabulate } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad } from "../../support/reference.mjs";
import { MODES } from "../support/check-pad.mjs";
import { ROUTES } from "../support/routes.mjs";
import { dimsOfAbout, WINDOW_BYTES } from "../support/sizes.mjs";

// biome-ignore format: one row a line
const cases = [
  ["token ids", () => padTo([101, 7], 4, { type: "int64" }), BigInt64Array.of(101n, 7n, 0n, 0n)],
  ["floats, which round", () => pad([0.1], [0, 1], { type: "float32", value: 0.2 }), Float32Array.of(0.1, 0.2)],
  ["an empty list", () => padTo([], 2, { type: "uint8", value: 9 }), Uint8Array.of(9, 9)],
  ["BigInts that fit a narrower type", () => pad([1n], 0, { type: "int16" }), Int16Array.of(1)],
  ["a fill that only the wider type holds", () => pad(Uint8Array.of(1), 1, { type: "int16", value: -100 }), Int16Array.of(-100, 1, -100)],
  ["a tensor's plain data", () => pad({ data: [1], dims: [1, 1] }, 0, { type: "int8" }), of("int8", [[1]])],
];
for (const [name, call, expected] of cases)
  test(`type reads ${name}`, () => assert.deepEqual(call(), expected));

const out = new Int32Array(2).fill(-1);
// biome-ignore format: one row a line
const refused = [
  ["a fraction for int64", () => padTo([1, 2.5], 3, { type: "int64" }), "element 1", "2.5", "int64"],
  ["a value out of range", () => pad([1, 2 ** 31], 0, { type: "int32", out }), "2147483648"],
  ["a narrower type", () => pad(Float32Array.of(1, 2), 0, { type: "int32", out }), "int32", "float32 or float64"],
  ["a type without the sign", () => pad(Int8Array.of(1), 0, { type: "uint32" }), "uint32", "int8"],
  ["strings as numbers", () => pad({ type: "string", data: ["1", "2"], dims: [2] }, 0, { type: "int32", out }), "string"],
  ["an out of the input's type", () => pad(Int32Array.of(1, 2), 0, { type: "int64", out }), "out", "int64"],
];
for (const [name, call, ...facts] of refused) {
  test(`type refuses ${name}`, () => {
    assert.throws(call, refusal("invalid-argument", ...facts));
    assert.deepEqual([...out], [-1, -1]);
  });
}

const WIDENINGS = [
  ["uint8", "float32"],
  ["uint8", "int16"],
  ["int8", "int64"],
  ["bool", "uint8"],
  ["int32", "float64"],
  ["uint32", "uint64"],
  ["int64", "float32"],
  ["float16", "float32"],
  ["float32", "float64"],
];

test("a widening pad is the pad of the widened input, on every route", () => {
  const random = seeded("widening pads");
  for (let round = 0; round < 200; round++) {
    const [from, type] = random.pick(WIDENINGS);
    const dims = dimsOfAbout(
      random,
      round % 25 === 0 ? WINDOW_BYTES / 2 : random.int(1, 200),
      random.int(1, 3),
    );
    const isCounted = from === "bool" || from === "int64";
    const x = isCounted
      ? tabulate(from, dims, () => random.int(0, from === "bool" ? 1 : 9999))
      : randomBits(random, from, dims);
    const pairs = dims.map((dim) => [random.int(dim > 1 ? -1 : 0, 1), random.int(0, 1)]);
    const mode = random.pick(MODES);
    const expected = referencePad(convert(x, type), pairs, { mode, fill: of(type, 3) });
    const call = (input, into) => pad(input, pairs, { mode, type, value: 3, out: into });
    const label = `${from} [${dims}] to ${type} by ${show(pairs)} in mode ${mode}`;
    assertSameValues(call(x), expected, label);
    for (const [route, run] of Object.entries(ROUTES))
      assertSameValues(run(call, x, expected), expected, `${label}, through ${route}`);
  }
});
