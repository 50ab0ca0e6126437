// Chooses how to read the first argument of `loadModel`.
import { invalid, ScanpadError } from "../../core/errors/error.js";
import { quote, show } from "../../core/errors/show.js";
import { hasDisk, readFromDisk } from "./disk.js";
import { isInstance } from "./files.js";
import { readFetched, readFromUrl } from "./http.js";
import { checkFileSize, type ModelFile } from "./model-file.js";
import type { FetchSettings } from "./requests.js";

async function readBlob(blob: Blob, maxBytes: number): Promise<ModelFile> {
  checkFileSize(blob.size, maxBytes);
  try {
    return { file: new Uint8Array(await blob.arrayBuffer()) };
  } catch (cause) {
    throw new ScanpadError("invalid-argument", `the Blob cannot be read: ${quote(String(cause))}`, { cause });
  }
}

/** Reads a source of any kind but bytes. */
export function readSource(
  source: unknown,
  http: FetchSettings,
  signal: AbortSignal,
  maxBytes: number,
): Promise<ModelFile> {
  const isUrl = isInstance(source, "URL");
  if (http.request) return readFromUrl(http.request.url, http, signal, maxBytes);
  if (
    isInstance(source, "Response") ||
    typeof (source as PromiseLike<unknown> | undefined)?.then === "function"
  ) {
    return readFetched(source, http, signal, maxBytes);
  }
  if (isInstance(source, "Blob") || isInstance(source, "File")) return readBlob(source as Blob, maxBytes);
  if (typeof source !== "string" && !isUrl) {
    const kinds = "a path, a URL, a Request, a Response or a promise of one, a Blob or bytes";
    throw invalid(`the model is ${show(source)}, and must be ${kinds}`);
  }
  const address = String(source);
  if (!hasDisk() || /^(https?|blob|data):/i.test(address))
    return readFromUrl(address, http, signal, maxBytes);
  const isFileUrl = isUrl || (/^file:/i.test(address) && URL.canParse(address));
  return readFromDisk(isFileUrl ? new URL(address) : address, http.signals, maxBytes);
}
