// The tests of one Node program against an app.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { reportOf } from "./app.mjs";
import { FROM_FILES, FROM_VIEWS } from "./expected.mjs";

const cases = [
  { name: "import", args: ["import.js"], want: FROM_FILES },
  { name: "require", args: ["require.cjs"], want: { ...FROM_FILES, isOneCopy: true } },
  { name: "without eval", args: ["--disallow-code-generation-from-strings", "import.js"], want: FROM_FILES },
  { name: "subarrays with an offset", args: ["vm.js", "own", "ArrayBuffer"], want: FROM_VIEWS },
  { name: "views of a SharedArrayBuffer", args: ["vm.js", "own", "SharedArrayBuffer"], want: FROM_VIEWS },
  { name: "arrays of a vm context", args: ["vm.js", "vm", "ArrayBuffer"], want: FROM_VIEWS },
  { name: "shared arrays of a vm context", args: ["vm.js", "vm", "SharedArrayBuffer"], want: FROM_VIEWS },
];

export function testNode(app, title, node) {
  for (const { name, args, want } of cases) {
    test(`${title}: ${name}`, () => assert.deepEqual(reportOf(node, args, app), want));
  }
  test(`${title}: the command line`, () => {
    const command = [
      join("node_modules", "scanpad", "dist", "cli", "main.js"),
      "inspect",
      "public/models/whole.onnx",
      "--json",
    ];
    assert.deepEqual(reportOf(node, command, app).operators, FROM_FILES.computed.operators);
  });
}
