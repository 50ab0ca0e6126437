// A pad's `value` and a scan's `initial`, as bits of the tensor's type.

import { invalid } from "../errors/error.js";
import { show } from "../errors/show.js";
import { bytesOf, classFor, classOf, lengthOf } from "../storage/arrays.js";
import { lengthFor, type TypeInfo, takesValues } from "../storage/data-types.js";
import { arrayOf, countOf, storeValues } from "../storage/elements.js";
import type { TypedArray } from "../types.js";
import { copyList, isList } from "./arguments.js";
import { ownStorage, type Storage, takeApart, toOperand, typeOf } from "./operand.js";

export interface Constant {
  /** A copy of the value, so never resident. One of up to SCRATCH_BYTES is valid only until the next `readConstant`. */
  readonly storage: Storage;
  readonly count: number;
}

/** Short constants share one buffer, so that a call with `out` allocates none. */
const SCRATCH_BYTES = 1024;
let scratch: ArrayBuffer | undefined;
const scratchViews: (TypedArray | undefined)[] = [];

function roomFor(type: TypeInfo, count: number): TypedArray {
  const { construct, index } = classFor(type);
  const length = lengthFor(type, count);
  if (length * construct.BYTES_PER_ELEMENT > SCRATCH_BYTES) return new construct(length);
  scratch ??= new ArrayBuffer(SCRATCH_BYTES);
  if (scratchViews[index]?.length !== length) scratchViews[index] = new construct(scratch, 0, length);
  return scratchViews[index] as TypedArray;
}

function constantOf(data: Storage["data"], type: TypeInfo, count: number, label: string): Constant {
  if (count === 0) throw invalid(`${label} is empty, and must hold at least one element`);
  return {
    storage: ownStorage(data, classFor(type), data.length, label),
    count,
  };
}

function fromTensor(value: unknown, type: TypeInfo, label: string): Constant {
  const parts = takeApart(value, label);
  const {
    storage,
    type: own,
    dims,
  } = toOperand(
    parts,
    typeOf(parts, type),
    parts.dims ?? [parts.arrayClass ? lengthOf(parts.data) : parts.data.length],
    label,
  );
  if (own !== type)
    throw invalid(`${label} is a tensor of ${own.name}, and must be of ${type.name} or a plain value`);
  const count = countOf(dims);
  if (Array.isArray(storage.data)) return constantOf(storage.data, type, count, label);
  const room = roomFor(type, count);
  bytesOf(room).set(bytesOf(storage.data));
  return constantOf(room, type, count, label);
}

/** Reads a value, a list of values, or a tensor whose bits are copied. */
export function readConstant(value: unknown, type: TypeInfo, label: string): Constant {
  const isTensor = typeof value === "object" && value !== null && !isList(value);
  if (isTensor || classOf(value)?.type === type) return fromTensor(value, type, label);
  if (!takesValues(type)) {
    const form = `{ type: "${type.name}", data: ${type.array?.name}, dims: [] }`;
    throw invalid(
      `${label} is ${show(value)}, but for ${type.name} it must be a one-element tensor: ${form}`,
    );
  }
  if (type.kind === "float" && type.bits === 16 && classOf(value)?.type.name === "uint16") {
    throw invalid(
      `${label} is a Uint16Array, which may hold the bits of ${type.name} or numbers; pass bits as { type: "${type.name}", data, dims }, and numbers in a plain array`,
    );
  }
  const values = isList(value) ? copyList(value, label) : [value];
  if (type.kind === "string") return constantOf(arrayOf(type, values, label), type, values.length, label);
  const room = roomFor(type, values.length);
  storeValues(type, values, room, label);
  return constantOf(room, type, values.length, label);
}
