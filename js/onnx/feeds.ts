// Feeds as people bring them, read by what the model declares.
import { checkAttached, classFor, classOf, holds } from "../core/arrays.js";
import { dataType, lengthFor, type TypeInfo } from "../core/data-types.js";
import { invalid } from "../core/error.js";
import { type Operand, readOperand } from "../core/operand.js";
import { showDims } from "../core/show.js";
import type { TypedArray } from "../types.js";
import { completeFeed, type Form, toInt64 } from "./feed-rules.js";

export interface Expectation {
  /** For messages. */
  readonly label: string;
  readonly type: TypeInfo | undefined;
  readonly dims: readonly (number | string)[] | undefined;
}

/** By type code. */
const forms: Form[] = [];

function makeForm(type: TypeInfo): Form {
  const signedBytes = classFor(dataType("int8"));
  const arrays = type.array ? [type.array] : [];
  if (type !== signedBytes.type && holds(signedBytes, type)) arrays.push(signedBytes.construct);
  const entries = lengthFor(type, 8) / 8;
  return { type: type.name, arrays, entries: entries === 1 ? undefined : entries };
}

export function formOf(type: TypeInfo): Form {
  forms[type.code] ??= makeForm(type);
  return forms[type.code] as Form;
}

/** `plainType` is the type for plain values where the model declares none. The wasm checks the rest. */
export function readFeed(value: unknown, { label, type, dims }: Expectation, plainType?: TypeInfo): Operand {
  const form = type ? formOf(type) : plainType ? { ...formOf(plainType), arrays: [] } : {};
  const misfit = (problem: string) => {
    // A detached array seems to have no elements, which is not the cause to report.
    if (classOf(value)) checkAttached(value as TypedArray, label);
    return invalid(`${label} ${problem}; the model expects dims ${showDims(dims ?? [])}`);
  };
  const operand = readOperand(completeFeed(value, form, dims, misfit), label);
  if (operand.type.name !== "int32" || type?.name !== "int64") return operand;
  return readOperand({ data: toInt64(operand.storage.data as Int32Array), dims: operand.dims }, label);
}
