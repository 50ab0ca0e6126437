// The page's address is `#view?name=value`. A fragment needs no server rules and is never sent to one.

/** Browsers refuse a page that rewrites its address too often, as a held key would. */
const WRITE_DELAY_MS = 150;

let pendingWrite: ReturnType<typeof setTimeout> | undefined;

export function readAddress(): { view: string; parameters: URLSearchParams } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, parameters: new URLSearchParams(query.join("?")) };
}

export function addressOf(view: string, parameters: URLSearchParams): string {
  return new URL(parameters.size > 0 ? `#${view}?${parameters}` : `#${view}`, location.href).href;
}

/** Replaces the address shortly, unless the visitor has gone to another by then. */
export function writeAddress(view: string, parameters: URLSearchParams): void {
  const from = location.href;
  clearTimeout(pendingWrite);
  pendingWrite = setTimeout(() => {
    if (location.href === from) history.replaceState(null, "", addressOf(view, parameters));
  }, WRITE_DELAY_MS);
}
