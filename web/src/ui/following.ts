/**
 * Wraps `work` so that it follows typing: any number of calls while it is under way lead to one more,
 * and not to a queue of them. `area` is marked as busy meanwhile.
 */
export function following(area: HTMLElement, work: () => Promise<void>): () => Promise<void> {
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
