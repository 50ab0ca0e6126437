// Loads a model with the files that came beside it.
import { type Model, type ModelOptions, parseModel } from "scanpad/onnx";
import { inWords } from "../../tensors/shape.js";
import { nameOf } from "../protocol.js";

/** An entry of `cause.files`, in the library's error about external data. */
interface FileFault {
  readonly location: string;
  readonly missing: boolean;
  /** A phrase that follows the file's name. */
  readonly problem: string;
}

function faultsOf(error: unknown): readonly FileFault[] {
  return (error as { cause?: { files?: FileFault[] } }).cause?.files ?? [];
}

/** How a model file stores the key `location` of a tensor's external data. The path's length and text follow. */
const LOCATION_KEY = new TextEncoder().encode("\x0a\x08location\x12");

/** The locations of all of a model's data files. Loading a part reports only those that the part needs. */
export function locationsIn(bytes: ArrayBuffer): string[] {
  const model = new Uint8Array(bytes);
  const locations = new Set<string>();
  for (let at = model.indexOf(0x0a); at >= 0; at = model.indexOf(0x0a, at + 1)) {
    if (!LOCATION_KEY.every((byte, index) => model[at + index] === byte)) continue;
    // The length is a varint, and no path needs more than two bytes of it.
    const rest = model.subarray(at + LOCATION_KEY.length);
    const [low = 0, high = 0] = rest;
    const path = low < 128 ? rest.subarray(1, 1 + low) : rest.subarray(2, 2 + low - 128 + 128 * high);
    locations.add(new TextDecoder().decode(path));
  }
  return [...locations];
}

function faultsError(faults: readonly FileFault[]): Error {
  const missing = faults.filter((fault) => fault.missing).map(({ location }) => location);
  const lines = faults
    .filter((fault) => !fault.missing)
    .map(({ location, problem }) => `${location} ${problem}. Choose or drop a better copy.`);
  const those = missing.length > 1 ? "those files" : "that file";
  if (missing.length > 0)
    lines.push(`This model keeps data in ${inWords(missing)}. Choose or drop ${those} too.`);
  return new Error(lines.join("\n"));
}

/** A file is read only if the part asks for it, since it may hold gigabytes of weights that a Pad never touches. */
export async function loadWith(
  files: readonly File[],
  bytes: ArrayBuffer,
  options: ModelOptions,
): Promise<{ model: Model; dataFiles: string[] }> {
  const externalData = new Map<string, ArrayBuffer>();
  for (;;) {
    try {
      const model = parseModel(bytes, { ...options, externalData: Object.fromEntries(externalData) });
      return { model, dataFiles: [...externalData.keys()].map(nameOf) };
    } catch (error) {
      const faults = faultsOf(error);
      if (faults.length === 0) throw error;
      const known = externalData.size;
      for (const { location } of faults) {
        const file = files.find(({ name }) => name === nameOf(location));
        if (!file || externalData.has(location)) continue;
        const twin = [...externalData.keys()].find((other) => nameOf(other) === file.name);
        if (twin)
          throw new Error(`This page cannot tell ${twin} from ${location}: dropped files have no folders.`);
        externalData.set(location, await file.arrayBuffer());
      }
      if (externalData.size === known) throw faultsError(faults);
    }
  }
}
