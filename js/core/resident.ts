import type { DataType, DataTypeMap, ResidentTensor, TypedArray } from "../types.js";
import type { Handle } from "../wasm/glue.js";
import { readDims } from "./arguments.js";
import { classFor } from "./arrays.js";
import { addBlock, type Block, disposedError, removeBlock } from "./blocks.js";
import { Call } from "./call.js";
import { dataType, lengthFor, type TypeInfo } from "./data-types.js";
import { countOf } from "./elements.js";
import { perform, wasm } from "./engine.js";
import { invalid, ScanpadError, within } from "./error.js";
import { OFFSET, views } from "./memory.js";
import { showDims } from "./show.js";

type Storable = Exclude<DataType, "string">;

class Resident<T extends Storable> implements ResidentTensor<T> {
  readonly type: T;
  readonly dims: readonly number[];
  readonly #info: TypeInfo;
  readonly #buffer: Handle;
  readonly #block: Block;
  #view: TypedArray | undefined;
  #viewed: ArrayBuffer | undefined;

  constructor(type: TypeInfo, dims: number[]) {
    const bytes = Math.ceil((countOf(dims) * type.bits) / 8);
    if (bytes >= 2 ** 32) {
      const what = `a tensor of ${type.name} with dims ${showDims(dims)}`;
      throw new ScanpadError("out-of-memory", `${what} is too large: one tensor must be under 4 GiB`);
    }
    this.#buffer = wasm().newBuffer();
    try {
      perform(new Call([]), (exports) => exports.allocate(this.#buffer, bytes));
    } catch (error) {
      wasm().freeBuffer(this.#buffer);
      throw error;
    }
    const address = views().mailbox[OFFSET] as number;
    views().bytes.fill(0, address, address + bytes);
    this.#block = addBlock(address, bytes);
    this.#info = type;
    this.type = type.name as T;
    this.dims = Object.freeze(dims);
  }

  get data(): DataTypeMap[T] {
    if (this.#block.disposed) throw disposedError("the data");
    const { buffer } = views();
    if (this.#viewed !== buffer) {
      const { construct } = classFor(this.#info);
      this.#view = new construct(buffer, this.#block.address, lengthFor(this.#info, countOf(this.dims)));
      this.#viewed = buffer;
    }
    return this.#view as DataTypeMap[T];
  }

  dispose(): void {
    if (this.#block.disposed) return;
    removeBlock(this.#block);
    wasm().freeBuffer(this.#buffer);
  }

  [Symbol.dispose](): void {
    this.dispose();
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
