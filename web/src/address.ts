// The page's address is `#view?name=value`. A fragment needs no server rules and is never sent to one.

/** Browsers refuse a page that rewrites its address too often, as a held key would. */
const WRITE_DELAY_MS = 150;

/** By each view's bare link, the address that it last wrote. */
const latest = new Map<string, string>();
let pending: { from: string; to: string; timer: ReturnType<typeof setTimeout> } | undefined;

export function readAddress(): { view: string; parameters: URLSearchParams } {
  const [view = "", ...query] = location.hash.slice(1).split("?");
  return { view, parameters: new URLSearchParams(query.join("?")) };
}

export function addressOf(view: string, parameters: URLSearchParams): string {
  return new URL(parameters.size > 0 ? `#${view}?${parameters}` : `#${view}`, location.href).href;
}

function writeNow(): void {
  clearTimeout(pending?.timer);
  if (pending?.from === location.href) history.replaceState(null, "", pending.to);
  pending = undefined;
}

/** Replaces the address shortly, unless the visitor has gone to another by then. */
export function writeAddress(view: string, parameters: URLSearchParams): void {
  const to = addressOf(view, parameters);
  latest.set(`#${view}`, to);
  clearTimeout(pending?.timer);
  pending = { from: location.href, to, timer: setTimeout(writeNow, WRITE_DELAY_MS) };
}

/** Starts a new entry in the history, so that Back returns to what is there now. */
export function pushAddress(view: string, parameters: URLSearchParams): void {
  writeNow();
  const to = addressOf(view, parameters);
  if (to !== location.href) history.pushState(null, "", to);
}

/** Makes a view's bare link return to the work that was left there. */
export function returnOnClick(link: HTMLAnchorElement): void {
  link.addEventListener("click", (event) => {
    writeNow();
    const address = latest.get(link.hash);
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    location.assign(address);
  });
}
