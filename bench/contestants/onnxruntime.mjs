// @ts-check
// onnxruntime-web and onnxruntime-node, with default options and the session created beforehand.
import { onnxModel } from "../onnx-model.mjs";

/** @import { Cannot, Job, Onnxruntime, Result, Runner } from "../types.js" */

/**
 * Two builds that share a copy of onnxruntime-common share its registry of backends, and then both run
 * the native engine. So check that the build has a copy to itself, and which engine made the session.
 * @param {"web" | "node"} build
 * @param {Onnxruntime} ort
 * @param {object} session
 */
function assertEngine(build, ort, session) {
  const registered = ["web", "node"].filter((name) => name in ort.env.versions).join(" and ");
  if (registered !== build) throw new Error(`the registry of onnxruntime-${build} holds ${registered}`);
  const handler = Reflect.get(session, "handler");
  const isWasm = typeof handler.sessionId === "number";
  const isNative = handler.constructor.name === "OnnxruntimeSessionHandler";
  if (!(build === "web" ? isWasm : isNative)) throw new Error(`onnxruntime-${build} is on another engine`);
}

/**
 * @param {"web" | "node"} build
 * @param {Onnxruntime} ort
 * @param {Job} job
 * @returns {Promise<Runner | Cannot>}
 */
async function prepare(build, ort, job) {
  const { type, dims } = job.workload;
  const bytes = await onnxModel(job);
  if ("cannot" in bytes) return bytes;
  const session = await ort.InferenceSession.create(bytes);
  assertEngine(build, ort, session);
  const [inputName = "", outputName = ""] = [session.inputNames[0], session.outputNames[0]];
  const feeds = {
    [inputName]: new ort.Tensor(
      /** @type {"float32"} */ (type),
      /** @type {Float32Array} */ (job.input),
      dims,
    ),
  };
  return {
    run: async () => /** @type {Result} */ ((await session.run(feeds))[outputName]),
    release: () => session.release(),
  };
}

/** @param {Job} job */
export const onnxruntimeWeb = async (job) => prepare("web", await job.host.onnxruntimeWeb(), job);

/** @param {Job} job */
export async function onnxruntimeNode(job) {
  if (!job.host.onnxruntimeNode) return { cannot: "Node only" };
  return prepare("node", await job.host.onnxruntimeNode(), job);
}
