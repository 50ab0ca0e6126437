// Strided copies between byte arrays. C++ decides what goes where; this only moves bytes.

/** A strided copy: `rows` rows, each of `count` runs that are `bytes` long. The steps are in bytes. */
export interface Runs {
  readonly bytes: number;
  readonly count: number;
  readonly toStep: number;
  readonly fromStep: number;
  readonly rows: number;
  readonly toRowStep: number;
  readonly fromRowStep: number;
}

/**
 * Firefox runs `to.set(from.subarray(...))` without making the view, five times as fast as with a
 * constructor. Other engines take two thirds as long with the constructor. Only Firefox has `InternalError`.
 */
const ELIDES_SUBARRAYS = "InternalError" in globalThis;

/**
 * For Host::BreakEvenRowBytes: the row size from which a pad copies rows straight from array to array, and not
 * through a window. It is a little above the size at which both are equally fast, since copying short rows
 * directly loses much, while sending long rows through a window loses little.
 */
export const BREAK_EVEN_ROW_BYTES = ELIDES_SUBARRAYS ? 768 : 1536;

/** Shorter runs are moved faster by a loop than by `set` or `copyWithin`. */
export const MIN_BULK_RUN_BYTES = 48;

// Each loop has a function of its own, so that engines optimise it alone. They move integers, so that no
// NaN is changed on the way.

function moveWords(to: DataView, toAt: number, from: DataView, fromAt: number, runs: Runs): void {
  const { count, toStep, fromStep } = runs;
  for (let i = 0; i < count; i++, toAt += toStep, fromAt += fromStep)
    to.setInt32(toAt, from.getInt32(fromAt, true), true);
}

function moveBytes(to: DataView, toAt: number, from: DataView, fromAt: number, runs: Runs): void {
  const { count, toStep, fromStep } = runs;
  for (let i = 0; i < count; i++, toAt += toStep, fromAt += fromStep) to.setInt8(toAt, from.getInt8(fromAt));
}

/** Copies one row of short runs, in a pass for each word or byte of a run. The last word may overlap the one before. */
export function moveShortRuns(to: DataView, toAt: number, from: DataView, fromAt: number, runs: Runs): void {
  const { bytes } = runs;
  if (bytes < 4) {
    for (let at = 0; at < bytes; at++) moveBytes(to, toAt + at, from, fromAt + at, runs);
    return;
  }
  for (let at = 0; at < bytes - 4; at += 4) moveWords(to, toAt + at, from, fromAt + at, runs);
  moveWords(to, toAt + bytes - 4, from, fromAt + bytes - 4, runs);
}

function moveWithin(array: Uint8Array, toAt: number, fromAt: number, runs: Runs): void {
  const { bytes, count, toStep, fromStep } = runs;
  for (let i = 0; i < count; i++, toAt += toStep, fromAt += fromStep)
    array.copyWithin(toAt, fromAt, fromAt + bytes);
}

function moveSubarrays(to: Uint8Array, toAt: number, from: Uint8Array, fromAt: number, runs: Runs): void {
  const { bytes, count, toStep, fromStep } = runs;
  for (let i = 0; i < count; i++, toAt += toStep, fromAt += fromStep)
    to.set(from.subarray(fromAt, fromAt + bytes), toAt);
}

function moveViews(to: Uint8Array, toAt: number, from: Uint8Array, fromAt: number, runs: Runs): void {
  const { bytes, count, toStep, fromStep } = runs;
  const { buffer, byteOffset } = from;
  let run = new Uint8Array(buffer, byteOffset + fromAt, bytes);
  for (let i = 1; i < count; i++, toAt += toStep) {
    to.set(run, toAt);
    if (fromStep !== 0) run = new Uint8Array(buffer, byteOffset + fromAt + i * fromStep, bytes);
  }
  to.set(run, toAt);
}

/** Copies one row of runs that are at least MIN_BULK_RUN_BYTES long. */
export function moveLongRuns(
  to: Uint8Array,
  toAt: number,
  from: Uint8Array,
  fromAt: number,
  runs: Runs,
): void {
  if (to === from) moveWithin(to, toAt, fromAt, runs);
  else (ELIDES_SUBARRAYS ? moveSubarrays : moveViews)(to, toAt, from, fromAt, runs);
}

/** Copies one run between two arrays. */
export function moveRun(to: Uint8Array, toAt: number, from: Uint8Array, fromAt: number, bytes: number): void {
  if (ELIDES_SUBARRAYS) to.set(from.subarray(fromAt, fromAt + bytes), toAt);
  else to.set(new Uint8Array(from.buffer, from.byteOffset + fromAt, bytes), toAt);
}
