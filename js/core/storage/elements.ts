// The elements of a tensor as values: reading them, and storing them with a check that they fit.

import { invalid } from "../errors/error.js";
import { show } from "../errors/show.js";
import type { DataType, Scalar, Tensor, TensorData, TypedArray } from "../types.js";
import { allocating, classFor, classOf } from "./arrays.js";
import { dataType, lengthFor, type TypeInfo, takesValues } from "./data-types.js";
import { bitsOfNumber, numberOfBits } from "./minifloat.js";
import { bigIntStore, numberStore, type StoreList, type StoreOther } from "./plain-numbers.js";

interface Elements {
  readonly type: DataType;
  readonly data: TensorData;
  readonly dims: readonly number[];
}

export function countOf(dims: readonly number[]): number {
  let count = 1;
  // An empty tensor's other dims may multiply to Infinity.
  for (let axis = 0; axis < dims.length; axis++)
    count = dims[axis] === 0 ? 0 : count * (dims[axis] as number);
  return count;
}

/** A complex element is two numbers, at 2i and 2i + 1. */
export function elementAt({ type: name, data }: Elements, index: number): Scalar {
  const { bits, kind } = dataType(name);
  let stored = data[bits < 8 ? Math.floor((index * bits) / 8) : index] as Scalar;
  if (bits < 8) {
    const high = (stored as number) << (32 - bits - ((index * bits) % 8));
    stored = kind === "int" ? high >> (32 - bits) : high >>> (32 - bits);
  }
  if (kind === "bool") return Boolean(stored);
  const isBits = kind === "float" && bits < 32 && classOf(data)?.type.name !== name;
  return isBits ? numberOfBits(name, stored as number) : stored;
}

export function elementsOf(tensor: Elements): Scalar[] {
  const length = countOf(tensor.dims) * (dataType(tensor.type).kind === "complex" ? 2 : 1);
  return Array.from({ length }, (_, index) => elementAt(tensor, index));
}

/** Whether each element is one entry of a typed array, and can be written as a plain value. */
export function storesValues(type: TypeInfo): boolean {
  return takesValues(type) && type.bits >= 8 && type.kind !== "string";
}

/** What an array of `type` stores for a value, or undefined if the type cannot hold it. */
export function toStored({ name, kind, bits }: TypeInfo, value: unknown): number | bigint | undefined {
  if (typeof value !== "number" && typeof value !== "bigint" && typeof value !== "boolean") return undefined;
  const number = Number(value);
  if (kind === "bool") return number === 0 || number === 1 ? number : undefined;
  if (kind === "int" || kind === "uint") {
    if (bits < 64) {
      const spare = 32 - bits;
      const wrapped = kind === "int" ? (number << spare) >> spare : (number << spare) >>> spare;
      return wrapped === number ? number : undefined;
    }
    if (typeof value === "number" && !Number.isSafeInteger(value)) return undefined;
    const integer = BigInt(value);
    return integer === (kind === "int" ? BigInt.asIntN(64, integer) : BigInt.asUintN(64, integer))
      ? integer
      : undefined;
  }
  const single = name === "float32" || name === "complex64";
  const stored = bits === 16 ? bitsOfNumber(name, number) : single ? Math.fround(number) : number;
  const rounded = bits === 16 ? numberOfBits(name, stored) : stored;
  const wasFinite = typeof value === "bigint" || Number.isFinite(number);
  return wasFinite && !Number.isFinite(rounded) ? undefined : stored;
}

function whatItHolds({ kind, bits }: TypeInfo, value: unknown): string {
  if (kind === "string") return "strings";
  if (kind === "bool") return "true and false";
  if (typeof value !== "number" && typeof value !== "bigint") return "only numbers";
  if (kind !== "int" && kind !== "uint") return "no finite number so large";
  const lowest = kind === "int" ? -(2n ** BigInt(bits - 1)) : 0n;
  const range = `integers from ${lowest} to ${lowest + 2n ** BigInt(bits) - 1n}`;
  return bits === 64 ? `${range}, as BigInts beyond 2^53` : range;
}

/** The error for a value that `toStored` refuses. `place` names it, as in "element 3 of the input". */
export function cannotHold(type: TypeInfo, value: unknown, place: string): Error {
  const advice = Array.isArray(value)
    ? "; in place of nested arrays, pass { data, dims } with flat data"
    : value == null && storesValues(type)
      ? `; ${type.kind === "float" ? "write a gap as NaN" : "fill the gap"}, or in a scan pass skipNaN: true`
      : "";
  return invalid(`${place} is ${show(value)}, but ${type.name} holds ${whatItHolds(type, value)}${advice}`);
}

const placeIn = (values: readonly unknown[], index: number, label: string): string =>
  values.length === 1 ? label : `element ${index} of ${label}`;

/** Where `list[0]` has met lists of several kinds, V8 converts each to the most general, and so boxes its numbers. */
export const firstOf = (list: readonly unknown[]): unknown => Reflect.get(list, 0);

/**
 * The function that stores plain values in `array`, which is of the type's usual class or a list of strings.
 * It calls `refuse` for a value that the type cannot hold. Packed elements must come in order.
 */
export function listStore(type: TypeInfo, array: TypedArray | string[], refuse: StoreOther): StoreList {
  const { kind, bits } = type;
  const storeAny: StoreOther = (value, at) => {
    const stored = kind !== "string" ? toStored(type, value) : typeof value === "string" ? value : undefined;
    if (stored === undefined) return refuse(value, at);
    if (bits >= 8) {
      array[at] = stored;
      return;
    }
    const byte = Math.floor((at * bits) / 8);
    const shift = (at * bits) % 8;
    array[byte] = (shift ? (array[byte] as number) : 0) | (((stored as number) & ((1 << bits) - 1)) << shift);
  };
  const storeEach: StoreList = (list, start, end, at) => {
    for (let i = start; i < end; i++, at++) storeAny(list[i], at);
  };
  // A few values do not repay the views that `numberStore` makes.
  if (array.length <= 4) return storeEach;
  // Each loop takes any value, so the first value picks one for all the lists.
  let store: StoreList | undefined;
  return (list, start, end, at) => {
    if (start === end) return;
    if (!store) {
      const first = typeof firstOf(list);
      const storeFor = first === "number" ? numberStore : first === "bigint" ? bigIntStore : undefined;
      store = storeFor?.(type, array as TypedArray, storeAny) ?? storeEach;
    }
    store(list, start, end, at);
  };
}

/** Writes values to the start of `array`, which is as for `listStore`. */
export function storeValues(
  type: TypeInfo,
  values: readonly unknown[],
  array: TypedArray | string[],
  label: string,
): void {
  if (type.kind !== "complex" && !takesValues(type)) {
    throw invalid(
      `${label} must be given as bits for ${type.name}: { type: "${type.name}", data: Uint8Array, dims }`,
    );
  }
  const store = listStore(type, array, (value, at) => {
    throw cannotHold(type, value, placeIn(values, at, label));
  });
  store(values, 0, values.length, 0);
}

/** A new array of the type's usual class, or of strings. Complex values are two numbers each. */
export function arrayOf(type: TypeInfo, values: readonly unknown[], label: string): TypedArray | string[] {
  if (type.kind === "string") {
    const strings: string[] = [];
    storeValues(type, values, strings, label);
    return strings;
  }
  const length = type.kind === "complex" ? values.length : lengthFor(type, values.length);
  const { construct } = classFor(type);
  const array = allocating(length * construct.BYTES_PER_ELEMENT, () => new construct(length));
  storeValues(type, values, array, label);
  return array;
}

export function tensorOf(type: DataType, values: readonly Scalar[], dims: readonly number[]): Tensor {
  return { type, data: arrayOf(dataType(type), values, "the data"), dims: [...dims] } as Tensor;
}
