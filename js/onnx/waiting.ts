// Waiting for reads: a few at a time, and no longer than the caller wants.

export function throwIfAborted(signals: readonly AbortSignal[]): void {
  for (const signal of signals) if (signal.aborted) throw signal.reason;
}

/** Whether a signal that we were not given has ended a request, as one inside the caller's `fetch` can. */
export function isAbort(error: unknown): boolean {
  return /^(Abort|Timeout)Error$/.test((error as Error | undefined)?.name ?? "");
}

/**
 * Rejects with the reason of the first of `signals` to abort, even if `work` ignores the signal that it
 * is given. No listener stays behind, since one signal may serve a whole app.
 */
export function abortable<T>(
  signals: readonly AbortSignal[],
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const controller = new AbortController();
  let check: () => void;
  return new Promise<T>((resolve, reject) => {
    check = () => {
      const aborted = signals.find((signal) => signal.aborted);
      if (!aborted) return;
      reject(aborted.reason);
      controller.abort(aborted.reason);
    };
    for (const signal of signals) signal.addEventListener("abort", check);
    check();
    work(controller.signal).then(resolve, reject);
  }).finally(() => {
    for (const signal of signals) signal.removeEventListener("abort", check);
  });
}

/** As many connections as browsers open to one server. */
const MOST_AT_ONCE = 6;

/** Gives a function that runs a read as `abortable` does, once its turn has come. */
export function newQueue(): typeof abortable {
  const waiting: (() => void)[] = [];
  let unfinished = 0;
  return async (signals, work) => {
    if (++unfinished > MOST_AT_ONCE) await new Promise<void>((resume) => waiting.push(resume));
    try {
      return await abortable(signals, work);
    } finally {
      unfinished--;
      waiting.shift()?.();
    }
  };
}
