// Opens model files. Errors name the file, and name flags (--shape) in place of library options (inputDims).
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import type { InspectOptions, Model, ModelOptions, ModelSummary } from "../../onnx/types.js";
import { inspectModel, loadModel } from "../../onnx.js";
import { Failure, messageOf } from "../common/errors.js";
import { isRegularFile, readFile, requireFile } from "../common/files.js";

function throwInTermsOfFlags(path: string, error: unknown): never {
  const message = messageOf(error)
    .replace(/^inputDims /, "--shape ")
    .replace(/^(?:inputs|outputs) /, "--$&")
    .replace(
      /the options inputs and outputs; inspectModel(?=[^"]*$)/,
      '--inputs and --outputs; "scanpad inspect"',
    );
  throw new Failure(`${path}: ${message}`);
}

/** Loads a model with its external data. */
export function openModel(path: string, options: ModelOptions): Promise<Model> {
  requireFile(path);
  return loadModel(path, options).catch((error) => throwInTermsOfFlags(path, error));
}

export function summariseModel(path: string, options: InspectOptions): ModelSummary {
  const bytes = readFile(path, (read) => read);
  try {
    return inspectModel(bytes, options);
  } catch (error) {
    throwInTermsOfFlags(path, error);
  }
}

/** The bytes that start a tensor's `location` entry in a model file. The path's length and text follow. */
const LOCATION_ENTRY = Buffer.from("\x0a\x08location\x12", "latin1");

/**
 * The locations of all external data in a model. Loading reports only those of the part that will run, so
 * the bytes are searched instead. A false match only protects one more file.
 */
function dataLocations(bytes: Uint8Array): string[] {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const locations = new Set<string>();
  for (let at = file.indexOf(LOCATION_ENTRY); at >= 0; at = file.indexOf(LOCATION_ENTRY, at)) {
    at += LOCATION_ENTRY.length;
    // A varint, of which no path needs more than two bytes.
    const low = file[at++] ?? 0;
    const length = low < 128 ? low : low - 128 + 128 * (file[at++] ?? 0);
    locations.add(file.toString("utf8", at, at + length).replaceAll("\\", "/"));
    at += length;
  }
  return [...locations];
}

/** Where `folder` leads once its missing parts are made. */
function realFolder(folder: string): string {
  const path = dirname(folder) === folder ? folder : join(realFolder(dirname(folder)), basename(folder));
  return existsSync(path) ? realpathSync.native(path) : path;
}

/** The external data files that the model at `path` names, whether or not they exist. */
export function dataFilesOf(path: string, bytes: Uint8Array): string[] {
  // `join` would drop "link/..", which is not the current folder if `link` is a symbolic link.
  const folder = path.split(/[/\\]/).includes("..") ? realFolder(dirname(path)) : dirname(path);
  return dataLocations(bytes).map((location) => join(folder, location));
}

/**
 * A model file and every file that a runtime may read as its data. If `path` is a symbolic link, the data
 * may be beside the link or beside its target. scanpad reads "a/../w.bin" as "w.bin", while other runtimes
 * follow `a` if it is a link.
 * @param bytes the model, if it has been read already
 */
export function filesOfModel(path: string, bytes?: Uint8Array): string[] {
  // A pipe cannot be read again, and has nothing beside it.
  if (!isRegularFile(path)) return [path];
  const locations = bytes ? dataLocations(bytes) : readFile(path, dataLocations);
  const folders = [realpathSync.native(dirname(path)), dirname(realpathSync.native(path))];
  const dataIn = (folder: string) => locations.flatMap((name) => [join(folder, name), folder + sep + name]);
  return [path, ...folders.flatMap(dataIn)];
}
