import { basename, join } from "node:path";
import type { Tensor } from "../../core/types.js";
import { ScanpadError } from "../../index.js";
import { inputPositions } from "../../library.js";
import type { Model } from "../../onnx/types.js";
import { loadModel } from "../../onnx.js";
import { Failure, messageOf } from "../common/errors.js";
import { requireFile } from "../common/files.js";
import { counted, quote } from "../common/text.js";
import { readTensorFile } from "../formats/tensor-file.js";
import { dataSetsOf, MODEL_FILE, mustBeRefused, partOf, tensorFilesOf } from "./cases.js";
import { difference, type Tolerance } from "./compare.js";

export interface Settings extends Tolerance {
  readonly sequential: boolean | undefined;
}

export interface Outcome {
  readonly verdict: "passed" | "failed" | "unsupported";
  readonly detail?: string;
}

function feedsOf(model: Model, dataSet: string): Record<string, Tensor> {
  const files = tensorFilesOf(dataSet, "input");
  const positions = inputPositions(model);
  const feeds = model.inputs.flatMap(({ name, optional }, index) => {
    const position = positions[index] ?? index;
    const path = files.get(position);
    files.delete(position);
    if (path) return [[name, readTensorFile(path)] as const];
    if (optional) return [];
    throw new Failure(`${basename(dataSet)} has no input_${position}.pb for the input ${quote(name)}`);
  });
  const [spare] = files.values();
  if (spare) throw new Failure(`${spare}: the model has only ${counted(model.inputs.length, "input")}`);
  return Object.fromEntries(feeds);
}

function checkResults(model: Model, results: Record<string, Tensor>, dataSet: string, tolerance: Tolerance) {
  const files = tensorFilesOf(dataSet, "output");
  for (const [index, { name }] of model.outputs.entries()) {
    const [path, result] = [files.get(index), results[name]];
    const subject = `${basename(dataSet)}, output ${quote(name)}`;
    if (!path) throw new Failure(`${subject}: there is no output_${index}.pb`);
    const fault = result ? difference(result, readTensorFile(path), tolerance) : "the model did not give it";
    if (fault) throw new Failure(`${subject}: ${fault}`);
    files.delete(index);
  }
  const [spare] = files.values();
  if (spare) throw new Failure(`${spare}: the model has only ${counted(model.outputs.length, "output")}`);
}

/** Throws a ScanpadError if the library refuses the case, and a Failure for any other problem. */
async function runDataSets(folder: string, settings: Settings): Promise<void> {
  const path = join(folder, MODEL_FILE);
  requireFile(path);
  const model = await loadModel(path, { ...partOf(folder), sequential: settings.sequential });
  try {
    const dataSets = dataSetsOf(folder).map((name) => join(folder, name));
    if (dataSets.length === 0 && !mustBeRefused(folder)) throw new Failure("there is no test_data_set_0");
    for (const dataSet of dataSets) {
      const results = model.run(feedsOf(model, dataSet));
      if (!mustBeRefused(folder)) checkResults(model, results, dataSet, settings);
    }
  } finally {
    model.dispose();
  }
}

export async function runCase(folder: string, settings: Settings): Promise<Outcome> {
  try {
    await runDataSets(folder, settings);
  } catch (error) {
    const detail = messageOf(error);
    if (!(error instanceof ScanpadError)) return { verdict: "failed", detail };
    if (mustBeRefused(folder)) return { verdict: "passed", detail: `refused: ${detail}` };
    return { verdict: error.code === "unsupported" ? "unsupported" : "failed", detail };
  }
  if (mustBeRefused(folder)) return { verdict: "failed", detail: "it has a reason.txt, but was not refused" };
  return { verdict: "passed" };
}
