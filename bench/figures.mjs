// @ts-check
// The figures other than the speed of a call. Those that need a new process get one from probes/.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { installedIn } from "../scripts/dependencies.mjs";
import { measureSizes } from "../scripts/downloads.mjs";
import { model, node, tensor, value } from "../tests/support/onnx.mjs";
import { formatBytes, formatRatio, formatTime } from "./report/table.mjs";
import { median } from "./timing.mjs";

/** @import { Figure } from "./types.js" */

const PEAK_TARGETS = [
  { script: "inspect-model", does: "inspects", times: 2.2 },
  { script: "rewrite-model", does: "rewrites", times: 3.5 },
];
const STARTUP_ROUNDS = 9;
const STARTUP_TARGETS = [
  { way: "a direct call", times: 20 },
  { way: "a model", times: 10 },
];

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

/** @returns {Figure[]} */
function load() {
  const [shortMs = Number.NaN, longMs = Number.NaN] = probe("load-chain", "10000", "100000");
  return [
    {
      measure: "Time to load a chain of 100,000 nodes against 10,000",
      target: "at most 12x",
      reached: `${formatRatio(longMs / shortMs)} (${formatTime(longMs)}, ${formatTime(shortMs)})`,
      met: longMs / shortMs <= 12,
    },
  ];
}

/** @returns {Figure[]} */
function memory() {
  const [heapBytes = Number.NaN] = probe("huge-array");
  const peaks = withModelFile((path) => {
    probe("write-huge-model", path);
    return PEAK_TARGETS.map(({ script, does, times }) => {
      const [peakBytes = Number.NaN] = probe(script, path);
      const ratio = peakBytes / statSync(path).size;
      return {
        measure: `Peak memory of a process that reads and ${does} a 500 MB model`,
        target: `under ${times}x the file`,
        reached: `${formatRatio(ratio)} (${formatBytes(peakBytes)})`,
        met: ratio < times,
      };
    });
  });
  const measure = "Wasm memory after scans and pads of an ordinary 1 GB array";
  return [
    { measure, target: "under 32 MB", reached: formatBytes(heapBytes), met: heapBytes < 32e6 },
    ...peaks,
  ];
}

/** @returns {Figure[]} */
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
  const medianOf = (/** @type {number} */ column) => median(rounds.flatMap((round) => round[column] ?? []));
  const peerMs = medianOf(2);
  return STARTUP_TARGETS.map(({ way, times }, column) => {
    const ms = medianOf(column);
    return {
      measure: `Import to first result of ${way}, against onnxruntime-web`,
      target: `${times}x sooner`,
      reached: `${formatRatio(peerMs / ms)} (${formatTime(ms)}, ${formatTime(peerMs)})`,
      met: peerMs / ms >= times,
    };
  });
}

/** @returns {Promise<Figure[]>} */
async function size() {
  const files = ["ort.wasm.bundle.min.mjs", "ort-wasm-simd-threaded.wasm"];
  const peerBytes = files
    .map(
      (file) => gzipSync(readFileSync(installedIn("toolchain/peers", `onnxruntime-web/dist/${file}`))).length,
    )
    .reduce((sum, bytes) => sum + bytes);
  return [
    ...(await measureSizes()).map(({ name, bytes, limit }) => ({
      measure: `Download of ${name}, minified and gzipped`,
      target: `at most ${formatBytes(limit)}`,
      reached: formatBytes(bytes),
      met: bytes <= limit,
    })),
    { measure: "Download of onnxruntime-web's smallest build", target: "", reached: formatBytes(peerBytes) },
  ];
}

export const FIGURES = { load, memory, startup, size };
