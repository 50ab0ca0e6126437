import { invalid, ScanpadError } from "../core/error.js";
import { quote, show } from "../core/show.js";
import type { ExternalRange } from "./descriptions.js";
import { hasDisk, readFromDisk } from "./disk.js";
import { findGiven, missingError } from "./external.js";
import { isBytes, kindOf, readBytes } from "./files.js";
import { readFromUrl, readResponse } from "./http.js";
import { Loading, Purpose, readSettings, type Settings } from "./loading.js";
import { LoadedModel } from "./model.js";
import { checkFileSize, type Origin } from "./origin.js";
import type { Bytes, Model, ModelOptions } from "./types.js";

/** A path or address, a URL, a Response, a Blob or bytes. */
export type ModelSource =
  string | { readonly href: string } | { arrayBuffer(): Promise<ArrayBuffer> } | Bytes;

async function readBlob(blob: Blob, maxBytes: number): Promise<Origin> {
  checkFileSize(blob.size, maxBytes);
  try {
    return { file: new Uint8Array(await blob.arrayBuffer()) };
  } catch (cause) {
    throw new ScanpadError("invalid-argument", `the Blob cannot be read: ${quote(String(cause))}`, { cause });
  }
}

function readSource(source: unknown, maxBytes: number): Promise<Origin> {
  const kind = kindOf(source);
  if (kind === "Response") return readResponse(source as Response, (source as Response).url, maxBytes);
  if (kind === "Blob" || kind === "File") return readBlob(source as Blob, maxBytes);
  if (typeof source !== "string" && kind !== "URL") {
    throw invalid(`the model is ${show(source)}, and must be a path, a URL, a Response, a Blob or bytes`);
  }
  const address = String(source);
  if (!hasDisk() || /^(https?|blob|data):/i.test(address)) return readFromUrl(address, maxBytes);
  return readFromDisk(
    kind === "URL" || (/^file:/i.test(address) && URL.canParse(address)) ? new URL(address) : address,
    maxBytes,
  );
}

async function readExternal(
  ranges: ExternalRange[],
  origin: Origin,
  { externalData }: Settings,
): Promise<Uint8Array[]> {
  const parts = new Map(ranges.map((range) => [range, findGiven(range, externalData)]));
  const byLocation = new Map<string, ExternalRange[]>();
  for (const range of ranges.filter((each) => !parts.get(each))) {
    if (!byLocation.get(range.location)?.push(range)) byLocation.set(range.location, [range]);
  }
  for (const group of byLocation.values()) {
    if (!origin.readRanges) throw missingError(group[0] as ExternalRange, externalData);
    const read = await origin.readRanges(group);
    for (const [i, range] of group.entries()) parts.set(range, read[i]);
  }
  // The caller's buffers may have been detached while we waited.
  return ranges.map((range) => findGiven(range, externalData) ?? (parts.get(range) as Uint8Array));
}

/**
 * Loads an ONNX model from a path, a URL, a Response, a Blob or bytes. External data is found beside
 * a path or URL, and only the ranges that the selected part needs are read.
 * @example
 * const model = await loadModel("position_ids.onnx");
 * const { position_ids } = model.run({ attention_mask });
 */
export async function loadModel(source: ModelSource, options?: ModelOptions): Promise<Model> {
  const settings = readSettings(options);
  const origin = isBytes(source)
    ? { file: readBytes(source, "the model") }
    : await readSource(source, settings.maxBytes);
  const loading = new Loading();
  try {
    const ranges = loading.open(origin.file, settings, Purpose.run);
    return new LoadedModel(loading.handle, loading.finish(await readExternal(ranges, origin, settings)));
  } catch (error) {
    loading.abandon();
    throw error;
  }
}
