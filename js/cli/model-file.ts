import { ScanpadError } from "../index.js";
import type { Model, ModelOptions } from "../onnx/types.js";
import { loadModel } from "../onnx.js";
import { Failure, messageOf } from "./errors.js";
import { requireFile } from "./files.js";

const PART_HINT = ' (here: --inputs and --outputs; "scanpad inspect" shows the names)';

/** Loads a model with its external data. A failure names the file. */
export async function openModel(path: string, options: ModelOptions): Promise<Model> {
  requireFile(path);
  try {
    return await loadModel(path, options);
  } catch (error) {
    const message = messageOf(error);
    const suggestsPart =
      error instanceof ScanpadError && error.code === "unsupported" && /\boutputs\b/.test(message);
    throw new Failure(`${path}: ${message}${suggestsPart ? PART_HINT : ""}`);
  }
}
