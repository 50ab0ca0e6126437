// A list of fills that is longer than a window: the result is right, and the wasm memory stays small.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryUsage, pad, padSequences } from "scanpad";
import { assertSameBits } from "../../support/assertions.mjs";
import { convert, randomBits } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad } from "../../support/reference.mjs";
import { referenceSequences } from "../support/reference-jobs.mjs";
import { ROUTES } from "../support/routes.mjs";
import { MiB, WINDOW_BYTES } from "../support/sizes.mjs";

test("40 MiB of fills pass through less than 32", () => {
  const value = new Float64Array(5 * MiB).fill(7);
  const row = { data: new Float64Array(value.length).fill(1), dims: [1, value.length] };
  const ends = ({ data }) => [data[0], data.at(-1)];
  assert.deepEqual(ends(pad(row, [0, 1], { axes: 0, value })), [1, 7]);
  assert.deepEqual(ends(pad(row, [0, 1], { axes: 0, value, mode: "edge" })), [1, 1]);
  assert.deepEqual(ends(padSequences([row], { length: 2, value })), [1, 7]);
  assert.ok(memoryUsage().heapBytes < 32 * MiB, `the memory grew to ${memoryUsage().heapBytes}`);
});

const WIDTH = WINDOW_BYTES / 4 + 3;

for (const from of ["int32", "int8"]) {
  test(`a long list of int32 fills pads ${from} on every route`, () => {
    const random = seeded(from);
    const x = randomBits(random, from, [2, 2, WIDTH]);
    const fill = randomBits(random, "int32", [WIDTH]);
    const options = { type: "int32", value: fill };
    const pads = [
      [1, -1],
      [1, 1],
    ];
    const padded = referencePad(convert(x, "int32"), pads, { axes: [0, 1], fill });
    const batch = referenceSequences([x], { type: "int32", length: 3, align: "end" }, fill);
    for (const [route, run] of Object.entries(ROUTES)) {
      assertSameBits(
        run((input, out) => pad(input, pads, { ...options, axes: [0, 1], out }), x, padded),
        padded,
        route,
      );
      const stack = (input, out) => padSequences([input], { ...options, length: 3, align: "end", out });
      assertSameBits(run(stack, x, batch), batch, route);
    }
  });
}
