// @ts-check
// Runs workloads in this process. A peer is imported only when it is first needed.
import { readFile } from "node:fs/promises";
import { measure } from "../measure.mjs";

/** @import { Engine, Host } from "../types.js" */

/**
 * onnxruntime-web imports the ES module build of onnxruntime-common and onnxruntime-node requires the
 * CommonJS one, so each has its own registry of backends. Every session is checked for that.
 * @type {Host}
 */
const host = {
  readModel: (file) => readFile(new URL(`../models/${file}`, import.meta.url)),
  async tfjs() {
    await import("@tensorflow/tfjs-backend-wasm");
    return (await import("@tensorflow/tfjs-core")).default;
  },
  onnxruntimeWeb: () => import("onnxruntime-web"),
  async onnxruntimeNode() {
    // It would otherwise report each session to its makers over the network.
    process.env.ORT_DISABLE_TELEMETRY = "1";
    return (await import("onnxruntime-node")).default;
  },
};

/** @returns {Engine} */
export const startNode = () => ({
  name: `Node ${process.versions.node}`,
  measure: (request) => measure(host, request),
  close: async () => {},
});
