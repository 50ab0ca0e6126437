// @ts-check
// Reads and rewrites the model at the given path, and prints the most memory that this process has held.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { rewriteModel } from "scanpad/rewrite";

const source = readFileSync(String(process.argv[2]));
const { bytes, changes } = rewriteModel(source, { without: ["CumSum"] });
assert.equal(changes.length, 1);
assert.ok(bytes.length > source.length);
console.log(String(process.resourceUsage().maxRSS * 1024));
