// Loads a model with the files that came beside it.
import { type Model, type ModelOptions, parseModel } from "scanpad/onnx";
import { FieldError, messageOf } from "../../errors.js";
import { FILES_FIELD } from "../protocol.js";

/** Only the library's message tells which location a model asks for. */
function missingLocation(error: unknown): string | undefined {
  const [, quoted] = messageOf(error).match(/external data file ("(?:[^"\\]|\\.)*") of .* is missing/) ?? [];
  return quoted && JSON.parse(quoted);
}

/**
 * A file is read only once the part asks for it, since it may hold gigabytes of weights that a Pad never
 * touches. Dropped files have no folders, so they match a location by its last component.
 */
export async function loadWith(
  files: readonly File[],
  bytes: ArrayBuffer,
  options: ModelOptions,
): Promise<Model> {
  const externalData = new Map<string, ArrayBuffer>();
  for (;;) {
    try {
      return parseModel(bytes, { ...options, externalData: Object.fromEntries(externalData) });
    } catch (error) {
      const location = missingLocation(error);
      if (location === undefined || externalData.has(location)) throw error;
      const file = files.findLast(({ name }) => name === location.split(/[/\\]/).at(-1));
      if (!file)
        throw new FieldError(
          FILES_FIELD,
          `This model keeps data in ${location}. Choose or drop that file too.`,
        );
      externalData.set(location, await file.arrayBuffer());
    }
  }
}
