// Merges nearby byte ranges of a file into spans, one for each request, and copies the responses into them.
import { readBody } from "./requests.js";

/** A gap up to this size costs less to download than another request does. It covers exporters' alignment. */
const MAX_GAP_BYTES = 2 ** 16;

/** One tensor's buffer, to be filled with the file's bytes from `offset` on. */
export interface Part {
  readonly offset: number;
  readonly bytes: Uint8Array;
}

/** The bytes of a file from `start` up to `end`, and the parts in them, in order. */
export interface Span {
  readonly parts: Part[];
  readonly start: number;
  end: number;
}

export function spansOf(parts: readonly Part[], maxGap = MAX_GAP_BYTES): Span[] {
  const spans: Span[] = [];
  for (const part of parts.filter(({ bytes }) => bytes.length > 0).sort((a, b) => a.offset - b.offset)) {
    let span = spans.at(-1);
    if (!span || part.offset - span.end > maxGap) {
      span = { parts: [], start: part.offset, end: 0 };
      spans.push(span);
    }
    span.parts.push(part);
    span.end = Math.max(span.end, part.offset + part.bytes.length);
  }
  return spans;
}

/** Fills `parts` from a body whose first byte is at file offset `start`, up to `end`. Returns the offset reached. */
export async function fill(
  response: Response,
  signal: AbortSignal,
  { parts, start, end }: Span,
): Promise<number> {
  let unfinished = 0;
  const size = await readBody(response, signal, (chunk, offset) => {
    const at = start + offset;
    for (let i = unfinished; i < parts.length; i++) {
      const part = parts[i] as Part;
      if (part.offset >= at + chunk.length) break;
      const [from, to] = [Math.max(part.offset, at), part.offset + part.bytes.length];
      if (from < to) part.bytes.set(chunk.subarray(from - at, to - at), from - part.offset);
      else if (i === unfinished) unfinished++;
    }
    return at + chunk.length < end;
  });
  return start + size;
}
