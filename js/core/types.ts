/// <reference lib="esnext.disposable" preserve="true" />
/** The array that holds each element type. */
export interface DataTypeMap {
  float32: Float32Array<ArrayBuffer>;
  float64: Float64Array<ArrayBuffer>;
  float16: Uint16Array<ArrayBuffer>;
  bfloat16: Uint16Array<ArrayBuffer>;
  int8: Int8Array<ArrayBuffer>;
  uint8: Uint8Array<ArrayBuffer>;
  int16: Int16Array<ArrayBuffer>;
  uint16: Uint16Array<ArrayBuffer>;
  int32: Int32Array<ArrayBuffer>;
  uint32: Uint32Array<ArrayBuffer>;
  int64: BigInt64Array<ArrayBuffer>;
  uint64: BigUint64Array<ArrayBuffer>;
  bool: Uint8Array<ArrayBuffer>;
  float8e4m3fn: Uint8Array<ArrayBuffer>;
  float8e4m3fnuz: Uint8Array<ArrayBuffer>;
  float8e5m2: Uint8Array<ArrayBuffer>;
  float8e5m2fnuz: Uint8Array<ArrayBuffer>;
  float8e8m0: Uint8Array<ArrayBuffer>;
  int4: Uint8Array<ArrayBuffer>;
  uint4: Uint8Array<ArrayBuffer>;
  float4e2m1: Uint8Array<ArrayBuffer>;
  int2: Uint8Array<ArrayBuffer>;
  uint2: Uint8Array<ArrayBuffer>;
  complex64: Float32Array<ArrayBuffer>;
  complex128: Float64Array<ArrayBuffer>;
  string: string[];
}

// With a bare `keyof`, a user's declarations would have to name DataTypeMap.
/** An ONNX element type, by the name that onnxruntime gives it. */
export type DataType = Extract<keyof DataTypeMap, string>;

/**
 * A row-major tensor. Testing `type` narrows `data`.
 * @example
 * const x: Tensor<"int32"> = { type: "int32", data: Int32Array.of(1, 2, 3, 4), dims: [2, 2] };
 */
export type Tensor<T extends DataType = DataType> = T extends DataType
  ? { type: T; data: DataTypeMap[T]; dims: number[] }
  : never;

/** Any typed array, a Float16Array included, over any kind of buffer. */
export interface TypedArray extends ArrayBufferView {
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
  [index: number]: number | bigint;
}

/** One element, as a value and not as bits. */
export type Scalar = number | bigint | boolean | string;

/** The elements of a tensor, or on their own a tensor of rank 1. */
export type TensorData = TypedArray | readonly Scalar[];

/** A tensor as an argument. Those of onnxruntime and transformers.js fit as they are. */
export interface TensorLike {
  /** May be left out where the class of `data` implies it. */
  readonly type?: DataType | undefined;
  readonly data: TensorData;
  readonly dims: readonly number[];
}

/** An ImageData or the like: a tensor of dims `[height, width, channels ?? 4]`. */
export interface ImageLike {
  readonly data: TypedArray;
  readonly width: number;
  readonly height: number;
  readonly channels?: number | undefined;
}

/** A Vector of apache-arrow, or a Column of flechette. */
export interface ArrowVector {
  readonly type: { readonly typeId: number };
  readonly data: readonly object[];
  readonly nullCount: number;
}

/** Whatever can stand for a tensor. */
export type Input = TensorData | TensorLike | ImageLike;

/** Where a result can be written: an array or a tensor of its type and size. */
export type Output = TypedArray | string[] | TensorLike | ImageLike;

/**
 * A tensor that lives in wasm memory, so that calls read and write it without copying.
 * @example
 * using x = alloc("float32", [1024]);
 * x.data.fill(1);
 */
export interface ResidentTensor<T extends Exclude<DataType, "string"> = Exclude<DataType, "string">>
  extends Disposable {
  readonly type: T;
  /** Read it afresh after any call: when the wasm memory grows, older views are detached. */
  readonly data: DataTypeMap[T];
  readonly dims: readonly number[];
  /** Frees it. Nothing else does. */
  dispose(): void;
}

/** A plain array in which `null` and `undefined` stand for missing values. It needs `skipNaN`. */
export type WithGaps = readonly (Scalar | null | undefined)[];
