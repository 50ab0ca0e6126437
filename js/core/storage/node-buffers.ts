// Node's Buffer. An import of it would fail in browsers, and some pages put a stub in the global's place.
import type { TypedArray } from "../types.js";

interface BufferClass {
  isBuffer?(value: unknown): boolean;
  alloc(length: number): TypedArray;
}

/** The class of a Buffer, be it Node's or a polyfill's. Undefined for anything else. */
export function bufferClassOf(data: unknown): BufferClass | undefined {
  const own = (data as { constructor?: BufferClass } | undefined)?.constructor;
  return own?.isBuffer?.(data) ? own : undefined;
}

/** Between these sizes, a new array is measurably quicker if it is not zeroed first. */
const MIN_UNZEROED_BYTES = 2 ** 16;
const MAX_UNZEROED_BYTES = 2 ** 25;

/** Only runtimes with Node's API can allocate without zeroing. */
export function unzeroedBuffer(bytes: number): ArrayBufferLike | undefined {
  if (bytes < MIN_UNZEROED_BYTES || bytes > MAX_UNZEROED_BYTES) return undefined;
  return globalThis.process?.getBuiltinModule?.("node:buffer")?.Buffer.allocUnsafeSlow(bytes).buffer;
}
