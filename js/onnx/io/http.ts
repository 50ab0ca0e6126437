// Model files over HTTP.
import { redact } from "../../core/errors/addresses.js";
import { invalid, ScanpadError } from "../../core/errors/error.js";
import { quote } from "../../core/errors/show.js";
import { FileChanged } from "./external.js";
import { rangeReader } from "./http-ranges.js";
import { checkFileSize, type ModelFile } from "./model-file.js";
import { concat } from "./protobuf.js";
import {
  asResponse,
  choosesCacheMode,
  discard,
  explainFailure,
  explainStatus,
  type FetchSettings,
  readBody,
  redactedError,
  send,
  versionOf,
} from "./requests.js";
import { abortable, isAbort } from "./waiting.js";

/**
 * Whether an error from a request that the caller made is to be rethrown as it is. `fetch` reports network
 * failures as TypeErrors, so anything else is the caller's own, such as the reason of an abort.
 */
function isCallersError(error: unknown): boolean {
  return (error as Error | undefined)?.name !== "TypeError";
}

function cannotFetch(name: string, error: unknown): unknown {
  if (error instanceof ScanpadError || isAbort(error)) return error;
  const cause = redactedError(error);
  return new ScanpadError("invalid-argument", `cannot fetch ${name}: ${explainFailure(cause)}`, { cause });
}

/**
 * Whether a model may have come from the browser's cache while the server has a newer one. Its offsets would
 * then be applied to the newer data files. If the server cannot be asked, reading the data will report that.
 */
async function mayBeStale(
  url: string,
  model: Response,
  http: FetchSettings,
  signal: AbortSignal,
): Promise<boolean> {
  if (http.isRetry || !choosesCacheMode(http)) return false;
  const current = await send(url, http, signal, { cache: "no-cache" }).catch(() => undefined);
  if (!current) return false;
  discard(current);
  return current.ok && (versionOf(model) === undefined || versionOf(model) !== versionOf(current));
}

/** @param asked the address that we requested, or undefined if the caller passed the Response */
async function readResponse(
  response: Response,
  asked: string | undefined,
  http: FetchSettings,
  signal: AbortSignal,
  maxBytes: number,
): Promise<ModelFile> {
  // External data lies beside the address that was asked for, not beside the target of a redirect.
  const url = asked ?? response.url;
  const name = url ? quote(redact(url)) : "the response";
  if (!response.ok) {
    if (asked) discard(response);
    throw new ScanpadError("invalid-model", `${name} ${explainStatus(response)}`);
  }
  if (response.bodyUsed || response.body?.locked) throw invalid("the response's body has already been read");
  const announced = Number(response.headers.get("content-length")) || 0;
  const chunks: Uint8Array[] = [];
  try {
    await readBody(response, signal, (chunk, offset) => {
      checkFileSize(Math.max(offset + chunk.length, announced), maxBytes);
      chunks.push(chunk);
      return true;
    });
  } catch (cause) {
    if (cause instanceof ScanpadError || isAbort(cause) || (url && !asked && isCallersError(cause)))
      throw cause;
    const message = `the download of ${name} was cut short, so the file is truncated`;
    throw new ScanpadError("invalid-model", message, { cause: redactedError(cause) });
  }
  const file = concat(chunks);
  if (url === "" || /^(blob|data):/i.test(url)) return { file };
  const readRanges = rangeReader(url, http, !asked && response.redirected);
  let isStale: Promise<boolean> | undefined;
  return {
    file,
    async readRanges(ranges) {
      isStale ??= abortable(http.signals, (signal) => mayBeStale(url, response, http, signal));
      if (await isStale) throw new FileChanged();
      return readRanges(ranges);
    },
    reload: (signal) => readFromUrl(url, { ...http, isRetry: true }, signal, maxBytes),
  };
}

/** Reads a Response of the caller's, or a promise of one. */
export async function readFetched(
  source: unknown,
  http: FetchSettings,
  signal: AbortSignal,
  maxBytes: number,
): Promise<ModelFile> {
  let response: unknown;
  try {
    response = await source;
  } catch (cause) {
    throw isCallersError(cause) ? cause : cannotFetch("the model", cause);
  }
  return readResponse(asResponse(response, "the promise"), undefined, http, signal, maxBytes);
}

/** Fetches a model. If the source is a Request, `address` is its URL and the Request itself is sent. */
export async function readFromUrl(
  address: string,
  http: FetchSettings,
  signal: AbortSignal,
  maxBytes: number,
): Promise<ModelFile> {
  let url: string;
  let response: Response;
  try {
    // A Request resolves a relative address as the page or worker would.
    url = new Request(address).url;
    response = await send(http.request ?? url, http, signal, http.isRetry ? { cache: "reload" } : {});
  } catch (cause) {
    throw cannotFetch(quote(redact(address)), cause);
  }
  return readResponse(response, url, http, signal, maxBytes);
}
