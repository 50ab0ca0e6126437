// A line chart with logarithmic axes, drawn at its real size so that its text stays readable on a phone.
import { element, setChildren, svg } from "./dom.js";

export interface Series {
  /** Selects its colour and dashes in the style sheet. */
  readonly key: string;
  readonly points: readonly { readonly x: number; readonly y: number }[];
}

export interface ChartOptions {
  readonly description: string;
  readonly xTitle: string;
  readonly yTitle: string;
  /** Ascending. The first and last are the ends of the axis. */
  readonly xTicks: readonly number[];
  formatX(x: number): string;
}

const MARGIN = { top: 30, right: 18, bottom: 44, left: 36 };

/** The stretch of 1, 2, 5, 10... that encloses the values. */
function logTicks(values: readonly number[]): number[] {
  const all = Array.from({ length: 12 }, (_, i) =>
    [1, 2, 5].map((digit) => Number(`${digit}e${i - 7}`)),
  ).flat();
  const [min, max] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0.1, 9];
  return all.filter((_, i) => (all[i + 1] ?? Infinity) > min && (all[i - 1] ?? 0) <= max);
}

/** Maps the first and last of `ticks` to the pixels `from` and `to`. */
function axis(ticks: readonly number[], from: number, to: number) {
  const [first, last] = [Math.log(Math.min(...ticks)), Math.log(Math.max(...ticks))];
  return (value: number) => from + ((to - from) * (Math.log(value) - first)) / (last - first);
}

function draw(options: ChartOptions, series: readonly Series[], width: number, height: number): SVGElement {
  const { xTicks, formatX } = options;
  const yTicks = logTicks(series.flatMap(({ points }) => points.map(({ y }) => y)));
  const [left, right, bottom] = [MARGIN.left, width - MARGIN.right, height - MARGIN.bottom];
  const toX = axis(xTicks, left, right);
  const toY = axis(yTicks, bottom, MARGIN.top);
  const text = (content: string, x: number, y: number, anchor: string) =>
    svg("text", { x, y, "text-anchor": anchor }, content);

  return svg(
    "svg",
    { width, height, role: "img", "aria-label": options.description },
    text(options.yTitle, 0, 12, "start"),
    text(options.xTitle, (left + right) / 2, height - 4, "middle"),
    yTicks.map((y) => [
      svg("line", { x1: left, x2: right, y1: toY(y), y2: toY(y), "data-y": y }),
      text(`${y}`, left - 10, toY(y) + 4, "end"),
    ]),
    xTicks.map((x) => text(formatX(x), toX(x), bottom + 20, "middle")),
    series.map(({ key, points }) =>
      svg(
        "g",
        { "data-series": key },
        svg("polyline", { points: points.map(({ x, y }) => `${toX(x)},${toY(y)}`).join(" ") }),
        points.map(({ x, y }) => svg("circle", { cx: toX(x), cy: toY(y), r: 3.5 })),
      ),
    ),
  );
}

export function lineChart(options: ChartOptions): { element: HTMLElement; show(series: Series[]): void } {
  const frame = element("div", { class: "chart" });
  let shown: readonly Series[] = [];
  const redraw = () => setChildren(frame, draw(options, shown, frame.clientWidth, frame.clientHeight));
  new ResizeObserver(redraw).observe(frame);
  return {
    element: frame,
    show(series) {
      shown = series;
      redraw();
    },
  };
}
