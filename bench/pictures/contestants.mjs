// @ts-check
// The ways to make a frame a model's input. Each is set up once, and gives a call that fills `out`.
import { padImage, readFrame } from "scanpad";
import { prepareBicubic, prepareLetterbox, prepareToPlanes } from "./loops.mjs";
import { onNewFrames } from "./video.mjs";
import { BACKGROUND, frameOf, placementOf } from "./workloads.mjs";

/** @import { FramePicture } from "scanpad" */
/** @import { Frame, PictureWorkload } from "./workloads.mjs" */
/** @typedef {{ workload: PictureWorkload, frame: Frame, out: Float32Array }} Job */
/** @typedef {{ run(): unknown, release?(): void }} Runner */

/**
 * @typedef {object} PictureContestant
 * @property {string} title
 * @property {"node" | "browser"} [host] where it runs, if not everywhere
 * @property {PictureWorkload["filter"][]} [filters] the only ones that it has a match for
 * @property {boolean} [isVideo] whether it is for the workloads that start from a VideoFrame, or for the others
 * @property {boolean} isExact whether it gives Python's bytes
 * @property {(job: Job) => Runner | Promise<Runner>} prepare
 */

const peers = () => import("../../toolchain/peers/index.mjs");

/**
 * @param {Omit<Job, "frame">} job
 * @param {typeof padImage} [call] that of another build, to time it against this one
 */
export function scanpadCall({ workload: { side, fit, filter, mean, std }, out }, call = padImage) {
  const planes = /** @type {const} */ ({ format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255 });
  const options = { ...planes, size: side, fit, filter, background: BACKGROUND, mean, std, out };
  return (/** @type {Frame | FramePicture} */ frame) => call(frame, options);
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
function newContext(width, height) {
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("there is no 2D canvas");
  return context;
}

/** Stands for a video's frame: something that can be drawn, but not read. @param {Frame} frame */
const drawableOf = ({ data, width, height }) => createImageBitmap(new ImageData(data, width, height));

/**
 * Gives the call that scales a frame by drawing it, and then makes the planes in a loop.
 * @param {Job} job
 */
function canvasCall({ workload, out }) {
  const { width, height, left } = placementOf(workload);
  const context = newContext(workload.side, height);
  context.imageSmoothingQuality = workload.filter === "opencv-linear" ? "low" : "high";
  const toPlanes = prepareToPlanes(workload);
  return (/** @type {CanvasImageSource} */ drawable) => {
    context.drawImage(drawable, left, 0, width, height);
    toPlanes(context.getImageData(0, 0, workload.side, height).data, out);
  };
}

/** @satisfies {Record<string, PictureContestant>} */
export const PICTURE_CONTESTANTS = {
  scanpad: {
    title: "padImage",
    isExact: true,
    prepare(job) {
      const call = scanpadCall(job);
      return { run: () => call(job.frame) };
    },
  },

  readback: {
    title: "padImage, after drawing the whole frame and reading it back",
    host: "browser",
    isExact: true,
    async prepare(job) {
      const { width, height } = job.frame;
      const [call, context, drawable] = [
        scanpadCall(job),
        newContext(width, height),
        await drawableOf(job.frame),
      ];
      return {
        run() {
          context.drawImage(drawable, 0, 0);
          call(context.getImageData(0, 0, width, height));
        },
        release: () => drawable.close(),
      };
    },
  },

  readFrame: {
    title: "readFrame and padImage",
    host: "browser",
    isVideo: true,
    isExact: false,
    prepare(job) {
      const call = scanpadCall(job);
      /** @type {FramePicture | undefined} */
      let image;
      return onNewFrames(job.frame, async (video) => {
        image = await readFrame(video, image);
        call(image);
      });
    },
  },

  "copy-rgba": {
    title: "copyTo as RGBA, and padImage",
    host: "browser",
    isVideo: true,
    isExact: false,
    prepare(job) {
      const call = scanpadCall(job);
      const image = { ...job.frame, data: new Uint8ClampedArray(job.frame.data.length) };
      return onNewFrames(job.frame, async (video) => {
        await video.copyTo(image.data, { format: "RGBA" });
        call(image);
      });
    },
  },

  "video-canvas": {
    title: "a scaling drawImage of the VideoFrame, getImageData and a loop",
    host: "browser",
    isVideo: true,
    isExact: false,
    prepare: (job) => onNewFrames(job.frame, canvasCall(job)),
  },

  pillow: {
    title: "padImage with pillow-bicubic",
    filters: ["torch-bicubic"],
    isExact: false,
    prepare({ workload, frame, out }) {
      const call = scanpadCall({ workload: { ...workload, filter: "pillow-bicubic" }, out });
      return { run: () => call(frame) };
    },
  },

  loop: {
    title: "a JavaScript loop of the same arithmetic",
    filters: ["opencv-linear", "pillow-bicubic"],
    isExact: true,
    prepare({ workload, frame, out }) {
      const loop = (workload.fit === "contain" ? prepareLetterbox : prepareBicubic)(workload);
      return { run: () => loop(frame.data, out) };
    },
  },

  canvas: {
    title: "a scaling drawImage, getImageData and a loop",
    host: "browser",
    isExact: false,
    async prepare(job) {
      const [call, drawable] = [canvasCall(job), await drawableOf(job.frame)];
      return { run: () => call(drawable), release: () => drawable.close() };
    },
  },

  opencv: {
    title: "opencv.js and a loop",
    host: "node",
    filters: ["opencv-linear"],
    isExact: true,
    async prepare({ workload, frame, out }) {
      const cv = await (await peers()).opencv();
      const { width, height } = placementOf(workload);
      const [source, resized] = [new cv.Mat(frame.height, frame.width, cv.CV_8UC4), new cv.Mat()];
      const toPlanes = prepareToPlanes(workload);
      return {
        run() {
          source.data.set(frame.data);
          cv.resize(source, resized, { width, height }, 0, 0, cv.INTER_LINEAR);
          toPlanes(resized.data, out);
        },
        release() {
          source.delete();
          resized.delete();
        },
      };
    },
  },

  sharp: {
    title: "sharp on one thread and a loop",
    host: "node",
    filters: ["pillow-bicubic"],
    isExact: false,
    async prepare({ workload, frame: { data, width, height }, out }) {
      const sharp = await (await peers()).sharp();
      sharp.concurrency(1);
      sharp.cache(false);
      // The frame is opaque, so sharp is spared premultiplying it.
      const raw = /** @type {const} */ ({ width, height, channels: 4, premultiplied: true });
      const toPlanes = prepareToPlanes(workload);
      return {
        async run() {
          const resized = sharp(data, { raw }).resize(workload.side, workload.side, { kernel: "cubic" });
          toPlanes(await resized.raw().toBuffer(), out);
        },
      };
    },
  },
};

/** How far another filter's pixels may be from Python's on average, in steps of a byte. */
const MEAN_DIFFERENCE = 3;

/**
 * Sets up every contestant that suits the workload and this host, and throws if one gives a wrong result.
 * Some calls return a promise. Release the runners when they have been timed.
 * @param {PictureWorkload} workload
 * @returns {Promise<Record<string, Runner>>} by the names in PICTURE_CONTESTANTS
 */
export async function preparePictureRunners(workload) {
  const here = "OffscreenCanvas" in globalThis ? "browser" : "node";
  const frame = frameOf(workload);
  const newResult = () => new Float32Array(3 * workload.side ** 2).fill(Number.NaN);
  const expected = newResult();
  scanpadCall({ workload, out: expected })(frame);
  const byteStep = 1 / 255 / Math.min(...workload.std);

  /** @type {Record<string, Runner>} */
  const runners = {};
  for (const [name, contestant] of Object.entries(PICTURE_CONTESTANTS)) {
    const {
      host = here,
      filters = [workload.filter],
      isVideo,
      isExact,
      prepare,
    } = /** @type {PictureContestant} */ (contestant);
    if (host !== here || !filters.includes(workload.filter) || isVideo !== workload.isVideo) continue;
    const out = newResult();
    const runner = await prepare({ workload, frame, out });
    await runner.run();
    const total = out.reduce((sum, value, i) => sum + Math.abs(value - Number(expected[i])), 0);
    const difference = total / out.length / byteStep;
    if (!(difference <= (isExact ? 0 : MEAN_DIFFERENCE)))
      throw new Error(
        `${name} differs from padImage by ${difference} of 255 on average, for ${workload.name}`,
      );
    runners[name] = runner;
  }
  return runners;
}
