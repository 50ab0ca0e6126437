// Messages about the visitor's files. They float, so they are in view wherever the page is scrolled.
import { button, element } from "./dom.js";

const DONE_MS = 5000;

const text = element("p", { id: "status", role: "status" });
const close = button("Close", clearStatus, { class: "button small" });
const bar = element("div", { class: "status" }, text, close);
const stack = element("div", { class: "statuses" }, bar);
let timer: ReturnType<typeof setTimeout> | undefined;

// A screen reader announces changes only in a region that already exists.
document.body.append(stack);

/** A `done` message disappears after a few seconds. The others stay until they are replaced or closed. */
export function showStatus(kind: "working" | "done" | "failed", message: string): void {
  clearTimeout(timer);
  bar.dataset.state = kind;
  text.className = kind === "working" ? "loading" : "";
  text.textContent = message;
  if (kind === "done") timer = setTimeout(clearStatus, DONE_MS);
}

export function clearStatus(): void {
  delete bar.dataset.state;
  text.className = "";
  text.textContent = "";
}

/** Clears a `working` message, and leaves any other that has replaced it. */
export function endWork(): void {
  if (bar.dataset.state === "working") clearStatus();
}

/** Shows a progress bar of its own while `work` runs, which other messages do not replace. */
export async function withProgress(
  label: string,
  work: (onProgress: (fraction: number) => void) => Promise<void>,
): Promise<void> {
  const progress = element("progress", { max: 1, value: 0 });
  const own = element("label", { class: "status", "data-state": "working" }, label, progress);
  stack.prepend(own);
  try {
    await work((fraction) => progress.setAttribute("value", `${fraction}`));
  } finally {
    own.remove();
  }
}
