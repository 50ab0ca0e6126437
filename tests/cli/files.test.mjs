import assert from "node:assert/strict";
import { test } from "node:test";
import { writeFiles } from "../../dist/cli/files.js";
import { workspace } from "./support.mjs";

test("a write that fails half way leaves the folder as it was", (t) => {
  const { path, list, read } = workspace(t, { first: "earlier" });
  function* breaksOff() {
    yield "half";
    throw new Error("the disk is full");
  }
  const files = [
    { path: path("first"), content: ["later"] },
    { path: path("second"), content: breaksOff() },
  ];
  assert.throws(() => writeFiles(files, []), /cannot write .*second: the disk is full/);
  assert.deepEqual(list(), ["first"]);
  assert.equal(read("first"), "earlier");
});

test("a file in the place of the folder is named", (t) => {
  const { path } = workspace(t, { out: "" });
  assert.throws(() => writeFiles([{ path: path("out/y"), content: [] }], []), /out.y: not a directory/);
});
