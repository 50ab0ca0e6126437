// Models and their external data on disk. Node's modules come from `getBuiltinModule`, because
// bundlers for browsers fail on an import of them.
import { redactIfAddress } from "../../core/errors/addresses.js";
import { invalid, ScanpadError } from "../../core/errors/error.js";
import { quote } from "../../core/errors/show.js";
import { allocating } from "../../core/storage/arrays.js";
import {
  checkSize,
  DataFileError,
  FileChanged,
  type Ranges,
  refuseErrorPage,
  segmentsOf,
} from "./external.js";
import { findCacheEntry, isInRepositoryOf } from "./hub-cache.js";
import { checkFileSize, type ModelFile } from "./model-file.js";
import { newQueue } from "./waiting.js";
import { HEAD_BYTES } from "./wrong-file.js";

type FileHandle = import("node:fs/promises").FileHandle;

const fs = () => globalThis.process.getBuiltinModule("node:fs/promises");
const paths = () => globalThis.process.getBuiltinModule("node:path");

export function hasDisk(): boolean {
  return globalThis.process?.getBuiltinModule !== undefined;
}

function reasonOf(error: unknown): string {
  const { code } = error as { code?: string };
  if (code === "ENOENT") return "there is no such file";
  return code === "EISDIR" ? "it is a folder" : (code ?? quote(String(error)));
}

async function readAt(file: FileHandle, offset: number, length: number): Promise<Uint8Array> {
  const MAX_AT_ONCE = 2 ** 30;
  const bytes = allocating(length, () => new Uint8Array(length));
  for (let done = 0; done < length; ) {
    const { bytesRead } = await file.read(bytes, done, Math.min(length - done, MAX_AT_ONCE), offset + done);
    if (bytesRead === 0) throw new Error("it ended early");
    done += bytesRead;
  }
  return bytes;
}

function isInside(folder: string, path: string): boolean {
  const { isAbsolute, relative, sep } = paths();
  const rest = relative(folder, path);
  return rest.split(sep)[0] !== ".." && !isAbsolute(rest);
}

/**
 * A link may lead only into the model's folder, or to where the model really is. For a model in the Hugging
 * Face cache that means a file of the same repository, and for any other the folder of its real path.
 */
async function resolveInside(modelPath: string, location: string): Promise<string> {
  const { dirname, join } = paths();
  const modelFolder = await fs().realpath(dirname(modelPath));
  const path = join(modelFolder, ...segmentsOf(location));
  const real = await fs().realpath(path);
  if (isInside(modelFolder, real)) return real;
  const entry = await findCacheEntry(modelPath);
  const isWithModel = entry
    ? await isInRepositoryOf(entry, path, real)
    : isInside(dirname(await fs().realpath(modelPath)), real);
  if (isWithModel) return real;
  throw new DataFileError("is a link to somewhere outside the model's folder");
}

async function readRanges(modelPath: string, ranges: Ranges, signal: AbortSignal): Promise<Uint8Array[]> {
  let file: FileHandle | undefined;
  try {
    const path = await resolveInside(modelPath, ranges[0].location);
    const stats = await fs().stat(path);
    // Opening a pipe would wait for ever.
    if (!stats.isFile()) throw new DataFileError("is not a regular file");
    file = await fs().open(path);
    refuseErrorPage(await readAt(file, 0, Math.min(HEAD_BYTES, stats.size)));
    checkSize(ranges, stats.size);
    const parts: Uint8Array[] = [];
    for (const { offset, length } of ranges) {
      signal.throwIfAborted();
      parts.push(await readAt(file, offset, length));
    }
    const after = await file.stat();
    if (after.mtimeMs !== stats.mtimeMs || after.size !== stats.size) throw new FileChanged();
    return parts;
  } catch (cause) {
    if (cause instanceof DataFileError || cause instanceof ScanpadError) throw cause;
    const missing = (cause as { code?: string }).code === "ENOENT";
    const problem = missing
      ? "is missing; it belongs beside the model"
      : `cannot be read: ${reasonOf(cause)}`;
    throw new DataFileError(problem, { missing, cause });
  } finally {
    await file?.close();
  }
}

export async function readFromDisk(
  source: string | URL,
  signals: readonly AbortSignal[],
  maxBytes: number,
): Promise<ModelFile> {
  try {
    const path =
      typeof source === "string"
        ? source
        : globalThis.process.getBuiltinModule("node:url").fileURLToPath(source.href);
    checkFileSize((await fs().stat(path)).size, maxBytes);
    const queue = newQueue();
    return {
      file: await fs().readFile(path),
      readRanges: (ranges) => queue(signals, (signal) => readRanges(path, ranges, signal)),
    };
  } catch (error) {
    throw error instanceof ScanpadError
      ? error
      : invalid(`cannot read ${quote(redactIfAddress(String(source)))}: ${reasonOf(error)}`);
  }
}
