// Element types, and the classes of array that hold them.

import { TYPE_ROWS, WIDER_TYPES } from "../../wasm/generated/abi.js";
import { invalid } from "../errors/error.js";
import { show } from "../errors/show.js";
import type { DataType, TypedArray } from "../types.js";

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

const BY_WIDTH: Record<string, Record<number, ArrayConstructor>> = {
  float: { 32: Float32Array, 64: Float64Array },
  complex: { 64: Float32Array, 128: Float64Array },
  int: { 8: Int8Array, 16: Int16Array, 32: Int32Array, 64: BigInt64Array },
  uint: { 32: Uint32Array, 64: BigUint64Array },
};

const TYPES: readonly TypeInfo[] = TYPE_ROWS.map(([name, bits, kind], i) => {
  // A type that JavaScript has no class for is held as its bits.
  const array = BY_WIDTH[kind]?.[bits] ?? (bits === 16 ? Uint16Array : Uint8Array);
  return { name, code: i + 1, bits, kind, array: kind === "string" ? undefined : array };
});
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

/** Whether the option `type` may make `to` of a typed array of `from`. */
export function widens(from: TypeInfo, to: TypeInfo): boolean {
  return (((WIDER_TYPES[from.code] as number) >> to.code) & 1) === 1;
}

/** The length of the array that holds `count` elements. */
export function lengthFor(type: TypeInfo, count: number): number {
  if (type.bits < 8) return Math.ceil((count * type.bits) / 8);
  return type.kind === "complex" ? 2 * count : count;
}

/** Whether the entries of the type's usual array are not its elements, but their bits or parts. */
export function isEncoded({ kind, bits }: TypeInfo): boolean {
  return kind === "complex" || bits < (kind === "float" ? 32 : 8);
}

/** Whether a plain number can stand for one element. */
export function takesValues(type: TypeInfo): boolean {
  return type.kind !== "complex" && (type.kind !== "float" || type.bits > 8);
}
