import { externalParts, FileChanged, readExternal } from "./io/external.js";
import { isBytes, readBytes } from "./io/files.js";
import type { ModelFile } from "./io/model-file.js";
import { readFetchSettings } from "./io/requests.js";
import { readSource } from "./io/source.js";
import { abortable, throwIfAborted } from "./io/waiting.js";
import { Loading, MODEL_OPTIONS, readSettings, type Settings } from "./loading.js";
import { LoadedModel } from "./model.js";
import type { Bytes, Model, ModelOptions } from "./types.js";

/** A Request, a Response or a Blob. */
type WithBody = { arrayBuffer(): Promise<ArrayBuffer> };

/** A path or address, a URL, a Request, a Response or a promise of one, a Blob or bytes. */
export type ModelSource = string | { readonly href: string } | WithBody | PromiseLike<WithBody> | Bytes;

/** The instance type of the global class `Name`, or `Otherwise` in a project without DOM or Node types. */
type Host<Name extends string, Otherwise> =
  typeof globalThis extends Record<Name, { prototype: infer Instance }> ? Instance : Otherwise;

type Signal = Host<"AbortSignal", { readonly aborted: boolean }>;

/** The options of `loadModel`. */
export interface LoadOptions extends ModelOptions {
  /**
   * Makes every request in place of the global `fetch`, those for external data included. `input` is an
   * absolute address, or the Request that was the source. Pass `init` on: its headers hold the range.
   */
  fetch?(
    input: string | Host<"Request", never>,
    init: { headers: Record<string, string>; signal: Signal },
  ): PromiseLike<WithBody> | WithBody;
  /** Ends the load, which then rejects with the signal's reason. */
  readonly signal?: Signal | null | undefined;
}

/**
 * Loads an ONNX model from a path, a URL, a Request, a Response, a Blob or bytes. External data is found
 * beside a path or URL, and only the ranges that the selected part needs are read.
 * @example
 * const model = await loadModel("position_ids.onnx", { signal: AbortSignal.timeout(10_000) });
 * const { position_ids } = model.run({ attention_mask });
 */
export async function loadModel(source: ModelSource, options?: LoadOptions): Promise<Model> {
  const settings = readSettings(options, [...MODEL_OPTIONS, "fetch", "signal"]);
  const http = readFetchSettings(source, options);
  const modelFile: ModelFile = isBytes(source)
    ? { file: readBytes(source, "the model") }
    : await abortable(http.signals, (signal) => readSource(source, http, signal, settings.maxBytes));
  return loadFrom(modelFile, settings, http.signals);
}

const BYTES_BETWEEN_YIELDS = 2 ** 25;
let bytesSinceYield = 0;

/** Finalizers run only between tasks. Without this, a loop of `await loadModel(bytes)` would never free a model. */
async function yieldToFinalizers(bytes: number): Promise<void> {
  const isDue = bytesSinceYield >= BYTES_BETWEEN_YIELDS;
  bytesSinceYield = isDue ? bytes : bytesSinceYield + bytes;
  if (isDue) await new Promise((resolve) => setTimeout(resolve));
}

async function loadFrom(
  modelFile: ModelFile,
  settings: Settings,
  signals: readonly AbortSignal[],
): Promise<Model> {
  const { file, readRanges, reload } = modelFile;
  throwIfAborted(signals);
  const loading = new Loading(settings);
  try {
    const ranges = loading.open(file);
    const read = await readExternal(ranges, settings.externalData, readRanges);
    if (!reload || ![...read.values()].some((outcome) => outcome instanceof FileChanged)) {
      await yieldToFinalizers(ranges.reduce((bytes, { length }) => bytes + length, file.length));
      throwIfAborted(signals);
      return new LoadedModel(loading.finish(externalParts(ranges, settings.externalData, read)));
    }
  } catch (error) {
    loading.abandon();
    throw error;
  }
  // New weights may have come with a new model file, whose offsets differ. So start over, once.
  loading.abandon();
  return loadFrom({ ...(await abortable(signals, reload)), reload: undefined }, settings, signals);
}
