// Element types, and the classes of array that hold them.
import type { DataType, TypedArray } from "../types.js";
import { invalid } from "./error.js";
import { show } from "./show.js";

export interface ArrayConstructor {
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
  new (length: number): TypedArray;
  new (buffer: ArrayBufferLike, byteOffset?: number, length?: number): TypedArray;
}

export interface TypeInfo {
  readonly name: DataType;
  /** Its number in TensorProto.DataType. */
  readonly code: number;
  /** The width of one element. A string counts as the 32-bit id that stands for it in wasm. */
  readonly bits: number;
  readonly kind: "float" | "int" | "uint" | "bool" | "complex" | "string";
  /** The usual class of `data`. */
  readonly array: ArrayConstructor | undefined;
}

/** In the order of their codes, from 1. */
const ROWS: [DataType, number, TypeInfo["kind"], ArrayConstructor?][] = [
  ["float32", 32, "float", Float32Array],
  ["uint8", 8, "uint", Uint8Array],
  ["int8", 8, "int", Int8Array],
  ["uint16", 16, "uint", Uint16Array],
  ["int16", 16, "int", Int16Array],
  ["int32", 32, "int", Int32Array],
  ["int64", 64, "int", BigInt64Array],
  ["string", 32, "string"],
  ["bool", 8, "bool", Uint8Array],
  ["float16", 16, "float", Uint16Array],
  ["float64", 64, "float", Float64Array],
  ["uint32", 32, "uint", Uint32Array],
  ["uint64", 64, "uint", BigUint64Array],
  ["complex64", 64, "complex", Float32Array],
  ["complex128", 128, "complex", Float64Array],
  ["bfloat16", 16, "float", Uint16Array],
  ["float8e4m3fn", 8, "float", Uint8Array],
  ["float8e4m3fnuz", 8, "float", Uint8Array],
  ["float8e5m2", 8, "float", Uint8Array],
  ["float8e5m2fnuz", 8, "float", Uint8Array],
  ["uint4", 4, "uint", Uint8Array],
  ["int4", 4, "int", Uint8Array],
  ["float4e2m1", 4, "float", Uint8Array],
  ["float8e8m0", 8, "float", Uint8Array],
  ["uint2", 2, "uint", Uint8Array],
  ["int2", 2, "int", Uint8Array],
];

const TYPES: readonly TypeInfo[] = ROWS.map(([name, bits, kind, array], i) => ({
  name,
  code: i + 1,
  bits,
  kind,
  array,
}));
const BY_NAME = new Map<unknown, TypeInfo>(TYPES.map((type) => [type.name, type]));

export function isDataType(name: unknown): name is DataType {
  return BY_NAME.has(name);
}

/** `label` names the argument in the error for anything else. */
export function dataType(name: unknown, label = "type"): TypeInfo {
  const type = BY_NAME.get(name);
  if (type) return type;
  throw invalid(`${label} is ${show(name)}, and must be one of ${[...BY_NAME.keys()].sort().join(", ")}`);
}

export function typeOfCode(code: number): TypeInfo {
  return TYPES[code - 1] as TypeInfo;
}

/** The types whose codes are the set bits of `mask`. */
export function typesOfMask(mask: number): TypeInfo[] {
  return TYPES.filter((type) => (mask >> type.code) & 1);
}

/** The length of the array that holds `count` elements. */
export function lengthFor(type: TypeInfo, count: number): number {
  if (type.bits < 8) return Math.ceil((count * type.bits) / 8);
  return type.kind === "complex" ? 2 * count : count;
}

/** Whether a plain number can stand for one element. */
export function takesValues(type: TypeInfo): boolean {
  return type.kind !== "complex" && (type.kind !== "float" || type.bits > 8);
}
