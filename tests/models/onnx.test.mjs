// ONNX's own conformance cases, from the package that toolchain/onnx.txt pins.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checkOutputs, isRunnable, load, official } from "./cases.mjs";
import { within } from "./compare.mjs";

const supported = official.filter(isRunnable);

// A case that is wrongly refused as unsupported would otherwise just drop out of the list.
test("scanpad supports as many cases as docs/operators.md says", () => {
  const page = readFileSync(new URL("../../docs/operators.md", import.meta.url), "utf8");
  assert.equal(supported.length, Number(/passes all (\d+)/.exec(page)[1]));
});

for (const testCase of supported) {
  test(testCase.title, async (t) => {
    checkOutputs(await load(t, testCase), testCase, within({ rtol: 1e-3, atol: 1e-7 }));
  });
}
