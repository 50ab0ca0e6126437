// Models and their external data over HTTP.
import { invalid, ScanpadError } from "../core/error.js";
import { quote } from "../core/show.js";
import type { ExternalRange } from "./descriptions.js";
import { checkSize, checkStart, externalError, partsOf } from "./external.js";
import { checkFileSize, type Origin } from "./origin.js";
import { concat } from "./protobuf.js";

/** Calls `take` with each chunk and its offset, until that gives false. Gives the number of bytes read. */
async function readBody(
  response: Response,
  take: (chunk: Uint8Array, offset: number) => boolean,
): Promise<number> {
  const reader = response.body?.getReader();
  let size = 0;
  try {
    for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
      size += next.value.length;
      if (!take(next.value, size - next.value.length)) break;
    }
  } finally {
    reader?.cancel().catch(() => {});
  }
  return size;
}

const endOf = (range: ExternalRange) => range.offset + range.length;

/** Ranges that touch go in one request. */
function groupTouching(ranges: readonly ExternalRange[]): ExternalRange[][] {
  const groups: ExternalRange[][] = [];
  let end = -1;
  for (const range of ranges.filter(({ length }) => length > 0).sort((a, b) => a.offset - b.offset)) {
    if (range.offset > end) groups.push([]);
    groups.at(-1)?.push(range);
    end = Math.max(end, endOf(range));
  }
  return groups;
}

function lastOf(ranges: readonly ExternalRange[]): ExternalRange {
  return ranges.reduce((last, range) => (endOf(range) > endOf(last) ? range : last));
}

/** Fills the parts of `ranges`, which are in order, from a body that begins at `start` in the file. */
async function fillParts(
  response: Response,
  start: number,
  ranges: ExternalRange[],
  parts: Map<ExternalRange, Uint8Array>,
): Promise<void> {
  const last = lastOf(ranges);
  let unfinished = 0;
  const size = await readBody(response, (chunk, offset) => {
    const at = start + offset;
    if (at === 0) checkStart(last, chunk);
    for (
      let i = unfinished;
      i < ranges.length && (ranges[i] as ExternalRange).offset < at + chunk.length;
      i++
    ) {
      const range = ranges[i] as ExternalRange;
      const from = Math.max(range.offset, at);
      if (from < endOf(range))
        parts.get(range)?.set(chunk.subarray(from - at, endOf(range) - at), from - range.offset);
      else if (i === unfinished) unfinished++;
    }
    return at + chunk.length < endOf(last);
  });
  checkSize(last, start + size);
}

async function readRanges(modelUrl: URL, ranges: readonly ExternalRange[]): Promise<Uint8Array[]> {
  const first = ranges[0] as ExternalRange;
  const parts = new Map(ranges.map((range) => [range, new Uint8Array(range.length)]));
  const groups = groupTouching(ranges);
  try {
    const url = new URL(partsOf(first.location).map(encodeURIComponent).join("/"), modelUrl);
    for (const [index, group] of groups.entries()) {
      const start = (group[0] as ExternalRange).offset;
      const response = await fetch(url, { headers: { range: `bytes=${start}-${endOf(lastOf(group)) - 1}` } });
      if (response.status === 416)
        throw externalError(lastOf(group), "ends before the tensor's offset; the file may be truncated");
      if (!response.ok)
        throw externalError(first, `is missing: ${quote(url.href)} gave HTTP ${response.status}`);
      // A server that ignores ranges sends the whole file, which then serves for all that are left.
      if (response.status !== 206) {
        await fillParts(response, 0, groups.slice(index).flat(), parts);
        break;
      }
      const sent = Number(/^bytes (\d+)-/.exec(response.headers.get("content-range") ?? "")?.[1] ?? start);
      if (sent > start)
        throw externalError(first, `was sent from byte ${sent}, but byte ${start} was asked for`);
      await fillParts(response, sent, group, parts);
    }
  } catch (error) {
    throw error instanceof ScanpadError
      ? error
      : externalError(first, `cannot be fetched: ${quote(String(error))}`, error);
  }
  return [...parts.values()];
}

/** `url` is where external data is looked for. It is the address that was asked for, not that of a redirect. */
export async function readResponse(response: Response, url: string, maxBytes: number): Promise<Origin> {
  const name = url ? quote(url) : "the response";
  if (!response.ok)
    throw new ScanpadError("invalid-model", `${name} gave HTTP ${response.status}, and no model`);
  if (response.bodyUsed || response.body?.locked) throw invalid("the response's body has already been read");
  const chunks: Uint8Array[] = [];
  try {
    await readBody(response, (chunk, offset) => {
      checkFileSize(
        Math.max(offset + chunk.length, Number(response.headers.get("content-length")) || 0),
        maxBytes,
      );
      chunks.push(chunk);
      return true;
    });
  } catch (cause) {
    if (cause instanceof ScanpadError) throw cause;
    throw new ScanpadError(
      "invalid-model",
      `the download of ${name} was cut short, so the file is truncated`,
      { cause },
    );
  }
  const hasFolder = url !== "" && !/^(blob|data):/i.test(url);
  return {
    file: concat(chunks),
    readRanges: hasFolder ? (ranges) => readRanges(new URL(url), ranges) : undefined,
  };
}

export async function readFromUrl(source: string, maxBytes: number): Promise<Origin> {
  let request: Request;
  let response: Response;
  try {
    // A Request resolves a relative address as the page or worker would.
    request = new Request(source);
    response = await fetch(request);
  } catch (cause) {
    throw new ScanpadError("invalid-argument", `cannot fetch ${quote(source)}: ${quote(String(cause))}`, {
      cause,
    });
  }
  return readResponse(response, request.url, maxBytes);
}
