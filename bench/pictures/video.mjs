// @ts-check
// A camera, for the contestants that start from a VideoFrame.

/** @import { Frame } from "./workloads.mjs" */

/** The frame's pixels as I420, in limited-range BT.601. Both sides must be even. @param {Frame} frame */
function toI420({ data, width, height }) {
  const area = width * height;
  const planes = new Uint8ClampedArray(1.5 * area);
  for (let pixel = 0; pixel < area; pixel++) {
    const [red, green, blue] = [
      Number(data[4 * pixel]),
      Number(data[4 * pixel + 1]),
      Number(data[4 * pixel + 2]),
    ];
    const luma = 0.299 * red + 0.587 * green + 0.114 * blue;
    const block = (Math.floor(pixel / width) >> 1) * (width / 2) + ((pixel % width) >> 1);
    planes[pixel] = 16 + (luma * 219) / 255;
    planes[area + block] = 128 + ((blue - luma) / 1.772) * (224 / 255);
    planes[1.25 * area + block] = 128 + ((red - luma) / 1.402) * (224 / 255);
  }
  return planes;
}

/**
 * A runner that hands `use` a new VideoFrame each time, since a browser may keep what it has converted.
 * Making the frame is part of every contestant's time.
 * @param {Frame} frame
 * @param {(video: VideoFrame) => unknown} use
 */
export function onNewFrames(frame, use) {
  const planes = toI420(frame);
  /** @type {VideoFrameBufferInit} */
  const init = {
    format: "I420",
    codedWidth: frame.width,
    codedHeight: frame.height,
    timestamp: 0,
    colorSpace: { matrix: "smpte170m", fullRange: false, primaries: "bt709", transfer: "iec61966-2-1" },
  };
  return {
    async run() {
      const video = new VideoFrame(planes, init);
      await use(video);
      video.close();
    },
  };
}
