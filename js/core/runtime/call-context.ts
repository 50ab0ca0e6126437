// The state of one call into the wasm: the arrays that it may copy to and from, and its callbacks.

import { invalid } from "../errors/error.js";
import { disposedError } from "../storage/allocations.js";
import { checkAttached, lengthOf } from "../storage/arrays.js";
import type { Operand, Storage } from "../tensor/operand.js";
import type { Target } from "../tensor/target.js";
import { putByteRef, putLayout, takeDims, takeType } from "./mailbox.js";
import { HostArrays } from "./transfer.js";

const NO_STRINGS = [""];
const NO_FEEDS: readonly undefined[] = [];

/** A user's getter may have resized, detached or disposed of the array since it was read. */
function checkUnchanged({ label, data, length, allocation }: Storage): void {
  if (allocation?.disposed) throw disposedError(label);
  if (allocation || (Array.isArray(data) ? data.length : lengthOf(data)) === length) return;
  if (!Array.isArray(data)) checkAttached(data, label);
  throw invalid(`${label} was resized during the call`);
}

export class CallContext {
  readonly arrays = new HostArrays();
  /** The error that `open` caught. It is thrown once the wasm has returned. */
  failure: unknown;
  /** The strings of the operands, whose ids follow those of `pool`. */
  #strings: string[] | undefined;

  constructor(
    readonly targets: readonly Target[] = [],
    readonly feeds: readonly (Operand | undefined)[] = NO_FEEDS,
    readonly pool: readonly string[] = NO_STRINGS,
  ) {}

  stringOf(id: number): string {
    return this.pool[id] ?? (this.#strings?.[id - this.pool.length] as string);
  }

  /** Lets the wasm copy to and from the array, and returns the number by which the wasm knows it. */
  register({ data, arrayClass }: Storage): number {
    if (!Array.isArray(data)) return this.arrays.add(data, arrayClass);
    this.#strings ??= [];
    const strings = this.#strings;
    return this.arrays.add(
      Uint32Array.from(data, (text) => this.pool.length + strings.push(text) - 1),
      arrayClass,
    );
  }

  /** Puts a tensor in the mailbox, and registers its array unless it is resident. */
  putTensor({ storage, type, dims }: Operand): void {
    putLayout(type, dims);
    this.#putByteRef(storage);
  }

  #putByteRef(storage: Storage): void {
    checkUnchanged(storage);
    putByteRef(storage.allocation ? 0 : this.register(storage), storage.address);
  }

  /** Call this before the wasm runs, so that `feed` cannot throw through it. */
  checkFeeds(): void {
    for (const feed of this.feeds) if (feed) checkUnchanged(feed.storage);
  }

  /** Called by the wasm: puts a model's feed in the mailbox. Gives 0 if there is none. */
  feed(index: number): number {
    const feed = this.feeds[index];
    if (feed) this.putTensor(feed);
    return feed ? 1 : 0;
  }

  /** Called by the wasm: finds room for the result in the mailbox. Gives `Target.holds`, or -1. */
  open(index: number, finished: number): number {
    const target = this.targets[index] as Target;
    try {
      target.open(takeType(), takeDims(), finished);
      this.#putByteRef(target.storage);
    } catch (error) {
      this.failure = error;
      return -1;
    }
    return target.holds;
  }
}
