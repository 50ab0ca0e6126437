// What is reported about a model before it runs must agree with the manifests and with real runs.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import {
  dataSets,
  feedsFor,
  isRunnable,
  load,
  models,
  readJson,
  UNSUPPORTED,
  valid,
  whole,
} from "./cases.mjs";

const LISTED = ["CumSum", "CumProd", "Pad"];

const inspect = ({ path }, options) => inspectModel(readFileSync(path), options);
const manifestEntry = ({ parent, name }) => readJson(join(parent, "manifest.json"))[name];

for (const testCase of valid) {
  test(`inspect ${testCase.title}`, () => {
    const { opsets, operators, unsupported, nodes, outputs } = inspect(testCase);
    assert.notEqual(outputs.length, 0);
    for (const opType of LISTED) {
      assert.equal(nodes.filter((node) => node.opType === opType).length, operators[opType] ?? 0, opType);
    }
    if (whole.includes(testCase)) {
      const names = manifestEntry(testCase).pad_and_cumsum_nodes.map(({ op, name, output }) => [
        op,
        name,
        output,
      ]);
      assert.deepEqual(
        nodes.map((node) => [node.opType, node.name, node.outputs[0].name]),
        names,
      );
      assert.ok(unsupported.includes("MatMul") || unsupported.includes("Conv"));
    } else {
      assert.deepEqual(unsupported.toSorted(), UNSUPPORTED.get(testCase.name) ?? []);
    }
    if (models.includes(testCase)) {
      const { opset, ops } = manifestEntry(testCase);
      assert.equal(opsets["ai.onnx"], opset);
      assert.deepEqual({ ...operators }, ops);
    }
  });
}

/** A symbol stands for one length within a run. `lengths` gathers those seen so far. */
function assertDescribes({ name, type, dims }, tensor, lengths) {
  if (type !== undefined) assert.equal(type, tensor.type, `the type of ${name}`);
  if (dims === undefined) return;
  const resolved = dims.map((dim, axis) => {
    if (typeof dim === "number") return dim;
    if (dim === "?" || !lengths.has(dim)) lengths.set(dim, tensor.dims[axis]);
    return lengths.get(dim);
  });
  assert.deepEqual(resolved, tensor.dims, `${name} is reported as [${dims}], but is [${tensor.dims}]`);
}

/** Checks the model's description of its inputs, its outputs and the results of its nodes. */
async function assertDescribesRun(t, testCase, model, inputs) {
  const feeds = feedsFor(model, inputs);
  // The nodes of an If branch that folding has chosen cannot be selected by name.
  const selectable = new Set(inspect(testCase).graph.flatMap((node) => node.outputs));
  const inner = model.nodes.flatMap((node) => node.outputs).filter(({ name }) => selectable.has(name));
  const outputs = [...new Set([...model.outputs, ...inner].map(({ name }) => name))];
  const probe = await load(t, testCase, { outputs });
  const results = probe.run(Object.fromEntries(probe.inputs.map(({ name }) => [name, feeds[name]])));
  const lengths = new Map();
  for (const info of model.inputs.slice(0, inputs.length)) assertDescribes(info, feeds[info.name], lengths);
  for (const info of [...model.outputs, ...inner]) assertDescribes(info, results[info.name], lengths);
}

const dimsOf = (feeds) => Object.fromEntries(Object.entries(feeds).map(([name, { dims }]) => [name, dims]));

for (const testCase of valid.filter(isRunnable)) {
  test(`reported dims of ${testCase.title}`, async (t) => {
    const model = await load(t, testCase);
    for (const { inputs } of dataSets(testCase)) {
      await assertDescribesRun(t, testCase, model, inputs);
      const fixed = await load(t, testCase, { inputDims: dimsOf(feedsFor(model, inputs)) });
      await assertDescribesRun(t, testCase, fixed, inputs);
    }
  });
}

for (const testCase of models.filter((each) =>
  /^(letterbox|same_padding|superres|swin_window)/.test(each.name),
)) {
  test(`with inputDims, the pads and dims of ${testCase.title} are numbers`, () => {
    const [{ inputs }] = dataSets(testCase);
    const { nodes } = inspect(testCase, { inputDims: dimsOf(feedsFor(inspect(testCase), inputs)) });
    assert.notEqual(nodes.length, 0);
    for (const { config, outputs } of nodes) {
      assert.ok([...config.pads, ...outputs[0].dims].every(Number.isInteger), JSON.stringify(outputs));
    }
  });
}
