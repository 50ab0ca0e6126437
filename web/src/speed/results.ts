// The measurements so far, as a chart and as a table.
import { lineChart } from "../ui/chart.js";
import { card, element, scroller, setChildren, svg, table } from "../ui/dom.js";
import { CONTENDERS, type Contender, formatSize, type Measurement, SIZES } from "./protocol.js";
import { standingAt } from "./verdict.js";

const LABELS: Record<Contender, string> = { scanpad: "scanpad", loop: "JS loop", copy: "Plain copy" };

function formatTime(milliseconds: number): string {
  const digits = (value: number) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
  if (milliseconds >= 1) return `${digits(milliseconds)} ms`;
  return milliseconds >= 1e-3 ? `${digits(milliseconds * 1e3)} µs` : `${digits(milliseconds * 1e6)} ns`;
}

function tableRow(measurement: Measurement) {
  const { size, milliseconds } = measurement;
  const { standing, factor } = standingAt(measurement);
  const times = `${factor.toFixed(1)}×`;
  const words = {
    win: `${times} faster`,
    loss: `${times} slower`,
    tie: "a tie",
    unsteady: "too unsteady to tell",
  };
  return [
    formatSize(size),
    ...CONTENDERS.map((name) => formatTime(milliseconds[name])),
    element("b", { class: standing }, words[standing]),
  ];
}

function legendEntry(key: Contender): HTMLElement {
  const line = svg("g", { "data-series": key }, svg("polyline", { points: "0,5 26,5" }));
  return element("li", {}, svg("svg", { width: 26, height: 10, "aria-hidden": "true" }, line), LABELS[key]);
}

export function createResults(): { element: HTMLElement; show(measurements: readonly Measurement[]): void } {
  const chart = lineChart({
    description:
      "Speed against size for scanpad, a JS loop and a plain copy. The table holds the same figures.",
    xTitle: "float32 elements",
    yTitle: "elements per nanosecond (higher is faster)",
    xTicks: SIZES,
    formatX: formatSize,
  });
  const legend = element("ul", { class: "legend" }, CONTENDERS.map(legendEntry));
  const figures = scroller("Time for one call");
  const method =
    "Medians of five interleaved rounds, after a check that scanpad and the loop agree. " +
    "It is a tie if the times are within a tenth. If the rounds disagree, close other programs and measure again. " +
    "The copy computes nothing: it shows what the memory allows. 1K is 1024 elements.";

  return {
    element: element(
      "div",
      { class: "speed" },
      card({ id: "throughput", title: "Throughput", actions: legend }, chart.element),
      card({ id: "times", title: "Time for one call" }, figures, element("p", { class: "hint" }, method)),
    ),
    show(measurements) {
      const pointsOf = (key: Contender) =>
        measurements.map(({ size, milliseconds }) => ({ x: size, y: size / milliseconds[key] / 1e6 }));
      chart.show(CONTENDERS.toReversed().map((key) => ({ key, points: pointsOf(key) })));
      const pending = SIZES.slice(measurements.length).map((size) => [formatSize(size), "–", "–", "–", "–"]);
      const columns = ["Size", ...Object.values(LABELS), "scanpad is"];
      setChildren(figures, table(columns, [...measurements.map(tableRow), ...pending]));
    },
  };
}
