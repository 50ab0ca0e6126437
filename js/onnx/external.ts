// Checks on external data, wherever it is read from, and the data that callers pass in.
import { ScanpadError } from "../core/error.js";
import { list, quote } from "../core/show.js";
import type { ExternalRange } from "./descriptions.js";

/** Enough of a file's start for `checkStart`. */
export const START_BYTES = 64;

export function externalError(
  { tensor, location }: ExternalRange,
  problem: string,
  cause?: unknown,
): ScanpadError {
  return new ScanpadError(
    "invalid-model",
    `the external data file ${quote(location)} of tensor ${quote(tensor)} ${problem}`,
    { cause },
  );
}

/** Any bytes are valid weights, so a file that took their place would otherwise be read without complaint. */
export function checkStart(range: ExternalRange, start: Uint8Array): void {
  const text = String.fromCharCode(...start.subarray(0, START_BYTES));
  if (text.startsWith("version https://git-lfs")) {
    throw externalError(range, "is a Git LFS pointer; fetch the real file with `git lfs pull`");
  }
  if (/^(\xef\xbb\xbf)?\s*<(!doctype html|html[\s>])/i.test(text)) {
    throw externalError(range, "is an HTML page, perhaps a server's error page; check the address");
  }
}

export function checkSize(range: ExternalRange, size: number): void {
  if (range.offset + range.length <= size) return;
  const needed = `${range.length} bytes at offset ${range.offset}`;
  throw externalError(range, `has ${size} bytes, but the tensor needs ${needed}; the file may be truncated`);
}

/** The location without `.` and `..`. The wasm has checked that it stays inside the folder. */
export function partsOf(location: string): string[] {
  const parts: string[] = [];
  for (const part of location.split(/[/\\]/)) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts;
}

/** Undefined if the caller passed no such file. */
export function findGiven(
  range: ExternalRange,
  given: ReadonlyMap<string, Uint8Array>,
): Uint8Array | undefined {
  const file = given.get(range.location) ?? given.get(partsOf(range.location).join("/"));
  if (!file) return undefined;
  checkStart(range, file);
  checkSize(range, file.length);
  return file.subarray(range.offset, range.offset + range.length);
}

export function missingError(range: ExternalRange, given: ReadonlyMap<string, Uint8Array>): ScanpadError {
  const others = given.size > 0 ? ` (externalData has ${list([...given.keys()], quote)})` : "";
  return externalError(
    range,
    `is missing${others}; pass its bytes in the option externalData, or give loadModel a path or URL`,
  );
}
