// Unpacks the embedded wasm.
//
// It is embedded compressed because webpack warns about any bundle over 250 kB. No host API can undo
// that here: DecompressionStream is asynchronous, and an AudioWorklet has neither it nor `atob`. Cold
// JavaScript would take longer over it than all the rest of starting up, so bindings/unpack.cc does it.
import { packed, size, unpacker } from "./binary.js";

const PAGE_BYTES = 65536;

interface Unpacker {
  memory: WebAssembly.Memory;
  unpack(text: number, out: number, end: number): void;
}

export function unpack(): Uint8Array<ArrayBuffer> {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(unpacker)));
  const exports = instance.exports as unknown as Unpacker;
  const text = exports.memory.grow(Math.ceil((packed.length + size) / PAGE_BYTES)) * PAGE_BYTES;
  const out = text + packed.length;
  const bytes = new Uint8Array(exports.memory.buffer, text);
  for (let i = 0, { length } = packed; i < length; i++) bytes[i] = packed.charCodeAt(i);
  exports.unpack(text, out, out + size);
  return bytes.subarray(packed.length, packed.length + size);
}
