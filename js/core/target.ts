// Where a result goes: the caller's `out`, or a new array.
import type { Tensor, TypedArray } from "../types.js";
import { type ArrayClass, classFor, holds, lengthOf, noRoomError } from "./arrays.js";
import { dataType, lengthFor, type TypeInfo } from "./data-types.js";
import { countOf } from "./elements.js";
import { invalid } from "./error.js";
import { views } from "./memory.js";
import { type Operand, ownStorage, type Storage, storageOf, takeApart } from "./operand.js";
import { show, showDims } from "./show.js";

export interface Out {
  /** As the caller passed it. */
  readonly value: unknown;
  readonly storage: Storage;
  readonly type: TypeInfo | undefined;
  readonly dims: readonly number[] | undefined;
}

export interface StringTable {
  stringOf(id: number): string;
}

export function readOut(value: unknown, label: string): Out {
  const { data, arrayClass, type, dims } = takeApart(value, label);
  return {
    value,
    storage: storageOf(data as Storage["data"], arrayClass ?? classFor(dataType("string")), label),
    type,
    dims,
  };
}

function sameDims(first: readonly number[], second: readonly number[]): boolean {
  return first.length === second.length && first.every((dim, axis) => dim === second[axis]);
}

function checkOut({ storage, type: named, dims: ownDims }: Out, type: TypeInfo, dims: number[]): void {
  const { label, data, arrayClass, length } = storage;
  const typeFits = Array.isArray(data) ? type.kind === "string" : holds(arrayClass, type);
  if (!typeFits || (named && named !== type)) {
    const what = named && named !== type ? named.name : Array.isArray(data) ? "a plain array" : show(data);
    throw invalid(
      `${label} is ${what}, but the result is ${type.name}, which goes in a ${type.array?.name ?? "string[]"}`,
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

/** Node's Buffer, without an import that browsers would trip over. */
function isBuffer(data: unknown): boolean {
  return globalThis.Buffer?.isBuffer(data) === true;
}

/** Between these sizes, zeroing a new array is a pass over memory worth saving. */
const LEAST_UNZEROED_BYTES = 2 ** 16;
const MOST_UNZEROED_BYTES = 2 ** 25;

/** Only Node and its kin can allocate without zeroing. */
function unzeroedBuffer(bytes: number): ArrayBufferLike | undefined {
  if (bytes < LEAST_UNZEROED_BYTES || bytes > MOST_UNZEROED_BYTES) return undefined;
  return globalThis.Buffer?.allocUnsafeSlow(bytes).buffer;
}

/** Well below the length at which engines refuse to grow a plain array. */
const MOST_STRINGS = 2 ** 26;

/** As Destination::Holds in src/stream/host.h. */
const Holds = { anything: 0, zeros: 1, result: 2 };

export class Target {
  type!: TypeInfo;
  dims!: number[];
  /** What the wasm writes. For strings, their ids. */
  storage!: Storage;
  holds: number = Holds.anything;

  constructor(
    readonly out: Out | undefined,
    /** The input whose class a new array takes, if the types agree. */
    readonly like?: Operand,
  ) {}

  /** Settles the storage. A new array is made as a copy of the result at `finished`, unless that is 0. */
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
      if (type.kind === "string" && length > MOST_STRINGS)
        throw new RangeError(`more than ${MOST_STRINGS} strings`);
      data = this.#allocate(arrayClass, length, finished, type.bits === 8 && isBuffer(model?.data));
    } catch (cause) {
      throw noRoomError(bytes, cause);
    }
    this.storage = ownStorage(data, arrayClass, length, "the result");
  }

  #allocate(arrayClass: ArrayClass, length: number, finished: number, asBuffer: boolean): TypedArray {
    if (finished) {
      this.holds = Holds.result;
      return (views().part(arrayClass, finished, length) as Uint8Array).slice();
    }
    const unzeroed = asBuffer ? undefined : unzeroedBuffer(length * (arrayClass.type.bits >> 3));
    if (unzeroed) return new arrayClass.construct(unzeroed);
    this.holds = Holds.zeros;
    return asBuffer ? globalThis.Buffer.alloc(length) : new arrayClass.construct(length);
  }

  /** The result, once the call has returned. */
  array(table: StringTable): TypedArray | string[] {
    const { data, arrayClass, length, block, address } = this.storage;
    if (this.type.kind === "string") {
      const strings = (this.out?.storage.data ?? []) as string[];
      for (let i = 0; i < length; i++) strings[i] = table.stringOf(data[i] as number);
      return strings;
    }
    // The memory may have grown during the call, and detached the caller's view.
    return block && lengthOf(data) !== length
      ? new arrayClass.construct(views().buffer, address, length)
      : data;
  }

  tensor(table: StringTable): Tensor {
    // A resident tensor stands for itself, so that its `data` stays fresh.
    const given = this.out?.dims && this.storage.block ? (this.out.value as Partial<Disposable>) : undefined;
    if (given?.[Symbol.dispose]) return given as Tensor;
    return { type: this.type.name, data: this.array(table), dims: this.dims } as Tensor;
  }
}
