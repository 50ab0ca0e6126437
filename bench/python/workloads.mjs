// @ts-check
// The jobs that are timed against Python.
import { job, pad, scan } from "../workloads/describe.mjs";

/** @import { PythonPicture, PythonWorkload } from "../types.js" */

/** @type {(width: number, height: number) => PythonPicture} */
const letterbox = (width, height) => ({
  name: `YOLO letterbox, ${width} x ${height} to 640`,
  ...{ width, height, side: 640 },
  options: { fit: "contain", filter: "opencv-linear", background: 114 },
});

/** @type {(width: number, height: number) => PythonPicture} */
const clip = (width, height) => ({
  name: `CLIP's bicubic resize and crop, ${width} x ${height} to 224`,
  ...{ width, height, side: 224, processor: "CLIPImageProcessor" },
  options: {
    fit: "cover",
    filter: "torch-bicubic",
    mean: [0.48145466, 0.4578275, 0.40821073],
    std: [0.26862954, 0.26130258, 0.27577711],
  },
});

/** @type {(width: number, height: number) => PythonPicture} */
const vit = (width, height) => ({
  name: `ViT's bilinear resize, ${width} x ${height} to 224`,
  ...{ width, height, side: 224, processor: "ViTImageProcessor" },
  options: { fit: "fill", filter: "torch-bilinear", mean: [0.5, 0.5, 0.5], std: [0.5, 0.5, 0.5] },
});

/** @type {PythonWorkload[]} */
export const PYTHON_WORKLOADS = [
  scan("float32", [1000000]),
  scan("float32", [150000, 5]),
  scan("float32", [900, 1100], { axis: 0 }),
  scan("int64", [64, 4001]),
  scan("float32", [512]),
  scan("float32", [500, 1001], { name: "cummax" }),
  pad("float32", [4, 64, 56, 56], [0, 0, 1, 1]),
  pad("float32", [1, 3, 512, 512], [0, 0, 16, 16], { mode: "reflect" }),
  pad("uint8", [1080, 1920, 3], [15, 15, 0], { value: 114 }),
  job("padSequences", "int64", [64, 580], { kind: "sequences" }),
  letterbox(1280, 720),
  letterbox(1920, 1080),
  clip(640, 480),
  clip(1920, 1080),
  vit(640, 480),
].map((ported) => ({ name: ported.name, ported }));
