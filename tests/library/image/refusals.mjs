import assert from "node:assert/strict";
import { test } from "node:test";
import { padImage } from "scanpad";
import { refusal } from "../../support/assertions.mjs";

/** Adds a test for each `[name, image, options, ...facts]`. The facts must be in the message. */
export function testRefusals(rows, outLength = 16) {
  for (const [name, image, options, ...facts] of rows) {
    test(`padImage refuses ${name}, and leaves out alone`, () => {
      const out = new Uint8Array(outLength).fill(77);
      assert.throws(
        () => padImage(image, { ...options, out }),
        refusal("invalid-argument", "padImage", ...facts),
      );
      assert.deepEqual(out, new Uint8Array(outLength).fill(77));
    });
  }
}
