// The builds of onnxruntime on which a rewritten model must give the original's results.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ensureEnvironment } from "../../scripts/lib/toolchain.mjs";
import { onnxruntimeNode, onnxruntimeWeb } from "../../toolchain/peers/index.mjs";

const web = await onnxruntimeWeb();
web.env.wasm.numThreads = 1;
web.env.logLevel = "fatal";

const QUIET = { logSeverityLevel: 4 };

const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([name, item]) => [name, change(item)]));

async function runOne(ort, { bytes, feeds, optimise }) {
  const level = optimise ? {} : { graphOptimizationLevel: "disabled" };
  let session;
  try {
    session = await ort.InferenceSession.create(bytes, { ...QUIET, ...level, intraOpNumThreads: 1 });
    const tensors = mapValues(feeds, ({ type, data, dims }) => new ort.Tensor(type, data, dims));
    const results = await session.run(tensors, QUIET);
    const outputs = session.outputNames.map((name) => results[name]);
    return { outputs: outputs.map(({ dims, data }) => ({ dims, values: Array.from(data, Number) })) };
  } catch (error) {
    return { error: error.message };
  } finally {
    await session?.release();
  }
}

const inJavaScript = (ort) => async (jobs) => {
  const results = [];
  for (const job of jobs) results.push(await runOne(ort, job));
  return results;
};

function inPython(jobs) {
  const described = jobs.map(({ bytes, feeds, optimise }) => ({
    model: Buffer.from(bytes).toString("base64"),
    feeds: mapValues(feeds, ({ type, dims, data }) => ({ type, dims, values: Array.from(data, Number) })),
    optimise,
  }));
  const python = join(ensureEnvironment("back-ends"), "bin", "python");
  const script = join(import.meta.dirname, "run-onnxruntime.py");
  return JSON.parse(execFileSync(python, [script], { input: JSON.stringify(described), maxBuffer: 2 ** 29 }));
}

export const IN_JAVASCRIPT = {
  "onnxruntime-node": inJavaScript(await onnxruntimeNode()),
  "onnxruntime-web": inJavaScript(web),
};

/**
 * Each takes a list of `{ bytes, feeds, optimise }`, and gives `{ outputs }` or `{ error }` for each. An output
 * is `{ dims, values }`, with numbers or their text. With `optimise`, the level is the default. Without it, optimisation is off.
 */
export const RUNTIMES = { ...IN_JAVASCRIPT, "onnxruntime for Python": inPython };
