// The part of frames.test.mjs that runs in a page. Each check reads a frame, and compares it with its drawing.
import { padImage, readFrame } from "/dist/index.js";

/**
 * Y, U and V for each quarter of a frame. U stays near 128, since browsers convert with libyuv, which caps
 * BT.709's weight of U in blue at 2 where it should be 2.11.
 */
const QUARTERS = [
  [120, 112, 190],
  [150, 144, 70],
  [70, 120, 100],
  [200, 136, 150],
];

/** For each plane: how many pixels share a sample along each side, and which of a quarter's values it holds. */
// biome-ignore format: one row a line
const PLANES = {
  I420: [[1, [0]], [2, [1]], [2, [2]]],
  NV12: [[1, [0]], [2, [1, 2]]],
  I444: [[1, [0]], [1, [1]], [1, [2]]],
  ...Object.fromEntries(["RGBA", "RGBX", "BGRA", "BGRX"].map((format) => [format, [[1, [0, 1, 2, 3]]]])),
};

function newFrame({ format = "I420", codedWidth = 96, codedHeight = 64, ...init } = {}) {
  const bytes = [];
  for (const [shared, values] of PLANES[format]) {
    for (let y = 0; y < codedHeight; y += shared) {
      for (let x = 0; x < codedWidth; x += shared) {
        const quarter = QUARTERS[2 * Number(y >= codedHeight / 2) + Number(x >= codedWidth / 2)];
        for (const index of values) bytes.push(quarter[index] ?? 255);
      }
    }
  }
  return new VideoFrame(Uint8Array.from(bytes), { format, codedWidth, codedHeight, timestamp: 0, ...init });
}

/** The largest difference at the pixels whose surroundings the browser draws in one colour, and their share. */
function compareFlatAreas(picture, { data, width, height }) {
  const pixels = padImage(picture, { format: "rgb" }).data;
  // A luma below 16 is outside the limited range. padImage takes it as 16, as OpenCV does, and browsers do not.
  // The fake cameras draw with a luma of 0.
  const belowBlack = (at) =>
    picture.colorSpace?.fullRange === false ? Math.max(16 - picture.data[at], 0) * (255 / 219) : 0;
  const words = new Uint32Array(data.buffer);
  const around = [-3, -2, -1, 0, 1, 2, 3].flatMap((down, _, all) =>
    all.map((across) => down * width + across),
  );
  let [difference, flat] = [0, 0];
  for (let at = 0; at < words.length; at++) {
    if (around.some((step) => (words[at + step] ?? words[at]) !== words[at])) continue;
    flat++;
    for (let c = 0; c < 3; c++)
      difference = Math.max(difference, Math.abs(pixels[3 * at + c] - data[4 * at + c]) - belowBlack(at));
  }
  return { difference, flatShare: flat / (width * height) };
}

/** Closes the frame. */
async function check(frame) {
  const picture = await readFrame(frame);
  const { displayWidth: width, displayHeight: height } = frame;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(frame, 0, 0);
  const again = await readFrame(frame, picture);
  const report = {
    formats: [frame.format, picture.format],
    sizes: [
      [picture.width, picture.height],
      [width, height],
    ],
    isTurned: Boolean(frame.rotation || frame.flip),
    reusesBuffer: again.data.buffer === picture.data.buffer,
    ...compareFlatAreas(again, context.getImageData(0, 0, width, height)),
  };
  frame.close();
  return report;
}

export const checkMade = (init) => check(newFrame(init));

export async function checkDecoded(size) {
  const frames = [];
  const decoder = new VideoDecoder({ output: (frame) => frames.push(frame), error: reportError });
  const encoder = new VideoEncoder({ output: (chunk) => decoder.decode(chunk), error: reportError });
  decoder.configure({ codec: "vp8" });
  encoder.configure({ codec: "vp8", ...size });
  const frame = newFrame({ codedWidth: size.width, codedHeight: size.height });
  encoder.encode(frame);
  frame.close();
  for (const codec of [encoder, decoder]) {
    await codec.flush();
    codec.close();
  }
  return check(frames[0]);
}

export async function checkCamera() {
  const srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
  const video = Object.assign(document.createElement("video"), { muted: true, srcObject });
  const shown = new Promise((resolve) => video.requestVideoFrameCallback(resolve));
  await Promise.all([video.play(), shown]);
  const frame = new VideoFrame(video);
  for (const track of srcObject.getTracks()) track.stop();
  return check(frame);
}

/** The messages for a frame that is given to padImage, and for a closed one. */
export async function refusals() {
  const frame = newFrame();
  const messageOf = (call) =>
    Promise.resolve()
      .then(call)
      .catch((error) => `${error.code}: ${error.message}`);
  const unread = await messageOf(() => padImage(frame));
  frame.close();
  return [unread, await messageOf(() => readFrame(frame))];
}
