// @ts-check
// What is timed, section by section, and who takes part by default.

/** @import { ElementType, Pad, PadMode, Scan, Section, SectionName, Workload } from "./types.js" */

/** @type {PadMode[]} */
const MODES = ["constant", "reflect", "edge", "wrap", "symmetric"];

/** @param {(string | false | undefined)[]} words */
const joined = (...words) => words.filter(Boolean).join(" ");

/**
 * @param {ElementType} type
 * @param {number[]} dims
 * @param {Partial<Scan> & { use?: string }} [options] the axis defaults to the last
 * @returns {Workload}
 */
function scan(type, dims, { use, axis = dims.length - 1, ...flags } = {}) {
  const details = [dims.length > 1 && `axis ${axis}`, ...Object.keys(flags), use && `(${use})`];
  return {
    name: joined(`cumsum ${type} [${dims}]`, ...details),
    type,
    dims,
    op: { kind: "scan", axis, ...flags },
  };
}

/**
 * @param {ElementType} type
 * @param {number[]} dims
 * @param {(number | [number, number])[]} amounts for each axis: one for both sides, or a pair
 * @param {Partial<Pad> & { use?: string }} [options]
 * @returns {Workload}
 */
function pad(type, dims, amounts, { use, mode = "constant", value = 0 } = {}) {
  /** @type {Pad["pads"]} */
  const pads = amounts.map((amount) => (typeof amount === "number" ? [amount, amount] : amount));
  const by = amounts.map((amount) => [amount].flat().join(":"));
  const name = joined(`pad ${type} [${dims}] by ${by} ${mode}`, use && `(${use})`);
  return { name, type, dims, op: { kind: "pad", pads, mode, value: mode === "constant" ? value : 0 } };
}

/** @type {(...args: Parameters<typeof pad>) => Workload[]} */
const padInEachMode = (type, dims, amounts, options) =>
  MODES.map((mode) => pad(type, dims, amounts, { ...options, mode }));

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

export const LONG_FLOAT32_SCAN = scan("float32", [2 ** 20]);
const POSITION_IDS = scan("int64", [1, 512], { use: "position ids" });

/** @type {Record<SectionName, Section>} */
export const SECTIONS = {
  scans: {
    title: "Scans",
    calls: ["direct", "model"],
    peers: ["ort-web", "tfjs", "ort-node", "loop", "copy"],
    workloads: [
      LONG_FLOAT32_SCAN,
      scan("float32", [1000003], { reverse: true }),
      scan("float32", [777777], { exclusive: true }),
      scan("float64", [2 ** 19]),
      scan("float64", [500009], { reverse: true, exclusive: true }),
      scan("float16", [1000003]),
      scan("int32", [2 ** 20]),
      scan("int32", [999983], { reverse: true, exclusive: true }),
      scan("int64", [2 ** 19]),
      scan("int64", [300007], { reverse: true }),
      POSITION_IDS,
      scan("float32", [32, 50257], { use: "top-p" }),
      scan("float32", [1024, 1024], { axis: 0 }),
      scan("float32", [500001, 2], { axis: 0 }),
      scan("float32", [333333, 3], { axis: 0 }),
      scan("float32", [250001, 4]),
      {
        name: "cumsum uint8 [1080,1920] to uint32 (integral image)",
        type: "uint8",
        dims: [1080, 1920],
        op: { kind: "integral" },
      },
      scan("float32", [4099]),
      scan("float32", [65536]),
      scan("float32", [100003, 3]),
      scan("float32", [20011, 17]),
      scan("float32", [70001, 7], { axis: 0 }),
      scan("float32", [16, 301, 97], { axis: 1, reverse: true }),
      scan("float32", [3, 200003], { axis: 0 }),
      scan("float16", [513, 1001], { axis: 0 }),
      scan("int32", [5003, 9, 5], { axis: 1, exclusive: true }),
      scan("int64", [64, 1001]),
    ],
  },
  pads: {
    title: "Pads",
    calls: ["direct", "model"],
    peers: ["ort-web", "tfjs", "ort-node", "loop", "copy"],
    workloads: [
      ...padInEachMode("float32", [1, 64, 56, 56], [0, 0, 1, 1]),
      ...padInEachMode("float32", [1, 3, 512, 512], [0, 0, 16, 16]),
      ...padInEachMode("uint8", [1080, 1920, 3], [15, 15, 0], { value: 114 }),
      ...padInEachMode("uint8", [1080, 1920, 4], [8, 8, 0], { value: 255 }),
      ...padInEachMode("float32", [480000], [200]),
      ...padInEachMode("float32", [250001, 3], [0, [0, 1]], { value: 1 }),
      pad("float32", [61, 71], [2, 2], { mode: "reflect" }),
      pad("float32", [8, 512, 7, 7], [0, 0, 1, 1]),
      pad("float32", [1, 57, 57, 96], [0, [0, 6], [0, 6], 0], { use: "channels last" }),
      pad("float32", [2, 33, 65, 65], [0, 2, 2, 2], { mode: "edge", use: "volume" }),
      pad("float32", [3, 721, 1283], [0, -9, [-100, 20]], { use: "crop" }),
      pad("float16", [1, 32, 129, 129], [0, 0, 3, 3], { mode: "reflect" }),
      pad("uint8", [720, 1280, 3], [0, 0, [0, 1]], { value: 255, use: "RGB to RGBA" }),
      pad("float32", [128, 8001], [0, 512], { mode: "reflect", use: "audio batch" }),
      pad("float32", [401, 2503], [0, 2], { mode: "edge" }),
      pad("int64", [64, 389], [0, [0, 123]], { value: 1, use: "tokens" }),
    ],
  },
  models: {
    title: "Whole exported models",
    calls: ["model"],
    peers: ["ort-web", "ort-node", "copy"],
    workloads: [
      ...exported("box_filter_integral", "ts17", "float32", [1, 1, 1080, 1920]),
      ...exported("position_ids_roberta", "ts17", "int64", [256, 509]),
      ...exported("letterbox_square", "ts13", "uint8", [720, 1280, 3]),
      ...exported("swin_window_partition", "ts13", "float32", [8, 250, 333, 2]),
    ],
  },
  small: {
    title: "Calls on 512 elements",
    calls: ["direct", "model", "out"],
    peers: ["ort-web", "tfjs", "ort-node", "loop", "loop-out"],
    workloads: [
      scan("float32", [512]),
      POSITION_IDS,
      pad("float32", [512], [16], { mode: "reflect" }),
      pad("float32", [16, 32], [1, 1]),
    ],
  },
  resident: {
    title: "Resident tensors of 64 MB",
    calls: ["resident", "model-resident"],
    peers: ["copy-within"],
    workloads: [
      scan("float32", [2 ** 24]),
      scan("int32", [2 ** 24]),
      scan("float32", [16000057], { reverse: true, exclusive: true }),
      scan("float32", [4096, 4096], { axis: 0 }),
      pad("float32", [4096, 4096], [16, 16]),
      pad("float32", [4, 2001, 2003], [0, 7, 7], { mode: "reflect" }),
    ],
  },
  scaling: {
    title: "Ten times the elements",
    calls: ["direct"],
    peers: ["copy"],
    workloads: [
      withTenfold(scan("float32", [10000019]), [100000190]),
      withTenfold(scan("float32", [1000, 10007], { axis: 0 }), [1000, 100070]),
      withTenfold(pad("float32", [2500, 4001], [8, 8], { mode: "reflect" }), [25000, 4001]),
    ],
  },
};
