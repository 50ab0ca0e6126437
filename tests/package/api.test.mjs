// The public interface changes only on purpose. After a deliberate change to the types, run this with
// UPDATE_SNAPSHOTS=1 and review the difference. That cannot hide a break: types.test.mjs holds the
// package to the released declarations, which are never rewritten.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { createApp } from "./app.mjs";
import { pinnedText, readDeclarations } from "./declarations.mjs";

const SNAPSHOT = new URL("snapshots/api.txt", import.meta.url);

const VALUES = {
  scanpad: [
    "ScanpadError",
    "alloc",
    "cummax",
    "cummin",
    "cumprod",
    "cumsum",
    "init",
    "memoryUsage",
    "pad",
    "padImage",
    "padSequences",
    "padTo",
    "padsFor",
    "readFrame",
    "toSource",
    "toSourceImage",
  ],
  "scanpad/onnx": [
    "createNode",
    "decodeTensor",
    "encodeTensor",
    "inspectModel",
    "loadModel",
    "parseModel",
    "parseNode",
  ],
  "scanpad/rewrite": ["rewriteModel"],
};

const app = createApp();
const require = createRequire(join(app, "package.json"));
const installed = join(app, "node_modules", "scanpad");
const { exports: paths } = require("scanpad/package.json");
const entries = {
  scanpad: readDeclarations(installed, paths["."].types),
  "scanpad/onnx": readDeclarations(installed, paths["./onnx"].types),
  "scanpad/rewrite": readDeclarations(installed, paths["./rewrite"].types),
};
const reference = readFileSync(join(root, "docs", "api.md"), "utf8");

test("the package has these paths and no others", () => {
  assert.deepEqual(Object.keys(paths), [
    ".",
    "./onnx",
    "./rewrite",
    "./scanpad.wasm",
    "./scanpad.*",
    "./package.json",
  ]);
});

for (const [entry, names] of Object.entries(VALUES)) {
  const values = entries[entry].exports.filter(({ isValue }) => isValue);

  test(`${entry} exports these names, at run time and in its types`, () => {
    assert.deepEqual(Object.keys(require(entry)), names);
    assert.deepEqual(
      values.map(({ name }) => name),
      names,
    );
  });

  test(`${entry}: each function and class has TSDoc with an example`, () => {
    const lacking = values.filter(({ summary, hasExample }) => !summary || !hasExample);
    assert.deepEqual(
      lacking.map(({ name }) => name),
      [],
    );
  });

  test(`${entry}: docs/api.md mentions every exported name`, () => {
    const lacking = entries[entry].exports.filter(({ name }) => !new RegExp(`\`${name}\\b`).test(reference));
    assert.deepEqual(
      lacking.map(({ name }) => name),
      [],
    );
  });
}

test("the exported types are those of the snapshot", () => {
  const text = pinnedText(entries);
  if (process.env.UPDATE_SNAPSHOTS) writeFileSync(SNAPSHOT, text);
  assert.equal(text, readFileSync(SNAPSHOT, "utf8"));
});
