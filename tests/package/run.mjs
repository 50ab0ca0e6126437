// Installs what the package tests need, and runs them.
//   node tests/package/run.mjs            this Node and one browser
//   node tests/package/run.mjs --matrix   every other host. Chromium, Firefox and WebKit must be installed
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureDependencies } from "../../scripts/dependencies.mjs";
import { root, run } from "../../scripts/process.mjs";
import { ensureSomeBrowser } from "../support/browsers.mjs";

const { values } = parseArgs({ options: { matrix: { type: "boolean" } } });
const folder = values.matrix ? "tests/package/matrix" : "tests/package";

if (!existsSync(join(root, "node_modules", "typescript"))) ensureDependencies(".");
ensureDependencies("toolchain");
if (values.matrix) for (const owner of [folder, "toolchain/peers", "web"]) ensureDependencies(owner);
else ensureSomeBrowser();

const tests = readdirSync(join(root, folder)).filter((name) => name.endsWith(".test.mjs"));
run(process.execPath, ["--test", "--test-reporter=spec", ...tests.map((name) => join(folder, name))]);
