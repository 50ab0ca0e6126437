// @ts-check
// The contestants on a model: scanpad, and the two builds of onnxruntime with their default options.
import * as onnx from "../../tests/support/onnx.mjs";
import { onnxruntimeNode, onnxruntimeWeb } from "../../toolchain/peers/index.mjs";
import { bytesOf, haveSameWords, randomData } from "../data.mjs";
import { growFeeds } from "../models/feeds.mjs";

/** @import { ValueInfo } from "scanpad/onnx" */
/** @import { Data, Entries, Library, ModelWorkload, OperatorWorkload, Runner } from "../types.js" */
/** @typedef {Record<string, { type: string, dims: readonly number[], data: unknown }>} Outputs */

/** onnxruntime adds floats strictly in order, and drifts from a default sum. A `sequential` one drifts with it. */
const TOLERANCES = { absolute: 1e-5, sequential: 1e-4, default: 1e-2 };

const IS_NODE = "process" in globalThis;

/** @param {URL} url */
async function readBytes(url) {
  if (IS_NODE) return (await import("node:fs/promises")).readFile(url);
  return new Uint8Array(await (await fetch(url)).arrayBuffer());
}

/**
 * @param {Outputs} actual
 * @param {Outputs} expected
 * @param {number} relative the tolerance for floats
 */
function assertAgree(actual, expected, relative) {
  for (const [name, output] of Object.entries(expected)) {
    const [given, layout] = [actual[name], `${output.type} [${output.dims}]`];
    if (!given || `${given.type} [${given.dims}]` !== layout) {
      throw new Error(`${name} is ${given?.type} [${given?.dims}], not ${layout}`);
    }
    const [data, wanted] = /** @type {[Data, Data]} */ ([given.data, output.data]);
    if (haveSameWords(data, wanted)) continue;
    const rounds = output.type.startsWith("float");
    for (let i = 0; i < wanted.length; i++) {
      if (data[i] === wanted[i]) continue;
      const allowed = TOLERANCES.absolute + relative * Math.abs(Number(wanted[i]));
      if (rounds && Math.abs(Number(data[i]) - Number(wanted[i])) <= allowed) continue;
      throw new Error(`${name} has ${data[i]} at element ${i}, not ${wanted[i]}`);
    }
  }
}

/**
 * @param {"web" | "node"} build
 * @param {Uint8Array} bytes
 * @param {ReturnType<typeof growFeeds>} feeds
 */
async function startOnnxruntime(build, bytes, feeds) {
  const ort = await (build === "web" ? onnxruntimeWeb : onnxruntimeNode)();
  // Two builds that share a copy of onnxruntime-common share its backends, and both then run the native one.
  const registered = ["web", "node"].filter((name) => name in ort.env.versions).join(" and ");
  if (registered !== build) throw new Error(`the registry of onnxruntime-${build} holds ${registered}`);
  const session = await ort.InferenceSession.create(bytes);
  const tensors = Object.fromEntries(
    Object.entries(feeds).map(([name, { type, data, dims }]) => [name, new ort.Tensor(type, data, dims)]),
  );
  return { run: () => session.run(tensors), release: () => session.release() };
}

/** @param {ModelWorkload} workload */
async function exportedModel({ file, batch }) {
  const bytes = await readBytes(new URL(`../models/${file}`, import.meta.url));
  const name = file.replace(/_(dynamo|ts\d+)\.onnx$/, "");
  return { bytes, feedsFor: (/** @type {readonly ValueInfo[]} */ inputs) => growFeeds(name, inputs, batch) };
}

/** @param {OperatorWorkload} workload */
function modelOfOneNode({ opType, inputs, attributes, resultType }) {
  const named = inputs.map((input, index) => ({ ...input, name: `x${index}` }));
  const fed = named.filter(({ values }) => !values);
  const bytes = onnx.model({
    inputs: fed.map(({ name, type, dims }) => onnx.value(name, type, dims)),
    initializers: named.flatMap(({ name, type, dims, values }) =>
      values ? [onnx.tensor(name, type, dims, values)] : [],
    ),
    nodes: [
      onnx.node(
        opType,
        named.map(({ name }) => name),
        ["y"],
        attributes,
      ),
    ],
    outputs: [onnx.value("y", resultType)],
  });
  const feeds = fed.map(({ name, type, dims }) => [name, { type, dims, data: randomData(type, dims) }]);
  return { bytes, feedsFor: () => Object.fromEntries(feeds) };
}

/**
 * The right answer is onnxruntime-web's.
 * @param {ModelWorkload | OperatorWorkload} workload
 * @param {Library} library
 * @param {Library | undefined} baseline
 * @returns {Promise<Entries>}
 */
export async function modelEntries(workload, library, baseline) {
  const { bytes, feedsFor } = "file" in workload ? await exportedModel(workload) : modelOfOneNode(workload);
  const inOrder = library.parseModel(bytes, { sequential: true });
  const feeds = feedsFor(inOrder.inputs);
  const web = await startOnnxruntime("web", bytes, feeds);
  const expected = await web.run();
  assertAgree(inOrder.run(feeds), expected, TOLERANCES.sequential);
  inOrder.dispose();

  /** @type {(build: Library, reuses: boolean) => Runner} */
  function scanpadRunner(build, reuses) {
    const model = build.parseModel(bytes);
    const out = model.run(feeds);
    const options = reuses ? { out } : undefined;
    const run = () => model.run(feeds, options);
    const check = () => {
      for (const { data } of Object.values(out)) bytesOf(/** @type {Data} */ (data)).fill(0xa5);
      assertAgree(run(), expected, TOLERANCES.default);
    };
    return { run, check, release: () => model.dispose() };
  }

  async function native() {
    const runner = await startOnnxruntime("node", bytes, feeds);
    return { ...runner, check: async () => assertAgree(await runner.run(), expected, TOLERANCES.default) };
  }

  return {
    scanpad: () => scanpadRunner(library, true),
    "scanpad-new": () => scanpadRunner(library, false),
    ...(baseline && { baseline: () => scanpadRunner(baseline, true) }),
    "ort-web": () => web,
    ...(IS_NODE && { "ort-node": native }),
  };
}
