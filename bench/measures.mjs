// @ts-check
// What the benchmark measures: the workloads, and whom scanpad is compared with.
import { readdirSync } from "node:fs";
import { SHAPES } from "./models/feeds.mjs";
import { MAP_WORKLOADS } from "./pictures/maps.mjs";
import { PICTURE_WORKLOADS, TORCH_WORKLOADS, VIDEO_WORKLOADS } from "./pictures/workloads.mjs";
import { PYTHON_WORKLOADS } from "./python/workloads.mjs";
import { job, pad, plain, scan } from "./workloads/describe.mjs";
import { OPERATORS, REDUCTIONS } from "./workloads/operators.mjs";
import { randomShapes } from "./workloads/random.mjs";

/** @import { ArrayWorkload, Comparison, Measure, Pace } from "./types.js" */

/** @type {Record<"brief" | "usual" | "long" | "tiny", Pace>} */
const PACES = {
  // For measures of many workloads.
  brief: { warmUpMs: 10, sampleMs: 2, rounds: 9, budgetMs: 18 },
  usual: { warmUpMs: 20, sampleMs: 3, rounds: 11, budgetMs: 35 },
  // For slow calls, and for new arrays, whose cost comes in bursts that a sample has to span.
  long: { warmUpMs: 40, sampleMs: 8, rounds: 11, budgetMs: 100 },
  // A small call is mostly JavaScript, which takes a while to reach an engine's last tier.
  tiny: { warmUpMs: 60, sampleMs: 3, rounds: 15, budgetMs: 45 },
};

/** @type {Comparison} */
const LOOP = { rival: "loop" };
/** @type {Comparison} */
const COPY = { rival: "copy" };

/** @type {(result: "new" | "resident", workloads: ArrayWorkload[]) => ArrayWorkload[]} */
const into = (result, workloads) => workloads.map((workload) => ({ ...workload, result }));

/**
 * @param {string} title
 * @param {string} filter
 * @param {["opencv" | "sharp", string]} library its contestant and its name
 * @returns {Measure}
 */
const pictures = (title, filter, [rival, name]) => ({
  title,
  workloads: PICTURE_WORKLOADS.filter((workload) => workload.filter === filter),
  comparisons: [
    LOOP,
    { rival, title: `${title}: ${name}` },
    { rival: "canvas", title: `${title}: a canvas` },
    { rival: "canvas", ours: "readback", title: `${title}: a canvas, if the frame must be read back first` },
  ],
  pace: PACES.long,
});

/** @type {(title: string) => Comparison[]} */
const againstOrtWeb = (title) => [
  { rival: "ort-web", title: `${title} with \`out\`: onnxruntime-web` },
  { rival: "ort-web", ours: "scanpad-new", title: `${title} with new results: onnxruntime-web` },
];

/** Each module has a file from two or three exporters. The shapes alternate, so every module meets both. */
const EXPORTED_MODELS = readdirSync(new URL("models/", import.meta.url))
  .filter((file) => file.endsWith(".onnx"))
  .sort()
  .map((file, index) => {
    const [shape, batch] = /** @type {[string, number]} */ (Object.entries(SHAPES)[index % 2]);
    return { name: `${file}, ${shape}`, file, batch };
  });

/**
 * @param {number} seed for the random shapes
 * @returns {Record<string, Measure>}
 */
export const measuresFor = (seed) => ({
  rows: {
    title: "Scans of long rows, 32-bit",
    workloads: [
      scan("float32", [1000000]),
      scan("float32", [1000003], { reverse: true }),
      scan("float32", [777777], { exclusive: true }),
      scan("float32", [32, 50257], { use: "top-p" }),
      scan("float32", [3001, 301]),
      scan("int32", [2 ** 20]),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  "short-rows": {
    title: "Scans of rows of 5 to 15 elements",
    workloads: [
      ...[5, 7, 8, 10, 15].map((length) => scan("float32", [Math.round(750000 / length), length])),
      scan("float32", [60001, 13], { reverse: true, exclusive: true }),
      scan("int32", [120001, 6]),
      scan("float64", [50001, 9]),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  columns: {
    title: "Scans down columns, 32-bit",
    workloads: [
      scan("float32", [900, 1100], { axis: 0 }),
      scan("float32", [1024, 1024], { axis: 0 }),
      scan("float32", [16, 601, 97], { axis: 1, reverse: true }),
      scan("float32", [25001, 40], { axis: 0 }),
      scan("float32", [140001, 7], { axis: 0 }),
      scan("float32", [333333, 3], { axis: 0 }),
      scan("float32", [40, 25001], { axis: 0, exclusive: true }),
      scan("int32", [700, 1300], { axis: 0 }),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  "other-scans": {
    title: "cumprod, cummax and cummin on awkward shapes",
    workloads: [
      scan("float32", [300, 330, 3], { name: "cummax", axis: 1 }),
      scan("float32", [43001, 7], { name: "cummin" }),
      scan("float32", [60001, 5], { name: "cumprod" }),
      scan("float32", [100001, 3], { name: "cumprod", axis: 0, reverse: true }),
      scan("int32", [150001, 2], { name: "cummin" }),
      scan("int32", [150001, 2], { name: "cumprod" }),
      scan("int32", [33001, 9], { name: "cumprod" }),
      scan("int32", [15001, 20], { name: "cumprod" }),
      scan("float32", [150001, 2], { name: "cummax", axis: 0 }),
      scan("int32", [25001, 2, 6], { name: "cummax", axis: 1 }),
    ],
    comparisons: [LOOP],
    pace: PACES.usual,
  },
  "small-scans": {
    title: "All four scans on about 4,096 elements",
    workloads: [
      scan("float32", [1366, 3]),
      scan("int32", [2048, 2], { axis: 0 }),
      scan("int32", [820, 5], { name: "cumprod" }),
      scan("float32", [37, 37, 3], { name: "cummax", axis: 1 }),
      scan("int32", [4096], { name: "cummin" }),
      scan("uint8", [64, 65], { name: "cummax", axis: 0 }),
    ],
    comparisons: [LOOP],
    pace: PACES.tiny,
  },
  "other-types": {
    title: "Scans of float64, int64 and float16",
    workloads: [
      scan("float64", [500009]),
      scan("float64", [500, 1001], { axis: 0 }),
      scan("int64", [64, 4001]),
      scan("float16", [1000003]),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  options: {
    title: "Groups, gaps, maxima and integral images",
    workloads: [
      job("cumsum groups of 10", "float32", [300007], { kind: "groups", meanLength: 10 }),
      job("cumsum groups of 400", "float64", [300007], { kind: "groups", meanLength: 400 }),
      job("cumsum skipNaN", "float64", [500009], { kind: "gaps" }),
      job("cummax", "float32", [500009], { kind: "peaks" }),
      job("integral image", "uint8", [1080, 1920], { kind: "integral" }),
    ],
    comparisons: [LOOP],
    pace: PACES.usual,
  },
  "short-pads": {
    title: "Pads of rows under 512 bytes",
    workloads: [
      pad("uint8", [720, 1280, 3], [0, 0, [0, 1]], { value: 255, use: "RGB to RGBA" }),
      pad("float32", [250001, 3], [0, [0, 1]], { value: 1 }),
      pad("float32", [16, 512, 7, 7], [0, 0, 1, 1]),
      pad("float32", [4, 256, 28, 28], [0, 0, 1, 1], { mode: "reflect" }),
      pad("float32", [4, 64, 56, 56], [0, 0, 1, 1]),
      pad("float32", [4, 33, 65, 65], [0, 2, 2, 2], { mode: "edge", use: "volume" }),
      pad("float16", [1, 64, 129, 129], [0, 0, 3, 3], { mode: "wrap" }),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  "long-pads": {
    title: "Pads of longer rows",
    workloads: [
      pad("float32", [3, 300, 200], [0, 4, 4]),
      pad("float32", [1, 3, 512, 512], [0, 0, 16, 16], { mode: "reflect" }),
      pad("uint8", [720, 1280, 3], [20, 20, 0], { mode: "edge" }),
      pad("uint8", [1080, 1920, 3], [15, 15, 0], { value: 114 }),
      pad("uint8", [1080, 1920, 4], [8, 8, 0], { mode: "symmetric" }),
      pad("float32", [401, 2503], [0, 2], { mode: "edge" }),
      pad("float32", [128, 8001], [0, 512], { mode: "reflect", use: "audio batch" }),
      pad("float32", [480000], [200], { mode: "reflect" }),
      pad("uint8", [2, 250001], [0, [2, 0]], { use: "mask" }),
    ],
    comparisons: [LOOP, COPY],
    pace: PACES.usual,
  },
  new: {
    title: "Large scans and pads into new arrays",
    workloads: into("new", [
      scan("float32", [1000003]),
      scan("float32", [901, 1101], { axis: 0 }),
      pad("float32", [1, 64, 56, 56], [0, 0, 1, 1]),
      pad("uint8", [1080, 1920, 3], [16, 16, 0], { mode: "reflect" }),
    ]),
    comparisons: [LOOP],
    pace: PACES.long,
  },
  small: {
    title: "Calls on about 500 elements",
    workloads: [
      scan("float32", [512]),
      scan("int64", [1, 512], { use: "position ids" }),
      pad("float32", [512], [16], { mode: "reflect" }),
      pad("float32", [22, 23], [1, 1]),
    ],
    comparisons: [LOOP],
    pace: PACES.tiny,
  },
  tokens: {
    title: "Plain token lists to an int64 batch",
    workloads: [
      job("padSequences", "int64", [8, 128], { kind: "tokens" }),
      job("padSequences", "int64", [64, 512], { kind: "tokens" }),
    ],
    comparisons: [LOOP],
    pace: PACES.tiny,
  },
  sequences: {
    title: "Typed arrays to a padded batch",
    workloads: [
      job("padSequences", "float32", [3000, 160], { kind: "sequences" }),
      job("padSequences", "int64", [64, 580], { kind: "sequences" }),
      job("padSequences", "int32", [500, 24], { kind: "sequences" }),
      job("padSequences", "float32", [16, 48000], { kind: "sequences" }),
    ],
    comparisons: [LOOP],
    pace: PACES.tiny,
  },
  plain: {
    title: "Plain arrays of numbers",
    workloads: [
      scan("float64", [200000]),
      scan("int32", [400, 500], { name: "cummax" }),
      pad("float64", [200000], [100], { mode: "reflect" }),
      pad("float32", [400, 500], [2, 2]),
      job("padSequences", "float32", [1000, 160], { kind: "sequences" }),
    ].map(plain),
    comparisons: [LOOP],
    pace: PACES.usual,
  },
  letterbox: pictures("A frame letterboxed to 640", "opencv-linear", ["opencv", "opencv.js"]),
  bicubic: pictures("A bicubic resize and crop to 224", "pillow-bicubic", ["sharp", "sharp"]),
  maps: {
    title: "A map of 160 x 160 floats back to the frame",
    workloads: MAP_WORKLOADS,
    comparisons: [LOOP, { rival: "copy" }],
    pace: PACES.long,
  },
  torch: {
    title: "torch-bicubic to 224: pillow-bicubic",
    workloads: TORCH_WORKLOADS,
    comparisons: [{ rival: "pillow" }],
    pace: PACES.long,
  },
  video: {
    title: "A VideoFrame letterboxed to 640",
    // WebKit ignores the format that `copyTo` is asked for.
    hosts: ["chromium", "firefox"],
    workloads: VIDEO_WORKLOADS,
    comparisons: [
      { rival: "video-canvas", ours: "readFrame", title: "A VideoFrame letterboxed to 640: a canvas" },
      { rival: "copy-rgba", ours: "readFrame", title: "A VideoFrame letterboxed to 640: `copyTo` as RGBA" },
    ],
    pace: PACES.long,
  },
  resident: {
    title: "Resident tensors of 64 MB",
    workloads: into("resident", [
      scan("float32", [2 ** 24]),
      scan("float32", [4096, 4096], { axis: 0 }),
      pad("float32", [4096, 4096], [16, 16]),
      pad("float32", [250, 250, 250], [0, 2, 2], { mode: "reflect" }),
    ]),
    comparisons: [COPY],
    pace: PACES.long,
  },
  random: {
    title: "Random and awkward shapes",
    workloads: randomShapes(seed),
    comparisons: [COPY],
    pace: PACES.brief,
  },
  reductions: {
    title: "Single reductions",
    workloads: REDUCTIONS,
    comparisons: againstOrtWeb("Single reductions"),
    pace: PACES.usual,
  },
  operators: {
    title: "Other single operators",
    workloads: OPERATORS,
    comparisons: againstOrtWeb("Other single operators"),
    pace: PACES.usual,
  },
  models: {
    title: "Exported models",
    workloads: EXPORTED_MODELS,
    comparisons: againstOrtWeb("Exported models"),
    pace: PACES.brief,
  },
  // onnxruntime-node's threads keep spinning after a run and disturb the next contestant, so it races apart.
  native: {
    title: "One in seven of those models",
    workloads: EXPORTED_MODELS.filter((_, index) => index % 7 === 0),
    comparisons: [{ rival: "ort-node", title: "One in seven of those models, with `out`: onnxruntime-node" }],
    pace: PACES.brief,
    hosts: ["node"],
  },
  python: {
    title: "Against Python",
    workloads: PYTHON_WORKLOADS,
    comparisons: /** @type {const} */ (["numpy", "pytorch", "ultralytics", "transformers"]).flatMap(
      (rival) => [{ rival, ours: "scanpad-new" }, { rival }],
    ),
    pace: PACES.long,
    hosts: ["node"],
  },
});
