// @ts-check
// Reads and inspects the model at the given path, and prints the most memory that this process has held.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { inspectModel } from "scanpad/onnx";

const { nodes, unsupported } = inspectModel(readFileSync(String(process.argv[2])));
assert.deepEqual(unsupported, ["MatMul"]);
assert.equal(nodes[0]?.config.axis, 1);
console.log(String(process.resourceUsage().maxRSS * 1024));
