// @ts-check
// A frame of RGBA pixels to a model's float32 planes, in an array that is reused.

/**
 * @typedef {object} PictureWorkload
 * @property {string} name
 * @property {number} width the frame's
 * @property {number} height
 * @property {number} side the result is [1, 3, side, side]
 * @property {"contain" | "cover"} fit
 * @property {"opencv-linear" | "pillow-bicubic" | "torch-bicubic"} filter
 * @property {number[]} mean
 * @property {number[]} std
 * @property {boolean} [isVideo] whether the frame comes as a VideoFrame of I420
 */

/** @typedef {{ data: Uint8ClampedArray<ArrayBuffer>, width: number, height: number }} Frame */

/** The colour of a letterbox's border. */
export const BACKGROUND = 114;

/** @type {(width: number, height: number) => PictureWorkload} */
const letterbox = (width, height) => ({
  name: `letterbox ${width} x ${height} to 640`,
  ...{ width, height, side: 640, fit: "contain", filter: "opencv-linear" },
  ...{ mean: [0, 0, 0], std: [1, 1, 1] },
});

/** @type {(width: number, height: number) => PictureWorkload} */
const bicubic = (width, height) => ({
  name: `bicubic ${width} x ${height} to 224`,
  ...{ width, height, side: 224, fit: "cover", filter: "pillow-bicubic" },
  ...{ mean: [0.485, 0.456, 0.406], std: [0.229, 0.224, 0.225] },
});

export const PICTURE_WORKLOADS = [
  letterbox(1280, 720),
  letterbox(1920, 1080),
  letterbox(1277, 853),
  bicubic(640, 480),
  bicubic(1920, 1080),
];

export const TORCH_WORKLOADS = [
  bicubic(960, 540),
  bicubic(1280, 720),
  bicubic(1920, 1080),
  bicubic(4000, 3000),
].map(
  (workload) =>
    /** @type {PictureWorkload} */ ({ ...workload, name: `torch-${workload.name}`, filter: "torch-bicubic" }),
);

export const VIDEO_WORKLOADS = [letterbox(960, 540), letterbox(1280, 720), letterbox(1920, 1080)].map(
  (workload) => ({ ...workload, name: `VideoFrame, ${workload.name}`, isVideo: true }),
);

/**
 * Opaque waves with a little noise. They are smooth enough for another filter to give nearly the same pixels.
 * @type {(workload: PictureWorkload) => Frame}
 */
export function frameOf({ width, height }) {
  const data = new Uint8ClampedArray(width * height * 4).fill(255);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [x, y] = [(pixel % width) / width, Math.floor(pixel / width) / height];
    for (let channel = 0; channel < 3; channel++) {
      const noise = Math.imul(4 * pixel + channel, 0x9e3779b1) >>> 29;
      data[4 * pixel + channel] = 124 + 120 * Math.sin(9 * x + 7 * y + 2 * channel) + noise;
    }
  }
  return { data, width, height };
}

/**
 * The size that the frame is scaled to, and where its corner then lies in the result.
 * @param {PictureWorkload} workload
 */
export function placementOf({ width, height, side, fit }) {
  const scaled = (/** @type {number} */ length) =>
    fit === "contain"
      ? Math.round((length * side) / Math.max(width, height))
      : Math.floor((length * side) / Math.min(width, height));
  const offset = (/** @type {number} */ length) => Math.trunc((side - scaled(length)) / 2);
  return { width: scaled(width), height: scaled(height), left: offset(width), top: offset(height) };
}
