// Whether the arrays of a call share memory.

import { invalid } from "../errors/error.js";
import { allocating, byteLengthOf, byteOffsetOf, checkAttached, lengthOf, set } from "../storage/arrays.js";
import type { TypedArray } from "../types.js";
import { type Operand, ownStorage, type Storage } from "./operand.js";

const startOf = ({ allocation, address, data }: Storage): number =>
  allocation || Array.isArray(data) ? address : byteOffsetOf(data);
const endOf = (storage: Storage): number =>
  startOf(storage) + storage.length * (storage.arrayClass.type.bits / 8);

export function overlap(first: Storage, second: Storage): "none" | "same" | "partial" {
  if (first.data === second.data) return first.length > 0 ? "same" : "none";
  return first.owner === second.owner ? overlapInOneBuffer(first, second) : "none";
}

function overlapInOneBuffer(first: Storage, second: Storage): "none" | "same" | "partial" {
  if (Math.max(startOf(first), startOf(second)) >= Math.min(endOf(first), endOf(second))) return "none";
  const same =
    startOf(first) === startOf(second) && endOf(first) === endOf(second) && first.length === second.length;
  return same ? "same" : "partial";
}

/** Whether two arrays would overlap if they were views of one buffer. */
export function sharesOffsets(first: TypedArray, second: TypedArray): boolean {
  const [firstStart, secondStart] = [byteOffsetOf(first), byteOffsetOf(second)];
  const end = Math.min(firstStart + byteLengthOf(first), secondStart + byteLengthOf(second));
  return Math.max(firstStart, secondStart) < end;
}

export const isShared = ({ owner }: Storage): boolean =>
  Object.prototype.toString.call(owner) === "[object SharedArrayBuffer]";

/**
 * The input, or a copy of it if writing `out` might change it. Two SharedArrayBuffer objects may refer to the
 * same memory, which cannot be detected. `inPlace` says that the call may write each element over itself.
 */
export function apartFrom(out: Storage, input: Operand, inPlace = false): Operand {
  const { storage } = input;
  if (out.owner === storage.owner || !isShared(out) || !isShared(storage)) return input;
  const kind = overlapInOneBuffer(out, storage);
  if (kind === "none" || (kind === "same" && inPlace)) return input;
  return copyOf(input);
}

/** The same operand in a new array. Not for strings. */
export function copyOf(input: Operand): Operand {
  const { storage } = input;
  const { arrayClass, length, label } = storage;
  const data = storage.data as TypedArray;
  checkAttached(data, label);
  const copy = allocating(endOf(storage) - startOf(storage), () => new arrayClass.construct(lengthOf(data)));
  set.call(copy, data);
  return { ...input, storage: ownStorage(copy, arrayClass, length, label) };
}

type Holder = { readonly storage: Storage } | undefined;

/**
 * `apartFrom` for many feeds and outs, in linear time. A feed in shared memory is copied if its offsets lie
 * within those that the outs in shared memory span, unless all those outs are in the feed's own buffer.
 */
export function apartFromAll(
  outs: readonly Holder[],
  feeds: readonly (Operand | undefined)[],
): readonly (Operand | undefined)[] {
  const owners = new Set<object>();
  let [start, end] = [Number.POSITIVE_INFINITY, 0];
  for (const out of outs) {
    if (!out || !isShared(out.storage)) continue;
    owners.add(out.storage.owner);
    [start, end] = [Math.min(start, startOf(out.storage)), Math.max(end, endOf(out.storage))];
  }
  if (owners.size === 0) return feeds;
  const isAtRisk = ({ storage }: Operand) =>
    isShared(storage) &&
    (owners.size > 1 || !owners.has(storage.owner)) &&
    startOf(storage) < end &&
    endOf(storage) > start;
  return feeds.map((feed) => (feed && isAtRisk(feed) ? copyOf(feed) : feed));
}

/** Whether one of `outs` is exactly one of `feeds`. Any other overlap with an out is refused. */
export function checkOverlaps(outs: readonly Holder[], feeds: readonly Holder[]): boolean {
  if (outs.length === 0) return false;
  const written = new Set(outs.map((out) => out?.storage));
  const byOwner = new Map<object, Storage[]>();
  for (const holder of [...outs, ...feeds]) {
    if (!holder || holder.storage.length === 0) continue;
    const { owner } = holder.storage;
    if (!byOwner.get(owner)?.push(holder.storage)) byOwner.set(owner, [holder.storage]);
  }

  let overwritesFeed = false;
  for (const storages of byOwner.values()) {
    // Sorted by start, an array need only be compared with the earlier out and the earlier feed that end last.
    const furthest: { out?: Storage; feed?: Storage } = {};
    for (const storage of storages.sort((a, b) => startOf(a) - startOf(b))) {
      const role = written.has(storage) ? "out" : "feed";
      for (const other of role === "out" ? [furthest.out, furthest.feed] : [furthest.out]) {
        const kind = other ? overlap(storage, other) : "none";
        if (kind === "partial" || (kind === "same" && role === "out" && other === furthest.out)) {
          throw invalid(
            `${storage.label} overlaps ${other?.label}; an out must be apart from every other array, or exactly a feed`,
          );
        }
        overwritesFeed ||= kind === "same";
      }
      const rival = furthest[role];
      if (!rival || endOf(storage) > endOf(rival)) furthest[role] = storage;
    }
  }
  return overwritesFeed;
}
