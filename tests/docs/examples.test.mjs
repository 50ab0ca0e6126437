import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { toProgram } from "./examples.mjs";
import { createProject, examplesOf, PAGES } from "./pages.mjs";

const folder = createProject();

function runExample(code) {
  const options = { cwd: folder, input: toProgram(code), encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], options);
  assert.equal(status, 0, stderr);
}

for (const page of PAGES) {
  test(page, async (t) => {
    for (const { line, code } of examplesOf(page))
      await t.test(`the example at line ${line}`, () => runExample(code));
  });
}

const THROWER = 'const fail = () => { throw Object.assign(new Error("no room"), { code: "full" }); };\n';
const wrongExamples = [
  { name: "a wrong value", code: "Int8Array.of(1); // => Int8Array [2]", why: /deep-equal/ },
  { name: "a wrong class", code: "console.log(Int8Array.of(1)); // => Uint8Array [1]", why: /deep-equal/ },
  { name: "a wrong continued line", code: "[1, 2];\n// => [1,\n//     3]", why: /deep-equal/ },
  { name: "an error that is not thrown", code: "1; // throws full", why: /Missing expected exception/ },
  { name: "a wrong code", code: `${THROWER}fail(); // throws empty`, why: /strictly equal/ },
  { name: "a wrong message", code: `${THROWER}fail(); // throws full: no time`, why: /ASSERTION\]: no room/ },
  {
    name: "a result that is never reached",
    code: "() => {\n  1; // => 1\n};",
    why: /\]: a result was never/,
  },
  { name: "a result without an arrow", code: "[1]; // [2]", why: /not in a form/ },
];
for (const { name, code, why } of wrongExamples) {
  test(`an example fails for ${name}`, () => assert.throws(() => runExample(code), why));
}
