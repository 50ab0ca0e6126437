// Gaps in a scan's input, for `skipNaN`. The kernels know only NaN, so null and undefined are replaced here.

import { invalid } from "../core/errors/error.js";
import { convertInto } from "../core/runtime/convert.js";
import { link } from "../core/runtime/runtime.js";
import { allocating, classFor } from "../core/storage/arrays.js";
import { type TypeInfo, widens } from "../core/storage/data-types.js";
import { cannotHold, countOf, listStore, storesValues, toStored } from "../core/storage/elements.js";
import { borrowArray } from "../core/storage/spare-buffers.js";
import { type Operand, type Parts, typeOf } from "../core/tensor/operand.js";
import type { TypedArray } from "../core/types.js";
import { scanModule } from "../wasm/scan.js";

const isGap = (value: unknown): boolean => value == null || Number.isNaN(value);

function newParts(parts: Parts, type: TypeInfo): Parts & { data: TypedArray } {
  const arrayClass = classFor(type);
  const { length } = parts.data;
  const data = borrowArray(arrayClass.construct, length);
  return { ...parts, data, arrayClass, type };
}

/** The usual case has a loop of its own, since lists with gaps would slow those of `listStore` for good. */
function storeDoubles(type: TypeInfo, values: readonly unknown[], to: Float64Array): void {
  for (let i = 0; i < to.length; i++) {
    const value = values[i] ?? Number.NaN;
    const stored = typeof value === "number" ? value : toStored(type, value);
    if (stored === undefined) throw cannotHold(type, value, `element ${i} of the input`);
    to[i] = stored as number;
  }
}

/** A plain array as a typed one, with a mask of the gaps that its type cannot hold. Other inputs pass unchanged. */
function markGaps(parts: Parts, asked: TypeInfo | undefined): Parts {
  if (parts.arrayClass) return parts;
  const values = parts.data as unknown[];
  const type = typeOf({ ...parts, data: [values.find((value) => !isGap(value))] }, asked);
  if (!storesValues(type)) return parts;
  const marked = newParts(parts, type);
  if (type.name === "float64") {
    storeDoubles(type, values, marked.data as Float64Array);
    return marked;
  }
  const { length } = marked.data;
  const gaps = allocating(length, () => new Uint8Array(length));
  const store = listStore(type, marked.data, (value, at) => {
    if (!isGap(value)) throw cannotHold(type, value, `element ${at} of the input`);
    gaps[at] = 1;
  });
  store(values, 0, length, 0);
  return { ...marked, gaps };
}

function widen(parts: Parts, type: TypeInfo): Parts {
  const own = typeOf(parts);
  if (own === type) return parts;
  const widened = newParts(parts, type);
  convertInto(widened.data, 0, type, parts.data as TypedArray, own);
  return widened;
}

function storeAt(gaps: Uint8Array, data: Parts["data"], value: unknown): void {
  for (let i = 0; i < gaps.length; i++) if (gaps[i]) data[i] = value;
}

/**
 * Fills each gap with NaN, or in an integer type with the identity of `operation`. That is done in the
 * result's type, `asked`: the lowest int8 would count as a value once it had been widened. Data that is not
 * the input's is from `borrowArray`.
 */
export function fillGaps(input: Parts, asked: TypeInfo | undefined, operation: number): Parts {
  const marked = markGaps(input, asked);
  const type = asked ?? typeOf(marked);
  // The wasm refuses a type that is not wider.
  if (!marked.gaps?.includes(1) || !widens(typeOf(marked), type)) return marked;

  const filled = widen(marked, type);
  const identity = link(scanModule).identity(operation, type.code);
  const value = type.kind === "float" ? NaN : type.kind === "int" ? identity : BigInt.asUintN(64, identity);
  storeAt(marked.gaps, filled.data, toStored(type, value));
  return filled;
}

/**
 * Refuses a maximum or minimum of integers that starts with a gap: there is no value to give yet, and an
 * integer cannot be NaN. With several axes, that is a gap at the start of all of them.
 */
export function refuseLeadingGap(
  gaps: Uint8Array,
  { type, dims }: Operand,
  axes: readonly number[],
  reverse: boolean,
  offsets: Operand | undefined,
): void {
  if (type.kind === "float" || !gaps.includes(1)) return;
  const scanned = axes.map((axis) => {
    // An axis out of range has no starts here, and the wasm refuses it.
    const isStart = new Uint8Array(dims.at(axis) ?? 0);
    const bounds = (offsets?.storage.data ?? [0, isStart.length]) as ArrayLike<unknown>;
    for (let i = 0; i < bounds.length; i++) isStart[Number(bounds[i]) - (reverse ? 1 : 0)] = 1;
    return { isStart, step: countOf(dims.slice(axis).slice(1)) };
  });
  for (let index = 0; index < gaps.length; index++) {
    if (
      gaps[index] &&
      scanned.every(({ isStart, step }) => isStart[Math.floor(index / step) % isStart.length])
    ) {
      throw invalid(
        `element ${index} of the input is a gap with no value before it, and ${type.name} cannot hold NaN; pass initial, or type: "float64"`,
      );
    }
  }
}
