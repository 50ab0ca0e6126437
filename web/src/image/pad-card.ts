// One picture under the five modes, side by side.
import { type PadMode, padImage } from "scanpad";
import { PAD_MODE_NAMES, PAD_MODES } from "../pad-modes.js";
import { formatList } from "../tensors/shape.js";
import { snippet } from "../ui/code-card.js";
import { card, element } from "../ui/dom.js";
import { colorField, sliderField } from "../ui/fields.js";
import { type Margins, type PictureCard, pictureFrame } from "./canvas.js";
import { moduleFor } from "./module.js";
import type { Picture } from "./picture.js";

/** Even a tiny picture can be given a border of several repeats. */
const MIN_REACH = 16;

function createFigure(mode: PadMode) {
  const frame = pictureFrame(`The picture padded in ${mode} mode`);
  const caption = element("figcaption", {}, element("b", {}, mode), PAD_MODES[mode].rule);
  return {
    element: element("figure", { "data-mode": mode }, frame.element, caption),
    show(picture: ImageData, pads: Margins, fill: number[]): void {
      const value = mode === "constant" ? fill : undefined;
      const { data, width, height } = padImage(picture, { pads, mode, value });
      frame.show(new ImageData(data, width, height), pads);
    },
  };
}

function callsFor(pads: Margins, fill: number[]): string {
  const sides = Object.entries(pads).map(([side, amount]) => `${side}: ${amount}`);
  return [
    `const pads = { ${sides.join(", ")} };`,
    `const filled = padImage(image, { pads, value: ${formatList(fill)} });`,
    'const mirrored = padImage(image, { pads, mode: "reflect" }); // or "edge", "symmetric", "wrap"',
  ].join("\n");
}

function cropProblem({ width, height }: Picture, { top, right, bottom, left }: Margins): string {
  const kept = (side: number, before: number, after: number) =>
    side + Math.min(before, 0) + Math.min(after, 0);
  if (kept(height, top, bottom) <= 0) return "Top and Bottom crop away every row of the picture.";
  return kept(width, left, right) <= 0 ? "Left and Right crop away every column of the picture." : "";
}

export function createPadCard(): PictureCard {
  let picture: Picture;
  let frame = 0;
  const onInput = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
  const slider = (label: string) => sliderField({ id: label.toLowerCase(), label, onInput });
  const [top, bottom, left, right] = [slider("Top"), slider("Bottom"), slider("Left"), slider("Right")];
  const colour = colorField({ id: "fill", label: "Fill", onInput });
  colour.value = "#a5b4fc";
  const figures = PAD_MODE_NAMES.map(createFigure);
  const row = element(
    "div",
    { class: "figures" },
    figures.map((figure) => figure.element),
  );
  const error = element("p", { class: "error", id: "crop-error", role: "alert" });
  const call = snippet("pad-call", "The calls that pad the picture");

  function draw(): void {
    const { width, height, preview } = picture;
    // Rounded up, so that a thin border does not vanish, and a crop leaves some of the preview.
    const scaled = (across: number, down: number): Margins => ({
      top: Math.ceil((Number(top.value) * down) / height),
      right: Math.ceil((Number(right.value) * across) / width),
      bottom: Math.ceil((Number(bottom.value) * down) / height),
      left: Math.ceil((Number(left.value) * across) / width),
    });
    const pads = scaled(width, height);
    const fill = [...[1, 3, 5].map((at) => Number.parseInt(colour.value.slice(at, at + 2), 16)), 255];
    error.textContent = cropProblem(picture, pads);
    row.classList.toggle("stale", error.textContent !== "");
    if (error.textContent) return;
    for (const figure of figures) figure.show(preview, scaled(preview.width, preview.height), fill);
    call.show(moduleFor(picture, callsFor(pads, fill)));
  }

  const controls = [top, bottom, left, right, colour].map((field) => field.element);
  return {
    element: card(
      { id: "padding", title: "The five modes" },
      element("div", { class: "sliders" }, controls),
      error,
      row,
      call.element,
    ),
    show(next) {
      picture = next;
      const { width, height } = picture;
      const range = {
        max: Math.max(width, height, MIN_REACH),
        value: Math.ceil(Math.min(width, height) / 2),
      };
      for (const side of [top, bottom]) side.reset({ ...range, min: -Math.ceil(height / 2) });
      for (const side of [left, right]) side.reset({ ...range, min: -Math.ceil(width / 2) });
      draw();
    },
  };
}
