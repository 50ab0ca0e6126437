import { checkOptions, readChoice, readInteger } from "../core/arguments.js";
import { CallContext } from "../core/call-context.js";
import { dataType } from "../core/data-types.js";
import { within } from "../core/error.js";
import { putByteRef, putLayout } from "../core/mailbox.js";
import type { Operand, Parts } from "../core/operand.js";
import { link, perform } from "../core/runtime.js";
import { type Out, readOut, Target } from "../core/target.js";
import type { DataType, Output, Tensor, TensorData, TensorLike } from "../types.js";
import sequencesModule from "../wasm/generated/sequences.js";
import { readConstant } from "./constants.js";
import { openTensor } from "./open-tensor.js";
import type { PadOptions } from "./pad.js";
import type { Result } from "./result.js";
import { type Batch, readBatch, type Shaping } from "./sequence-list.js";
import { operandsOf, registerTable } from "./sequence-table.js";
import { areTokenLists, stackTokens } from "./token-lists.js";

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
  /** Where to write the batch. */
  readonly out?: Output | undefined;
}

/** A sequence as a tensor. An empty literal tells nothing, and is read as numbers. */
type AsTensor<S> = [S] extends [readonly never[]]
  ? { data: number[] }
  : S extends TensorData
    ? { data: S }
    : S;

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
  const fixed =
    length === undefined || typeof length === "object" ? undefined : readInteger(length, "length", 0);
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

function targetsFor({ mask }: Batch, out: Out | undefined, like?: Operand): Target[] {
  return mask ? [new Target(out, like), new Target(undefined)] : [new Target(out, like)];
}

function stackAny(batch: Batch, out: Out | undefined, value: unknown): CallContext {
  const { items, type, dims, atEnd, mask } = batch;
  const operands = operandsOf(batch, out);
  const fill = value === undefined ? undefined : readConstant(value, type, "value");
  const like = operands.find((operand, index) => operand.type === type && (items[index] as Parts).arrayClass);
  const context = new CallContext(targetsFor(batch, out, like), operands);
  const wasm = link(sequencesModule);
  context.checkFeeds();
  const table = registerTable(context, batch, operands);
  perform(context, () => {
    putLayout(type, dims);
    putByteRef(table, 0);
    return wasm.padSequences(
      +atEnd,
      fill ? context.register(fill.storage) : 0,
      fill?.count ?? 0,
      mask?.code ?? 0,
    );
  });
  return context;
}

function stack(sequences: unknown, options: PadSequencesOptions): unknown {
  const { value, out: outValue } = options;
  const batch = readBatch(sequences, readShaping(options));
  const fill = value === undefined ? 0 : value;
  const isQuick = areTokenLists(batch, fill);
  const out = outValue === undefined ? undefined : readOut(outValue, "out");
  const context = isQuick ? new CallContext(targetsFor(batch, out)) : stackAny(batch, out, value);
  const { targets } = context;
  if (isQuick) stackTokens(batch, fill, targets);

  const result: Tensor & { lengths?: Int32Array; mask?: Tensor } = openTensor(targets[0] as Target, context);
  result.lengths = batch.lengths;
  if (batch.mask) result.mask = (targets[1] as Target).tensor(context);
  return result;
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
  S extends TensorData | TensorLike,
  T extends DataType | undefined = undefined,
  M extends MaskType | undefined = undefined,
>(sequences: readonly S[], options?: PadSequencesOptions<T, M>): PaddedSequences<S, T, M> {
  try {
    return stack(sequences, checkOptions(options, OPTIONS)) as PaddedSequences<S, T, M>;
  } catch (error) {
    throw within("padSequences", error);
  }
}
