// The backend-test cases in the folder `shared` beside the checkout, read with the public API alone.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeTensor, loadModel } from "scanpad/onnx";

export const SHARED = fileURLToPath(new URL("../../../shared", import.meta.url));

/** The cases that need MatMul, Softmax or Scatter, and the operators that their error must list. */
export const UNSUPPORTED = new Map([
  ["test_attention_4d_diff_heads_mask4d_padded_kv_expanded", ["MatMul", "Softmax", "Sqrt"]],
  ["top_p_logits_in_place_dynamo", ["ScatterElements", "ScatterND", "Softmax"]],
  ["top_p_logits_in_place_ts11", ["ScatterND", "Softmax"]],
  ["top_p_logits_in_place_ts17", ["ScatterND", "Softmax"]],
]);

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/** @param fewest how many cases the folder's README promises, so that a partial copy cannot pass */
function casesIn(group, fewest) {
  const parent = join(SHARED, group);
  const names = readdirSync(parent).filter((name) => existsSync(join(parent, name, "model.onnx")));
  assert.ok(names.length >= fewest, `${parent} has ${names.length} cases, fewer than ${fewest}`);
  return names.sort().map((name) => {
    const folder = join(parent, name);
    const extract = join(folder, "extract.json");
    const part = existsSync(extract) ? readJson(extract) : {};
    return { name, title: `${group}/${name}`, parent, folder, path: join(folder, "model.onnx"), part };
  });
}

export const official = casesIn("conformance/official", 364);
export const corners = casesIn("conformance/corners", 124);
export const invalid = casesIn("conformance/invalid", 28);
export const exported = casesIn("models/exported", 115);
export const whole = casesIn("models/whole", 5);
export const networks = casesIn("models/networks", 13);
export const models = [...exported, ...whole, ...casesIn("models/public", 31)];
export const valid = [...official, ...corners, ...models];

export const isRunnable = ({ name }) => !UNSUPPORTED.has(name);

/** Loads the case's model, or the part that extract.json names, for the length of one test. */
export async function load(t, { path, part }, options = {}) {
  const model = await loadModel(path, { ...part, ...options });
  t.after(() => model.dispose());
  return model;
}

function tensorsIn(folder, prefix) {
  const count = readdirSync(folder).filter((name) => name.startsWith(prefix)).length;
  return Array.from({ length: count }, (_, index) => {
    const { type, data, dims } = decodeTensor(readFileSync(join(folder, `${prefix}${index}.pb`)));
    return { type, data, dims };
  });
}

/** Each data set's `inputs` and `outputs`, in the graph's order. */
export function dataSets({ folder }) {
  const names = readdirSync(folder).filter((name) => name.startsWith("test_data_set_"));
  assert.notEqual(names.length, 0, `${folder} has no data set`);
  return names.sort().map((name) => ({
    inputs: tensorsIn(join(folder, name), "input_"),
    outputs: tensorsIn(join(folder, name), "output_"),
  }));
}

/** In these files the inputs that have a default come last, as they do in `model.inputs`. */
export function feedsFor(model, inputs) {
  assert.ok(inputs.length <= model.inputs.length, "there are more input files than inputs");
  return Object.fromEntries(inputs.map((tensor, index) => [model.inputs[index].name, tensor]));
}

/** Runs every data set, and calls `check(got, want, label)` for each output. */
export function checkOutputs(model, testCase, check) {
  for (const [set, { inputs, outputs }] of dataSets(testCase).entries()) {
    const results = model.run(feedsFor(model, inputs));
    assert.equal(model.outputs.length, outputs.length, "the number of outputs");
    for (const [index, { name }] of model.outputs.entries()) {
      check(results[name], outputs[index], `data set ${set}, output ${name}`);
    }
  }
}
