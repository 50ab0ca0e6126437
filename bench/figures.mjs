// @ts-check
// The figures other than the speed of a call. Those that need a new process get one from probes/.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { installedIn } from "../scripts/lib/dependencies.mjs";
import { measureSizes } from "../scripts/lib/size-budgets.mjs";
import { model, node, tensor, value } from "../tests/support/onnx.mjs";
import { formatBytes, formatRatio, formatTime } from "./report/table.mjs";
import { median } from "./timing.mjs";

/** @import { Table } from "./report/table.mjs" */

const STARTUP_ROUNDS = 7;

/**
 * Runs a file of probes/ in a new process.
 * @param {string} name
 * @param {string[]} args
 * @returns {number[]} what it printed
 */
function probe(name, ...args) {
  const script = fileURLToPath(new URL(`probes/${name}.mjs`, import.meta.url));
  const output = execFileSync(process.execPath, [script, ...args], { encoding: "utf8" });
  return output.trim().split(" ").map(Number);
}

/**
 * @template T
 * @param {(path: string) => T} use is given a free path, which is deleted afterwards
 */
function withModelFile(use) {
  const folder = mkdtempSync(join(tmpdir(), "scanpad-bench-"));
  try {
    return use(join(folder, "model.onnx"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** @returns {Table} */
function memory() {
  const [heapBytes = Number.NaN] = probe("huge-array");
  return withModelFile((path) => {
    probe("write-huge-model", path);
    const peakOf = (/** @type {string} */ script) => {
      const [bytes = Number.NaN] = probe(script, path);
      return `${formatBytes(bytes)}, ${formatRatio(bytes / statSync(path).size)} the file`;
    };
    return [
      ["Memory", "Size"],
      ["Wasm memory after scans and pads of an ordinary 1 GB array", formatBytes(heapBytes)],
      ["Peak of a process that reads and inspects a 500 MB model", peakOf("inspect-model")],
      ["Peak of a process that reads and rewrites it", peakOf("rewrite-model")],
    ];
  });
}

/** @returns {Table} */
function startup() {
  const bytes = model({
    inputs: [value("x", "float32", [3])],
    initializers: [tensor("axis", "int64", [], [0])],
    nodes: [node("CumSum", ["x", "axis"], ["y"])],
    outputs: [value("y", "float32", [3])],
  });
  const rounds = withModelFile((path) => {
    writeFileSync(path, bytes);
    const round = () => ["direct", "model", "ort-web"].flatMap((name) => probe("first-result", name, path));
    return Array.from({ length: STARTUP_ROUNDS }, round);
  });
  return [
    ["From import to first result, in Node", "Time"],
    ...["`cumsum`", "A model of one CumSum", "The same model in onnxruntime-web"].map((way, column) => [
      way,
      formatTime(median(rounds.flatMap((round) => round[column] ?? []))),
    ]),
  ];
}

/** @returns {Promise<Table>} */
async function size() {
  const peer = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"]
    .map((file) => gzipSync(readFileSync(installedIn("toolchain/peers", `onnxruntime-web/dist/${file}`))))
    .reduce((sum, { length }) => sum + length, 0);
  const own = await measureSizes();
  return [
    ["Download, minified, with the wasm", "gzip", "brotli"],
    ...own.map(({ name, bytes, brotliBytes }) => [name, formatBytes(bytes), formatBytes(brotliBytes)]),
    ["onnxruntime-web's smallest build", formatBytes(peer), ""],
  ];
}

export const FIGURES = { size, startup, memory };
