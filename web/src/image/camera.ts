// The frames of the visitor's camera.
import { messageOf } from "../errors.js";

const REFUSALS: Record<string, string> = {
  NotFoundError: "This browser found no camera.",
  NotAllowedError: "This page may not use the camera. Allow it in the browser's settings for this site.",
};

async function openCamera(): Promise<MediaStream> {
  if (!("VideoFrame" in window)) throw new Error("This browser has no VideoFrame, which readFrame needs.");
  if (!navigator.mediaDevices)
    throw new Error("This browser offers no camera here. It takes HTTPS or localhost.");
  return navigator.mediaDevices.getUserMedia({ video: { width: 1280, height: 720 } }).catch((error) => {
    throw new Error(REFUSALS[error.name] ?? `The camera could not start: ${messageOf(error)}`);
  });
}

/**
 * Plays the camera in `video`, and gives `onFrame` one frame at a time. It releases the camera and ends when
 * `session` is aborted, which it does itself on a failure and when the visitor leaves the view or the page.
 */
export async function watchCamera(
  video: HTMLVideoElement,
  session: AbortController,
  onFrame: (frame: VideoFrame) => Promise<void>,
): Promise<void> {
  const { signal } = session;
  const stop = () => session.abort();
  for (const type of ["hashchange", "pagehide", "visibilitychange"]) addEventListener(type, stop, { signal });
  let tracks: MediaStreamTrack[] = [];
  try {
    const stream = await openCamera();
    tracks = stream.getTracks();
    if (signal.aborted) return;
    await new Promise((resolve, reject) => {
      const next = (): number =>
        video.requestVideoFrameCallback(() => signal.aborted || step().then(next, reject));
      async function step(): Promise<void> {
        const frame = new VideoFrame(video);
        await onFrame(frame).finally(() => frame.close());
      }
      signal.addEventListener("abort", resolve);
      tracks[0]?.addEventListener("ended", () => reject(new Error("The camera was disconnected.")));
      video.srcObject = stream;
      video.play().then(next, reject);
    });
  } finally {
    stop();
    for (const track of tracks) track.stop();
  }
}
