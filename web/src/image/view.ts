import { messageOf } from "../errors.js";
import { button, element } from "../ui/dom.js";
import { filePicker } from "../ui/files.js";
import { type View, viewFrame } from "../ui/view.js";
import { createBlurCard } from "./blur-card.js";
import { createPadCard } from "./pad-card.js";
import { builtInPicture, readPicture } from "./picture.js";

const TEXT = {
  id: "image",
  title: "Borders and blurs",
  lead: "An ImageData is already a tensor. Pad gives it a border, and two running sums make any box blur equally cheap. Drop in your own picture.",
};

export function createView(): View {
  const builtIn = builtInPicture();
  const cards = [createPadCard(builtIn), createBlurCard(builtIn)];
  const source = element("p", { class: "hint", id: "picture-name", role: "status" });
  const error = element("p", { class: "error", id: "picture-error", role: "alert" });

  function describe(name: string, { width, height }: ImageData): void {
    source.textContent = `${name}, at ${width} × ${height} pixels`;
    error.textContent = "";
  }

  function show(name: string, picture: ImageData): void {
    describe(name, picture);
    for (const card of cards) card.show(picture);
  }

  async function open([file]: File[]): Promise<void> {
    try {
      if (file) show(file.name, await readPicture(file));
    } catch (failure) {
      error.textContent = messageOf(failure);
    }
  }

  describe("The built-in picture", builtIn);
  const bar = element(
    "div",
    { class: "chips" },
    filePicker({ id: "picture", label: "Choose a picture", accept: "image/*" }, open),
    button("Use the built-in one", () => show("The built-in picture", builtIn), { id: "built-in" }),
    source,
  );
  const frame = viewFrame(TEXT, bar, error, ...cards.map((card) => card.element));
  return { element: frame, onFiles: open };
}
