// The two ways in which a visitor hands over files.
import { element } from "./dom.js";

type FileHandler = (files: File[]) => void;

export function filePicker(
  options: { id: string; label: string; accept?: string; multiple?: boolean },
  onFiles: FileHandler,
): HTMLElement {
  const { label, ...attributes } = options;
  const input = element("input", { type: "file", class: "unseen", ...attributes });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    // Otherwise picking the same file again, after it has changed on disk, would do nothing.
    input.value = "";
    if (files.length > 0) onFiles(files);
  });
  return element("label", { class: "button" }, input, label);
}

/** While `view` is shown, takes the files that are dropped anywhere on the page. */
export function acceptDrops(view: HTMLElement, onFiles: FileHandler): void {
  const isForView = (event: DragEvent) => view.isConnected && event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!isForView(event)) return;
    event.preventDefault();
    view.classList.add("dropping");
  });
  addEventListener("dragleave", () => view.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    view.classList.remove("dropping");
    if (!isForView(event)) return;
    event.preventDefault();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
}
