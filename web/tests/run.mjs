// Builds the demo page, checks its types and drives it in Chromium, Firefox and WebKit, as far as they
// are installed. With --matrix, a missing one is a failure.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ensureDependencies } from "../../scripts/lib/dependencies.mjs";
import { tsc } from "../../scripts/lib/dist.mjs";
import { root, run } from "../../scripts/lib/process.mjs";
import { BROWSER_NAMES, ensureSomeBrowser, findBrowser } from "../../tests/support/browsers.mjs";

const { values } = parseArgs({ options: { matrix: { type: "boolean" } } });
ensureSomeBrowser();
const browsers = values.matrix ? BROWSER_NAMES : BROWSER_NAMES.filter(findBrowser);

ensureDependencies("toolchain");
run(process.execPath, [join(root, "scripts", "demo.mjs"), "--build"]);
tsc(["--project", "web"]);

const folder = join(root, "web", "tests");
const files = readdirSync(folder).filter((name) => name.endsWith(".test.mjs"));
run(process.execPath, ["--test", "--test-reporter=spec", "--test-concurrency=1", ...files], {
  cwd: folder,
  env: { ...process.env, SCANPAD_BROWSERS: browsers.join(",") },
});
