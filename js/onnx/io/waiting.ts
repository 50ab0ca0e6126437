// Aborting reads, and limiting how many run at once.

export function throwIfAborted(signals: readonly AbortSignal[]): void {
  for (const signal of signals) if (signal.aborted) throw signal.reason;
}

/** Whether `error` comes from an AbortSignal, such as a timeout inside the caller's own `fetch`. */
export function isAbort(error: unknown): boolean {
  return /^(Abort|Timeout)Error$/.test((error as Error | undefined)?.name ?? "");
}

/**
 * Rejects with the reason of the first of `signals` to abort, even if `work` ignores the signal that it
 * is given. It removes its listeners afterwards, since one signal may serve a whole app.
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
const MAX_AT_ONCE = 6;

/** Returns a version of `abortable` that runs at most MAX_AT_ONCE reads at a time, and queues the others. */
export function newQueue(): typeof abortable {
  const waiting: (() => void)[] = [];
  let unfinished = 0;
  return async (signals, work) => {
    if (++unfinished > MAX_AT_ONCE) await new Promise<void>((resume) => waiting.push(resume));
    try {
      return await abortable(signals, work);
    } finally {
      unfinished--;
      waiting.shift()?.();
    }
  };
}
