// Tensors that live in wasm memory.

import { MAX_TENSOR_BYTES } from "../../wasm/generated/abi.js";
import { invalid, ScanpadError, within } from "../errors/error.js";
import { showDims } from "../errors/show.js";
import { type Allocation, addAllocation, disposedError, removeAllocation } from "../storage/allocations.js";
import { classFor } from "../storage/arrays.js";
import { dataType, lengthFor, type TypeInfo } from "../storage/data-types.js";
import { countOf } from "../storage/elements.js";
import { type Views, views } from "../storage/memory.js";
import { readDims } from "../tensor/arguments.js";
import { Handle } from "../tensor/handle.js";
import type { DataType, DataTypeMap, ResidentTensor, TypedArray } from "../types.js";
import { CallContext } from "./call-context.js";
import { base, perform } from "./runtime.js";

type Storable = Exclude<DataType, "string">;

interface Residence {
  readonly type: TypeInfo;
  readonly length: number;
  /** The address of the C++ Buffer. */
  readonly buffer: number;
  readonly allocation: Allocation;
  view?: TypedArray;
  /** What `views()` gave when `view` was made. It changes when the memory grows and detaches `view`. */
  viewed?: Views;
}

function allocate(type: TypeInfo, dims: readonly number[]): Residence {
  const bytes = Math.ceil((countOf(dims) * type.bits) / 8);
  if (bytes > MAX_TENSOR_BYTES) {
    const what = `a tensor of ${type.name} with dims ${showDims(dims)}`;
    throw new ScanpadError("out-of-memory", `${what} is too large: one tensor must be under 4 GiB`);
  }
  const { newBuffer, allocateBuffer, bufferAddress, freeBuffer } = base();
  let buffer = 0;
  try {
    perform(new CallContext(), () => {
      buffer = newBuffer();
      return allocateBuffer(buffer, bytes);
    });
  } catch (error) {
    freeBuffer(buffer);
    throw error;
  }
  const address = bufferAddress(buffer) >>> 0;
  views().bytes.fill(0, address, address + bytes);
  return { type, length: lengthFor(type, countOf(dims)), buffer, allocation: addAllocation(address, bytes) };
}

class Resident<T extends Storable> extends Handle<Residence> implements ResidentTensor<T> {
  readonly type: T;
  readonly dims: readonly number[];

  constructor(type: TypeInfo, dims: number[]) {
    super(allocate(type, dims));
    this.type = type.name as T;
    this.dims = Object.freeze(dims);
  }

  get data(): DataTypeMap[T] {
    const residence = Handle.stateOf(this);
    const { type, length, allocation } = residence;
    if (allocation.disposed) throw disposedError("the data");
    if (residence.viewed !== views()) {
      residence.viewed = views();
      residence.view = new (classFor(type).construct)(views().buffer, allocation.address, length);
    }
    return residence.view as DataTypeMap[T];
  }

  dispose(): void {
    const { allocation, buffer } = Handle.stateOf(this);
    if (allocation.disposed) return;
    removeAllocation(allocation);
    base().freeBuffer(buffer);
  }
}

/**
 * A tensor of zeros that lives in wasm memory, so that calls with it as input and `out` copy
 * nothing. Only `dispose()` frees it.
 * @example
 * const x = alloc("float32", [1_000_000]);
 * x.data.fill(1);
 * cumsum(x, { out: x });
 * x.dispose();
 */
export function alloc<T extends Exclude<DataType, "string">>(
  type: T,
  dims: readonly number[],
): ResidentTensor<T> {
  try {
    const info = dataType(type);
    if (info.kind === "string") throw invalid("strings cannot live in wasm memory; use a string[]");
    return new Resident<T>(info, readDims(dims, "dims"));
  } catch (error) {
    throw within("alloc", error);
  }
}
