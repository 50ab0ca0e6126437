// Model files for the commands. A failure names the file, and speaks of flags where the library has options.
import { dirname, join } from "node:path";
import type { InspectOptions, Model, ModelOptions, ModelSummary } from "../onnx/types.js";
import { inspectModel, loadModel } from "../onnx.js";
import { Failure, messageOf } from "./errors.js";
import { isRegularFile, readFile, requireFile } from "./files.js";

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

/** How every writer starts a tensor's entry `location` in a model file. The path's length and text follow. */
const LOCATION_ENTRY = Buffer.from("\x0a\x08location\x12", "latin1");

/**
 * The external data files that the model at `path` names, whether or not they exist. Loading looks only at
 * the part that will run, so its bytes are searched instead. A false find merely protects one file more.
 */
export function dataFilesOf(path: string, bytes: Uint8Array): string[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const locations = new Set<string>();
  for (let at = file.indexOf(LOCATION_ENTRY); at >= 0; at = file.indexOf(LOCATION_ENTRY, at)) {
    at += LOCATION_ENTRY.length;
    // A varint, of which no path needs more than two bytes.
    const low = file[at++] ?? 0;
    const length = low < 128 ? low : low - 128 + 128 * (file[at++] ?? 0);
    locations.add(file.toString("utf8", at, at + length));
    at += length;
  }
  return [...locations].map((location) => join(dirname(path), location.replaceAll("\\", "/")));
}

/** A model file and its external data, which a command must never replace. */
export function filesOfModel(path: string): string[] {
  // A pipe cannot be read again, and has nothing beside it.
  return [path, ...(isRegularFile(path) ? readFile(path, (bytes) => dataFilesOf(path, bytes)) : [])];
}
