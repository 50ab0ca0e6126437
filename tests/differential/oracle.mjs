// onnxruntime-web, one node at a time, so that none of its graph rewrites stands between it and the specification.
import { onnxruntimeWeb } from "../../toolchain/peers/index.mjs";
import { oneNode } from "../library/support/one-node.mjs";

const ort = await onnxruntimeWeb();
ort.env.wasm.numThreads = 1;
ort.env.logLevel = "fatal";

const QUIET = { logSeverityLevel: 4 };
const OPTIONS = { ...QUIET, graphOptimizationLevel: "disabled" };

/**
 * The node's result for each list of inputs, or undefined if onnxruntime refuses any of them: it has
 * no kernel for many types, and the generator proposes nodes that are not valid.
 */
export async function evaluate({ op, opset, attributes }, inputLists) {
  const built = inputLists.map((inputs) => oneNode({ op, opset, attributes, inputs }, () => "typed"));
  let session;
  try {
    session = await ort.InferenceSession.create(built[0].bytes, OPTIONS);
    const results = [];
    for (const { feeds } of built) {
      const tensors = Object.entries(feeds).map(([name, x]) => [
        name,
        new ort.Tensor(x.type, x.data, x.dims),
      ]);
      const { type, data, dims } = (await session.run(Object.fromEntries(tensors), QUIET)).y;
      // A Float16Array, where the engine has one, is read as its bits.
      results.push({ type, data: type === "float16" ? new Uint16Array(data.buffer) : data, dims: [...dims] });
    }
    return results;
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return undefined;
  } finally {
    await session?.release();
  }
}
