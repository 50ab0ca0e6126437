// `npm test`: builds the C++ natively and as wasm, and tests both. The committed wasm is left alone.
import { join } from "node:path";
import { build, buildWasm } from "./cmake.mjs";
import { ensureBuilt } from "./packages.mjs";
import { run, runTests } from "./process.mjs";

run(join(build("native", ["scanpad_tests"]), "tests", "native", "scanpad_tests"), ["--gtest_brief=1"]);
ensureBuilt(buildWasm());
runTests(["tests/library", "tests/cli", "tests/docs"]);
run(process.execPath, ["scripts/operators.mjs", "--check"]);
run(process.execPath, ["tests/package/run.mjs"]);
