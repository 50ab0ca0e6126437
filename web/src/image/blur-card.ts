// A box blur from an integral image, with its time across the radii.
import { timePerCall } from "../timing.js";
import { lineChart } from "../ui/chart.js";
import { snippet } from "../ui/code-card.js";
import { card, element } from "../ui/dom.js";
import { sliderField } from "../ui/fields.js";
import { boxBlur, integralImage } from "./box-blur.js";
import { oncePerFrame, type PictureCard, pictureFrame } from "./canvas.js";

const RADII = [1, 2, 4, 8, 16, 32, 64, 128];
const SWEEPS = 5;
const BATCH_MS = 10;

/** The first radius is this share of the picture's longer side. */
const FIRST_RADIUS = 1 / 80;

const CALL = 'const integral = cumsum(image, { axis: [0, 1], type: "uint32", includeInitial: true });';

function statistic(id: string, label: string) {
  const value = element("dd", { id }, "–");
  return { element: element("div", {}, element("dt", {}, label), value), value };
}

function formatTime(milliseconds: number): string {
  return `${milliseconds.toLocaleString("en", { maximumSignificantDigits: 2 })} ms`;
}

export function createBlurCard(): PictureCard {
  let picture = new ImageData(1, 1);
  let sweeps = 0;

  const radius = sliderField({ id: "radius", label: "Radius", onInput: oncePerFrame(draw) });
  const frame = pictureFrame("The blurred picture");
  const area = statistic("blur-area", "Most pixels in a mean");
  const scanTime = statistic("scan-time", "Integral image");
  const blurTime = statistic("blur-time", "Four look-ups a pixel");
  const chart = lineChart({
    description: "The time of the whole blur against its radius",
    xTitle: "radius in pixels",
    yTitle: `milliseconds for the whole blur, best of ${SWEEPS}`,
    yScale: "linear",
    xTicks: RADII,
    formatX: String,
  });

  function draw(): void {
    const size = Number(radius.value);
    const out = new ImageData(picture.width, picture.height);
    boxBlur(integralImage(picture), size, out);
    frame.show(out);
    // A window is cut off at the picture's edges.
    const within = (side: number) => Math.min(2 * size + 1, side);
    area.value.textContent = (within(picture.width) * within(picture.height)).toLocaleString("en");
  }

  /**
   * Times every radius equally often and in turn, or the chart would show how the machine's load varies.
   * Load only adds time, so each radius keeps its shortest. The waits between timings keep the page responsive.
   */
  async function sweep(): Promise<void> {
    const turn = ++sweeps;
    const [integral, out] = [integralImage(picture), new ImageData(picture.width, picture.height)];
    const blurs = RADII.map((size) => ({ size, ms: Infinity }));
    let scanMs = Infinity;
    chart.show([]);
    chart.element.ariaBusy = "true";
    for (let round = 0; round < SWEEPS; round++) {
      for (const blur of blurs) {
        await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
        if (turn !== sweeps) return;
        blur.ms = Math.min(
          blur.ms,
          timePerCall(() => boxBlur(integral, blur.size, out), BATCH_MS),
        );
      }
      scanMs = Math.min(
        scanMs,
        timePerCall(() => integralImage(picture), BATCH_MS),
      );
      chart.show([{ key: "scanpad", points: blurs.map(({ size, ms }) => ({ x: size, y: scanMs + ms })) }]);
      scanTime.value.textContent = formatTime(scanMs);
      blurTime.value.textContent = formatTime(Math.min(...blurs.map(({ ms }) => ms)));
    }
    chart.element.ariaBusy = "false";
  }

  const call = snippet("blur-call", "The call that makes the integral image");
  call.show(CALL);
  const statistics = element("dl", { class: "statistics" }, area.element, scanTime.element, blurTime.element);
  const figures = element("div", { class: "group" }, radius.element, statistics, chart.element);
  return {
    element: card(
      { id: "blur", title: "A box blur that costs the same at any radius" },
      element("div", { class: "halves" }, frame.element, figures),
      call.element,
    ),
    show(next) {
      picture = next.preview;
      const value = Math.ceil(Math.max(picture.width, picture.height) * FIRST_RADIUS);
      radius.reset({ min: 1, max: Math.max(...RADII), value });
      draw();
      void sweep();
    },
  };
}
