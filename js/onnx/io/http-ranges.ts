// Reads external data with HTTP range requests. If a partial response is ambiguous, it reads the whole file.
import { redact } from "../../core/errors/addresses.js";
import { ScanpadError } from "../../core/errors/error.js";
import { quote } from "../../core/errors/show.js";
import { allocating } from "../../core/storage/arrays.js";
import {
  checkSize,
  DataFileError,
  FileChanged,
  type RangeReader,
  type Ranges,
  refuseErrorPage,
  segmentsOf,
} from "./external.js";
import {
  discard,
  explainFailure,
  explainStatus,
  type FetchSettings,
  redactedError,
  send,
  versionOf,
} from "./requests.js";
import { fill, type Part, type Span, spansOf } from "./spans.js";
import { isAbort, newQueue, throwIfAborted } from "./waiting.js";
import { HEAD_BYTES, mayBeErrorPage } from "./wrong-file.js";

const PARTIAL_CONTENT = 206;
const RANGE_NOT_SATISFIABLE = 416;

const contentTypeOf = (response: Response) => response.headers.get("content-type") ?? "";

/** "bytes 0-7/12" gives { start: 0, end: 8, size: 12 }. What is absent is NaN, and CORS may hide the header. */
function contentRangeOf(response: Response): { start: number; end: number; size: number } {
  const match = /^bytes (?:(\d+)-(\d+)|\*)\/(\d+)?/i.exec(response.headers.get("content-range") ?? "");
  return { start: Number(match?.[1]), end: Number(match?.[2]) + 1, size: Number(match?.[3]) };
}

function isWholeFile(response: Response): boolean {
  return response.status === 200 && !(contentRangeOf(response).start > 0);
}

/** `fetch` throws a TypeError for a network error, such as a range of a compressed file that it cannot decode. */
function ignoreNetworkError(error: unknown): undefined {
  if ((error as Error | undefined)?.name !== "TypeError") throw error;
}

/**
 * Chromium's cache lets through one request for an address at a time, so after the first request, ranges
 * shorter than this bypass it. Longer ones gain more from being cached.
 */
const MIN_CACHED_RANGE_BYTES = 2 ** 20;

/** Downloads the ranges of one data file into `parts`. */
class RemoteFile {
  readonly parts: Part[];
  /** Set once a download of the whole file has begun, which serves for every span. */
  #isWhole = false;
  #requests = 0;
  #size = Number.NaN;
  /** The `versionOf` each response whose bytes are in `parts`. */
  readonly #versions = new Set<string | undefined>();
  #headCheck: Promise<void> | undefined;

  constructor(
    readonly url: string,
    readonly ranges: Ranges,
    readonly http: FetchSettings,
  ) {
    this.parts = ranges.map(({ offset, length }) => ({
      offset,
      bytes: allocating(length, () => new Uint8Array(length)),
    }));
  }

  /**
   * Fills `parts` from one version of the file. Responses are combined only if they have the same strong
   * validator (RFC 9110, 15.3.7.3).
   * @param enqueue runs a request when its turn comes
   */
  async readAll(enqueue: (work: (signal: AbortSignal) => Promise<void>) => Promise<void>): Promise<void> {
    const read = (span: Span) => enqueue((signal) => this.#read(span, signal));
    const [first, ...rest] = spansOf(this.parts);
    // The first request goes alone, since a server that ignores ranges would send the whole file for each.
    if (first) await read(first);
    if (rest.length === 0 || this.#isWhole) return;
    if (!this.#versions.has(undefined)) {
      await Promise.all(rest.map(read));
      if (this.#versions.size === 1) return;
      if (!this.http.isRetry) throw new FileChanged();
    }
    // The server has no validators, or ones that keep differing, as those of mirrors can. One response is
    // always of one version.
    this.#isWhole = false;
    await Promise.all(spansOf(this.parts, Number.POSITIVE_INFINITY).map(read));
  }

  async #read(span: Span, signal: AbortSignal): Promise<void> {
    if (this.#isWhole) return;
    let response = await this.#get(signal, span).catch(ignoreNetworkError);
    if (!response || !isWholeFile(response)) {
      const partial = response;
      const reading = partial && this.#readPartial(partial, span, signal).finally(() => discard(partial));
      if ((await reading?.catch(ignoreNetworkError)) || this.#isWhole) return;
      this.#isWhole = true;
      response = await this.#get(signal);
      if (!isWholeFile(response)) {
        discard(response);
        throw new DataFileError("was sent neither whole nor in the range that was asked for");
      }
    }
    this.#isWhole = true;
    this.#versions.add(versionOf(response));
    checkSize(this.ranges, await this.#readFromStart(response, this.parts, signal));
  }

  async #get(signal: AbortSignal, span?: { start: number; end: number }): Promise<Response> {
    const range = span && `bytes=${span.start}-${span.end - 1}`;
    const bypassesCache = this.#requests++ > 0 && span && span.end - span.start < MIN_CACHED_RANGE_BYTES;
    // "no-cache" has the server confirm a cached answer, which might belong to an earlier model file.
    const cache = bypassesCache ? "no-store" : "no-cache";
    const response = await send(this.url, this.http, signal, { range, cache });
    if (response.ok || response.status === RANGE_NOT_SATISFIABLE) return response;
    discard(response);
    const missing = response.status === 404 || response.status === 410;
    const problem = `${missing ? "is missing" : "cannot be fetched"}: ${quote(redact(this.url))} ${explainStatus(response)}`;
    throw new DataFileError(problem, { missing });
  }

  /** Fills the span's parts. Returns false if it is not certain that the response holds that span. */
  async #readPartial(response: Response, span: Span, signal: AbortSignal): Promise<boolean> {
    // With a Content-Encoding, Content-Range counts compressed bytes.
    if (!/^(identity)?$/.test(response.headers.get("content-encoding") ?? "")) return false;
    const { start, end, size } = contentRangeOf(response);
    this.#size ||= size;
    if (size && size !== this.#size) throw new FileChanged();
    // A file that seems too short may be stored compressed: a 416 has no Content-Encoding, and CORS hides it.
    if (response.status !== PARTIAL_CONTENT || !(start <= span.start && end >= span.end)) return false;
    // Reading one byte past `end` detects a body that is longer than Content-Range says.
    if ((await fill(response, signal, { parts: span.parts, start, end: end + 1 })) !== end) return false;
    if (span.parts.every(({ bytes }) => mayBeErrorPage(bytes, contentTypeOf(response))))
      await this.#checkHead(signal);
    this.#versions.add(versionOf(response));
    return true;
  }

  /** Fetches the start of the file, once, and throws if that shows it to be an error page. */
  #checkHead(signal: AbortSignal): Promise<void> {
    this.#headCheck ??= this.#get(signal, { start: 0, end: HEAD_BYTES }).then(async (response) => {
      await (response.ok ? this.#readFromStart(response, [], signal) : discard(response));
    });
    return this.#headCheck;
  }

  /** Fills `parts` from a body that starts at offset 0, and refuses an error page. Returns the offset reached. */
  async #readFromStart(response: Response, parts: Part[], signal: AbortSignal): Promise<number> {
    const head = new Uint8Array(HEAD_BYTES);
    const [all] = spansOf([{ offset: 0, bytes: head }, ...parts], Number.POSITIVE_INFINITY);
    const size = await fill(response, signal, all as Span);
    refuseErrorPage(head.subarray(0, size), contentTypeOf(response));
    return size;
  }
}

const REDIRECT_ADVICE =
  "; the Response was redirected, so its data was looked for beside the target: pass loadModel the URL or a Request";

/** @param isRedirected whether `modelUrl` is the target of a redirect, where the data is unlikely to be */
export function rangeReader(modelUrl: string, http: FetchSettings, isRedirected: boolean): RangeReader {
  const queue = newQueue();
  return async (ranges) => {
    const failure = new AbortController();
    const signals = [...http.signals, failure.signal];
    try {
      const path = segmentsOf(ranges[0].location).map(encodeURIComponent).join("/");
      const file = new RemoteFile(new URL(path, modelUrl).href, ranges, http);
      await file.readAll((work) => queue(signals, work));
      return file.parts.map(({ bytes }) => bytes);
    } catch (error) {
      failure.abort();
      throwIfAborted(http.signals);
      if (error instanceof ScanpadError || isAbort(error)) throw error;
      const cause = redactedError(error);
      const fault =
        error instanceof DataFileError
          ? error
          : new DataFileError(`cannot be fetched: ${explainFailure(cause)}`, { cause });
      if (isRedirected) fault.message += REDIRECT_ADVICE;
      throw fault;
    }
  };
}
