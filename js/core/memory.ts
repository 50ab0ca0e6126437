// The wasm memory as JavaScript sees it: its views, and the mailbox of bindings/js_host.h.
import type { TypedArray } from "../types.js";
import type { Exports } from "../wasm/glue.js";
import { MAX_RANK } from "./arguments.js";
import type { ArrayClass } from "./arrays.js";

/** Indices into the mailbox. */
export const TYPE = 0;
export const ARRAY = 1;
export const OFFSET = 2;
export const RANK = 3;
export const DIMS = 4;
export const LIST = DIMS + MAX_RANK;

/** Views that hold until the memory next grows. */
export class Views {
  readonly buffer: ArrayBuffer;
  readonly mailbox: Float64Array;
  readonly #byClass: (TypedArray | undefined)[] = [];
  #part: TypedArray | undefined;
  #partClass: ArrayClass | undefined;
  #partAddress = 0;
  #partLength = 0;

  constructor(
    readonly bytes: Uint8Array<ArrayBuffer>,
    mailboxAddress: number,
  ) {
    this.buffer = bytes.buffer;
    this.mailbox = new Float64Array(this.buffer, mailboxAddress, LIST + 3 * MAX_RANK);
  }

  /** The whole memory as that class. */
  as(arrayClass: ArrayClass): TypedArray {
    const view = this.#byClass[arrayClass.index] ?? new arrayClass.construct(this.buffer);
    this.#byClass[arrayClass.index] = view;
    return view;
  }

  /** The latest part is kept, since a caller in a loop asks for the same one each time. */
  part(arrayClass: ArrayClass, address: number, length: number): TypedArray {
    if (this.#partClass !== arrayClass || this.#partAddress !== address || this.#partLength !== length) {
      this.#part = new arrayClass.construct(this.buffer, address, length);
      this.#partClass = arrayClass;
      this.#partAddress = address;
      this.#partLength = length;
    }
    return this.#part as TypedArray;
  }
}

let exports: Exports;
let mailboxAddress: number;
let current: Views | undefined;

export function adoptMemory(instance: Exports): void {
  exports = instance;
  mailboxAddress = instance.mailbox();
}

/** Only once the wasm is instantiated. */
export function views(): Views {
  // Growth detaches the old buffer, which leaves its views empty.
  if (!current?.bytes.length) current = new Views(exports.HEAPU8, mailboxAddress);
  return current;
}
