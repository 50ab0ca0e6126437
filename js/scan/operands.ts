// A scan's options `initial` and `offsets`.
import { bufferOf, slice } from "../core/storage/arrays.js";
import { dataType, type TypeInfo } from "../core/storage/data-types.js";
import { arrayOf } from "../core/storage/elements.js";
import { readConstant } from "../core/tensor/constants.js";
import { type Operand, operandOf, type Parts, type Storage, takeApart } from "../core/tensor/operand.js";
import type { TypedArray } from "../core/types.js";

/** Copies the option `initial`, since it may be a view of the `out` that the call overwrites. */
export function readInitial(value: unknown, type: TypeInfo): Pick<Operand, "storage" | "dims"> {
  if (typeof value !== "object") return { storage: readConstant(value, type, "initial").storage, dims: [] };
  const parts = takeApart(value, "initial");
  const { data, dims } = parts;
  // An input with no rows needs no initial values, and `readConstant` refuses an empty list.
  if (data.length === 0) return operandOf(parts, "initial", type);
  // The data of an Arrow Float16 column is bits, which would pass for numbers without their type.
  const isTensor = dims || parts.type?.name === "float16";
  const given = isTensor ? { data, dims: dims ?? [data.length], type: parts.type?.name } : data;
  const { storage, count } = readConstant(given, type, "initial");
  return { storage, dims: dims ?? [count] };
}

/** Reads the option `offsets` into a typed array. Any getters run here, so none does in `offsetsOf`. */
export function takeOffsetsApart(value: unknown): Parts {
  const parts = takeApart(value, "offsets");
  if (parts.arrayClass) return parts;
  const data = arrayOf(dataType("uint32"), parts.data as unknown[], "offsets");
  return { ...takeApart(data, "offsets"), dims: parts.dims };
}

/** The wasm reads the offsets twice, so they are copied if `out` or another thread could change them. */
export function offsetsOf(parts: Parts, out: Storage | undefined): Operand {
  const offsets = operandOf(parts, "offsets");
  if (offsets.storage.owner !== out?.owner && bufferOf(parts.data) instanceof ArrayBuffer) return offsets;
  return operandOf({ ...parts, data: slice.call(parts.data as TypedArray) }, "offsets");
}
