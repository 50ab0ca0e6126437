import { button } from "./dom.js";

const FEEDBACK_MS = 1500;

/** A button that puts `text()` on the clipboard, and says whether that worked. */
export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const control = button(label, copy, { class: "button small", "aria-live": "polite" });

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = "Copied";
    } catch {
      control.textContent = "The browser refused to copy";
    }
    setTimeout(() => control.replaceChildren(label), FEEDBACK_MS);
  }
  return control;
}
