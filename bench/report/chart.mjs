// @ts-check
// A dot plot in SVG: a line for each workload, and on it each peer's time as a multiple of scanpad's.
import { ratioOf } from "./targets.mjs";

/** @import { PeerName, Row } from "../types.js" */

const WIDTH = 920;
const PLOT = { left: 400, right: 896, top: 84 };
const LINE_HEIGHT = 15;

/**
 * Each has its own shape as well as its own colour.
 * @type {{ peer: PeerName, label: string, mark: string }[]}
 */
const SERIES = [
  { peer: "ort-web", label: "onnxruntime-web", mark: '<circle r="4" fill="#0072b2"/>' },
  { peer: "ort-node", label: "onnxruntime-node", mark: '<path d="M0-5 5 0 0 5-5 0z" fill="#009e73"/>' },
  { peer: "tfjs", label: "tfjs-wasm", mark: '<path d="M0-5 5 4H-5z" fill="#e69f00"/>' },
  { peer: "loop", label: "plain JS loop", mark: '<path d="M-3-3h6v6h-6z" fill="#cc3366"/>' },
  { peer: "copy", label: "plain copy", mark: '<circle r="3" fill="none" stroke="#666"/>' },
];

/** @type {(x: number, y: number, content: string, attributes?: string) => string} */
const text = (x, y, content, attributes = "") => `<text x="${x}" y="${y}"${attributes}>${content}</text>`;

/** @type {(peer: PeerName, x: number, y: number) => string} */
const dot = (peer, x, y) => `<use href="#${peer}" x="${x}" y="${y}"/>`;

/** @param {Row} row */
const pointsOf = (row) =>
  SERIES.flatMap(({ peer }) => {
    const ratio = ratioOf(row, [peer], row.section === "models" ? "model" : "direct");
    return ratio ? [{ peer, power: Math.log2(ratio) }] : [];
  });

/**
 * @param {Row[]} allRows
 * @param {string} engine
 */
export function drawChart(allRows, engine) {
  const rows = allRows.filter(({ section }) => ["scans", "pads", "models"].includes(section));
  const powers = rows.flatMap(pointsOf).map(({ power }) => power);
  const [lowest, highest] = [Math.floor(Math.min(-1, ...powers)), Math.ceil(Math.max(1, ...powers))];
  const xOf = (/** @type {number} */ power) =>
    Math.round(PLOT.left + ((power - lowest) / (highest - lowest)) * (PLOT.right - PLOT.left));
  const bottom = PLOT.top + rows.length * LINE_HEIGHT;
  const height = bottom + 28;
  const title = `Each peer's time as a multiple of scanpad's, in ${engine}. Right of the line, scanpad is faster.`;

  const legend = SERIES.flatMap(({ peer, label }, index) => [
    dot(peer, 22 + index * 150, 44),
    text(32 + index * 150, 48, label),
  ]);
  const stripes = rows.flatMap((_, index) =>
    index % 2
      ? []
      : [`<path d="M0 ${PLOT.top + index * LINE_HEIGHT}h${WIDTH}v${LINE_HEIGHT}H0z" fill="#f4f4f4"/>`],
  );
  const grid = Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step).flatMap((power) => [
    `<path d="M${xOf(power)} ${PLOT.top}V${bottom}" stroke="${power ? "#ddd" : "#222"}"/>`,
    ...[PLOT.top - 8, bottom + 16].map((y) =>
      text(xOf(power), y, power < 0 ? `1/${2 ** -power}` : `${2 ** power}x`, ' text-anchor="middle"'),
    ),
  ]);
  const lines = rows.map((row, index) => {
    const y = PLOT.top + (index + 0.5) * LINE_HEIGHT;
    const dots = pointsOf(row).map(({ peer, power }) => dot(peer, xOf(power), y));
    return [text(16, y + 4, row.workload.name), ...dots].join("");
  });

  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" role="img"`,
    ' font-family="system-ui, sans-serif" font-size="11" fill="#222">',
    `<title>${title}</title>`,
    `<defs>${SERIES.map(({ peer, mark }) => `<g id="${peer}">${mark}</g>`).join("")}</defs>`,
    `<rect width="${WIDTH}" height="${height}" fill="#fff"/>`,
    text(16, 24, title, ' font-size="14" font-weight="600"'),
    ...[legend, stripes, grid, lines].flat(),
    "</svg>\n",
  ].join("\n");
}
