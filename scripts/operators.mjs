// Writes docs/operators.md from the wasm's registry. With --check, only compares it.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { allOperators, typesOfMask } from "../dist/library.js";
import { fail, root } from "./process.mjs";

const { check } = parseArgs({ options: { check: { type: "boolean" } } }).values;

const INTRODUCTION = `# Operators

A node runs as the newest version of its operator that is not above the model's opset. Each row adds types to the one
before it. They are the types of the data; axes, shapes and indices have the types that ONNX gives them.

- Cast and CastLike convert between bool, integers, float16, bfloat16, float32 and float64. Another pair of different
  types is \`unsupported\`, as is Equal on strings.
- Values are tensors only: no sequences, maps or optionals.
- Any other operator is \`unsupported\`. The options \`inputs\` and \`outputs\` select a part of a network without it.

\`node scripts/operators.mjs\` generates this page from the registry.

| Operator | Versions | Types |
| --- | --- | --- |
`;

/** @type {[string, string[]][]} */
const GROUPS = [
  ["all integers", ["int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64"]],
  [
    "float8 (e4m3fn, e4m3fnuz, e5m2, e5m2fnuz)",
    ["float8e4m3fn", "float8e4m3fnuz", "float8e5m2", "float8e5m2fnuz"],
  ],
];

/** @param {number} mask */
function namesOf(mask) {
  /** @type {string[]} */
  let names = typesOfMask(mask).map(({ name }) => name);
  for (const [group, members] of GROUPS) {
    if (members.every((name) => names.includes(name)))
      names = [group, ...names.filter((name) => !members.includes(name))];
  }
  return names.sort((a, b) => a.localeCompare(b, "en", { numeric: true })).join(", ");
}

const rows = allOperators()
  .toSorted((a, b) => a.name.localeCompare(b.name, "en"))
  .flatMap(({ name, versions }) =>
    [...new Set(versions.map(({ types }) => types))].map((mask, i, masks) => {
      const numbers = versions.filter(({ types }) => types === mask).map(({ since }) => since);
      return `| ${i === 0 ? name : ""} | ${numbers.join(", ")} | ${namesOf(mask & ~(masks[i - 1] ?? 0))} |\n`;
    }),
  );

const page = join(root, "docs", "operators.md");
const text = INTRODUCTION + rows.join("");
if (!check) writeFileSync(page, text);
else if (readFileSync(page, "utf8") !== text)
  fail("docs/operators.md is out of date. Run `node scripts/operators.mjs`.");
