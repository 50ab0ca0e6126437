// Sends HTTP requests with the caller's options, and reads their responses.
import { redact } from "../../core/errors/addresses.js";
import { invalid } from "../../core/errors/error.js";
import { quote, show } from "../../core/errors/show.js";
import { isInstance } from "./files.js";

/** The caller's settings that apply to every request of one load. */
export interface FetchSettings {
  readonly fetch: ((input: string | Request, init: RequestInit) => unknown) | undefined;
  /** The source, if it is a Request. */
  readonly request: Request | undefined;
  readonly signals: readonly AbortSignal[];
  /** Set when the load starts over because a file changed on the server. */
  readonly isRetry?: boolean;
}

export function readFetchSettings(
  source: unknown,
  options: { fetch?: unknown; signal?: unknown } = {},
): FetchSettings {
  const { fetch, signal } = options as { fetch?: FetchSettings["fetch"]; signal?: AbortSignal | null };
  if (fetch !== undefined && typeof fetch !== "function") {
    throw invalid(`fetch is ${show(fetch)}, and must be a function`);
  }
  if (signal != null && !(typeof signal.aborted === "boolean" && "addEventListener" in signal)) {
    throw invalid(`signal is ${show(signal)}, and must be an AbortSignal`);
  }
  const request = isInstance(source, "Request") ? (source as Request) : undefined;
  return { fetch, request, signals: [signal, request?.signal].filter((each) => each != null) };
}

/** @param giver names the source of `value` in the error: "fetch" or "the promise" */
export function asResponse(value: unknown, giver: string): Response {
  if (isInstance(value, "Response")) return value as Response;
  throw invalid(`${giver} gave ${show(value)}, and must give a Response`);
}

/** The options of a Request that apply to the requests for external data too, each with values not to pass on. */
const INHERITED_OPTIONS = {
  cache: ["default"],
  credentials: [],
  // `fetch` refuses "navigate", and "no-cors" would drop the Range header.
  mode: ["cors", "navigate", "no-cors"],
  redirect: ["follow"],
  referrer: ["about:client"],
  referrerPolicy: [""],
} as const;

/** `fetch(request, init)` resets the referrer and its policy, so even the model's own request needs these. */
function optionsOf(request: Request | undefined): RequestInit {
  const given = Object.entries<readonly string[]>(INHERITED_OPTIONS).flatMap(([name, skipped]) => {
    const value = request?.[name as keyof typeof INHERITED_OPTIONS];
    return value === undefined || skipped.includes(value) ? [] : [[name, value]];
  });
  return Object.fromEntries(given);
}

/** Only browsers have an HTTP cache, and some other hosts refuse the option. A Request may set its own mode. */
export function choosesCacheMode({ request }: FetchSettings): boolean {
  return "isSecureContext" in globalThis && !optionsOf(request).cache;
}

/** Makes one request. `cache` is used only if we choose the cache mode. */
export async function send(
  input: string | Request,
  http: FetchSettings,
  signal: AbortSignal,
  { range, cache }: { range?: string; cache?: RequestCache } = {},
): Promise<Response> {
  const { fetch = globalThis.fetch, request } = http;
  signal.throwIfAborted();
  // A plain object, so that a caller's `fetch` can spread it among its own headers.
  const headers: Record<string, string> = {};
  request?.headers.forEach((value, name) => {
    if (name !== "range") headers[name] = value;
  });
  if (range) headers.range = range;
  const caching = cache && choosesCacheMode(http) ? { cache } : {};
  return asResponse(await fetch(input, { ...caching, ...optionsOf(request), headers, signal }), "fetch");
}

/** The message of a failure of `fetch`. Node's says only "fetch failed", and has the reason in its cause. */
export function explainFailure(error: Error): string {
  return quote(error.cause instanceof Error ? `${error}: ${error.cause.message}` : String(error));
}

/**
 * A copy of a failure of `fetch` that is safe to log. Hosts and HTTP libraries put the whole address in their
 * messages and in properties of their own, so only the name, `code` and redacted messages are kept.
 */
export function redactedError(error: unknown, depth = 0): Error {
  const { name = "Error", message = error, code, cause } = Object(error) as Record<string, unknown>;
  const options = cause !== undefined && depth < 4 ? { cause: redactedError(cause, depth + 1) } : {};
  const copy = new Error(redact(String(message)), options);
  return Object.assign(copy, { name: String(name) }, code !== undefined && { code });
}

/**
 * The version of the file that a response comes from, or undefined if it has no strong validator (RFC 9110,
 * 8.8). A date is strong only if it is at least a second old. CORS hides ETag and Date unless they are exposed.
 */
export function versionOf({ headers }: Response): string | undefined {
  const [etag, modified] = [headers.get("etag"), headers.get("last-modified")];
  const isStrong = (etag && !etag.startsWith("W/")) || (modified && modified !== headers.get("date"));
  return isStrong ? `${etag} ${modified}` : undefined;
}

/** Frees the connection of a response that will not be read. */
export function discard(response: Response): void {
  response.body?.cancel().catch(() => {});
}

/** Calls `take` with each chunk and its offset, until that gives false. Gives the number of bytes read. */
export async function readBody(
  response: Response,
  signal: AbortSignal,
  take: (chunk: Uint8Array, offset: number) => boolean,
): Promise<number> {
  const reader = response.body?.getReader();
  const cancel = () => reader?.cancel().catch(() => {});
  // The response may have been fetched without the signal.
  signal.addEventListener("abort", cancel);
  let size = 0;
  try {
    while (!signal.aborted) {
      const chunk = (await reader?.read())?.value;
      if (!chunk) break;
      size += chunk.length;
      if (!take(chunk, size - chunk.length)) break;
    }
  } finally {
    cancel();
  }
  signal.throwIfAborted();
  return size;
}

/** An error status, with what to do about it. */
export function explainStatus({ status, type }: Response): string {
  if (type === "opaqueredirect" || (status >= 300 && status < 400 && status !== 304))
    return "gave a redirect, which was not followed";
  if (status === 401 || status === 403)
    return `gave HTTP ${status}, so access was refused; pass a token in the headers of a Request, or add it or a signed query in the option fetch`;
  const isBusy = status === 429 || status >= 500;
  return `gave HTTP ${status}${isBusy ? ", so the server is busy or failing; try again later" : ""}`;
}
