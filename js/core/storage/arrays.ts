// Inspects typed arrays in ways that work across realms (iframes, vm contexts) and for subclasses.

import { invalid, ScanpadError } from "../errors/error.js";
import type { DataType, TypedArray } from "../types.js";
import { type ArrayConstructor, dataType, type TypeInfo } from "./data-types.js";

export interface ArrayClass {
  readonly name: string;
  /** A small number that is unique to the class, for tables indexed by class. */
  readonly index: number;
  /** The element type that the class implies. */
  readonly type: TypeInfo;
  /** This realm's constructor of the class. */
  readonly construct: ArrayConstructor;
}

const IMPLIED: Record<string, DataType> = {
  Float32Array: "float32",
  Float64Array: "float64",
  Float16Array: "float16",
  Int8Array: "int8",
  Uint8Array: "uint8",
  Uint8ClampedArray: "uint8",
  Int16Array: "int16",
  Uint16Array: "uint16",
  Int32Array: "int32",
  Uint32Array: "uint32",
  BigInt64Array: "int64",
  BigUint64Array: "uint64",
};

const CLASSES = new Map<unknown, ArrayClass>(
  Object.entries(IMPLIED).map(([name, type], index) => {
    const construct = Reflect.get(globalThis, name) as ArrayConstructor;
    return [name, { name, index, type: dataType(type), construct }];
  }),
);

/**
 * A built-in getter of every typed array. Reading the property instead is slow once a program has
 * passed arrays of several classes, and a subclass could change its answer.
 */
function builtIn<T>(name: PropertyKey): (this: unknown) => T {
  return Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Int8Array.prototype), name)?.get as () => T;
}

const getClassName = builtIn<string | undefined>(Symbol.toStringTag);
const getLength = builtIn<number>("length");
const getBuffer = builtIn<ArrayBufferLike>("buffer");
const getByteOffset = builtIn<number>("byteOffset");
const getByteLength = builtIn<number>("byteLength");

// In Firefox, `getLength.call.bind(getLength)` is six times as slow as these arrow functions.
export const lengthOf = (array: unknown): number => getLength.call(array);
export const bufferOf = (array: unknown): ArrayBufferLike => getBuffer.call(array);
export const byteOffsetOf = (array: unknown): number => getByteOffset.call(array);
export const byteLengthOf = (array: unknown): number => getByteLength.call(array);

export const { isView } = ArrayBuffer;

/** All classes of typed array share these two methods. */
export const { set, slice } = Uint8Array.prototype as unknown as {
  set(this: TypedArray, from: TypedArray, at?: number): void;
  slice(this: TypedArray): TypedArray;
};

/** The last class that `classOf` found. The next array usually has it too, which saves a lookup. */
let latest = CLASSES.get("Float32Array") as ArrayClass;

/** Undefined for anything but a typed array. Unlike `instanceof`, it works across realms. */
export function classOf(value: unknown): ArrayClass | undefined {
  const name = getClassName.call(value);
  if (name === undefined) return undefined;
  if (name === latest.name) return latest;
  const found = CLASSES.get(name);
  latest = found ?? latest;
  return found;
}

/** The usual class for a type. Strings pass through the wasm as 32-bit ids. */
export function classFor(type: TypeInfo): ArrayClass {
  return CLASSES.get(type.array?.name ?? "Uint32Array") as ArrayClass;
}

/** Whether an array of this class can be the data of a tensor of `type`. */
export function holds(arrayClass: ArrayClass, type: TypeInfo): boolean {
  if (arrayClass.type === type || arrayClass.construct === type.array) return true;
  // onnxruntime keeps int4 in an Int8Array.
  return arrayClass.type.name === "int8" && type.kind === "int" && type.bits < 8;
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  if (classOf(view)) return new Uint8Array(bufferOf(view), byteOffsetOf(view), byteLengthOf(view));
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** A view of `array` as the class `construct`: `length` of its entries, from `start` on. */
export function partOf(
  array: TypedArray,
  construct: ArrayConstructor,
  start: number,
  length: number,
): TypedArray {
  return new construct(bufferOf(array), byteOffsetOf(array) + start * construct.BYTES_PER_ELEMENT, length);
}

/** Refuses a view of a detached or shrunken buffer. It has length 0, so it would pass for an empty array. */
export function checkAttached(array: TypedArray, label: string): void {
  if (lengthOf(array) > 0) return;
  try {
    Uint8Array.prototype.at.call(array, 0);
  } catch {
    throw invalid(
      `${label} is a view of a buffer that was detached or resized; for a resident tensor, read its data afresh`,
    );
  }
}

export function noRoomError(bytes: number, cause: unknown): ScanpadError {
  return new ScanpadError("out-of-memory", `JavaScript has no room for an array of ${bytes} bytes`, {
    cause,
  });
}

/** Runs an allocation, whose RangeError means that the engine has no room. */
export function allocating<T>(bytes: number, allocate: () => T): T {
  try {
    return allocate();
  } catch (cause) {
    throw noRoomError(bytes, cause);
  }
}
