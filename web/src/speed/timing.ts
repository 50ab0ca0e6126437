/**
 * The mean milliseconds that `action` takes, over a batch of at least `batchMs`. Browsers round their
 * clock to as much as a millisecond, and reading it can cost more than a short call.
 */
export function timePerCall(action: () => unknown, batchMs: number): number {
  const start = performance.now();
  let calls = 0;
  let elapsed = 0;
  while (elapsed < batchMs) {
    for (const end = Math.ceil(calls * 1.5) + 1; calls < end; calls++) action();
    elapsed = performance.now() - start;
  }
  return elapsed / calls;
}

export function median(samples: readonly number[]): number {
  return samples.toSorted((a, b) => a - b)[(samples.length - 1) >> 1] ?? Number.NaN;
}
