// Checks external data files, from any source, and reports all the unusable ones in one error.

import { ScanpadError } from "../../core/errors/error.js";
import { list, quote } from "../../core/errors/show.js";
import { checkAttached } from "../../core/storage/arrays.js";
import { describeErrorPage } from "./wrong-file.js";

/** Where a tensor's bytes lie in a data file, as `AppendRange` in src/graph/ir/describe.cc writes it. */
export interface ExternalRange {
  tensor: string;
  location: string;
  offset: number;
  length: number;
}

/** One or more byte ranges of the same file. */
export type Ranges = readonly [ExternalRange, ...ExternalRange[]];

/** Gives the bytes of each range, or throws a DataFileError. */
export type RangeReader = (ranges: Ranges) => Promise<Uint8Array[]>;

/** The option `externalData`: the bytes of each file, by location. */
type Given = ReadonlyMap<string, Uint8Array>;

/** Why one file cannot be used. The message follows the file's name: "is not a regular file". */
export class DataFileError extends Error {
  constructor(
    problem: string,
    readonly details: { range?: ExternalRange | undefined; missing?: boolean; cause?: unknown } = {},
  ) {
    super(problem);
  }
}

/** A file was replaced or written to between the reading of two of its ranges. */
export class FileChanged extends DataFileError {
  constructor() {
    super("changed while it was being read; try again");
  }
}

export function refuseErrorPage(start: Uint8Array, contentType?: string): void {
  const errorPage = describeErrorPage(start, contentType);
  if (errorPage) throw new DataFileError(`is ${errorPage}`);
}

export function checkSize(ranges: readonly ExternalRange[], size: number): void {
  const range = ranges.find(({ offset, length }) => offset + length > size);
  if (!range) return;
  const needed = `${range.length} bytes at offset ${range.offset}`;
  throw new DataFileError(`has ${size} bytes, but the tensor needs ${needed}; the file may be truncated`, {
    range,
  });
}

/** Splits a location: "./a/../b/w.bin" gives ["b", "w.bin"]. The wasm has checked that it stays in the folder. */
export function segmentsOf(location: string): string[] {
  const segments: string[] = [];
  for (const segment of location.split(/[/\\]/)) {
    if (segment === "..") segments.pop();
    else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments;
}

/** Groups ranges by file. "w.bin" and "./w.bin" are one file, which must be read in one version. */
function byLocation(ranges: readonly ExternalRange[]): [string, Ranges][] {
  const files = new Map<string, [ExternalRange, ...ExternalRange[]]>();
  for (const range of ranges) {
    const path = segmentsOf(range.location).join("/");
    if (!files.get(path)?.push(range)) files.set(path, [range]);
  }
  return [...files.values()].map((own) => [own[0].location, own]);
}

function findGiven(location: string, given: Given): Uint8Array | undefined {
  return given.get(location) ?? given.get(segmentsOf(location).join("/"));
}

function sliceGiven(location: string, ranges: Ranges, given: Given): Uint8Array[] | DataFileError {
  const file = findGiven(location, given);
  if (!file) {
    const others = given.size > 0 ? ` (externalData has ${list([...given.keys()], quote)})` : "";
    const advice = "pass its bytes in the option externalData, or give loadModel a path or URL";
    return new DataFileError(`is missing${others}; ${advice}`, { missing: true });
  }
  try {
    checkAttached(file, `externalData[${quote(location)}]`);
    refuseErrorPage(file);
    checkSize(ranges, file.length);
    return ranges.map(({ offset, length }) => file.subarray(offset, offset + length));
  } catch (error) {
    return asDataFileError(error);
  }
}

function asDataFileError(error: unknown): DataFileError {
  if (error instanceof DataFileError) return error;
  throw error;
}

/** The message is about the first file. The cause lists them all, for a program to act on. */
function errorFor(faults: readonly [ExternalRange, DataFileError][]): ScanpadError {
  const files = faults.map(([{ location }, { message, details }]) => ({
    location,
    missing: details.missing ?? false,
    problem: message,
    cause: details.cause,
  }));
  const [{ location, tensor }, { message }] = faults[0] as [ExternalRange, DataFileError];
  const others = list(files.slice(1), (file) => quote(file.location));
  return new ScanpadError(
    "invalid-model",
    `the external data file ${quote(location)} of tensor ${quote(tensor)} ${message}${others && `; also missing or wrong: ${others}`}`,
    { cause: { files } },
  );
}

/** The bytes of each range, taken from `read` or else from `given`. Throws if any file is unusable. */
export function externalParts(
  ranges: readonly ExternalRange[],
  given: Given,
  read?: ReadonlyMap<string, Uint8Array[] | DataFileError>,
): Uint8Array[] {
  const parts = new Map<ExternalRange, Uint8Array | undefined>();
  const faults: [ExternalRange, DataFileError][] = [];
  for (const [location, own] of byLocation(ranges)) {
    const outcome = read?.get(location) ?? sliceGiven(location, own, given);
    if (outcome instanceof DataFileError) faults.push([outcome.details.range ?? own[0], outcome]);
    else for (const [i, range] of own.entries()) parts.set(range, outcome[i]);
  }
  if (faults.length > 0) throw errorFor(faults);
  return ranges.map((range) => parts.get(range) as Uint8Array);
}

/** Reads the files that are not in `given`, for `externalParts`. A file's error is returned, not thrown. */
export async function readExternal(
  ranges: readonly ExternalRange[],
  given: Given,
  readRanges: RangeReader | undefined,
): Promise<Map<string, Uint8Array[] | DataFileError>> {
  if (!readRanges) return new Map();
  const reads = byLocation(ranges)
    .filter(([location]) => !findGiven(location, given))
    .map(async ([location, own]) => [location, await readRanges(own).catch(asDataFileError)] as const);
  return new Map(await Promise.all(reads));
}
