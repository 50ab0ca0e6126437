// The backend-test cases of ONNX's package, of fixtures/ and of the optional corpus, read with the public API alone.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { decodeTensor, loadModel, parseModel } from "scanpad/onnx";
import { root } from "../../scripts/lib/process.mjs";
import { ensureEnvironment } from "../../scripts/lib/toolchain.mjs";

export const FIXTURES = join(root, "tests", "models", "fixtures");

/** A folder of further cases, which the repository does not carry. CONTRIBUTING.md describes it. */
export const CORPUS = process.env.SCANPAD_CORPUS && resolve(process.env.SCANPAD_CORPUS);

/** The cases that need MatMul, Softmax or Scatter, and the operators that their error must list. */
export const UNSUPPORTED = new Map([
  ["test_attention_4d_diff_heads_mask4d_padded_kv_expanded", ["MatMul", "Softmax", "Sqrt"]],
  ["top_p_logits_in_place_dynamo", ["ScatterElements", "ScatterND", "Softmax"]],
  ["top_p_logits_in_place_ts11", ["ScatterND", "Softmax"]],
  ["top_p_logits_in_place_ts17", ["ScatterND", "Softmax"]],
]);

export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

function caseAt(title, folder, path = join(folder, "model.onnx")) {
  const extract = join(folder, "extract.json");
  const part = existsSync(extract) ? readJson(extract) : {};
  return { name: basename(title), title, parent: dirname(folder), folder, path, part };
}

function casesIn(top, group) {
  const parent = join(top, group);
  const names = readdirSync(parent).filter((name) => existsSync(join(parent, name, "model.onnx")));
  assert.notEqual(names.length, 0, `${parent} has no cases`);
  return names.sort().map((name) => caseAt(`${group}/${name}`, join(parent, name)));
}

/** @param fewest how many cases the whole corpus has there, so that a partial copy cannot pass */
function corpusCases(group, fewest) {
  if (!CORPUS) return [];
  const cases = casesIn(CORPUS, group);
  assert.ok(cases.length >= fewest, `${group} has ${cases.length} cases, fewer than ${fewest}`);
  return cases;
}

/** The exports of one module share its data sets. */
function exportedCase(name) {
  const folder = join(FIXTURES, "exported", name.replace(/_(ts\d+|dynamo)$/, ""));
  const paths = [folder, join(root, "bench", "models")].map((parent) => join(parent, `${name}.onnx`));
  return caseAt(
    `exported/${name}`,
    folder,
    paths.find(existsSync) ?? assert.fail(`there is no ${name}.onnx`),
  );
}

/** Any failure but `unsupported` is left for the case's own test to report. */
function isSupported({ path }) {
  try {
    parseModel(readFileSync(path)).dispose();
    return true;
  } catch (error) {
    return error.code !== "unsupported";
  }
}

const ONNX_PACKAGE = execFileSync(
  join(ensureEnvironment("onnx"), "bin", "python"),
  ["-c", "import importlib.util; print(importlib.util.find_spec('onnx').submodule_search_locations[0])"],
  { encoding: "utf8" },
).trim();

/** ONNX's own cases that scanpad supports, and the one that has a Pad but is unsupported. */
export const official = ["node", "pytorch-converted", "pytorch-operator", "simple"]
  .flatMap((group) => casesIn(join(ONNX_PACKAGE, "backend", "test", "data"), group))
  .filter((testCase) => UNSUPPORTED.has(testCase.name) || isSupported(testCase));
export const exported = Object.keys(readJson(join(FIXTURES, "exported", "manifest.json"))).map(exportedCase);
export const networks = casesIn(FIXTURES, "networks");
export const corners = corpusCases("conformance/corners", 124);
export const invalid = corpusCases("conformance/invalid", 28);
export const whole = corpusCases("models/whole", 5);
export const models = [...exported, ...whole, ...corpusCases("models/public", 31)];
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
