/**
 * Wraps `work` so that any number of calls made while it runs lead to one more run, and not to a queue.
 * `area` is marked as busy meanwhile.
 */
export function coalesce(area: HTMLElement, work: () => Promise<void>): () => Promise<void> {
  let isOutdated = false;
  return async () => {
    isOutdated = true;
    if (area.ariaBusy === "true") return;
    area.ariaBusy = "true";
    while (isOutdated) {
      isOutdated = false;
      await work();
    }
    area.ariaBusy = "false";
  };
}
