// A model's file, and the way to the external data beside it.
import { ScanpadError } from "../core/error.js";
import { MAX_FILE_BYTES } from "../wasm/generated/abi.js";
import type { RangeReader } from "./external.js";

export interface Origin {
  readonly file: Uint8Array;
  /** Absent if nothing is beside the file. */
  readonly readRanges?: RangeReader | undefined;
  /** Downloads the model again, past the HTTP cache. */
  readonly reload?: ((signal: AbortSignal) => Promise<Origin>) | undefined;
}

/** Refuses a file before it is read, as the wasm would after. */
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
