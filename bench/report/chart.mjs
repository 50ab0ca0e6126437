// @ts-check
// A dot plot in SVG: a line for each job, and on it scanpad's speed against a loop in each host.

/** @import { HostName, HostRun } from "../types.js" */

const WIDTH = 800;
const PLOT = { left: 340, right: 776, top: 84 };
const LINE_HEIGHT = 22;
const TITLE = "Speed relative to a hand-written loop. Above 1, scanpad is faster.";

/**
 * Each has its own shape as well as its own colour.
 * @type {Record<HostName, string>}
 */
const MARKS = {
  node: '<circle r="4.5" fill="#009e73"/>',
  chromium: '<path d="M-4-4h8v8h-8z" fill="#0072b2"/>',
  firefox: '<path d="M0-5 5 4H-5z" fill="#e69f00"/>',
  webkit: '<path d="M0-5 5 0 0 5-5 0z" fill="#cc3366"/>',
};

/** @type {(x: number, y: number, content: string, attributes?: string) => string} */
const text = (x, y, content, attributes = "") => `<text x="${x}" y="${y}"${attributes}>${content}</text>`;

/** @type {(host: HostName, x: number, y: number) => string} */
const dot = (host, x, y) => `<use href="#${host}" x="${x}" y="${y}" opacity=".85"/>`;

/**
 * @param {{ label: string, ratios: (number | undefined)[] }[]} lines
 * @param {HostRun[]} runs one for each ratio of a line
 */
export function drawChart(lines, runs) {
  const powers = lines.flatMap(({ ratios }) => ratios.flatMap((ratio) => (ratio ? Math.log2(ratio) : [])));
  const [lowest, highest] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
  const xOf = (/** @type {number} */ power) =>
    Math.round(PLOT.left + ((power - lowest) / (highest - lowest)) * (PLOT.right - PLOT.left));
  const topOf = (/** @type {number} */ line) => PLOT.top + line * LINE_HEIGHT;
  const bottom = topOf(lines.length);
  const height = bottom + 12;

  const legend = runs.flatMap(({ host, engine }, index) => [
    dot(host, 22 + index * 180, 44),
    text(32 + index * 180, 48, engine),
  ]);
  const stripes = lines.flatMap((_, index) =>
    index % 2 ? [] : [`<path d="M0 ${topOf(index)}h${WIDTH}v${LINE_HEIGHT}H0z" fill="#f4f4f4"/>`],
  );
  const grid = Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step).flatMap((power) => [
    `<path d="M${xOf(power)} ${PLOT.top}V${bottom}" stroke="${power ? "#ddd" : "#222"}"/>`,
    text(
      xOf(power),
      PLOT.top - 8,
      power < 0 ? `1/${2 ** -power}` : `${2 ** power}x`,
      ' text-anchor="middle"',
    ),
  ]);
  const plotted = lines.map(({ label, ratios }, index) => {
    const y = topOf(index + 0.5);
    const dots = runs.flatMap(({ host }, column) => {
      const ratio = ratios[column];
      return ratio ? dot(host, xOf(Math.log2(ratio)), y) : [];
    });
    return [text(16, y + 4, label), ...dots].join("");
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img"`,
    ' font-family="system-ui, sans-serif" font-size="12" fill="#222">',
    `<title>${TITLE}</title>`,
    `<defs>${runs.map(({ host }) => `<g id="${host}">${MARKS[host]}</g>`).join("")}</defs>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(16, 24, TITLE, ' font-size="13" font-weight="600"'),
    ...[legend, stripes, grid, plotted].flat(),
    "</svg>",
  ].join("\n");
}
