// A picture as the input of a detection model: a square of float planes, filled with grey.
import { padImage } from "scanpad";
import { describe } from "../tensors/shape.js";
import { snippet } from "../ui/code-card.js";
import { card, element } from "../ui/dom.js";
import { segmentedField } from "../ui/fields.js";
import { type PictureCard, pictureFrame } from "./canvas.js";

const SIZES = ["640", "416", "224"];
const ALIGNMENTS = ["center", "start", "end"] as const;
const FITS = ["contain", "cover", "fill", "none"] as const;
const FILTERS = ["opencv-linear", "pillow-bilinear", "pillow-bicubic"] as const;

/** The options that the visitor chooses. */
interface Choices {
  size: number;
  fit: (typeof FITS)[number];
  filter: (typeof FILTERS)[number];
  align: (typeof ALIGNMENTS)[number];
}

/** Each figure, and the planes that give its red, green and blue. */
const FIGURES = {
  "All three planes": [0, 1, 2],
  "Plane 0, red": [0, 0, 0],
  "Plane 1, green": [1, 1, 1],
  "Plane 2, blue": [2, 2, 2],
};

function letterbox(image: ImageData, choices: Choices) {
  return padImage(image, {
    ...choices,
    background: 114,
    format: "rgb",
    layout: "nchw",
    type: "float32",
    scale: 1 / 255,
  });
}

function callFor({ size, fit, filter, align }: Choices): string {
  return `const input = padImage(image, {
  size: ${size}, fit: "${fit}", filter: "${filter}", align: "${align}", background: 114,
  format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255,
});`;
}

/** Square planes of values from 0 to 1, as a picture again. */
function asPicture(planes: Float32Array, size: number, shown: readonly number[]): ImageData {
  const picture = new ImageData(size, size);
  const { data } = picture;
  const area = size * size;
  data.fill(255);
  for (const [channel, plane] of shown.entries()) {
    for (let i = 0; i < area; i++) data[4 * i + channel] = 255 * (planes[plane * area + i] as number);
  }
  return picture;
}

export function createLetterboxCard(): PictureCard {
  let picture = new ImageData(1, 1);
  const size = segmentedField({ id: "model-size", label: "The model's side", choices: SIZES, onInput: draw });
  const fit = segmentedField({ id: "fit", label: "Fit", choices: FITS, onInput: draw });
  const filter = segmentedField({ id: "filter", label: "Filter", choices: FILTERS, onInput: draw });
  const align = segmentedField({
    id: "align",
    label: "Where the picture sits",
    choices: ALIGNMENTS,
    onInput: draw,
  });
  const figures = Object.entries(FIGURES).map(([title, planes]) => {
    const frame = pictureFrame(`${title} of the model's input`);
    return { planes, frame, element: element("figure", {}, frame.element, element("figcaption", {}, title)) };
  });
  const summary = element("p", { id: "letterbox-summary" });
  const call = snippet("letterbox-call", "The call that makes the model's input");

  function draw(): void {
    const side = Number(size.value);
    const choices = { size: side, fit: fit.value, filter: filter.value, align: align.value } as Choices;
    const input = letterbox(picture, choices);
    const { left, top } = input;
    const width = Math.round(picture.width * input.scaleX);
    const height = Math.round(picture.height * input.scaleY);
    const margins = { top, left, right: side - left - width, bottom: side - top - height };
    for (const { frame, planes } of figures) frame.show(asPicture(input.data, side, planes), margins);
    summary.textContent =
      `One call turns the ${picture.width} × ${picture.height} picture into ${describe(input)}. ` +
      `There it measures ${width} × ${height}, from left ${left} and top ${top}. ` +
      "toSource(input, box) maps a box that the model finds back to the picture.";
    call.show(callFor(choices));
  }

  return {
    element: card(
      { id: "letterbox", title: "A letterbox for a model's input" },
      element("div", { class: "toolbar" }, size.element, fit.element, filter.element, align.element),
      element(
        "div",
        { class: "figures" },
        figures.map((figure) => figure.element),
      ),
      summary,
      call.element,
    ),
    show(next) {
      picture = next.full;
      draw();
    },
  };
}
