// Node's Buffer, without an import that browsers would trip over, and without the global, which pages stub.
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

/** Between these sizes, zeroing a new array is a pass over memory worth saving. */
const LEAST_UNZEROED_BYTES = 2 ** 16;
const MOST_UNZEROED_BYTES = 2 ** 25;

/** Only Node and its kin can allocate without zeroing. */
export function unzeroedBuffer(bytes: number): ArrayBufferLike | undefined {
  if (bytes < LEAST_UNZEROED_BYTES || bytes > MOST_UNZEROED_BYTES) return undefined;
  return globalThis.process?.getBuiltinModule?.("node:buffer")?.Buffer.allocUnsafeSlow(bytes).buffer;
}
