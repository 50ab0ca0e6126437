// Reads a feed. A bare array or a scalar takes the type and dims that the model declares for its input.

import { invalid } from "../core/errors/error.js";
import { showDims } from "../core/errors/show.js";
import { checkAttached, classFor, classOf, holds } from "../core/storage/arrays.js";
import { dataType, lengthFor, type TypeInfo } from "../core/storage/data-types.js";
import { type Operand, readOperand } from "../core/tensor/operand.js";
import type { TypedArray } from "../core/types.js";
import { type ArrayFormat, completeFeed, toInt64 } from "./feed-rules.js";

export interface DeclaredInput {
  /** For messages. */
  readonly label: string;
  readonly type: TypeInfo | undefined;
  readonly dims: readonly (number | string)[] | undefined;
}

/** The results of `arrayFormatOf`, by type code. */
const formats: ArrayFormat[] = [];

function makeArrayFormat(type: TypeInfo): ArrayFormat {
  const signedBytes = classFor(dataType("int8"));
  const arrays = type.array ? [type.array] : [];
  if (type !== signedBytes.type && holds(signedBytes, type)) arrays.push(signedBytes.construct);
  const entries = lengthFor(type, 8) / 8;
  return { type: type.name, arrays, entries: entries === 1 ? undefined : entries };
}

export function arrayFormatOf(type: TypeInfo): ArrayFormat {
  formats[type.code] ??= makeArrayFormat(type);
  return formats[type.code] as ArrayFormat;
}

/** `plainType` is the type for plain values where the model declares none. The wasm checks the rest. */
export function readFeed(
  value: unknown,
  { label, type, dims }: DeclaredInput,
  plainType?: TypeInfo,
): Operand {
  const format = type ? arrayFormatOf(type) : plainType ? { ...arrayFormatOf(plainType), arrays: [] } : {};
  const mismatch = (problem: string) => {
    // A detached array seems to have no elements, which is not the cause to report.
    if (classOf(value)) checkAttached(value as TypedArray, label);
    return invalid(`${label} ${problem}; the model expects dims ${showDims(dims ?? [])}`);
  };
  const operand = readOperand(completeFeed(value, format, dims, mismatch), label);
  if (operand.type.name !== "int32" || type?.name !== "int64") return operand;
  return readOperand({ data: toInt64(operand.storage.data as Int32Array), dims: operand.dims }, label);
}
