// Making requests as the caller wants them, and reading what comes back.
import { invalid } from "../core/error.js";
import { show } from "../core/show.js";
import { kindOf } from "./files.js";

/** What reaches every request of one load. */
export interface Access {
  readonly fetch: ((input: string | Request, init: RequestInit) => unknown) | undefined;
  /** The source, if it is a Request. */
  readonly request: Request | undefined;
  readonly signals: readonly AbortSignal[];
}

export function readAccess(source: unknown, options: { fetch?: unknown; signal?: unknown } = {}): Access {
  const { fetch, signal } = options as { fetch?: Access["fetch"]; signal?: AbortSignal | null };
  if (fetch !== undefined && typeof fetch !== "function") {
    throw invalid(`fetch is ${show(fetch)}, and must be a function`);
  }
  if (signal != null && !(typeof signal.aborted === "boolean" && "addEventListener" in signal)) {
    throw invalid(`signal is ${show(signal)}, and must be an AbortSignal`);
  }
  const request = kindOf(source) === "Request" ? (source as Request) : undefined;
  return { fetch, request, signals: [signal, request?.signal].filter((each) => each != null) };
}

/** `giver` is what was to give a Response, for the error. */
export function asResponse(value: unknown, giver: string): Response {
  if (kindOf(value) === "Response") return value as Response;
  throw invalid(`${giver} gave ${show(value)}, and must give a Response`);
}

/** The headers are a plain object, so that a caller's `fetch` can spread them among its own. */
export async function send(
  input: string | Request,
  { fetch = globalThis.fetch, request }: Access,
  signal: AbortSignal,
  { range, cache }: { range?: string; cache?: RequestCache } = {},
): Promise<Response> {
  signal.throwIfAborted();
  const headers: Record<string, string> = {};
  request?.headers.forEach((value, name) => {
    if (name !== "range") headers[name] = value;
  });
  if (range) headers.range = range;
  const credentials = request?.credentials;
  const init = { headers, signal, ...(credentials && { credentials }), ...(cache && { cache }) };
  return asResponse(await fetch(input, init), "fetch");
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
export function explainStatus({ status }: Response): string {
  const advice =
    status === 401 || status === 403
      ? ", so access was refused; pass a token in the headers of a Request, or add it or a signed query in the option fetch"
      : status === 429 || status >= 500
        ? ", so the server is busy or failing; try again later"
        : "";
  return `gave HTTP ${status}${advice}`;
}
