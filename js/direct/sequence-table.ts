// Tells the wasm where each sequence is.
import { classFor } from "../core/arrays.js";
import type { CallContext } from "../core/call-context.js";
import { dataType } from "../core/data-types.js";
import { countOf } from "../core/elements.js";
import { invalid } from "../core/error.js";
import { type Operand, operandOf, takeApart, toOperand } from "../core/operand.js";
import { apartFrom, overlap } from "../core/overlap.js";
import type { Out } from "../core/target.js";
import {
  SEQUENCE_ARRAY,
  SEQUENCE_LENGTH,
  SEQUENCE_OFFSET,
  SEQUENCE_TYPE,
  SEQUENCE_WORDS,
} from "../wasm/generated/abi.js";
import { type Batch, labelOf } from "./sequence-list.js";

/** Each sequence as a checked array. Of a plain list only what is kept is converted. */
export function operandsOf({ items, starts, lengths, type }: Batch, out: Out | undefined): Operand[] {
  return items.map((item, index) => {
    const label = labelOf(index);
    if (Array.isArray(item)) {
      const [start, count] = [starts[index] as number, lengths[index] as number];
      const part = takeApart(item.slice(start, start + count), label);
      return toOperand(part, type, [count], start > 0 ? `what is kept of ${label}` : label);
    }
    const operand = operandOf(item, label, type);
    if (!out) return operand;
    if (overlap(out.storage, operand.storage) === "none") return apartFrom(out.storage, operand);
    throw invalid(`out overlaps ${label}, and must be apart from it`);
  });
}

/** Registers the operands, and a table with a Sequence of the C++ for each. Gives the table's number. */
export function registerTable(context: CallContext, batch: Batch, operands: readonly Operand[]): number {
  const { items, starts, lengths, dims } = batch;
  const step = countOf(dims.slice(2));
  const table = new Uint32Array(SEQUENCE_WORDS * operands.length);
  operands.forEach(({ storage, type }, index) => {
    const entry = SEQUENCE_WORDS * index;
    const start = Array.isArray(items[index]) ? 0 : (starts[index] as number);
    table[entry + SEQUENCE_TYPE] = type.code;
    table[entry + SEQUENCE_LENGTH] = lengths[index] as number;
    table[entry + SEQUENCE_ARRAY] = storage.allocation ? 0 : context.register(storage);
    table[entry + SEQUENCE_OFFSET] = storage.address + (start * step * type.bits) / 8;
  });
  return context.arrays.add(table, classFor(dataType("uint32")));
}
