import { messageOf } from "../errors.js";
import { button, element } from "../ui/dom.js";
import { filePicker, namesOf } from "../ui/files.js";
import { clearStatus, showStatus } from "../ui/status.js";
import { type View, viewFrame } from "../ui/view.js";
import { createLetterboxCard } from "./letterbox-card.js";
import { createPadCard } from "./pad-card.js";
import { builtInPicture, type Picture, readPicture } from "./picture.js";

const TEXT = {
  id: "image",
  title: "Borders and letterboxes",
  lead: "padImage gives an ImageData a border, or resizes it into a model's input. Drop in your own picture.",
};

/** How the cards' pictures differ from the file's, if they do. */
function changesTo({ width, height, full, preview }: Picture): string {
  const isScaled = (copy: ImageData) => copy.width !== width || copy.height !== height;
  const size = (copy: ImageData) => `${copy.width} × ${copy.height}`;
  return [
    isScaled(preview) && `It is scaled down to ${size(preview)} for the five modes.`,
    isScaled(full) && `It is too large for a canvas, so the letterbox starts from ${size(full)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function createView(): View {
  const builtIn = builtInPicture();
  const cards = [createPadCard(), createLetterboxCard()];
  const source = element("p", { class: "hint", id: "picture-name" });
  const changes = element("p", { class: "hint", id: "picture-changes" });
  /** Counts the visitor's choices, so that a picture that is slow to read gives way to a later one. */
  let choices = 0;

  function show(name: string, picture: Picture): void {
    source.textContent = `${name}, at ${picture.width} × ${picture.height} pixels`;
    changes.textContent = changesTo(picture);
    changes.hidden = changes.textContent === "";
    for (const card of cards) card.show(picture);
  }

  function useBuiltIn(): void {
    choices++;
    clearStatus();
    show("The built-in picture", builtIn);
  }

  async function open([file, ...others]: File[]): Promise<void> {
    if (!file) return;
    const turn = ++choices;
    showStatus("working", `Reading ${file.name}…`);
    try {
      const picture = await readPicture(file);
      if (turn !== choices) return;
      show(file.name, picture);
      const left = others.length > 0 ? ` This view shows one picture, so not ${namesOf(others)}.` : "";
      showStatus("done", `Opened ${file.name}.${left}`);
    } catch (failure) {
      if (turn === choices) showStatus("failed", messageOf(failure));
    }
  }

  useBuiltIn();
  const bar = element(
    "div",
    { class: "chips" },
    filePicker({ id: "picture", label: "Choose a picture", accept: "image/*" }, open),
    button("Use the built-in one", useBuiltIn, { id: "built-in" }),
    source,
    changes,
  );
  return { element: viewFrame(TEXT, bar, ...cards.map((card) => card.element)), onFiles: open };
}
