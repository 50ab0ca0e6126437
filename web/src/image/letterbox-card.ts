// A picture as the input of a detection model: a square of float planes, filled with grey.
import { padImage } from "scanpad";
import { describe } from "../tensors/shape.js";
import { snippet } from "../ui/code-card.js";
import { card, element } from "../ui/dom.js";
import { segmentedField } from "../ui/fields.js";
import { type PictureCard, pictureFrame } from "./canvas.js";
import { scaledTo } from "./picture.js";

const SIZES = ["640", "416", "224"];
const ALIGNMENTS = ["center", "start", "end"] as const;
type Alignment = (typeof ALIGNMENTS)[number];

/** Each figure, and the planes that give its red, green and blue. */
const FIGURES = {
  "All three planes": [0, 1, 2],
  "Plane 0, red": [0, 0, 0],
  "Plane 1, green": [1, 1, 1],
  "Plane 2, blue": [2, 2, 2],
};

function letterbox(image: ImageData, size: number, align: Alignment) {
  return padImage(image, {
    size,
    align,
    format: "rgb",
    layout: "nchw",
    type: "float32",
    scale: 1 / 255,
    value: 114 / 255,
  });
}

function callFor(size: number, align: Alignment): string {
  return `const input = padImage(image, {
  size: ${size}, align: "${align}", value: 114 / 255,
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
    const [side, alignment] = [Number(size.value), align.value as Alignment];
    const image = scaledTo(picture, side);
    const input = letterbox(image, side, alignment);
    const { left, top } = input;
    const margins = { top, left, right: side - left - image.width, bottom: side - top - image.height };
    for (const { frame, planes } of figures) frame.show(asPicture(input.data, side, planes), margins);
    summary.textContent =
      `A canvas scales the picture to ${image.width} × ${image.height}. One call then makes it ${describe(input)}, ` +
      `and says that it starts at left ${left} and top ${top}: subtract those from the boxes that the model finds.`;
    call.show(callFor(side, alignment));
  }

  return {
    element: card(
      { id: "letterbox", title: "A letterbox for a model's input" },
      element("div", { class: "toolbar" }, size.element, align.element),
      element(
        "div",
        { class: "figures" },
        figures.map((figure) => figure.element),
      ),
      summary,
      call.element,
    ),
    show(next) {
      picture = next;
      draw();
    },
  };
}
