import { externalParts, readExternal } from "./external.js";
import { isBytes, readBytes } from "./files.js";
import { Loading, MODEL_OPTIONS, readSettings } from "./loading.js";
import { LoadedModel } from "./model.js";
import type { Origin } from "./origin.js";
import { letDroppedModelsGo } from "./reclaim.js";
import { readAccess } from "./requests.js";
import { readSource } from "./source.js";
import type { Bytes, Model, ModelOptions } from "./types.js";
import { abortable, throwIfAborted } from "./waiting.js";

/** A Request, a Response or a Blob. */
type WithBody = { arrayBuffer(): Promise<ArrayBuffer> };

/** A path or address, a URL, a Request, a Response or a promise of one, a Blob or bytes. */
export type ModelSource = string | { readonly href: string } | WithBody | PromiseLike<WithBody> | Bytes;

/** The instances of a global class, in a program whose types declare it. */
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
  const { externalData, maxBytes } = settings;
  const access = readAccess(source, options);
  const origin: Origin = isBytes(source)
    ? { file: readBytes(source, "the model") }
    : await abortable(access.signals, (signal) => readSource(source, access, signal, maxBytes));
  throwIfAborted(access.signals);
  const loading = new Loading(settings);
  try {
    const ranges = loading.open(origin.file);
    const read = await readExternal(ranges, externalData, origin.readRanges);
    await letDroppedModelsGo(ranges.reduce((bytes, { length }) => bytes + length, origin.file.length));
    throwIfAborted(access.signals);
    return new LoadedModel(loading.finish(externalParts(ranges, externalData, read)), settings);
  } catch (error) {
    loading.abandon();
    throw error;
  }
}
