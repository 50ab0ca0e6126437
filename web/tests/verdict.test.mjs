import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./source.mjs";

const { verdictOn } = await importSource("speed/verdict.ts");

/** Each has the loop's time over scanpad's at 256, 1,024, 4,096 and 16,384 elements. */
// biome-ignore format: a table
const CASES = [
  ["a crossing", [0.25, 1, 2, 3], "beats the loop from 4K elements, and is up to 3.0 times as fast. scanpad loses to the loop at 256 elements, and takes up to 4.0 times as long. scanpad ties with the loop at 1K elements."],
  ["wins alone", [2, 2, 2, 5], "beats the loop at every size, and is up to 5.0 times as fast."],
  ["losses alone", [0.5, 0.8, 0.8, 0.8], "loses to the loop at every size, and takes up to 2.0 times as long."],
  ["ties alone", [0.95, 1, 1.05, 1], "ties with the loop at every size."],
  ["a lead that does not last", [0.5, 2, 2, 0.5], "beats the loop at 1K to 4K elements, and is up to 2.0 times as fast. scanpad loses to the loop at 256 and 16K elements, and takes up to 2.0 times as long."],
];

for (const [name, ratios, expected] of CASES) {
  test(`the speed view words ${name}`, () => {
    const measurements = ratios.map((loop, i) => ({
      size: 256 * 4 ** i,
      milliseconds: { scanpad: 1, loop },
      ratios: [loop],
    }));
    assert.equal(verdictOn(measurements), `scanpad ${expected}`);
  });
}

test("the speed view calls no tie where the rounds disagree, unless all of them are close", () => {
  const verdict = (loop, ratios) => verdictOn([{ size: 256, milliseconds: { scanpad: 1, loop }, ratios }]);
  const unsteady = "The machine was too unsteady to tell which is faster at every size.";
  assert.equal(verdict(3.7, [3.7, 0.98, 4]), unsteady);
  assert.equal(verdict(1.02, [0.3, 1.02, 3]), unsteady);
  assert.equal(verdict(1.02, [0.97, 1.02, 1.05]), "scanpad ties with the loop at every size.");
});
