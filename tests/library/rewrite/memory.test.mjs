// The engine caps this process's memory, so this test has a file of its own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setFlagsFromString } from "node:v8";
import { rewriteModel } from "scanpad/rewrite";
import { refusal } from "../../support/assertions.mjs";
import { ints, pad, through } from "./models.mjs";

setFlagsFromString("--wasm-max-mem-pages=512");

test("rewrite: a check that does not fit in memory is reported as out-of-memory", () => {
  const padding = (width) => through([pad()], { initializers: [ints("pads", [width, 0])] });
  assert.throws(() => rewriteModel(padding(2 ** 23), { without: ["Pad"] }), refusal("out-of-memory"));
  assert.equal(rewriteModel(padding(2), { without: ["Pad"] }).changes.length, 1);
});
