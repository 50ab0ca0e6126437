// Reading and writing the Mailbox of bindings/abi.h.
import {
  MAILBOX_ARRAY,
  MAILBOX_DIMS,
  MAILBOX_LIST,
  MAILBOX_OFFSET,
  MAILBOX_RANK,
  MAILBOX_TYPE,
} from "../../wasm/generated/abi.js";
import { type TypeInfo, typeOfCode } from "../storage/data-types.js";
import { views } from "../storage/memory.js";

export function putLayout(type: TypeInfo, dims: readonly number[]): void {
  const { mailbox } = views();
  mailbox[MAILBOX_TYPE] = type.code;
  mailbox[MAILBOX_RANK] = dims.length;
  for (let axis = 0; axis < dims.length; axis++) mailbox[MAILBOX_DIMS + axis] = dims[axis] as number;
}

/** Puts a ByteRef in the mailbox: a byte of a registered array, or of the wasm memory if `array` is 0. */
export function putByteRef(array: number, offset: number): void {
  const { mailbox } = views();
  mailbox[MAILBOX_ARRAY] = array;
  mailbox[MAILBOX_OFFSET] = offset;
}

export function putList(integers: readonly number[], start = 0): void {
  const { mailbox } = views();
  for (let i = 0; i < integers.length; i++) mailbox[MAILBOX_LIST + start + i] = integers[i] as number;
}

export function takeType(): TypeInfo {
  return typeOfCode(views().mailbox[MAILBOX_TYPE] as number);
}

export function takeDims(): number[] {
  const { mailbox } = views();
  const dims = Array<number>((mailbox[MAILBOX_RANK] as number) | 0);
  for (let axis = 0; axis < dims.length; axis++) {
    // Engines keep a list of small integers in a quicker form than one of doubles.
    const dim = mailbox[MAILBOX_DIMS + axis] as number;
    if (dim < 2 ** 30) dims[axis] = dim | 0;
    else dims[axis] = dim;
  }
  return dims;
}
