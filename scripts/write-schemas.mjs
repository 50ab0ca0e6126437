// Writes what ONNX's schemas say of the operators in docs/operators.md, so that the tests can compare the
// registry with them without Python. With --check, only compares it.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { fail, root } from "./lib/process.mjs";
import { ensureEnvironment } from "./lib/toolchain.mjs";

const TABLE = "tests/library/onnx/fixtures/schemas.json";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;
const names =
  readFileSync(join(root, "docs", "operators.md"), "utf8").match(/(?<=^\| )\w+(?= \| \d)/gm) ?? [];
// The input of If is a condition, and no data.
const operators = names.filter((name) => name !== "If");
const python = join(ensureEnvironment("onnx"), "bin", "python");
const text = execFileSync(python, [join(root, "scripts", "lib", "dump-schemas.py"), ...operators], {
  encoding: "utf8",
});

if (!check) writeFileSync(join(root, TABLE), text);
else if (readFileSync(join(root, TABLE), "utf8") !== text)
  fail(`${TABLE} is out of date. Run \`node scripts/write-schemas.mjs\`.`);
