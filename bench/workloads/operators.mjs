// @ts-check
// Single scans and pads, in the shapes that programs use and in awkward ones.
import { MODES, pad, scan } from "./describe.mjs";

/** @import { Workload } from "../types.js" */

/** @type {(...args: Parameters<typeof pad>) => Workload[]} */
const padInEachMode = (type, dims, amounts, options) =>
  MODES.map((mode) => pad(type, dims, amounts, { ...options, mode }));

export const LONG_FLOAT32_SCAN = scan("float32", [2 ** 20]);
export const POSITION_IDS = scan("int64", [1, 512], { use: "position ids" });

/** @type {Workload} */
export const INTEGRAL_IMAGE = {
  name: "cumsum uint8 [1080,1920] to uint32 (integral image)",
  type: "uint8",
  dims: [1080, 1920],
  op: { kind: "integral" },
};

export const SCANS = [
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
  INTEGRAL_IMAGE,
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
];

export const PADS = [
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
];
