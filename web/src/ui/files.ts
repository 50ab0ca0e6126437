// Choosing, dropping and downloading files.
import { inWords } from "../tensors/shape.js";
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

/** Takes the files that are dropped anywhere on the page, so that the browser does not navigate to them. */
export function acceptDrops(onFiles: FileHandler): void {
  const { classList } = document.body;
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", () => classList.remove("dropping"));
  addEventListener("drop", (event) => {
    classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    onFiles([...(event.dataTransfer?.files ?? [])]);
  });
}

export function namesOf(files: readonly File[]): string {
  return inWords(files.map(({ name }) => name));
}

/** Long enough for any browser to have started the download. */
const DOWNLOAD_MS = 60_000;

export function download(file: File): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
