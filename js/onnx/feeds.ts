// Feeds as people bring them, read by what the model declares.
import { classFor } from "../core/arrays.js";
import { dataType, lengthFor, type TypeInfo } from "../core/data-types.js";
import { countOf } from "../core/elements.js";
import { invalid } from "../core/error.js";
import {
  countIn,
  type Operand,
  type Parts,
  storageOf,
  takeApart,
  toOperand,
  typeOf,
} from "../core/operand.js";
import { showDims } from "../core/show.js";

export interface Expectation {
  /** For messages. */
  readonly label: string;
  readonly type: TypeInfo | undefined;
  readonly dims: readonly (number | string)[] | undefined;
}

/** The one reading of a bare array that the declared dims leave. */
function solveDims(parts: Parts, type: TypeInfo, { label, dims }: Expectation): number[] {
  const count = countIn(parts, type);
  if (!dims) return [count];
  const fixed = dims.filter((dim) => typeof dim === "number");
  const open = dims.length - fixed.length;
  const fixedCount = countOf(fixed);
  // The last byte of a packed array may not be full.
  const isPacked = type.bits < 8 && parts.arrayClass !== undefined;
  const fits = (total: number) => (isPacked ? lengthFor(type, total) === parts.data.length : total === count);
  const rest = open === 0 || fixedCount === 0 ? 1 : Math.floor(count / fixedCount);
  const expected = `the model expects dims ${showDims(dims)}`;
  if (!fits(rest * fixedCount)) throw invalid(`${label} has ${count} elements, but ${expected}`);
  if (open > 0 && ((open > 1 && rest !== 1) || fits((rest - 1) * fixedCount))) {
    throw invalid(
      `${label} is a bare array of ${count} elements, and ${expected}, which leaves its shape open; pass { data, dims }`,
    );
  }
  return dims.map((dim) => (typeof dim === "number" ? dim : rest));
}

function widenToInt64(operand: Operand): Operand {
  const narrow = operand.storage.data as Int32Array;
  const type = dataType("int64");
  const wide = new BigInt64Array(narrow.length);
  // By halves, which makes no BigInt.
  const halves = new Int32Array(wide.buffer);
  for (let i = 0; i < narrow.length; i++) {
    halves[2 * i] = narrow[i] as number;
    halves[2 * i + 1] = (narrow[i] as number) >> 31;
  }
  return { ...operand, type, storage: storageOf(wide, classFor(type), operand.storage.label) };
}

/** `plainType` is the type for plain values where the model declares none. The wasm checks the rest. */
export function readFeed(value: unknown, expected: Expectation, plainType?: TypeInfo): Operand {
  const isScalar = typeof value !== "object" && typeof value !== "function";
  const parts = takeApart(isScalar ? [value] : value, expected.label);
  const type = typeOf(parts, expected.type ?? (parts.arrayClass ? undefined : plainType));
  const dims = parts.dims ?? (isScalar && !expected.dims ? [] : solveDims(parts, type, expected));
  const operand = toOperand(parts, type, dims, expected.label);
  return type.name === "int32" && expected.type?.name === "int64" ? widenToInt64(operand) : operand;
}
