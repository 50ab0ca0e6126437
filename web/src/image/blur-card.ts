// A box blur from an integral image, with its time at every radius that has been tried.
import { timePerCall } from "../timing.js";
import { lineChart } from "../ui/chart.js";
import { card, element } from "../ui/dom.js";
import { sliderField } from "../ui/fields.js";
import { boxBlur, integralImage } from "./box-blur.js";
import { oncePerFrame, pictureCanvas, showPicture } from "./canvas.js";

const RADII = [1, 2, 4, 8, 16, 32, 64, 128];
const SWEEPS = 4;
const BATCH_MS = 10;

function statistic(id: string, label: string) {
  const value = element("dd", { id });
  return { element: element("div", {}, element("dt", {}, label), value), value };
}

export function createBlurCard(first: ImageData): { element: HTMLElement; show(picture: ImageData): void } {
  let picture = first;
  let sweeps = 0;
  /** By radius. A busy machine only ever adds time, so the least is the truest. */
  const best = new Map<number, { scanMs: number; blurMs: number }>();

  const onInput = oncePerFrame(draw);
  const radius = sliderField({ id: "radius", label: "Radius", min: 1, max: 128, value: 8, onInput });
  const canvas = pictureCanvas("The blurred picture");
  const area = statistic("blur-area", "Pixels in each mean");
  const scanTime = statistic("scan-time", "Integral image");
  const blurTime = statistic("blur-time", "Four look-ups a pixel");
  const chart = lineChart({
    description: "The time of the whole blur against its radius",
    xTitle: "radius in pixels",
    yTitle: "milliseconds for the whole blur, best so far",
    yScale: "linear",
    xTicks: RADII,
    formatX: String,
  });

  function measure(size: number) {
    const out = new ImageData(picture.width, picture.height);
    const integral = integralImage(picture);
    const least = (action: () => unknown, earlier = Infinity) =>
      Math.min(timePerCall(action, BATCH_MS), earlier);
    const scanMs = least(() => integralImage(picture), best.get(size)?.scanMs);
    const blurMs = least(() => boxBlur(integral, size, out), best.get(size)?.blurMs);
    best.set(size, { scanMs, blurMs });
    const points = [...best].map(([x, times]) => ({ x, y: times.scanMs + times.blurMs }));
    chart.show([{ key: "scanpad", points: points.sort((a, b) => a.x - b.x) }]);
    return { out, scanMs, blurMs };
  }

  function draw(): void {
    const size = Number(radius.value);
    const { out, scanMs, blurMs } = measure(size);
    showPicture(canvas, out);
    area.value.textContent = ((2 * size + 1) ** 2).toLocaleString("en");
    scanTime.value.textContent = `${scanMs.toFixed(1)} ms`;
    blurTime.value.textContent = `${blurMs.toFixed(1)} ms`;
  }

  /** Fills the chart a point at a time, so that the page keeps answering. */
  async function sweep(): Promise<void> {
    const turn = ++sweeps;
    chart.element.ariaBusy = "true";

    for (const size of Array.from({ length: SWEEPS }, () => RADII).flat()) {
      await new Promise((resolve) => setTimeout(resolve, BATCH_MS));
      if (turn !== sweeps) return;
      measure(size);
    }
    draw();
    chart.element.ariaBusy = "false";
  }

  function restart(): void {
    best.clear();
    draw();
    void sweep();
  }

  restart();
  const call = 'cumsum(image, { axis: [0, 1], type: "uint32", includeInitial: true })';
  const statistics = element("dl", { class: "statistics" }, area.element, scanTime.element, blurTime.element);
  return {
    element: card(
      {
        id: "blur",
        title: "A box blur that costs the same at any radius",
        actions: element("code", { class: "call" }, call),
      },
      element(
        "div",
        { class: "halves" },
        element("div", { class: "frame" }, canvas),
        element("div", { class: "group" }, radius.element, statistics, chart.element),
      ),
    ),
    show(next) {
      picture = next;
      restart();
    },
  };
}
