// readFrame, which needs no wasm.

import { invalid, within } from "../core/errors/error.js";
import { show } from "../core/errors/show.js";
import { isYuv } from "../core/tensor/picture-format.js";
import { MATRICES, PIXEL_FORMATS, type PixelFormat, type YuvSpace } from "./formats.js";
import type { Plane } from "./input.js";

/** A `VideoFrame`. It is spelt out so that these declarations do not need the DOM's. */
interface VideoFrameLike {
  readonly format: string | null;
  readonly visibleRect: { readonly width: number; readonly height: number } | null;
  readonly displayWidth: number;
  readonly displayHeight: number;
  readonly rotation?: number;
  readonly flip?: boolean;
  readonly colorSpace: {
    readonly matrix: string | null;
    readonly fullRange: boolean | null;
    readonly primaries: string | null;
    readonly transfer: string | null;
  };
  allocationSize(): number;
  copyTo(destination: Uint8Array<ArrayBuffer>): Promise<Plane[]>;
}

/** What `readFrame` gives: an upright picture for `padImage`. */
export interface FramePicture {
  data: Uint8Array<ArrayBuffer>;
  width: number;
  height: number;
  format: PixelFormat;
  planes: Plane[];
  /** Only for YUV. */
  colorSpace?: YuvSpace;
}

/** The colour space in which browsers draw a YUV frame, if `padImage` has it and they agree on it. */
function yuvSpaceOf({ matrix, fullRange, primaries }: VideoFrameLike["colorSpace"]): YuvSpace | undefined {
  // A frame that says nothing of its colours, as a camera's in Firefox, is drawn as limited-range BT.601.
  if (matrix === null && primaries === null && !fullRange) return { matrix: "smpte170m", fullRange: false };
  const known = MATRICES.find((name) => name === matrix);
  return known && fullRange !== null ? { matrix: known, fullRange } : undefined;
}

function checkOpen(frame: VideoFrameLike): asserts frame is VideoFrameLike & { visibleRect: object } {
  if (!frame.visibleRect) throw invalid("the frame is closed; close it only after awaiting readFrame");
}

/** The frame's own visible pixels, described, if they are an upright picture that `padImage` takes. */
function describe(frame: VideoFrameLike): Omit<FramePicture, "data" | "planes"> | undefined {
  checkOpen(frame);
  const { width, height } = frame.visibleRect;
  const format = PIXEL_FORMATS.find((name) => name === frame.format);
  const hasSquarePixels = frame.displayWidth * height === frame.displayHeight * width;
  const isHdr = frame.colorSpace.transfer === "pq" || frame.colorSpace.transfer === "hlg";
  if (!format || frame.rotation || frame.flip || !hasSquarePixels || isHdr) return undefined;
  if (!isYuv(format)) return { width, height, format };
  // Firefox leaves out the last samples of chroma along an odd side.
  if (frame.allocationSize() < width * height + 2 * Math.ceil(width / 2) * Math.ceil(height / 2))
    return undefined;
  const colorSpace = yuvSpaceOf(frame.colorSpace);
  return colorSpace && { width, height, format, colorSpace };
}

function roomFor(bytes: number, previous: FramePicture | undefined): Uint8Array<ArrayBuffer> {
  return previous && previous.data.length >= bytes ? previous.data.subarray(0, bytes) : new Uint8Array(bytes);
}

/** Has the browser convert the frame. `copyTo` as RGBA would neither turn nor stretch it. */
function draw(frame: VideoFrameLike, previous: FramePicture | undefined): FramePicture {
  checkOpen(frame);
  const { displayWidth: width, displayHeight: height } = frame;
  const context = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  if (!context) throw invalid(`the frame is ${width} x ${height}, and the browser has no canvas for it`);
  context.drawImage(frame as VideoFrame, 0, 0);
  const data = roomFor(4 * width * height, previous);
  data.set(context.getImageData(0, 0, width, height).data);
  const mayHaveAlpha = frame.format?.includes("A") ?? true;
  return {
    data,
    width,
    height,
    format: mayHaveAlpha ? "RGBA" : "RGBX",
    planes: [{ offset: 0, stride: 4 * width }],
  };
}

/**
 * Reads a `VideoFrame` as an upright picture for `padImage`, in the frame's own format where it can. It does not
 * close the frame. The data of `previous`, an earlier result, is written over if it is long enough.
 * @example
 * image = await readFrame(frame, image);
 * frame.close();
 * const input = padImage(image, { ...options, format: "rgb" });
 */
export async function readFrame(
  frame: VideoFrameLike,
  previous?: FramePicture | null,
): Promise<FramePicture> {
  try {
    if (typeof frame?.copyTo !== "function" || frame.visibleRect === undefined)
      throw invalid(`the frame is ${show(frame)}, and must be a VideoFrame, such as new VideoFrame(video)`);
    const reused = previous ?? undefined;
    if (reused !== undefined && !(reused.data instanceof Uint8Array))
      throw invalid(`previous is ${show(previous)}, and must be a picture that readFrame gave`);
    const own = describe(frame);
    if (!own) return draw(frame, reused);
    const data = roomFor(frame.allocationSize(), reused);
    // WebKit can draw RGBX and BGRX, but not copy them.
    const planes = await frame.copyTo(data).catch(() => undefined);
    return planes ? { data, ...own, planes } : draw(frame, reused);
  } catch (error) {
    throw within("readFrame", error);
  }
}
