// Writes the image view's calls as modules that run as they are.

/** `calls` use `padImage` on `image`. */
export function moduleFor({ width, height }: Record<"width" | "height", number>, calls: string): string {
  return `import { padImage } from "scanpad";

// A blank picture of this size. Put your own ImageData in its place.
const image = { data: new Uint8ClampedArray(${width} * ${height} * 4), width: ${width}, height: ${height} };
${calls}`;
}

/** Here `image` is one frame. */
export function cameraModuleFor(calls: string): string {
  return `import { padImage, readFrame } from "scanpad";

const video = document.createElement("video");
video.srcObject = await navigator.mediaDevices.getUserMedia({ video: true });
await video.play();
const frame = new VideoFrame(video);
const image = await readFrame(frame);
frame.close();
for (const track of video.srcObject.getTracks()) track.stop();
${calls}`;
}
