// The sequences of padSequences, read once, and what is kept of each.
import { dataType, type TypeInfo } from "../core/data-types.js";
import { countOf } from "../core/elements.js";
import { invalid, ScanpadError } from "../core/error.js";
import { countIn, type Parts, takeApart, typeOf } from "../core/operand.js";
import { show, showDims } from "../core/show.js";
import { sameDims } from "../core/target.js";
import { MAX_RANK, MAX_TENSOR_BYTES } from "../wasm/generated/abi.js";
import { readTarget } from "./amounts.js";

/** A plain list stays as it is, since a batch may have very many. */
type Item = unknown[] | Parts;

/** The options that shape a batch, read. */
export interface Shaping {
  readonly type: TypeInfo | undefined;
  readonly mask: TypeInfo | undefined;
  /** The most that is kept of a sequence. */
  readonly limit: number;
  /** A number, `{ multipleOf }` as it was given, or undefined. */
  readonly length: unknown;
  readonly keepsEnd: boolean;
  readonly atEnd: boolean;
}

export interface Batch extends Pick<Shaping, "mask" | "atEnd"> {
  readonly items: readonly Item[];
  /** The part of each that is kept, along its first axis. */
  readonly starts: readonly number[];
  readonly lengths: Int32Array;
  readonly type: TypeInfo;
  readonly dims: number[];
}

const MOST_SEQUENCES = 2 ** 24;
/** What an Int32Array holds. */
const LONGEST = 2 ** 31 - 1;
const NO_DIMS: readonly number[] = [];

export const labelOf = (index: number): string => `sequences[${index}]`;

/** An empty plain list has no say. */
function commonType(items: readonly Item[]): TypeInfo {
  if (items.length === 0) throw invalid("sequences is empty, so the option type is required");
  let common: TypeInfo | undefined;
  items.forEach((item, index) => {
    const parts = Array.isArray(item) ? takeApart(item, "") : item;
    if (!parts.arrayClass && !parts.type && parts.data.length === 0) return;
    const type = typeOf(parts);
    common ??= type;
    if (type !== common) {
      throw invalid(
        `${labelOf(index)} is ${type.name}, but those before it are ${common.name}; name one with the option type`,
      );
    }
  });
  return common ?? dataType("float64");
}

/** Here, so that no plain list is read for a batch that cannot be made, and every offset fits 32 bits. */
function checkLimits(type: TypeInfo, dims: readonly number[], longest: number): void {
  if (dims.length > MAX_RANK)
    throw invalid(`the batch has rank ${dims.length}, and the limit is ${MAX_RANK}`);
  if (longest <= LONGEST && (countOf(dims) * type.bits) / 8 <= MAX_TENSOR_BYTES) return;
  throw new ScanpadError(
    "out-of-memory",
    `a tensor of ${type.name} with dims ${showDims(dims)} is too large: it must be under 4 GiB, and a sequence shorter than 2^31`,
  );
}

export function readBatch(sequences: unknown, shaping: Shaping): Batch {
  if (!Array.isArray(sequences))
    throw invalid(`sequences is ${show(sequences)}, and must be a list of arrays or tensors`);
  const count = sequences.length;
  if (count > MOST_SEQUENCES)
    throw new ScanpadError(
      "out-of-memory",
      `there are ${count} sequences, and the limit is ${MOST_SEQUENCES}`,
    );

  const { type: asked, mask, limit, length, keepsEnd, atEnd } = shaping;
  const items = Array<Item>(count);
  const starts = Array<number>(count);
  const lengths = new Int32Array(count);
  let stepDims = NO_DIMS;
  let longest = 0;
  for (let index = 0; index < count; index++) {
    const given: unknown = sequences[index];
    let whole: number;
    if (Array.isArray(given) && stepDims.length === 0 && asked?.kind !== "complex") {
      items[index] = given;
      whole = given.length;
    } else {
      const parts = takeApart(given, labelOf(index));
      const own = typeOf(parts, parts.arrayClass ? undefined : asked);
      const dims = parts.dims ?? [countIn(parts, own)];
      checkLimits(own, dims, 0);
      const rest = dims.length === 1 ? NO_DIMS : dims.slice(1);
      if (index === 0) stepDims = rest;
      if (dims.length === 0 || !sameDims(rest, stepDims)) {
        const wanted = ["length", ...stepDims].join(", ");
        throw invalid(`${labelOf(index)} has dims ${showDims(dims)}, but each must have dims [${wanted}]`);
      }
      items[index] = parts;
      whole = dims[0] as number;
    }
    const kept = Math.min(whole, limit);
    starts[index] = keepsEnd ? whole - kept : 0;
    lengths[index] = kept;
    if (kept > longest) longest = kept;
  }

  const type = asked ?? commonType(items);
  const width = (
    typeof length === "object" ? readTarget(length, [longest], "length")[0] : (length ?? longest)
  ) as number;
  const dims = stepDims.length === 0 ? [count, width] : [count, width, ...stepDims];
  checkLimits(type, dims, longest);
  if (mask) checkLimits(mask, [count, width], longest);
  return { items, starts, lengths, type, dims, mask, atEnd };
}
