// Running the exported models and the networks on a back end, and finding the node at which one goes wrong.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onnxruntimeNode } from "../../../toolchain/peers/index.mjs";
import { message, value } from "../../support/onnx.mjs";
import { fieldsOf, nodesIn, readModel } from "../../support/read-onnx.mjs";
import { dataSets, exported, networks } from "../cases.mjs";

const ort = await onnxruntimeNode();

/** Every exported model and network with its first data set. SCANPAD_MODELS is a pattern that picks some. */
export const CASES = [...networks, ...exported]
  .filter(({ name }) => new RegExp(process.env.SCANPAD_MODELS ?? "").test(name))
  .map((testCase) => {
    const bytes = readFileSync(testCase.path);
    const declared = readModel(bytes).inputs;
    const [{ inputs, outputs }] = dataSets(testCase);
    const byName = (pick) => Object.fromEntries(inputs.map((tensor, i) => [declared[i].name, pick(tensor)]));
    const inputDims = byName(({ dims }) => dims);
    const isNetwork = networks.includes(testCase);
    return {
      name: testCase.name,
      isNetwork,
      bytes,
      feeds: byName((tensor) => tensor),
      inputDims,
      want: outputs,
    };
  });

/** The outputs, in the graph's order, from onnxruntime-node on the CPU. */
export async function runInOnnxruntime(bytes, feeds, graphOptimizationLevel = "disabled") {
  const options = { graphOptimizationLevel, logSeverityLevel: 4, intraOpNumThreads: 1 };
  const session = await ort.InferenceSession.create(bytes, options);
  try {
    const tensors = Object.entries(feeds).map(([name, x]) => [name, new ort.Tensor(x.type, x.data, x.dims)]);
    const results = await session.run(Object.fromEntries(tensors), { logSeverityLevel: 4 });
    return session.outputNames.map((name) => {
      const { type, data, dims } = results[name];
      return { type, data, dims: [...dims] };
    });
  } finally {
    await session.release();
  }
}

/** The fields of a message, but for those with these numbers, in the form that `message` takes. */
const fieldsExcept = (bytes, ...numbers) =>
  fieldsOf(bytes).flatMap(({ number, item }) => (numbers.includes(number) ? [] : [[number, item]]));

/** The model as onnxruntime saves it after its basic optimisations, with its inputs fixed at the dims of `feeds`. */
export async function optimise(bytes, feeds) {
  const { bytes: graph } = readModel(bytes);
  const inputs = Object.entries(feeds).map(([name, { type, dims }]) => value(name, type, dims));
  const fixed = message([
    ...fieldsExcept(bytes, 7),
    [7, message([...fieldsExcept(graph, 11), [11, inputs]])],
  ]);
  const folder = mkdtempSync(join(tmpdir(), "scanpad-"));
  try {
    const optimizedModelFilePath = join(folder, "optimised.onnx");
    const session = await ort.InferenceSession.create(fixed, {
      graphOptimizationLevel: "basic",
      optimizedModelFilePath,
      logSeverityLevel: 4,
    });
    await session.release();
    return readFileSync(optimizedModelFilePath);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function isClose(got, want) {
  if (got.data.length !== want.data.length || (got.dims && String(got.dims) !== String(want.dims)))
    return false;
  return Array.from(want.data, Number).every((number, i) => {
    const other = Number(got.data[i]);
    return Object.is(other, number) || Math.abs(other - number) <= 1e-5 + 1e-4 * Math.abs(number);
  });
}

/** "right", or else what went wrong. `result` is a back end's `{ outputs }` or `{ error }`. */
export function verdictOf({ outputs, error }, want) {
  return error ?? (want.every((tensor, i) => isClose(outputs[i], tensor)) ? "right" : "wrong values");
}

const nameOf = (valueInfo) =>
  new TextDecoder().decode(fieldsOf(valueInfo).find(({ number }) => number === 1).item);

/** The model cut down to the nodes, inputs and initializers that `outputs` need. Each is `{ name, type?, dims? }`. */
function cutAt(bytes, feeds, outputs) {
  const { nodes, initializers, bytes: graph } = readModel(bytes);
  const needed = new Set(outputs.map(({ name }) => name));
  const kept = [];
  for (const node of nodes.toReversed()) {
    if (!node.outputs.some((name) => needed.has(name))) continue;
    kept.unshift(node.bytes);
    for (const name of nodesIn({ nodes: [node] }).flatMap(({ inputs }) => inputs)) needed.add(name);
  }
  const cut = message([
    [1, kept],
    [5, initializers.filter(({ name }) => needed.has(name)).map((tensor) => tensor.bytes)],
    [12, outputs.map(({ name, type, dims }) => value(name, type, dims))],
    [
      11,
      fieldsOf(graph).flatMap(({ number, item }) =>
        number === 11 && needed.has(nameOf(item)) ? [item] : [],
      ),
    ],
    ...fieldsExcept(graph, 1, 5, 11, 12, 13),
  ]);
  const used = Object.entries(feeds).filter(([name]) => needed.has(name));
  return { bytes: message([...fieldsExcept(bytes, 7), [7, cut]]), feeds: Object.fromEntries(used) };
}

/**
 * For models that a back end gets wrong, each `{ name, bytes, feeds, original }`: the Pads, scans and new
 * nodes whose result is wrong although their inputs are right. It runs the model up to each such tensor.
 */
export async function blameOurNodes(models, run) {
  const jobs = [];
  const suspects = [];
  for (const { name, bytes, feeds, original } of models) {
    const { nodes, functions } = readModel(bytes);
    const isCall = (node) => functions.some((each) => each.name === node.opType);
    const old = new Set(readModel(original).nodes.map(({ opType, outputs }) => `${opType} ${outputs}`));
    const ours = nodes
      .filter((node) => !isCall(node))
      .filter(
        ({ opType, outputs }) => /^(Pad|CumSum|CumProd)$/.test(opType) || !old.has(`${opType} ${outputs}`),
      );
    const computed = new Set(nodes.flatMap(({ opType, outputs }) => (opType === "Constant" ? [] : outputs)));
    const names = [...new Set(ours.flatMap(({ inputs, outputs }) => [...inputs, ...outputs]))];
    const probed = names.filter((each) => computed.has(each)).map((each) => ({ name: each }));
    if (probed.length === 0) continue;
    const whole = cutAt(bytes, feeds, probed);
    const tensors = await runInOnnxruntime(whole.bytes, whole.feeds);
    const jobOf = new Map();
    for (const [i, want] of tensors.entries()) {
      jobOf.set(probed[i].name, jobs.length);
      jobs.push({ ...cutAt(bytes, feeds, [{ ...want, ...probed[i] }]), want: [want] });
    }
    suspects.push(...ours.map((node) => ({ name, node, jobOf })));
  }
  const verdicts = (await run(jobs)).map((result, i) => verdictOf(result, jobs[i].want));
  return suspects.flatMap(({ name, node, jobOf }) => {
    const verdict = (tensor) => (jobOf.has(tensor) ? verdicts[jobOf.get(tensor)] : "right");
    const own = verdict(node.outputs[0]);
    const isToBlame = own !== "right" && node.inputs.every((input) => verdict(input) === "right");
    return isToBlame ? [`${name}: ${node.opType} "${node.outputs[0]}": ${own}`] : [];
  });
}
