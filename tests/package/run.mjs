// Installs what the package tests need, and runs them.
//   node tests/package/run.mjs                this Node and one browser
//   node tests/package/run.mjs --no-browser   this Node
//   node tests/package/run.mjs --matrix       every other host. Chromium, Firefox and WebKit must be installed
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureBuildTools, ensureDependencies } from "../../scripts/lib/dependencies.mjs";
import { root, run } from "../../scripts/lib/process.mjs";
import { ensureSomeBrowser } from "../support/browsers.mjs";
import { pack } from "./app.mjs";

const flag = { type: "boolean" };
const { matrix, "no-browser": noBrowser } = parseArgs({
  options: { matrix: flag, "no-browser": flag },
}).values;
const folder = matrix ? "tests/package/matrix" : "tests/package";

ensureBuildTools();
ensureDependencies("toolchain");
if (matrix) for (const owner of [folder, "toolchain/peers", "web"]) ensureDependencies(owner);
else if (!noBrowser) ensureSomeBrowser();

const tests = readdirSync(join(root, folder)).filter(
  (name) => name.endsWith(".test.mjs") && !(noBrowser && name === "browser.test.mjs"),
);
run(process.execPath, ["--test", "--test-reporter=spec", ...tests.map((name) => join(folder, name))], {
  env: { ...process.env, SCANPAD_TARBALL: pack() },
});
