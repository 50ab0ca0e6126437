// One picture under the five modes, side by side.
import { type PadMode, pad } from "scanpad";
import { messageOf } from "../errors.js";
import { PAD_MODE_NAMES, PAD_MODES } from "../pad-modes.js";
import { card, element } from "../ui/dom.js";
import { checkField, colorField, type Field, sliderField } from "../ui/fields.js";
import { oncePerFrame, pictureCanvas, showPicture } from "./canvas.js";

import { coarsen } from "./picture.js";

/** The side of a big pixel. */
const BLOCK = 56;

type Pair = [before: number, after: number];
type Pads = [rows: Pair, columns: Pair];

function padded(picture: ImageData, pads: Pads, mode: PadMode, colour: string): ImageData {
  const rgb = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  const value = mode === "constant" ? [...rgb, 255] : undefined;
  const { data, dims } = pad(picture, pads, { axes: [0, 1], mode, value });
  const [height = 0, width = 0] = dims;
  if (data.length === 0) throw new Error("The crop leaves nothing of the picture.");
  return new ImageData(data, width, height);
}

function createFigure(mode: PadMode) {
  const canvas = pictureCanvas(`The picture padded in ${mode} mode`);
  const outline = element("div", { class: "outline" });
  const frame = element("div", { class: "frame" }, canvas, outline);
  const error = element("p", { class: "error" });
  const caption = element("figcaption", {}, element("b", {}, mode), PAD_MODES[mode].rule);
  return {
    element: element("figure", { "data-mode": mode }, frame, error, caption),
    show(picture: ImageData, pads: Pads, colour: string): void {
      try {
        const result = padded(picture, pads, mode, colour);
        const [[top, bottom], [left, right]] = pads;
        const share = (amount: number, side: number) => `${(100 * Math.max(amount, 0)) / side}%`;
        const { width, height } = result;
        showPicture(canvas, result);
        outline.style.inset = [
          share(top, height),
          share(right, width),
          share(bottom, height),
          share(left, width),
        ].join(" ");
        error.textContent = "";
      } catch (failure) {
        error.textContent = messageOf(failure);
      }
      frame.hidden = error.textContent !== "";
    },
  };
}

export function createPadCard(first: ImageData): { element: HTMLElement; show(picture: ImageData): void } {
  let picture = first;
  const onInput = oncePerFrame(draw);
  const slider = (label: string, value: number) =>
    sliderField({ id: label.toLowerCase(), label, min: -200, max: 600, value, onInput });
  const [top, bottom, left, right] = [
    slider("Top", 220),
    slider("Bottom", 220),
    slider("Left", 220),
    slider("Right", 220),
  ];
  const colour = colorField({ id: "fill", label: "Fill", onInput });
  colour.value = "#a5b4fc";
  const bigPixels = checkField({
    id: "big-pixels",
    label: "Big pixels, to tell reflect from symmetric",
    onInput,
  });
  const figures = PAD_MODE_NAMES.map(createFigure);
  const call = element("code", { class: "call" });

  function draw(): void {
    const block = bigPixels.value ? BLOCK : 1;
    const amount = ({ value }: Field) => Math.round(Number(value) / block);
    const pads: Pads = [
      [amount(top), amount(bottom)],
      [amount(left), amount(right)],
    ];
    const shown = block > 1 ? coarsen(picture, block) : picture;
    for (const figure of figures) figure.show(shown, pads, colour.value);
    call.textContent = `pad(image, ${JSON.stringify(pads).replaceAll(",", ", ")}, { axes: [0, 1], mode })`;
  }

  onInput();
  const controls = [top, bottom, left, right, colour].map((field) => field.element);
  return {
    element: card(
      { id: "padding", title: "The five modes", actions: call },
      element("div", { class: "sliders" }, controls),
      element(
        "div",
        { class: "figures" },
        figures.map((figure) => figure.element),
      ),
      bigPixels.element,
    ),
    show(next) {
      picture = next;
      onInput();
    },
  };
}
