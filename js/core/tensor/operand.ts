// A caller's array or tensor, read once and checked.

import { invalid, ScanpadError } from "../errors/error.js";
import { quote, show, showDims, withArticle } from "../errors/show.js";
import { type Allocation, allocationOf } from "../storage/allocations.js";
import {
  type ArrayClass,
  bufferOf,
  byteOffsetOf,
  checkAttached,
  classFor,
  classOf,
  holds,
  isView,
  lengthOf,
} from "../storage/arrays.js";
import { dataType, lengthFor, type TypeInfo } from "../storage/data-types.js";
import { arrayOf, cannotHold, countOf, firstOf, storeValues } from "../storage/elements.js";
import { borrowArray, giveBack } from "../storage/spare-buffers.js";
import type { ImageLike, TensorLike, TypedArray } from "../types.js";
import { readDims, readInteger } from "./arguments.js";
import { isVector, readColumn, type Vector } from "./arrow.js";
import { defaultChannels, formatNameOf, isYuv } from "./picture-format.js";
import { checkDense, hasStrides } from "./strides.js";

/** An array with its length and address, recorded because memory growth detaches a resident view. */
export interface Storage {
  readonly label: string;
  readonly data: TypedArray | string[];
  readonly arrayClass: ArrayClass;
  readonly length: number;
  /** Its Allocation, its buffer or, for a plain array, itself. Arrays can overlap only if they share this. */
  readonly owner: object;
  /** Set for a view of the wasm memory, which then starts at `address`. */
  readonly allocation: Allocation | undefined;
  readonly address: number;
}

export interface Operand {
  readonly storage: Storage;
  readonly type: TypeInfo;
  readonly dims: readonly number[];
  /** Whether it was a bare array, without dims. */
  readonly bare: boolean;
  /** The array from `borrowArray` that holds the values of a plain one. */
  readonly borrowed?: TypedArray | undefined;
}

/** The properties of an array or tensor argument, not yet checked against each other. */
export interface Parts {
  readonly data: TypedArray | unknown[];
  /** Undefined for a plain array. */
  readonly arrayClass: ArrayClass | undefined;
  readonly type: TypeInfo | undefined;
  readonly dims: number[] | undefined;
  /** Whether the dims are a picture's height, width and channels. */
  readonly image?: boolean;
  /** Only in a scan with `skipNaN`: 1 for each missing element. `data` is then a copy that may be changed. */
  readonly gaps?: Uint8Array | undefined;
}

function dimsOfImage(image: Partial<ImageLike>, label: string): number[] | undefined {
  const format = formatNameOf(image);
  const { height, width, channels = defaultChannels(format) } = image;
  if (height === undefined || width === undefined) return undefined;
  if (isYuv(format)) throw invalid(`${label} is a YUV picture (${format}); make it RGB with padImage first`);
  return Object.entries({ height, width, channels }).map(([name, dim]) =>
    readInteger(dim, `${label}.${name}`, 0),
  );
}

/** Reads each property of an argument once. `allowGaps` lets an Arrow Vector have nulls, for `skipNaN`. */
export function takeApart(value: unknown, label: string, allowGaps = false): Parts {
  const arrayClass = isView(value) ? classOf(value) : undefined;
  if (arrayClass || Array.isArray(value))
    return { data: value as Parts["data"], arrayClass, type: undefined, dims: undefined, image: false };
  try {
    return takeTensorApart(value, label, allowGaps);
  } catch (cause) {
    if (cause instanceof ScanpadError) throw cause;
    // The getters of an onnxruntime tensor throw when it is disposed or on a GPU.
    const message = `${label} cannot be read, and must be a live tensor on the CPU: ${quote(String(cause))}`;
    throw new ScanpadError("invalid-argument", message, { cause });
  }
}

/** An Arrow Vector counts as a bare array. */
function takeVectorApart(vector: Vector, label: string, allowGaps: boolean): Parts {
  const { type, data, gaps } = readColumn(vector, label);
  if (gaps && !allowGaps) throw cannotHold(type, null, `element ${gaps.indexOf(1)} of ${label}`);
  return { data, arrayClass: classOf(data), type, dims: undefined, image: false, gaps };
}

/** Other libraries' tensors have getters on their prototypes, so each property is read by name. */
function takeTensorApart(value: unknown, label: string, allowGaps: boolean): Parts {
  const tensor = (value ?? {}) as Partial<TensorLike & ImageLike>;
  const { data, type, dims: given } = tensor;
  if (typeof type === "object" && isVector(value)) return takeVectorApart(value, label, allowGaps);
  const arrayClass = classOf(data);
  if (!arrayClass && !Array.isArray(data)) {
    const what = data === undefined ? `${label} is ${show(value)}` : `${label}.data is ${show(data)}`;
    throw invalid(`${what}; pass a typed array, a plain array, or { data, dims } with one of those as data`);
  }
  const dims = given === undefined ? dimsOfImage(tensor, label) : readDims(given, label, ".dims");
  if (hasStrides(tensor)) checkDense(tensor, dims, label);
  if (!dims) {
    throw invalid(
      `${label} has data but no dims; pass { data, dims } with the data in row-major order, or { data, width, height } for an image`,
    );
  }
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
    image: given === undefined,
  };
}

export function storageOf(data: TypedArray | string[], arrayClass: ArrayClass, label: string): Storage {
  if (Array.isArray(data)) return ownStorage(data, arrayClass, data.length, label);
  checkAttached(data, label);
  const allocation = allocationOf(data, label);
  const address = allocation ? byteOffsetOf(data) : 0;
  return {
    label,
    data,
    arrayClass,
    length: lengthOf(data),
    owner: allocation ?? bufferOf(data),
    allocation,
    address,
  };
}

/** The Storage of an array that scanpad made, which no argument can overlap. */
export function ownStorage(
  data: Storage["data"],
  arrayClass: ArrayClass,
  length: number,
  label: string,
): Storage {
  return { label, data, arrayClass, length, owner: data, allocation: undefined, address: 0 };
}

const TYPE_OF_VALUES: Record<string, string> = { bigint: "int64", boolean: "bool", string: "string" };

/** The type that is named, else `expected` if the array can hold it, else the one that the array implies. */
export function typeOf({ data, arrayClass, type }: Parts, expected?: TypeInfo): TypeInfo {
  if (type) return type;
  if (expected && (!arrayClass || holds(arrayClass, expected))) return expected;
  return arrayClass?.type ?? dataType(TYPE_OF_VALUES[typeof firstOf(data as unknown[])] ?? "float64");
}

/** How many elements an array without dims holds. */
export function countIn({ data, arrayClass }: Parts, type: TypeInfo): number {
  const length = arrayClass ? lengthOf(data) : data.length;
  if (type.kind === "complex") return Math.floor(length / 2);
  return arrayClass && type.bits < 8 ? (length * 8) / type.bits : length;
}

/** For an error message: a likely reason why a picture has `length` values, when its dims need another number. */
function adviceOnPicture(length: number, dims: readonly number[]): string {
  const channels = length / countOf(dims.slice(0, 2));
  // Two values for each pixel are more often padded rows than gray and alpha.
  const fits = [1, 3, 4].includes(channels);
  const mayBePadded = channels > (fits ? (dims[2] as number) : 1);
  return (
    (dims[2] === 4 ? "; an image has 4 channels unless it says otherwise" : "") +
    (mayBePadded ? "; if its rows are padded, give it a stride and pass it to padImage" : "") +
    (fits ? `; these values fit channels: ${channels}` : "")
  );
}

export function toOperand(parts: Parts, type: TypeInfo, dims: readonly number[], label: string): Operand {
  const { data, arrayClass } = parts;
  if (arrayClass && !holds(arrayClass, type)) {
    throw invalid(
      `${label} has type ${type.name}, whose data is ${withArticle(type.array?.name ?? "string[]")}, but it is ${show(data)}`,
    );
  }
  const count = countOf(dims);
  const needed = arrayClass || type.kind === "complex" ? lengthFor(type, count) : count;
  const length = arrayClass ? lengthOf(data) : data.length;
  if (length !== needed) {
    if (arrayClass) checkAttached(data as TypedArray, label);
    const advice = parts.image ? adviceOnPicture(length, dims) : "";
    throw invalid(
      `${label} has ${length} values, but ${type.name} dims ${showDims(dims)} need ${needed}${advice}`,
    );
  }
  const borrowed = arrayClass || !type.array ? undefined : borrowArray(type.array, lengthFor(type, count));
  if (borrowed) storeValues(type, data as unknown[], borrowed, label);
  const array = arrayClass ? (data as TypedArray) : (borrowed ?? arrayOf(type, data as unknown[], label));
  return {
    storage: storageOf(array, arrayClass ?? classFor(type), label),
    type,
    dims,
    bare: parts.dims === undefined,
    borrowed,
  };
}

/** Call this at most once, when a call is done with an operand, so that the next call can reuse its memory. */
export function release(operand: Operand | undefined): void {
  if (operand?.borrowed) giveBack(operand.borrowed);
}

/** A bare array is a tensor of rank 1. `plainType` is what a plain array that names no type is read as. */
export function operandOf(parts: Parts, label: string, plainType?: TypeInfo): Operand {
  const type = typeOf(parts, parts.arrayClass ? undefined : plainType);
  return toOperand(parts, type, parts.dims ?? [countIn(parts, type)], label);
}

export function readOperand(value: unknown, label: string, plainType?: TypeInfo): Operand {
  return operandOf(takeApart(value, label), label, plainType);
}
