// A picture or the camera as the input of a detection model: a square of float planes, filled with grey.
import { padImage, readFrame } from "scanpad";
import { messageOf } from "../errors.js";
import { describe } from "../tensors/shape.js";
import { snippet } from "../ui/code-card.js";
import { button, card, element } from "../ui/dom.js";
import { segmentedField, selectField } from "../ui/fields.js";
import { watchCamera } from "./camera.js";
import { type PictureCard, pictureFrame } from "./canvas.js";
import { cameraModuleFor, moduleFor } from "./module.js";
import type { Picture } from "./picture.js";

// The first of each list makes YOLO's letterbox.
const SIZES = ["640", "416", "224"];
const ALIGNMENTS = ["center", "start", "end"] as const;
const FITS = ["contain", "cover", "fill", "none"] as const;
// biome-ignore format: a list
const FILTERS = [
  "opencv-linear", "opencv-nearest", "pillow-bilinear", "pillow-bicubic", "pillow-nearest", "torch-bilinear", "torch-bicubic",
] as const;

const ALPHA_NOTE =
  'Transparent parts are black here: "rgb" drops alpha, as convert("RGB") does in Pillow, and a canvas holds ' +
  "black under them. To keep a dark logo visible, draw it on a light ground first.";

/** The options that the visitor chooses. */
interface Choices {
  size: number;
  fit: (typeof FITS)[number];
  filter: (typeof FILTERS)[number];
  align: (typeof ALIGNMENTS)[number];
}

type Frame = Awaited<ReturnType<typeof readFrame>>;

const PLANES = { background: 114, format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255 } as const;

function callFor({ size, fit, filter, align }: Choices): string {
  const isYolo = fit === FITS[0] && filter === FILTERS[0] && align === ALIGNMENTS[0];
  return `// This is ${isYolo ? "" : "not "}YOLO's letterbox.
const input = padImage(image, {
  size: ${size}, fit: "${fit}", filter: "${filter}", align: "${align}", background: 114,
  format: "rgb", layout: "nchw", type: "float32", scale: 1 / 255,
});`;
}

/** Three square planes of values from 0 to 1, as a picture again. */
function asPicture(planes: Float32Array, size: number): ImageData {
  const picture = new ImageData(size, size);
  const { data } = picture;
  const area = size * size;
  data.fill(255);
  for (let plane = 0; plane < 3; plane++) {
    for (let i = 0; i < area; i++) data[4 * i + plane] = 255 * (planes[plane * area + i] as number);
  }
  return picture;
}

export function createLetterboxCard(): PictureCard {
  let picture: Picture;
  let camera: AbortController | undefined;
  let out = new Float32Array();
  const onInput = refresh;
  const size = segmentedField({ id: "model-size", label: "The model's side", choices: SIZES, onInput });
  const fit = segmentedField({ id: "fit", label: "Fit", choices: FITS, onInput });
  const filter = selectField({ id: "filter", label: "Filter", choices: FILTERS, onInput });
  const align = segmentedField({
    id: "align",
    label: "Where the picture sits",
    choices: ALIGNMENTS,
    onInput,
  });
  const toggle = button("", () => (camera ? camera.abort() : goLive()), { id: "camera" });
  const video = element("video", { playsinline: true, "aria-label": "The camera's picture" });
  const frame = pictureFrame("The model's input");
  const summary = element("p", { id: "letterbox-summary" });
  const time = element("p", { class: "reading", id: "frame-time" });
  const alpha = element("p", { class: "notice", id: "alpha-note" });
  const error = element("p", { class: "error", id: "camera-error", role: "alert" });
  const call = snippet("letterbox-call", "The call that makes the model's input");
  const choices = () =>
    ({ size: Number(size.value), fit: fit.value, filter: filter.value, align: align.value }) as Choices;

  /** Gives the milliseconds that `padImage` took. */
  function draw(image: ImageData | Frame): number {
    const side = Number(size.value);
    if (out.length !== 3 * side * side) out = new Float32Array(3 * side * side);
    const start = performance.now();
    const input = padImage(image, { ...choices(), ...PLANES, out });
    const milliseconds = performance.now() - start;
    const { left, top } = input;
    const width = Math.round(image.width * input.scaleX);
    const height = Math.round(image.height * input.scaleY);
    frame.show(asPicture(out, side), { top, left, right: side - left - width, bottom: side - top - height });
    summary.textContent =
      `One call turns the ${image.width} × ${image.height} picture into ${describe(input)}. ` +
      `There it measures ${width} × ${height}, from left ${left} and top ${top}. ` +
      "toSource(input, box) maps a box that the model finds back to the picture.";
    return milliseconds;
  }

  function refresh(): void {
    toggle.textContent = camera ? "Stop the camera" : "Run it on the camera";
    video.hidden = time.hidden = !camera;
    alpha.textContent = picture.hasTransparency && !camera ? ALPHA_NOTE : "";
    const calls = callFor(choices());
    call.show(camera ? cameraModuleFor(calls) : moduleFor(picture.full, calls));
    if (!camera) draw(picture.full);
  }

  async function goLive(): Promise<void> {
    const session = new AbortController();
    let image: Frame | undefined;
    let count = 0;
    session.signal.addEventListener("abort", () => {
      camera = undefined;
      video.srcObject = null;
      refresh();
    });
    camera = session;
    error.textContent = "";
    time.textContent = "Waiting for the camera…";
    refresh();
    await watchCamera(video, session, async (videoFrame) => {
      const start = performance.now();
      image = await readFrame(videoFrame, image);
      const readMs = performance.now() - start;
      if (session.signal.aborted) return;
      time.textContent = `Frame ${++count}: readFrame ${readMs.toFixed(1)} ms, padImage ${draw(image).toFixed(1)} ms`;
    }).catch((failure) => error.replaceChildren(messageOf(failure)));
  }

  return {
    element: card(
      { id: "letterbox", title: "A letterbox for a model's input", actions: toggle },
      error,
      element("div", { class: "toolbar" }, size.element, fit.element, filter.element, align.element),
      element(
        "div",
        { class: "halves" },
        frame.element,
        element("div", { class: "group" }, summary, alpha, time, video),
      ),
      call.element,
    ),
    show(next) {
      picture = next;
      if (camera) camera.abort();
      else refresh();
    },
  };
}
