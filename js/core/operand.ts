// A caller's array or tensor, read once and checked.
import type { ImageLike, TensorLike, TypedArray } from "../types.js";
import { readDims, readInteger } from "./arguments.js";
import { type ArrayClass, bufferOf, checkAttached, classFor, classOf, holds, lengthOf } from "./arrays.js";
import { type Block, blockOf } from "./blocks.js";
import { dataType, lengthFor, type TypeInfo } from "./data-types.js";
import { arrayOf, countOf } from "./elements.js";
import { invalid } from "./error.js";
import { show, showDims } from "./show.js";

/** An array, with what must be known of it even if the wasm memory grows and detaches it. */
export interface Storage {
  readonly label: string;
  readonly data: TypedArray | string[];
  readonly arrayClass: ArrayClass;
  readonly length: number;
  /** What its bytes are part of: a block, a buffer or, for a plain array, itself. */
  readonly owner: object;
  /** Set for a view of the wasm memory, which then starts at `address`. */
  readonly block: Block | undefined;
  readonly address: number;
}

export interface Operand {
  readonly storage: Storage;
  readonly type: TypeInfo;
  readonly dims: readonly number[];
  /** Whether it came as an array alone. */
  readonly bare: boolean;
}

/** An argument taken apart. Whatever it leaves open is undefined. */
export interface Parts {
  readonly data: TypedArray | unknown[];
  /** Undefined for a plain array. */
  readonly arrayClass: ArrayClass | undefined;
  readonly type: TypeInfo | undefined;
  readonly dims: number[] | undefined;
}

function dimsOfImage(image: Partial<ImageLike>, label: string): number[] | undefined {
  const { height, width, channels = 4 } = image;
  if (height === undefined || width === undefined) return undefined;
  return Object.entries({ height, width, channels }).map(([name, dim]) =>
    readInteger(dim, `${label}.${name}`, 0),
  );
}

/** Other libraries' tensors have getters on their prototypes, so each property is read by name, once. */
export function takeApart(value: unknown, label: string): Parts {
  const ownClass = classOf(value);
  if (ownClass || Array.isArray(value)) {
    return { data: value as Parts["data"], arrayClass: ownClass, type: undefined, dims: undefined };
  }
  const tensor = (value ?? {}) as Partial<TensorLike & ImageLike>;
  const { data, type, dims: given } = tensor;
  const arrayClass = classOf(data);
  if (!arrayClass && !Array.isArray(data)) {
    const what = data === undefined ? `${label} is ${show(value)}` : `${label}.data is ${show(data)}`;
    throw invalid(`${what}; pass a typed array, a plain array, or { data, dims } with one of those as data`);
  }
  const dims = given === undefined ? dimsOfImage(tensor, label) : readDims(given, `${label}.dims`);
  if (!dims)
    throw invalid(
      `${label} has data but no dims; pass { data, dims }, or { data, width, height } for an image`,
    );
  return {
    data: data as Parts["data"],
    arrayClass,
    type:
      type === undefined
        ? type
        : type === arrayClass?.type.name
          ? arrayClass.type
          : dataType(type, `${label}.type`),
    dims,
  };
}

export function storageOf(data: TypedArray | string[], arrayClass: ArrayClass, label: string): Storage {
  if (Array.isArray(data)) return ownStorage(data, arrayClass, data.length, label);
  checkAttached(data, label);
  const buffer = bufferOf(data);
  const block = blockOf(data, buffer, label);
  const address = block ? data.byteOffset : 0;
  return { label, data, arrayClass, length: lengthOf(data), owner: block ?? buffer, block, address };
}

/** For an array that shares its memory with no other of the call. */
export function ownStorage(
  data: Storage["data"],
  arrayClass: ArrayClass,
  length: number,
  label: string,
): Storage {
  return { label, data, arrayClass, length, owner: data, block: undefined, address: 0 };
}

const TYPE_OF_VALUES: Record<string, string> = { bigint: "int64", boolean: "bool", string: "string" };

/** The type that is named, else `expected` if the array can hold it, else the one that the array implies. */
export function typeOf({ data, arrayClass, type }: Parts, expected?: TypeInfo): TypeInfo {
  if (type) return type;
  if (expected && (!arrayClass || holds(arrayClass, expected))) return expected;
  return arrayClass?.type ?? dataType(TYPE_OF_VALUES[typeof data[0]] ?? "float64");
}

/** How many elements an array without dims holds. */
export function countIn({ data, arrayClass }: Parts, type: TypeInfo): number {
  if (type.kind === "complex") return Math.floor(data.length / 2);
  return arrayClass && type.bits < 8 ? (data.length * 8) / type.bits : data.length;
}

export function toOperand(parts: Parts, type: TypeInfo, dims: readonly number[], label: string): Operand {
  const { data, arrayClass } = parts;
  if (arrayClass && !holds(arrayClass, type)) {
    throw invalid(
      `${label} has type ${type.name}, whose data is a ${type.array?.name ?? "string[]"}, but it is ${show(data)}`,
    );
  }
  const count = countOf(dims);
  const needed = arrayClass || type.kind === "complex" ? lengthFor(type, count) : count;
  if ((arrayClass ? lengthOf(data) : data.length) !== needed) {
    if (arrayClass) checkAttached(data as TypedArray, label);
    throw invalid(
      `${label} has ${data.length} values, but ${type.name} dims ${showDims(dims)} need ${needed}`,
    );
  }
  const array = arrayClass ? (data as TypedArray) : arrayOf(type, data, label);
  return {
    storage: storageOf(array, arrayClass ?? classFor(type), label),
    type,
    dims,
    bare: parts.dims === undefined,
  };
}

/** A bare array is a tensor of rank 1. */
export function readOperand(value: unknown, label: string): Operand {
  const parts = takeApart(value, label);
  const type = typeOf(parts);
  return toOperand(parts, type, parts.dims ?? [countIn(parts, type)], label);
}
