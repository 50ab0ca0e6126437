// `npm run wasm`: rebuilds js/wasm/generated, which is committed. With --check, only compares it.
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { buildWasm } from "./lib/cmake.mjs";
import { COMMITTED_WASM } from "./lib/dist.mjs";
import { fail } from "./lib/process.mjs";

const { values } = parseArgs({ options: { check: { type: "boolean" } } });
const built = buildWasm();
if (values.check) {
  for (const name of new Set([...readdirSync(built), ...readdirSync(COMMITTED_WASM)])) {
    const [fresh, committed] = [join(built, name), join(COMMITTED_WASM, name)];
    if (!existsSync(fresh) || !existsSync(committed) || !readFileSync(fresh).equals(readFileSync(committed)))
      fail(`js/wasm/generated/${name} differs from a rebuild. Run \`npm run wasm\` and commit the result.`);
  }
} else {
  rmSync(COMMITTED_WASM, { recursive: true, force: true });
  cpSync(built, COMMITTED_WASM, { recursive: true });
}
