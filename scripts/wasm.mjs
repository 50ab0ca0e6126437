// `npm run wasm`: rebuilds the committed wasm and its glue. With --check, only compares them.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildWasm } from "./cmake.mjs";
import { COMMITTED_WASM } from "./packages.mjs";
import { fail } from "./process.mjs";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const built = buildWasm();
for (const name of ["scanpad.wasm", "unpack.wasm", "glue.js"]) {
  const [fresh, committed] = [join(built, name), join(COMMITTED_WASM, name)];
  if (!values.check) cpSync(fresh, committed);
  else if (!readFileSync(fresh).equals(readFileSync(committed))) {
    fail(`js/wasm/${name} differs from a rebuild. Run \`npm run wasm\` and commit the result.`);
  }
}
