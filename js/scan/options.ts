// The arguments of the scans, as types.
import type {
  ArrowVector,
  DataType,
  Input,
  Output,
  TensorLike,
  TypedArray,
  WithGaps,
} from "../core/types.js";

/** Whatever can be scanned. */
export type ScanInput =
  Input | ArrowVector | WithGaps | (Omit<TensorLike, "data"> & { readonly data: WithGaps });

/** The options of `cumsum`, `cumprod`, `cummax` and `cummin`. */
export interface ScanOptions<T extends DataType | undefined = DataType | undefined> {
  /** One axis, or several that are scanned in the order given. Required above rank 1, unless `flatten` is set. */
  readonly axis?: number | readonly number[] | undefined;
  /** Scan all elements in row-major order, giving a result of rank 1. */
  readonly flatten?: boolean | undefined;
  /** Leave each element out of its own result. */
  readonly exclusive?: boolean | undefined;
  /** Scan from the far end. */
  readonly reverse?: boolean | undefined;
  /**
   * Add floats strictly in axis order, which for float32 and float64 gives the bits of NumPy and onnxruntime.
   * The default is faster and more accurate.
   */
  readonly sequential?: boolean | undefined;
  /**
   * Accumulate and return in this type, and read a plain array as it. Required for sums and products of
   * bool and of 8-bit and 16-bit integers.
   */
  readonly type?: T;
  /** The value to start from, or one for each scan (the input's dims without the axis). With one axis only. */
  readonly initial?:
    | number
    | bigint
    | boolean
    | TypedArray
    | readonly (number | bigint | boolean)[]
    | TensorLike
    | undefined;
  /** Make each scanned axis one longer, with the starting value first (last, with `reverse`). */
  readonly includeInitial?: boolean | undefined;
  /**
   * Pass over gaps: NaN, `null` and `undefined`. Without `initial`, `cummax` and `cummin` give NaN until the
   * first value, and refuse integers that start with a gap.
   */
  readonly skipNaN?: boolean | undefined;
  /** Scan each segment of the axis on its own. Offsets start at 0, never decrease and end at its length. */
  readonly offsets?: TypedArray | readonly (number | bigint)[] | TensorLike | ArrowVector | undefined;
  /** Where to write the result. It may be the input. */
  readonly out?: Output | undefined;
}
