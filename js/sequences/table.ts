// Tells the wasm where each sequence is.

import { invalid } from "../core/errors/error.js";
import type { CallContext } from "../core/runtime/call-context.js";
import { classFor } from "../core/storage/arrays.js";
import { dataType } from "../core/storage/data-types.js";
import { countOf } from "../core/storage/elements.js";
import { type Operand, operandOf, type Parts, takeApart } from "../core/tensor/operand.js";
import { apartFrom, overlap } from "../core/tensor/overlap.js";
import type { Out } from "../core/tensor/target.js";
import {
  SEQUENCE_ARRAY,
  SEQUENCE_LENGTH,
  SEQUENCE_OFFSET,
  SEQUENCE_TYPE,
  SEQUENCE_WORDS,
} from "../wasm/generated/abi.js";
import { type Batch, labelOf } from "./list.js";

/** Converts the plain data that is left, such as a tensor's, so that no getter runs in `registerTable`. */
export function convertPlainData({ items, type }: Batch): Parts[] {
  const convert = (parts: Parts, row: number): Parts => {
    if (parts.arrayClass) return parts;
    const { storage, type: own } = operandOf(parts, labelOf(row), type);
    return { ...takeApart(storage.data, ""), type: own, dims: parts.dims };
  };
  let converted: Parts;
  return items.map((item, row) => {
    if (item !== items[row - 1]) converted = convert(Array.isArray(item) ? takeApart(item, "") : item, row);
    return converted;
  });
}

/**
 * Registers the sequences' arrays, and a table with one C++ Sequence for each row. Gives the table's array
 * number. Rows that follow each other may be parts of one array, which is then registered once.
 */
export function registerTable(
  context: CallContext,
  batch: Batch,
  items: readonly Parts[],
  out: Out | undefined,
): number {
  const { starts, lengths, dims } = batch;
  const step = countOf(dims.slice(2));
  const table = new Uint32Array(SEQUENCE_WORDS * items.length);
  let operand!: Operand;
  let array = 0;
  items.forEach((item, row) => {
    if (item !== items[row - 1]) {
      operand = operandOf(item, labelOf(row), batch.type);
      if (out && overlap(out.storage, operand.storage) !== "none")
        throw invalid(`out overlaps ${labelOf(row)}, and must be apart from it`);
      if (out) operand = apartFrom(out.storage, operand);
      array = operand.storage.allocation ? 0 : context.register(operand.storage);
    }
    const { storage, type } = operand;
    const start = starts[row] as number;
    const length = lengths[row] as number;
    if (start + length > (operand.dims[0] as number))
      throw invalid(`${labelOf(row)} was resized during the call`);
    const entry = SEQUENCE_WORDS * row;
    table[entry + SEQUENCE_TYPE] = type.code;
    table[entry + SEQUENCE_LENGTH] = length;
    table[entry + SEQUENCE_ARRAY] = array;
    table[entry + SEQUENCE_OFFSET] = storage.address + (start * step * type.bits) / 8;
  });
  return context.arrays.add(table, classFor(dataType("uint32")));
}
