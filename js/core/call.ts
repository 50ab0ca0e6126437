// One call into the wasm: the arrays that it may touch, and its questions about them.
import { checkAttached, lengthOf } from "./arrays.js";
import { disposedError } from "./blocks.js";
import { typeOfCode } from "./data-types.js";
import { invalid } from "./error.js";
import { ARRAY, DIMS, LIST, OFFSET, RANK, TYPE, views } from "./memory.js";
import type { Operand, Storage } from "./operand.js";
import type { Target } from "./target.js";
import { lend } from "./transfer.js";

const NO_STRINGS = [""];
const NO_FEEDS: readonly undefined[] = [];

/** A getter of the caller's may have run since the array was read. */
function checkUnchanged({ label, data, length, block }: Storage): void {
  if (block?.disposed) throw disposedError(label);
  if (block || (Array.isArray(data) ? data.length : lengthOf(data)) === length) return;
  if (!Array.isArray(data)) checkAttached(data, label);
  throw invalid(`${label} was resized during the call`);
}

export class Call {
  /** Why a result could not be opened. It is thrown once the wasm has returned. */
  failure: unknown;
  /** The strings of the operands, whose ids follow those of `pool`. */
  #strings: string[] | undefined;

  constructor(
    readonly targets: readonly Target[],
    readonly feeds: readonly (Operand | undefined)[] = NO_FEEDS,
    readonly pool: readonly string[] = NO_STRINGS,
  ) {}

  stringOf(id: number): string {
    return this.pool[id] ?? (this.#strings?.[id - this.pool.length] as string);
  }

  /** Makes the storage the call's next array, even if it is resident. Gives its number. */
  lend({ data, arrayClass }: Storage): number {
    if (!Array.isArray(data)) return lend(data, arrayClass);
    this.#strings ??= [];
    const strings = this.#strings;
    return lend(
      Uint32Array.from(data, (text) => this.pool.length + strings.push(text) - 1),
      arrayClass,
    );
  }

  putTensor({ storage, type, dims }: Operand): void {
    const { mailbox } = views();
    mailbox[TYPE] = type.code;
    mailbox[RANK] = dims.length;
    for (let axis = 0; axis < dims.length; axis++) mailbox[DIMS + axis] = dims[axis] as number;
    this.#putPlace(storage);
  }

  putList(integers: readonly number[], start = 0): void {
    const { mailbox } = views();
    for (let i = 0; i < integers.length; i++) mailbox[LIST + start + i] = integers[i] as number;
  }

  #putPlace(storage: Storage): void {
    checkUnchanged(storage);
    const { mailbox } = views();
    mailbox[ARRAY] = storage.block ? 0 : this.lend(storage);
    mailbox[OFFSET] = storage.address;
  }

  /** Before the wasm runs, so that `feed` cannot throw. */
  checkFeeds(): void {
    for (const feed of this.feeds) if (feed) checkUnchanged(feed.storage);
  }

  feed(index: number): number {
    const feed = this.feeds[index];
    if (feed) this.putTensor(feed);
    return feed ? 1 : 0;
  }

  open(index: number, finished: number): number {
    const { mailbox } = views();
    const target = this.targets[index] as Target;
    const dims = Array<number>((mailbox[RANK] as number) | 0);
    for (let axis = 0; axis < dims.length; axis++) {
      // Engines keep a list of small integers in a quicker form than one of doubles.
      const dim = mailbox[DIMS + axis] as number;
      if (dim < 2 ** 30) dims[axis] = dim | 0;
      else dims[axis] = dim;
    }
    try {
      target.open(typeOfCode(mailbox[TYPE] as number), dims, finished);
      this.#putPlace(target.storage);
    } catch (error) {
      this.failure = error;
      return -1;
    }
    return target.holds;
  }
}
