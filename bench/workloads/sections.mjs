// @ts-check
// What is timed, section by section, who takes part by default, and for how long.
import { pad, scan } from "./describe.mjs";
import { INTEGRAL_IMAGE, PADS, POSITION_IDS, SCANS } from "./operators.mjs";
import { ROW_LENGTHS, randomShapes } from "./sweeps.mjs";

/** @import { ElementType, Pace, Section, SectionName, WholeJob, Workload } from "../types.js" */

/** @type {Record<"brief" | "usual" | "fresh" | "tiny", Pace>} */
export const PACES = {
  // For the many shapes of a sweep that looks for cliffs.
  brief: { warmUpMs: 3, sampleMs: 2, rounds: 5, budgetMs: 10 },
  usual: { warmUpMs: 20, sampleMs: 4, rounds: 11, budgetMs: 50 },
  // The cost of new arrays comes in bursts, which a sample has to span.
  fresh: { warmUpMs: 20, sampleMs: 8, rounds: 13, budgetMs: 105 },
  // A small call is mostly JavaScript, which takes a while to reach an engine's last tier.
  tiny: { warmUpMs: 60, sampleMs: 3, rounds: 15, budgetMs: 45 },
};

/**
 * A module as each of PyTorch's two exporters writes it.
 * @param {string} module
 * @param {string} torchScript that export's suffix
 * @param {ElementType} type
 * @param {number[]} dims
 * @returns {Workload[]}
 */
const exported = (module, torchScript, type, dims) =>
  ["dynamo", torchScript].map((exporter) => ({
    name: `${module}_${exporter} [${dims}]`,
    type,
    dims,
    op: { kind: "model", file: `${module}_${exporter}.onnx` },
  }));

/** @type {(workload: Workload, tenfoldDims: number[]) => Workload} */
const withTenfold = (workload, tenfoldDims) => ({ ...workload, tenfoldDims });

/** @type {(title: string, type: ElementType, dims: number[], op: WholeJob) => Workload} */
const job = (title, type, dims, op) => ({ name: `${title} ${type} [${dims}]`, type, dims, op });

/** @type {ElementType[]} */
const FLOATS = ["float32", "float64"];

/** @type {Omit<Section, "title" | "workloads">} */
const AGAINST_ALL = {
  calls: ["direct", "model", "out"],
  peers: ["ort-web", "tfjs", "ort-node", "loop", "loop-out", "copy"],
  pace: PACES.fresh,
  // A new array in a browser is mostly page faults, so those times get fewer contestants and rounds.
  inBrowsers: {
    calls: ["direct", "out"],
    peers: ["ort-web", "tfjs", "loop", "loop-out"],
    pace: { warmUpMs: 10, sampleMs: 4, rounds: 7, budgetMs: 28 },
  },
};

/** @type {Record<SectionName, Section>} */
export const SECTIONS = {
  small: {
    title: "Small calls",
    calls: ["direct", "model", "out"],
    peers: ["ort-web", "tfjs", "ort-node", "loop", "loop-out"],
    pace: PACES.tiny,
    inBrowsers: { peers: ["ort-web", "loop", "loop-out"] },
    workloads: [
      ...[128, 256, 512].map((length) => scan("float32", [length])),
      POSITION_IDS,
      scan("int64", [2, 384]),
      pad("float32", [512], [16], { mode: "reflect" }),
      pad("float32", [16, 32], [1, 1]),
      pad("float32", [22, 23], [1, 1], { mode: "reflect" }),
    ],
  },
  jobs: {
    title: "Whole jobs",
    calls: ["direct", "out"],
    peers: ["loop", "loop-out"],
    pace: PACES.usual,
    workloads: [
      job("padImage letterbox", "uint8", [480, 640, 4], { kind: "letterbox", size: [640, 640] }),
      job("padImage normalised", "uint8", [717, 1275, 4], {
        kind: "letterbox",
        size: [736, 1280],
        mean: [0.485, 0.456, 0.406],
        std: [0.229, 0.224, 0.225],
      }),
      INTEGRAL_IMAGE,
      ...FLOATS.flatMap((type) => [
        job("cumsum groups of 10", type, [300007], { kind: "groups", meanLength: 10 }),
        job("cumsum groups of 400", type, [300007], { kind: "groups", meanLength: 400 }),
        job("cumsum skipNaN", type, [500009], { kind: "gaps" }),
        job("cummax", type, [500009], { kind: "peaks" }),
      ]),
      job("padSequences tokens", "int64", [8, 128], { kind: "tokens" }),
      job("padSequences tokens", "int64", [64, 512], { kind: "tokens" }),
    ],
  },
  scans: { title: "Scans", ...AGAINST_ALL, workloads: SCANS },
  pads: { title: "Pads", ...AGAINST_ALL, workloads: PADS },
  rows: {
    title: "Pads by row length",
    calls: ["out"],
    peers: ["elements-out", "set-out"],
    pace: { ...PACES.usual, warmUpMs: 10, sampleMs: 3 },
    workloads: ROW_LENGTHS,
  },
  shapes: {
    title: "Random shapes",
    calls: ["direct", "out"],
    peers: ["copy", "copy-out"],
    pace: PACES.brief,
    inBrowsers: { calls: ["out"], peers: ["copy-out"] },
    workloads: randomShapes(1),
  },
  models: {
    title: "Four exported modules",
    calls: ["model"],
    peers: ["ort-web", "ort-node", "copy"],
    pace: PACES.usual,
    inBrowsers: { peers: ["ort-web"] },
    workloads: [
      ...exported("box_filter_integral", "ts17", "float32", [1, 1, 1080, 1920]),
      ...exported("position_ids_roberta", "ts17", "int64", [256, 509]),
      ...exported("letterbox_square", "ts13", "uint8", [720, 1280, 3]),
      ...exported("swin_window_partition", "ts13", "float32", [8, 250, 333, 2]),
    ],
  },
  resident: {
    title: "Resident tensors of 64 MB",
    calls: ["resident", "model-resident"],
    peers: ["copy-within"],
    pace: { ...PACES.usual, budgetMs: 100 },
    workloads: [
      scan("float32", [2 ** 24]),
      scan("int32", [2 ** 24]),
      scan("float32", [16000057], { reverse: true, exclusive: true }),
      scan("float32", [4096, 4096], { axis: 0 }),
      pad("float32", [4096, 4096], [16, 16]),
      pad("float32", [4, 2001, 2003], [0, 7, 7], { mode: "reflect" }),
      pad("float32", [250, 250, 250], [0, 2, 2], { mode: "reflect" }),
    ],
  },
  scaling: {
    title: "Ten times the elements",
    calls: ["direct"],
    peers: ["copy"],
    pace: PACES.brief,
    // It is slow, and tells of the machine's memory rather than of the engine.
    isNodeOnly: true,
    workloads: [
      withTenfold(scan("float32", [10000019]), [100000190]),
      withTenfold(scan("float32", [1000, 10007], { axis: 0 }), [1000, 100070]),
      withTenfold(pad("float32", [2500, 4001], [8, 8], { mode: "reflect" }), [25000, 4001]),
    ],
  },
};
