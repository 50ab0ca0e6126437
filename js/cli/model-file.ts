// Model files for the commands. A failure names the file, and speaks of flags where the library has options.
import type { InspectOptions, Model, ModelOptions, ModelSummary } from "../onnx/types.js";
import { inspectModel, loadModel } from "../onnx.js";
import { Failure, messageOf } from "./errors.js";
import { readFile, requireFile } from "./files.js";

function inTermsOfFlags(error: unknown): string {
  return messageOf(error)
    .replace(/^inputDims /, "--shape ")
    .replace(/^(?:inputs|outputs) /, "--$&")
    .replace(
      /the options inputs and outputs; inspectModel(?=[^"]*$)/,
      '--inputs and --outputs; "scanpad inspect"',
    );
}

/** Loads a model with its external data. */
export async function openModel(path: string, options: ModelOptions): Promise<Model> {
  requireFile(path);
  try {
    return await loadModel(path, options);
  } catch (error) {
    throw new Failure(`${path}: ${inTermsOfFlags(error)}`);
  }
}

export function summariseModel(path: string, options: InspectOptions): ModelSummary {
  return readFile(path, (bytes) => {
    try {
      return inspectModel(bytes, options);
    } catch (error) {
      throw new Failure(inTermsOfFlags(error));
    }
  });
}
