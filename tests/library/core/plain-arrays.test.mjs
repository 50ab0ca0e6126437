// Plain arrays are stored by loops that take four values at a time, into memory that later calls reuse.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cumsum, pad } from "scanpad";
import { refusal } from "../../support/assertions.mjs";

// biome-ignore format: one row a line
const edges = [
  ["bool", [0, 1], [2, -1]],
  ["int8", [-128, 127], [-129, 128]],
  ["uint8", [0, 255], [-1, 256]],
  ["int16", [-32768, 32767], [-32769, 32768]],
  ["uint16", [0, 65535], [-1, 65536]],
  ["int32", [-(2 ** 31), 2 ** 31 - 1], [-(2 ** 31) - 1, 2 ** 31, 0.5, NaN]],
  ["uint32", [2 ** 31, 2 ** 32 - 1], [-1, 2 ** 32, Infinity]],
  ["int64", [-(2 ** 40), 2n ** 63n - 1n], [2 ** 53, 2n ** 63n]],
  ["uint64", [2 ** 31, 2n ** 64n - 1n], [-1, -1n]],
  ["float32", [-0, NaN, -Infinity, 2 ** 128 - 2 ** 104], [2 ** 128, -1e39]],
  ["float64", [-0, NaN, Number.MAX_VALUE], [10n ** 400n]],
];
for (const [type, held, refused] of edges) {
  test(`the edges of ${type} are kept or refused wherever they stand in a plain array`, () => {
    for (const other of [1, 1n]) {
      for (let at = 0; at < 7; at++) {
        const read = (value) => pad(Array(7).fill(other).with(at, value), [0, 0], { type });
        const stored = type.endsWith("int64") ? BigInt : Number;
        for (const value of held)
          assert.deepEqual([...read(value)], Array(7).fill(other).with(at, value).map(stored));
        for (const value of [...refused, "1", null])
          assert.throws(() => read(value), refusal("invalid-argument", `element ${at} of`));
      }
    }
  });
}

test("a getter that calls scanpad does not disturb the plain array that is being read", () => {
  const nines = () => cumsum([9, 9, 9, 9, 9, 9]);
  const first = nines();
  const sly = Object.defineProperty([1, 1, 1, 1, 1, 0], 5, { get: () => nines()[0] });
  assert.deepEqual([...cumsum(sly)], [1, 2, 3, 4, 5, 14]);
  assert.deepEqual([...first], [9, 18, 27, 36, 45, 54]);
});
