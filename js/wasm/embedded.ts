// The wasm modules as they are embedded in JavaScript, and their unpacking.
//
// They are compressed by LZMA, which makes a download a sixth smaller than gzip alone does. No host API
// can undo that, and cold JavaScript would take longer over it than all the rest of starting up, so
// bindings/unpack.cc does it.
import unpackerBytes from "./generated/unpack.js";

/** scripts/wasm/embed.mjs writes it. */
export interface Embedded<Exports = unknown> {
  readonly name: string;
  /** The modules that it imports from. */
  readonly needs: readonly Embedded[];
  readonly size: number;
  readonly packed: string;
  /** Set once it is instantiated. */
  exports: Exports | undefined;
}

interface Unpacker {
  memory: WebAssembly.Memory;
  start(text: number, out: number): void;
  unpack(end: number): void;
}

const PAGE_BYTES = 65536;
/** Engines switch to optimised code only between calls. */
const STEP_BYTES = 4096;
const STEP_CHARACTERS = 256;

/** Not by TextEncoder, which an AudioWorklet lacks. */
function copyCharacters(text: string, bytes: Uint8Array, start: number, end: number): void {
  for (let i = start; i < end; i++) bytes[i] = text.charCodeAt(i);
}

let unpacker: WebAssembly.Module | undefined;

export function unpack({ packed, size }: Embedded): Uint8Array<ArrayBuffer> {
  unpacker ??= new WebAssembly.Module(new Uint8Array(unpackerBytes));
  const exports = new WebAssembly.Instance(unpacker).exports as unknown as Unpacker;
  const text = exports.memory.grow(Math.ceil((packed.length + size) / PAGE_BYTES)) * PAGE_BYTES;
  const out = text + packed.length;
  const bytes = new Uint8Array(exports.memory.buffer, text);
  for (let done = 0; done < packed.length; done += STEP_CHARACTERS)
    copyCharacters(packed, bytes, done, Math.min(done + STEP_CHARACTERS, packed.length));
  exports.start(text, out);
  for (let done = 0; done < size; done += STEP_BYTES) exports.unpack(out + Math.min(done + STEP_BYTES, size));
  return bytes.subarray(packed.length, packed.length + size);
}
