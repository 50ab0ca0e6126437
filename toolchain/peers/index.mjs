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

export async function tfjs() {
  await import("@tensorflow/tfjs-backend-wasm");
  return (await import("@tensorflow/tfjs-core")).default;
}
