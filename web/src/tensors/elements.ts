// Converts between plain values and the elements of a tensor. The library does the converting, so that
// rounding, range checks and their messages are its own.
import { cumsum, type DataType, pad, type Scalar, type Tensor } from "scanpad";

/** The element types that can be typed in, with their arrays. */
export const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  bool: Uint8Array,
} as const;

export type ElementType = keyof typeof ARRAYS;
export const ELEMENT_TYPES = Object.keys(ARRAYS) as ElementType[];

export function isElementType(type: string): type is ElementType {
  return Object.hasOwn(ARRAYS, type);
}

/** Whether the array holds bit patterns and not values. */
export function isHalf(type: DataType): boolean {
  return type === "float16" || type === "bfloat16";
}

/** Padding an empty tensor by one row of fill values gives those values as elements. */
export function tensorOf(type: ElementType, dims: readonly number[], values: readonly Scalar[]): Tensor {
  const empty = { type, data: new ARRAYS[type](0), dims: [0, values.length] };
  const { data } = values.length === 0 ? empty : pad(empty, [1, 0], { axes: [0], value: values });
  return { type, data, dims: [...dims] } as Tensor;
}

export function valuesOf({ type, data }: Tensor): Scalar[] {
  if (type === "bool") return Array.from(data, Boolean);
  if (!isHalf(type)) return [...data];
  // A scan along an axis of length 1 adds nothing, so this only converts to float32.
  const column = { type, data, dims: [data.length, 1] };
  return [...cumsum(column, { axis: 1, type: "float32", sequential: true }).data];
}

/** The shortest text that reads back as the same element of `type`. */
export function formatValue(value: Scalar, type: DataType): string {
  if (typeof value !== "number") return `${value}`;
  if (Object.is(value, -0)) return "-0";
  if (type === "float64" || Number.isSafeInteger(value)) return `${value}`;
  for (let digits = 1; digits <= 9; digits++) {
    const candidate = Number(value.toPrecision(digits));
    if (Math.fround(candidate) === value) return `${candidate}`;
  }
  return `${value}`;
}

export function formatCells(tensor: Tensor): string[] {
  return valuesOf(tensor).map((value) => formatValue(value, tensor.type));
}
