// What `rewrite` and `inspect --for` share.

import { readFromDisk } from "../../onnx/io/disk.js";
import type { ExternalRange } from "../../onnx/io/external.js";
import { externalParts, readExternal } from "../../onnx/io/external.js";
import { TARGETS } from "../../rewrite/features.js";
import { Rewriter } from "../../rewrite/rewriter.js";
import type { RewriteOptions } from "../../rewrite/types.js";
import { Failure, messageOf, UsageError } from "../common/errors.js";
import { isRegularFile } from "../common/files.js";
import { quote } from "../common/text.js";
import { dataFilesOf } from "./model-file.js";

export const SCOPE_NOTE =
  "Only Pads, scans and flips were looked at. The back end may still fail at another operator.";

export function readTarget(name: string | undefined): RewriteOptions["target"] {
  const target = TARGETS.find((each) => each === name);
  if (target || name === undefined) return target;
  throw new UsageError(`--for takes ${TARGETS.join(", ")}, not ${quote(name)}`);
}

/** Names the flag where the library's text names its option. */
export const inTermsOfFlags = (text: string) => text.replace(/(?<=^|\bgive )inputDims /g, "--shape ");

/** Reads the model's small external tensors from beside it. */
async function supplyFromDisk(path: string, rewriter: Rewriter): Promise<void> {
  const ranges = rewriter.findExternalData();
  if (ranges.length === 0) return;
  const { readRanges } = await readFromDisk(path, [], Number.POSITIVE_INFINITY);
  const none = new Map<string, Uint8Array>();
  const read = new Map<ExternalRange, Awaited<ReturnType<typeof readExternal>>>();
  // One range at a time, so that a file which is missing or too short costs only its own tensors.
  for (const range of ranges) read.set(range, await readExternal([range], none, readRanges));
  rewriter.supplyExternalData(ranges, (range) => externalParts([range], none, read.get(range))[0]);
}

/** Calls `use` with a Rewriter of the model at `path`, whose contents are `bytes`. A failure names the file. */
export async function withRewriter<T>(
  path: string,
  bytes: Uint8Array,
  options: RewriteOptions,
  use: (rewriter: Rewriter) => T,
): Promise<T> {
  try {
    const rewriter = new Rewriter(bytes, options);
    // A pipe has nothing beside it.
    if (isRegularFile(path) && dataFilesOf(path, bytes).length > 0) await supplyFromDisk(path, rewriter);
    return use(rewriter);
  } catch (error) {
    throw new Failure(`${path}: ${inTermsOfFlags(messageOf(error))}`);
  }
}
