// The type of a result, from that of its input.

import type {
  ArrowVector,
  DataType,
  DataTypeMap,
  ImageLike,
  Tensor,
  TensorData,
  TypedArray,
  WithGaps,
} from "../types.js";

interface ImpliedTypes {
  Float16Array: "float16";
  Float32Array: "float32";
  Float64Array: "float64";
  Int8Array: "int8";
  Uint8Array: "uint8";
  Uint8ClampedArray: "uint8";
  Int16Array: "int16";
  Uint16Array: "uint16";
  Int32Array: "int32";
  Uint32Array: "uint32";
  BigInt64Array: "int64";
  BigUint64Array: "uint64";
}

type Gap = null | undefined;

type ImpliedType<Data> = Data extends { readonly [Symbol.toStringTag]: infer Tag extends keyof ImpliedTypes }
  ? ImpliedTypes[Tag]
  : Data extends readonly string[]
    ? "string"
    : Data extends readonly (number | Gap)[]
      ? "float64"
      : Data extends readonly (bigint | Gap)[]
        ? "int64"
        : Data extends readonly (boolean | Gap)[]
          ? "bool"
          : DataType;

type TypeOf<X> = X extends { readonly type: infer Named extends DataType }
  ? Named
  : X extends { readonly data: infer Data }
    ? "type" extends keyof X
      ? DataType
      : ImpliedType<Data>
    : ImpliedType<X>;

/** A typed array keeps its class, over an ordinary buffer. A plain array becomes the type's usual one. */
type Kept<Data, Type extends DataType> = Data extends TypedArray & { slice(): infer Copy }
  ? Copy
  : Data extends readonly string[]
    ? string[]
    : DataTypeMap[Type];

type DataOf<Data, Own extends DataType, Asked> = Asked extends DataType
  ? [Own] extends [Asked]
    ? Kept<Data, Own>
    : DataTypeMap[Asked]
  : Kept<Data, Own>;

/** The element type of an Arrow type, which names its array class as `TArray`. Bool has no `bitWidth`. */
export type TypeOfArrow<ArrowType> = ArrowType extends { readonly TArray: infer Data }
  ? ArrowType extends { readonly bitWidth: number }
    ? ImpliedType<Data>
    : Data extends Uint16Array
      ? "float16"
      : Data extends Uint8Array
        ? "bool"
        : ImpliedType<Data>
  : DataType;

/** The types whose usual array holds bits or parts of elements. Without `type`, it would be misread. */
type Encoded = Extract<
  DataType,
  `${"b" | ""}float16` | `float${4 | 8}e${string}` | `${"u" | ""}int${2 | 4}` | `complex${string}`
>;

/** `Bare`, unless `Type` is known to be one that only a tensor can name. */
type BareUnlessEncoded<Type, Bare> = [Type] extends [Encoded] ? Tensor<Type> : Bare;

type ColumnResult<Type extends DataType> = BareUnlessEncoded<Type, DataTypeMap[Type]>;

/**
 * What a call on `X` gives: an array for an array or an Arrow Vector, and a tensor for a tensor. It is of the input's
 * type, unless the `type` option asks for another. An array of bits, as for float16, always comes in a tensor.
 */
export type Result<X, Asked extends DataType | undefined = undefined> = X extends TensorData | WithGaps
  ? X extends TypedArray
    ? DataOf<X, TypeOf<X>, Asked>
    : BareUnlessEncoded<Asked, DataOf<X, TypeOf<X>, Asked>>
  : X extends ArrowVector
    ? ColumnResult<Asked extends DataType ? Asked : TypeOfArrow<X["type"]>>
    : X extends { readonly data: infer Data }
      ? {
          type: Asked extends DataType ? Asked : TypeOf<X>;
          data: DataOf<Data, TypeOf<X>, Asked>;
          dims: number[];
        }
      : never;

/** What `pad` and `padTo` give. A picture stays one, and keeps its `format` while that describes it. */
export type Padded<X, Asked extends DataType | undefined = undefined> = Result<X, Asked> &
  (X extends ImageLike
    ? { width: number; height: number; channels: number } & {
        [Key in keyof X & "format"]?: X[Key] | "BGR" | "BGRA";
      }
    : unknown);
