// Where a result goes: the caller's `out`, or a new array.

import { HOLDS_ANYTHING, HOLDS_RESULT, HOLDS_ZEROS } from "../../wasm/generated/abi.js";
import { invalid } from "../errors/error.js";
import { show, showDims, withArticle } from "../errors/show.js";
import { type ArrayClass, classFor, holds, lengthOf, noRoomError, slice } from "../storage/arrays.js";
import { dataType, isEncoded, lengthFor, type TypeInfo } from "../storage/data-types.js";
import { countOf } from "../storage/elements.js";
import { views } from "../storage/memory.js";
import { bufferClassOf, unzeroedBuffer } from "../storage/node-buffers.js";
import type { Tensor, TypedArray } from "../types.js";
import { isHandle } from "./handle.js";
import { type Operand, ownStorage, type Parts, type Storage, storageOf, takeApart } from "./operand.js";

export interface Out {
  /** The option `out`, as the caller passed it. */
  readonly value: unknown;
  readonly storage: Storage;
  readonly type: TypeInfo | undefined;
  readonly dims: readonly number[] | undefined;
}

export interface StringTable {
  stringOf(id: number): string;
}

export function readOut(value: unknown, label: string): Out {
  return outOf(value, takeApart(value, label), label);
}

/** `readOut` for a value whose Parts have been read already. */
export function outOf(value: unknown, { data, arrayClass, type, dims }: Parts, label: string): Out {
  // Only a Vector has data of its own but no dims. That data may be a copy, in which the result would be lost.
  if (!dims && data !== value)
    throw invalid(`${label} is an Arrow Vector, which is read-only; pass a typed array`);
  return {
    value,
    storage: storageOf(data as Storage["data"], arrayClass ?? classFor(dataType("string")), label),
    type,
    dims,
  };
}

export function sameDims(first: readonly number[], second: readonly number[]): boolean {
  if (first.length !== second.length) return false;
  for (let axis = 0; axis < first.length; axis++) if (first[axis] !== second[axis]) return false;
  return true;
}

export function checkOut({ storage, type: named, dims: ownDims }: Out, type: TypeInfo, dims: number[]): void {
  const { label, data, arrayClass, length } = storage;
  const typeFits = Array.isArray(data) ? type.kind === "string" : holds(arrayClass, type);
  if (!typeFits || (named && named !== type)) {
    const what = named && named !== type ? named.name : Array.isArray(data) ? "a plain array" : show(data);
    throw invalid(
      `${label} is ${what}, but the result is ${type.name}, which goes in ${withArticle(type.array?.name ?? "string[]")}`,
    );
  }
  if (ownDims && !sameDims(ownDims, dims)) {
    throw invalid(`${label} has dims ${showDims(ownDims)}, but the result has dims ${showDims(dims)}`);
  }
  const needed = lengthFor(type, countOf(dims));
  if (length !== needed)
    throw invalid(`${label} has length ${length}, but a result of dims ${showDims(dims)} needs ${needed}`);
  if (Array.isArray(data) && Object.isFrozen(data) && length > 0) throw invalid(`${label} is frozen`);
}

/** Well below the length at which engines refuse to grow a plain array. */
export const MAX_STRINGS = 2 ** 26;

export class Target {
  type!: TypeInfo;
  dims!: number[];
  /** The array that the wasm writes to. For strings, it holds their ids. */
  storage!: Storage;
  /** What `storage` holds once it is open: anything, zeros or the finished result. */
  holds: number = HOLDS_ANYTHING;

  constructor(
    readonly out: Out | undefined,
    /** The input whose class a new array takes, if the types agree. */
    readonly like?: Omit<Operand, "dims">,
  ) {}

  /** Checks `out`, or makes a new array. Unless `finished` is 0, the new array is a copy of the result at that address. */
  open(type: TypeInfo, dims: number[], finished: number): void {
    this.type = type;
    this.dims = dims;
    if (this.out) checkOut(this.out, type, dims);
    if (this.out && type.kind !== "string") {
      this.storage = this.out.storage;
      return;
    }
    const model = this.like?.type === type ? this.like.storage : undefined;
    const arrayClass: ArrayClass = model?.arrayClass ?? classFor(type);
    const length = lengthFor(type, countOf(dims));
    const bytes = length * (arrayClass.type.bits >> 3);
    let data: TypedArray;
    try {
      if (type.kind === "string" && length > MAX_STRINGS)
        throw new RangeError(`more than ${MAX_STRINGS} strings`);
      data = this.#allocate(arrayClass, length, finished, type.bits === 8 && model?.data);
    } catch (cause) {
      throw noRoomError(bytes, cause);
    }
    this.storage = ownStorage(data, arrayClass, length, "the result");
  }

  #allocate(arrayClass: ArrayClass, length: number, finished: number, like: unknown): TypedArray {
    if (finished) {
      this.holds = HOLDS_RESULT;
      return slice.call(views().part(arrayClass, finished, length));
    }
    const bufferClass = arrayClass.construct === Uint8Array ? bufferClassOf(like) : undefined;
    const unzeroed = bufferClass ? undefined : unzeroedBuffer(length * (arrayClass.type.bits >> 3));
    if (unzeroed) return new arrayClass.construct(unzeroed);
    this.holds = HOLDS_ZEROS;
    return bufferClass ? bufferClass.alloc(length) : new arrayClass.construct(length);
  }

  /** The result, once the call has returned. Only strings need `table`. */
  array(table?: StringTable): TypedArray | string[] {
    const { data, arrayClass, length, allocation, address } = this.storage;
    if (this.type.kind === "string") {
      const strings = (this.out?.storage.data ?? []) as string[];
      for (let i = 0; i < length; i++) strings[i] = (table as StringTable).stringOf(data[i] as number);
      return strings;
    }
    // The memory may have grown during the call, and detached the caller's view.
    return allocation && lengthOf(data) !== length
      ? new arrayClass.construct(views().buffer, address, length)
      : data;
  }

  tensor(table?: StringTable): Tensor {
    // A resident `out` is returned itself, since its `data` getter survives growth of the memory.
    if (this.out?.dims && this.storage.allocation && isHandle(this.out.value))
      return this.out.value as Tensor;
    return { type: this.type.name, data: this.array(table), dims: this.dims } as Tensor;
  }

  /** A bare array if `like` was one, unless that array would hold bits that pass for numbers. Otherwise a tensor. */
  result(table: StringTable): TypedArray | string[] | Tensor {
    const { like, type } = this;
    const isBare = like?.bare && (!isEncoded(type) || like.storage.arrayClass.type === type);
    return isBare ? this.array(table) : this.tensor(table);
  }
}
