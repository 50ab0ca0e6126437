// Makes the batch and its mask. A refused call leaves `out` as it was.

import { bytesOf, classFor, classOf, partOf } from "../core/storage/arrays.js";
import type { TypeInfo } from "../core/storage/data-types.js";
import { countOf } from "../core/storage/elements.js";
import { borrowArray, giveBack } from "../core/storage/spare-buffers.js";
import { storageOf } from "../core/tensor/operand.js";
import { checkOut, readOut, Target } from "../core/tensor/target.js";
import type { Tensor, TypedArray } from "../core/types.js";
import { HOLDS_ZEROS } from "../wasm/generated/abi.js";
import { type Batch, labelOf } from "./list.js";
import { type Fill, readFill, writeMask, writePadding } from "./padding.js";
import { checkArrays, copyArrays, storeLists } from "./rows.js";

type NumericFill = Exclude<Fill, string[]>;

/** Opens a target, and gives its array. A Float16Array is given as its bits. */
function open(target: Target, type: TypeInfo, dims: number[]): TypedArray {
  target.open(type, dims, 0);
  const { data, length } = target.storage;
  return type.name === "float16" ? partOf(data as TypedArray, Uint16Array, 0, length) : (data as TypedArray);
}

/** The first typed array of the result's type, whose class the result takes: a Buffer gives a Buffer. */
function firstOfType({ arrays, firstTyped: row, type }: Batch): Target["like"] {
  const arrayClass = classOf(arrays[row]);
  if (!arrayClass) return undefined;
  return { storage: storageOf(arrays[row] as TypedArray, arrayClass, labelOf(row)), type, bare: false };
}

function stackAnew(batch: Batch, fill: NumericFill): Target {
  const target = new Target(undefined, firstOfType(batch));
  const data = open(target, batch.type, batch.dims);
  if (fill !== undefined || target.holds !== HOLDS_ZEROS) writePadding(batch, data, fill);
  if (batch.hasLists) storeLists(batch, data);
  checkArrays(batch, undefined);
  copyArrays(batch, data);
  return target;
}

/** The last value of the last plain list may be a bad one, so the lists go to a staging array first. */
function stageLists(batch: Batch, fill: NumericFill): TypedArray {
  const staged = borrowArray(classFor(batch.type).construct, batch.lengths.length * batch.width * batch.step);
  writePadding(batch, staged, fill);
  storeLists(batch, staged);
  return staged;
}

function stackInto(batch: Batch, fill: NumericFill, out: unknown): Target {
  const staged = batch.hasLists ? stageLists(batch, fill) : undefined;
  const target = new Target(readOut(out, "out"));
  const data = open(target, batch.type, batch.dims);
  checkArrays(batch, target.storage);
  if (staged) {
    bytesOf(data).set(bytesOf(staged));
    giveBack(staged);
  } else {
    writePadding(batch, data, fill);
  }
  copyArrays(batch, data);
  return target;
}

function stackStrings(batch: Batch, fill: readonly string[], outValue: unknown): Tensor {
  const { type, dims } = batch;
  const strings = Array<string>(countOf(dims));
  for (let i = 0; i < strings.length; i++) strings[i] = fill[i % fill.length] as string;
  storeLists(batch, strings);
  if (outValue === undefined) return { type: "string", data: strings, dims };
  const out = readOut(outValue, "out");
  checkOut(out, type, dims);
  const data = out.storage.data as string[];
  for (let i = 0; i < strings.length; i++) data[i] = strings[i] as string;
  return { type: "string", data, dims };
}

export function stack(batch: Batch, value: unknown, out: unknown): Tensor {
  const fill = readFill(value, batch);
  if (Array.isArray(fill) || batch.type.kind === "string")
    return stackStrings(batch, (fill ?? [""]) as string[], out);
  return (out === undefined ? stackAnew(batch, fill) : stackInto(batch, fill, out)).tensor();
}

export function maskOf(batch: Batch, type: TypeInfo): Tensor {
  const target = new Target(undefined);
  const data = open(target, type, [batch.lengths.length, batch.width]);
  if (target.holds !== HOLDS_ZEROS) bytesOf(data).fill(0);
  writeMask(batch, data, type);
  return target.tensor();
}
