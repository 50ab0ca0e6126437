// What an app's framework and build do to scanpad's objects.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { ensureEnvironment } from "../../../scripts/lib/toolchain.mjs";
import { BROWSER_NAMES } from "../../support/browsers.mjs";
import { createApp, linkPackage, reportOf, temporaryFolder } from "../app.mjs";
import { MODEL_RESULT } from "../expected.mjs";
import { visitFolder } from "../visit.mjs";

const { buildSync } = requireFrom("toolchain", "esbuild");
const app = createApp();
linkPackage(app, "vue", "tests/package/matrix");

for (const way of ["ref", "reactive"]) {
  test(`Vue: models, nodes and resident tensors work from inside ${way}`, () => {
    assert.deepEqual(reportOf(process.execPath, ["vue.js", way], app), {
      inputs: ["x"],
      nodes: ["Pad", "CumSum"],
      intoResident: MODEL_RESULT,
      node: "float32 [1,3] Float32Array 1,3,6",
      plainTensor: "int32 [3] Int32Array 1,1,2",
      plainArray: "Float64Array 1,3,6",
      inPlace: "float32 [1,3] Float32Array 1,3,6",
      model: MODEL_RESULT,
      leakedBytes: 0,
    });
  });
}

const DISPOSED = { inside: Array(3).fill("no error"), after: Array(3).fill("disposed") };
const transpile = (entry, outfile, options) =>
  buildSync({
    absWorkingDir: app,
    entryPoints: [entry],
    outfile,
    bundle: true,
    target: "es2022",
    ...options,
  });

for (const browser of BROWSER_NAMES) {
  test(`${browser}: a transpiled \`using\` disposes`, async () => {
    const site = temporaryFolder();
    cpSync(join(app, "public"), site, { recursive: true });
    cpSync(join(app, "index.html"), join(site, "index.html"));
    transpile("using-page.js", join(site, "page.js"), { format: "esm" });
    assert.deepEqual(await visitFolder(browser, site), DISPOSED);
  });
}

// Browsers gain Symbol.dispose one by one. A new context of the oldest Node never has it.
test("a transpiled `using` disposes where Symbol.dispose is missing", () => {
  transpile("using.js", "using.iife.js", { format: "iife", globalName: "app" });
  const program = `
    const read = require("node:fs").readFileSync;
    const code = read("using.iife.js") + "; ({ symbol: typeof Symbol.dispose, ...app.afterUsing(bytes) })";
    const bytes = read("public/models/whole.onnx");
    console.log(JSON.stringify(require("node:vm").runInNewContext(code, { bytes })));`;
  writeFileSync(join(app, "in-context.cjs"), program);
  const oldest = join(ensureEnvironment("node-oldest"), "bin", "node");
  assert.deepEqual(reportOf(oldest, ["in-context.cjs"], app), { symbol: "undefined", ...DISPOSED });
});
