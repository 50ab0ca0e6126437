import { within } from "../core/errors/error.js";
import { dataType } from "../core/storage/data-types.js";
import { checkOptions, isList, readChoice, readInteger } from "../core/tensor/arguments.js";
import type { Result, TypeOfArrow } from "../core/tensor/result.js";
import { asPreviousResult, withProperties } from "../core/tensor/result-properties.js";
import type { ArrowVector, DataType, Output, Tensor, TensorData, TensorLike } from "../core/types.js";
import type { PadOptions } from "../pad/pad.js";
import { readBatch, type Shaping } from "./list.js";
import { maskOf, stack } from "./stack.js";

type MaskType = "bool" | "bfloat16" | `float${16 | 32 | 64}` | `${"int" | "uint"}${8 | 16 | 32 | 64}`;

/** The options of `padSequences`. */
export interface PadSequencesOptions<
  T extends DataType | undefined = DataType | undefined,
  M extends MaskType | undefined = MaskType | undefined,
> {
  /** Cut each sequence to this first. */
  readonly maxLength?: number | undefined;
  /** The length of a row: a number, which also cuts, or the next multiple of one. Default: the longest. */
  readonly length?: number | { readonly multipleOf: number } | undefined;
  /** Which end is cut, whatever `align` is. Default: `end`. */
  readonly truncate?: "end" | "start" | undefined;
  /** Where the data sits in its row. Default: `start`. */
  readonly align?: "start" | "end" | undefined;
  /** The fill, as for `pad`. */
  readonly value?: PadOptions["value"];
  /** The result's type: what plain arrays are read as, and typed arrays are widened to. */
  readonly type?: T;
  /** Add a tensor of this type and of dims `[batch, length]`, with 1 on data and 0 on padding. */
  readonly mask?: M;
  /** Where to write the batch. A previous batch also gets the new `lengths` and `mask`. */
  readonly out?: Output | undefined;
}

/** A sequence as a tensor. An empty literal says nothing of its type, and is read as numbers. */
type AsTensor<S> = [S] extends [readonly never[]]
  ? { data: number[] }
  : S extends TensorData
    ? { data: S }
    : S extends ArrowVector
      ? Tensor<TypeOfArrow<S["type"]>>
      : S;

/** One list of an Arrow List column, as a tensor. */
type ListIn<Column> = Column extends { readonly type: { readonly valueType: infer ArrowType } }
  ? Tensor<TypeOfArrow<ArrowType>>
  : Tensor;

/** What `padSequences` gives for sequences of type `S`, and the options `type` and `mask`. */
export type PaddedSequences<
  S,
  T extends DataType | undefined = undefined,
  M extends MaskType | undefined = undefined,
> = Result<AsTensor<S>, T> & {
  /** How much was kept of each sequence. */
  lengths: Int32Array<ArrayBuffer>;
} & (M extends MaskType ? { mask: Tensor<M> } : { mask?: undefined });

const OPTIONS = ["type", "out", "mask", "value", "align", "maxLength", "length", "truncate"];
const ALIGNMENTS = ["start", "end"];
const TRUNCATIONS = ["end", "start"];

function readShaping({ maxLength, length, truncate, align, type, mask }: PadSequencesOptions): Shaping {
  const isMultiple = typeof length === "object" && !isList(length);
  const fixed = length === undefined || isMultiple ? undefined : readInteger(length, "length", 0);
  const most = maxLength === undefined ? Infinity : readInteger(maxLength, "maxLength", 0);
  return {
    type: type === undefined ? undefined : dataType(type),
    mask: mask === undefined ? undefined : dataType(mask, "mask"),
    limit: Math.min(most, fixed ?? Infinity),
    length: fixed ?? length,
    keepsEnd: readChoice(truncate, TRUNCATIONS, "truncate") === 1,
    atEnd: readChoice(align, ALIGNMENTS, "align") === 1,
  };
}

function padAny(sequences: unknown, options: PadSequencesOptions): unknown {
  const { value, out } = options;
  const shaping = readShaping(options);
  const batch = readBatch(sequences, shaping);
  const previous = asPreviousResult(out);
  const { lengths } = batch;
  const properties = shaping.mask ? { lengths, mask: maskOf(batch, shaping.mask) } : { lengths };
  return withProperties(stack(batch, value, out), properties, previous);
}

/**
 * Stacks arrays of uneven length, or tensors that differ only in their first dim, into one tensor of
 * dims `[batch, length, ...]`.
 * @example
 * const ids = padSequences([[101, 7, 102], [101, 102]], { type: "int64", mask: "int64" });
 * ids.dims; // [2, 3]
 * ids.mask.data; // BigInt64Array [1n, 1n, 1n, 1n, 1n, 0n]
 */
export function padSequences<
  S extends TensorData | TensorLike | ArrowVector,
  T extends DataType | undefined = undefined,
  M extends MaskType | undefined = undefined,
>(sequences: readonly S[], options?: PadSequencesOptions<T, M>): PaddedSequences<S, T, M>;
/** Stacks the lists of an Arrow List column into one tensor of dims `[batch, length]`. */
export function padSequences<
  Column extends ArrowVector,
  T extends DataType | undefined = undefined,
  M extends MaskType | undefined = undefined,
>(sequences: Column, options?: PadSequencesOptions<T, M>): PaddedSequences<ListIn<Column>, T, M>;
export function padSequences(sequences: unknown, options?: PadSequencesOptions): unknown {
  try {
    return padAny(sequences, checkOptions(options, OPTIONS));
  } catch (error) {
    throw within("padSequences", error);
  }
}
