// @ts-check
// The peers, each imported when it is first needed. `ensureDependencies("toolchain/peers")` installs them.
//
// Two builds of onnxruntime that share a copy of onnxruntime-common share its registry of backends.
// Imported like this, onnxruntime-web has the ES module copy and onnxruntime-node the CommonJS one.

export const onnxruntimeWeb = () => import("onnxruntime-web");

export async function onnxruntimeNode() {
  // It would otherwise report each session to its makers over the network.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return (await import("onnxruntime-node")).default;
}

export const sharp = async () => (await import("sharp")).default;

/** For Node only. The module has a `then` that gives the module itself, so awaiting it would never end. */
export async function opencv() {
  const { createRequire } = await import("node:module");
  const cv = createRequire(import.meta.url)("@techstark/opencv-js");
  await new Promise((resolve) => cv.then(() => resolve(undefined)));
  return { Mat: cv.Mat, resize: cv.resize, CV_8UC4: cv.CV_8UC4, INTER_LINEAR: cv.INTER_LINEAR };
}
