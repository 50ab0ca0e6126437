// A model file that has been read, with a reader for the external data beside it.
import { ScanpadError } from "../../core/errors/error.js";
import { MAX_FILE_BYTES } from "../../wasm/generated/abi.js";
import type { RangeReader } from "./external.js";

export interface ModelFile {
  readonly file: Uint8Array;
  /** Absent if the file has no folder, as with bytes or a Blob. */
  readonly readRanges?: RangeReader | undefined;
  /** Downloads the model again, past the HTTP cache. */
  readonly reload?: ((signal: AbortSignal) => Promise<ModelFile>) | undefined;
}

/** Applies the wasm's limits on a file's size early, so that a file which is too large is not read. */
export function checkFileSize(size: number, maxBytes: number): void {
  if (size > MAX_FILE_BYTES) {
    const advice = "larger models keep their weights as external data";
    throw new ScanpadError("unsupported", `the file has ${size} bytes, and the limit is 2 GiB; ${advice}`);
  }
  if (size > maxBytes)
    throw new ScanpadError(
      "out-of-memory",
      `the file has ${size} bytes, which is more than maxBytes (${maxBytes})`,
    );
}
