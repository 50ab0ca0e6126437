import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { ensureEnvironment } from "../../../scripts/lib/toolchain.mjs";
import { createApp, execute, reportOf, temporaryFolder } from "../app.mjs";
import { COMPUTED, FROM_FILES, FROM_VIEWS, REFUSED_TO_COMPILE } from "../expected.mjs";
import { testNode } from "../programs.mjs";
import { BUN, program } from "./tools.mjs";

const app = createApp();
const oldest = join(ensureEnvironment("node-oldest"), "bin", "node");
const newest = join(ensureEnvironment("node-newest"), "bin", "node");

testNode(app, "the oldest Node", oldest);
testNode(app, "the newest Node", newest);

const FLOAT16 = ["Float16Array 0.5,2", "Float16Array 0.5,1.5,2.5"];
test("the newest Node: Float16Array", () => assert.deepEqual(reportOf(newest, ["float16.js"], app), FLOAT16));

const runtimes = [
  { name: "Bun", command: BUN, flags: ["--no-install"], env: { DO_NOT_TRACK: "1" } },
  {
    name: "Deno",
    command: program("deno"),
    flags: ["run", "--allow-read", "--no-prompt"],
    env: { DENO_NO_UPDATE_CHECK: "1", DENO_DIR: temporaryFolder() },
  },
];
const scripts = [
  { name: "import", args: ["import.js"], want: FROM_FILES },
  { name: "views of a SharedArrayBuffer", args: ["vm.js", "own", "SharedArrayBuffer"], want: FROM_VIEWS },
  { name: "Float16Array", args: ["float16.js"], want: FLOAT16 },
];
for (const { name: runtime, command, flags, env } of runtimes) {
  for (const { name, args, want } of scripts) {
    test(`${runtime}: ${name}`, () =>
      assert.deepEqual(reportOf(command, [...flags, ...args], app, env), want));
  }
}

test("Jest: arrays and files of the outer realm", () => {
  const flags = ["--runInBand", "--no-watchman", "--cacheDirectory", temporaryFolder()];
  execute(process.execPath, ["--experimental-vm-modules", program("jest"), ...flags], app);
  const report = JSON.parse(readFileSync(join(app, "jest-report.json"), "utf8"));
  assert.deepEqual(report, { files: FROM_FILES, views: FROM_VIEWS });
});

test("workerd: refuses to compile, then works after init({ module })", async () => {
  await requireFrom("toolchain", "esbuild").build({
    absWorkingDir: app,
    entryPoints: ["workerd.js"],
    outdir: "dist",
    bundle: true,
    format: "esm",
    conditions: ["workerd", "worker"],
    loader: { ".wasm": "copy" },
    assetNames: "[name]",
  });
  const want = { before: REFUSED_TO_COMPILE, after: COMPUTED, loaded: Array(5).fill(COMPUTED.model) };
  for (const service of ["new", "old"]) {
    const { stdout } = execute(program("workerd"), ["test", "workerd.capnp", service], app);
    assert.deepEqual(JSON.parse(stdout), want, `with the ${service} compatibility date`);
  }
});
