// Which parts of the wasm memory belong to resident tensors.

import { ScanpadError } from "../errors/error.js";
import type { TypedArray } from "../types.js";
import { bufferOf, byteLengthOf, byteOffsetOf } from "./arrays.js";
import { views } from "./memory.js";

export interface Allocation {
  readonly address: number;
  readonly bytes: number;
  disposed: boolean;
}

/** Allocations are indexed by 16 KiB regions of the memory, so that a lookup searches a short list. */
const REGION_BITS = 14;

/** The allocations that overlap each region. Undefined until the first resident tensor is made. */
let regions: Map<number, Allocation[]> | undefined;

function forEachRegion({ address, bytes }: Allocation, visit: (region: number) => void): void {
  for (let region = address >>> REGION_BITS; region <= (address + bytes) >>> REGION_BITS; region++)
    visit(region);
}

export function addAllocation(address: number, bytes: number): Allocation {
  const allocation = { address, bytes, disposed: false };
  const all = regions ?? new Map<number, Allocation[]>();
  regions = all;
  forEachRegion(allocation, (region) => all.get(region)?.push(allocation) ?? all.set(region, [allocation]));
  return allocation;
}

export function removeAllocation(allocation: Allocation): void {
  allocation.disposed = true;
  forEachRegion(allocation, (region) => {
    const inside = regions?.get(region) ?? [];
    inside.splice(inside.indexOf(allocation), 1);
    if (inside.length === 0) regions?.delete(region);
  });
}

export function disposedError(label: string): ScanpadError {
  return new ScanpadError("disposed", `${label} belongs to a resident tensor that has been disposed`);
}

/** Whether a typed array is a view of the wasm memory. Until `alloc` has been called, none can be. */
export function isResident(array: unknown): boolean {
  return regions !== undefined && bufferOf(array) === views().buffer;
}

/** The allocation that an array is a view of, or undefined for an ordinary array. */
export function allocationOf(array: TypedArray, label: string): Allocation | undefined {
  if (!isResident(array)) return undefined;
  const start = byteOffsetOf(array);
  const end = start + byteLengthOf(array);
  for (const allocation of regions?.get(start >>> REGION_BITS) ?? []) {
    if (allocation.address <= start && end <= allocation.address + allocation.bytes) return allocation;
  }
  throw disposedError(label);
}
