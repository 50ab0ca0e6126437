// The wasm memory as JavaScript sees it.

import type { BaseExports } from "../../wasm/base.js";
import { MAILBOX_LENGTH } from "../../wasm/generated/abi.js";
import type { TypedArray } from "../types.js";
import type { ArrayClass } from "./arrays.js";

/** How many of the views that `Views.part` makes are cached: a power of two. */
const CACHED_PARTS = 64;

interface Part {
  readonly arrayClass: ArrayClass;
  readonly address: number;
  readonly length: number;
  readonly view: TypedArray;
}

/** Typed views of the memory, which are valid until it next grows. */
export class Views {
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly words: DataView;
  /** The Mailbox of bindings/abi.h. */
  readonly mailbox: Float64Array;
  /** The address of the Workspace. */
  readonly workspace: number;
  readonly #byClass: (TypedArray | undefined)[] = [];
  readonly #parts = Array<Part | undefined>(CACHED_PARTS).fill(undefined);

  constructor({ memory, mailbox, workspace }: BaseExports) {
    this.buffer = memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new DataView(this.buffer);
    this.mailbox = new Float64Array(this.buffer, mailbox(), MAILBOX_LENGTH);
    this.workspace = workspace();
  }

  /** A view of the whole memory, of the class `arrayClass`. */
  as(arrayClass: ArrayClass): TypedArray {
    const view = this.#byClass[arrayClass.index] ?? new arrayClass.construct(this.buffer);
    this.#byClass[arrayClass.index] = view;
    return view;
  }

  /** A view of `length` elements. Recent views are cached, since a caller in a loop asks for the same few each time. */
  part(arrayClass: ArrayClass, address: number, length: number): TypedArray {
    const slot = (arrayClass.index + length + (length >>> 5) + (address >>> 17)) & (CACHED_PARTS - 1);
    const part = this.#parts[slot];
    if (part?.arrayClass === arrayClass && part.address === address && part.length === length)
      return part.view;
    const view = new arrayClass.construct(this.buffer, address, length);
    this.#parts[slot] = { arrayClass, address, length, view };
    return view;
  }
}

let base: BaseExports;
let current: Views | undefined;
const listeners: (() => void)[] = [];

export function adoptMemory(exports: BaseExports): void {
  current = new Views(exports);
  base = exports;
}

/** The current views. Call this only once the wasm is instantiated. */
export function views(): Views {
  current ??= new Views(base);
  return current;
}

/** Growth detaches the old buffer, which leaves its views empty. */
export function noteGrowth(): void {
  current = undefined;
  for (const listener of listeners) listener();
}

export function onGrowth(listener: () => void): void {
  listeners.push(listener);
}
