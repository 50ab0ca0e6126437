// The examples are JavaScript, and must also compile when they are pasted into strict TypeScript.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";
import { toTypeScript } from "./examples.mjs";
import { createProject, examplesOf, PAGES } from "./pages.mjs";

const folder = createProject();

const compilerOptions = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noEmit: true,
  skipLibCheck: true,
  target: "es2022",
  module: "nodenext",
  lib: ["es2023", "dom"],
  types: ["node"],
  typeRoots: [join(root, "node_modules", "@types")],
};

/** Each example is a file of its own, in which it starts on the same line as in its page. */
function compile(page, examples) {
  const files = examples.map(({ line, code }) => {
    const file = `${basename(page, ".md")}-${line}.mts`;
    writeFileSync(join(folder, file), "\n".repeat(line) + toTypeScript(code));
    return file;
  });
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const tsc = join(root, "node_modules", "typescript", "bin", "tsc");
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc], { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, stdout + stderr);
}

for (const page of PAGES) test(`the examples of ${page} compile`, () => compile(page, examplesOf(page)));

const PAD_TO = 'import { padTo } from "scanpad";\n';
const wrongExamples = [
  {
    name: "an option that has widened to a string",
    code: `${PAD_TO}const options = { align: "end" };\npadTo([1], 1, options); // => Float64Array [1]\n`,
    why: /wrong-10\.mts\(13,/,
  },
  { name: "a parameter without a type", code: "const twice = (x) => 2 * x;\n", why: /TS7006/ },
];
for (const { name, code, why } of wrongExamples) {
  test(`an example does not compile with ${name}`, () => {
    assert.throws(() => compile("wrong.md", [{ line: 10, code }]), why);
  });
}
