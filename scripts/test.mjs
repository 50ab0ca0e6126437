// `npm test`: builds the C++ natively and as wasm, and tests both. The committed wasm is left alone.
// Without the toolchain, or as `npm run test:js`, it tests the committed wasm, which needs only Node.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, buildWasm } from "./lib/cmake.mjs";
import { ensureDependencies } from "./lib/dependencies.mjs";
import { ensureBuilt } from "./lib/dist.mjs";
import { run, runTests } from "./lib/process.mjs";
import { canGetCompilers, NO_INSTALLER } from "./lib/toolchain.mjs";

const { js } = parseArgs({ options: { js: { type: "boolean" } } }).values;
// In CI, `build` fails if there is no toolchain.
const buildsCpp = !js && (Boolean(process.env.CI) || canGetCompilers());

if (buildsCpp) {
  run(join(build("sanitize", ["scanpad_tests"]), "tests", "native", "scanpad_tests"), ["--gtest_brief=1"]);
  ensureBuilt(buildWasm());
} else {
  ensureBuilt();
}
ensureDependencies("toolchain");
runTests("tests/library", "tests/cli", "tests/docs");
run(process.execPath, ["scripts/write-operators-page.mjs", "--check"]);
run(process.execPath, ["tests/package/run.mjs", ...(buildsCpp ? [] : ["--no-browser"])]);

if (!buildsCpp) {
  console.log("\nThe tests passed on the committed wasm. These were left out:");
  console.log("- the C++ tests in tests/native, and building the wasm from the C++");
  console.log("- the package's test in a browser");
  console.log(js ? "`npm test` runs them." : NO_INSTALLER);
}
