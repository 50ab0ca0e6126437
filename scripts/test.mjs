// `npm test`: builds the C++ natively and as wasm, and tests both. The committed wasm is left alone.
// `npm run test:js`: tests the TypeScript around the committed wasm, which needs only Node.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { build, buildWasm } from "./cmake.mjs";
import { ensureBuilt } from "./packages.mjs";
import { run, runTests } from "./process.mjs";

const { js } = parseArgs({ options: { js: { type: "boolean" } } }).values;

if (js) {
  ensureBuilt();
} else {
  run(join(build("native", ["scanpad_tests"]), "tests", "native", "scanpad_tests"), ["--gtest_brief=1"]);
  ensureBuilt(buildWasm());
}
runTests(["tests/library", "tests/cli", "tests/docs"]);
run(process.execPath, ["scripts/operators.mjs", "--check"]);
run(process.execPath, ["tests/package/run.mjs", ...(js ? ["--no-browser"] : [])]);
