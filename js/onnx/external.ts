// External data, wherever it comes from: the checks on each file, and one error for all that fail them.
import { checkAttached } from "../core/arrays.js";
import { ScanpadError } from "../core/error.js";
import { list, quote } from "../core/show.js";
import type { ExternalRange } from "./descriptions.js";
import { standInOf } from "./stand-ins.js";

/** Ranges of one file. */
export type Ranges = readonly [ExternalRange, ...ExternalRange[]];

/** Gives the bytes of each range, or throws a FileFault. */
export type RangeReader = (ranges: Ranges) => Promise<Uint8Array[]>;

type Given = ReadonlyMap<string, Uint8Array>;

/** Why one file cannot be used. The message follows the file's name: "is not a regular file". */
export class FileFault extends Error {
  constructor(
    problem: string,
    readonly details: {
      readonly range?: ExternalRange | undefined;
      readonly missing?: boolean;
      readonly cause?: unknown;
    } = {},
  ) {
    super(problem);
  }
}

/** A file was replaced or written to between the reading of two of its ranges. */
export class FileChanged extends FileFault {
  constructor() {
    super("changed while it was being read; try again");
  }
}

export function checkStart(start: Uint8Array, contentType?: string): void {
  const standIn = standInOf(start, contentType);
  if (standIn) throw new FileFault(`is ${standIn}`);
}

export function checkSize(ranges: readonly ExternalRange[], size: number): void {
  const range = ranges.find(({ offset, length }) => offset + length > size);
  if (!range) return;
  const needed = `${range.length} bytes at offset ${range.offset}`;
  throw new FileFault(`has ${size} bytes, but the tensor needs ${needed}; the file may be truncated`, {
    range,
  });
}

/** The location without `.` and `..`. The wasm has checked that it stays inside the folder. */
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

function cutGiven(location: string, ranges: Ranges, given: Given): Uint8Array[] | FileFault {
  const file = findGiven(location, given);
  if (!file) {
    const others = given.size > 0 ? ` (externalData has ${list([...given.keys()], quote)})` : "";
    const advice = "pass its bytes in the option externalData, or give loadModel a path or URL";
    return new FileFault(`is missing${others}; ${advice}`, { missing: true });
  }
  try {
    checkAttached(file, `externalData[${quote(location)}]`);
    checkStart(file);
    checkSize(ranges, file.length);
    return ranges.map(({ offset, length }) => file.subarray(offset, offset + length));
  } catch (error) {
    return asFault(error);
  }
}

function asFault(error: unknown): FileFault {
  if (error instanceof FileFault) return error;
  throw error;
}

/** The message is about the first file. The cause lists them all, for a program to act on. */
function errorFor(faults: readonly [ExternalRange, FileFault][]): ScanpadError {
  const files = faults.map(([{ location }, { message, details }]) => ({
    location,
    missing: details.missing ?? false,
    problem: message,
    cause: details.cause,
  }));
  const [{ location, tensor }, { message }] = faults[0] as [ExternalRange, FileFault];
  const others = list(files.slice(1), (file) => quote(file.location));
  return new ScanpadError(
    "invalid-model",
    `the external data file ${quote(location)} of tensor ${quote(tensor)} ${message}${others && `; also missing or wrong: ${others}`}`,
    { cause: { files } },
  );
}

/** The bytes of each range, from the files that were `read` and those that the caller has `given`. */
export function externalParts(
  ranges: readonly ExternalRange[],
  given: Given,
  read?: ReadonlyMap<string, Uint8Array[] | FileFault>,
): Uint8Array[] {
  const parts = new Map<ExternalRange, Uint8Array | undefined>();
  const faults: [ExternalRange, FileFault][] = [];
  for (const [location, own] of byLocation(ranges)) {
    const outcome = read?.get(location) ?? cutGiven(location, own, given);
    if (outcome instanceof FileFault) faults.push([outcome.details.range ?? own[0], outcome]);
    else for (const [i, range] of own.entries()) parts.set(range, outcome[i]);
  }
  if (faults.length > 0) throw errorFor(faults);
  return ranges.map((range) => parts.get(range) as Uint8Array);
}

/** Reads the files that are not `given`, for `externalParts`. One's fault does not stop the others. */
export async function readExternal(
  ranges: readonly ExternalRange[],
  given: Given,
  readRanges: RangeReader | undefined,
): Promise<Map<string, Uint8Array[] | FileFault>> {
  if (!readRanges) return new Map();
  const reads = byLocation(ranges)
    .filter(([location]) => !findGiven(location, given))
    .map(async ([location, own]) => [location, await readRanges(own).catch(asFault)] as const);
  return new Map(await Promise.all(reads));
}
