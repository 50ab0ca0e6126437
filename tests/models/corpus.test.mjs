// The corner cases and the invalid models of the optional corpus.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cumsum, ScanpadError } from "scanpad";
import { checkOutputs, corners, dataSets, feedsFor, invalid, load } from "./cases.mjs";
import { sameBits, sameBitsButNaN, sameBitsButNaNAndZero } from "./compare.mjs";

for (const testCase of corners) {
  const hasScan = /CumSum|CumProd/.test(readFileSync(testCase.path, "latin1"));
  if (hasScan) {
    test(`${testCase.title}, sequential`, async (t) => {
      checkOutputs(await load(t, testCase, { sequential: true }), testCase, sameBitsButNaN);
    });
  }
  if (!testCase.name.includes("_order_")) {
    test(testCase.title, async (t) => {
      checkOutputs(await load(t, testCase), testCase, hasScan ? sameBitsButNaNAndZero : sameBits);
    });
  }
}

for (const testCase of invalid) {
  test(`${testCase.title} is refused`, async (t) => {
    const [{ inputs }] = dataSets(testCase);
    const attempt = async () => {
      const model = await load(t, testCase);
      model.run(feedsFor(model, inputs));
    };
    await assert.rejects(attempt, (error) => {
      assert.ok(error instanceof ScanpadError, error);
      assert.match(error.code, /^(invalid-argument|invalid-model|unsupported|out-of-memory)$/);
      return true;
    });
    assert.deepEqual(cumsum(Int32Array.of(1, 2, 3)), Int32Array.of(1, 3, 6), "the next call works");
  });
}
