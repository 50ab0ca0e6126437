// One message about the visitor's files. It floats, so it is in view wherever the page is scrolled.
import { button, element } from "./dom.js";

const DONE_MS = 5000;

const text = element("p", { id: "status", role: "status" });
const close = button("Close", clearStatus, { class: "button small" });
const bar = element("div", { class: "status" }, text, close);
let timer: ReturnType<typeof setTimeout> | undefined;

// A screen reader announces changes only to a region that was there before them.
document.body.append(bar);

/** `done` goes by itself. The others stay until they are replaced or closed. */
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

/** For work whose success needs no message. It leaves one that has come meanwhile. */
export function endWork(): void {
  if (bar.dataset.state === "working") clearStatus();
}
