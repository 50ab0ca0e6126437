// Which parts of the wasm memory belong to resident tensors.
import type { TypedArray } from "../types.js";
import { ScanpadError } from "./error.js";
import { views } from "./memory.js";

export interface Block {
  readonly address: number;
  readonly bytes: number;
  disposed: boolean;
}

/** In order of address. Undefined until a view of the memory has been given out. */
let live: Block[] | undefined;

/** How many blocks start at or before `address`. */
function countUpTo(blocks: readonly Block[], address: number): number {
  let low = 0;
  for (let high = blocks.length; low < high; ) {
    const middle = (low + high) >> 1;
    if ((blocks[middle] as Block).address <= address) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function addBlock(address: number, bytes: number): Block {
  const block = { address, bytes, disposed: false };
  live ??= [];
  live.splice(countUpTo(live, address), 0, block);
  return block;
}

export function removeBlock(block: Block): void {
  block.disposed = true;
  live?.splice(countUpTo(live, block.address) - 1, 1);
}

export function disposedError(label: string): ScanpadError {
  return new ScanpadError("disposed", `${label} belongs to a resident tensor that has been disposed`);
}

/** The block that an array is a view of, or undefined for an ordinary array. */
export function blockOf(array: TypedArray, buffer: ArrayBufferLike, label: string): Block | undefined {
  if (live === undefined || buffer !== views().buffer) return undefined;
  const block = live[countUpTo(live, array.byteOffset) - 1];
  if (block && array.byteOffset + array.byteLength <= block.address + block.bytes) return block;
  throw disposedError(label);
}
