// @ts-check
// Rewrites the parts of docs/performance.md that stand between marker comments, and its chart.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, totalmem, type } from "node:os";
import { SECTIONS } from "../workloads.mjs";
import { drawChart } from "./chart.mjs";
import { markdownTable } from "./table.mjs";
import { figureTable, lossTable, missTable, targetTable } from "./targets.mjs";
import { LEGEND, timeHeader, timeRow } from "./times.mjs";

/** @import { Figure, Row } from "../types.js" */

const DOCUMENT = new URL("../../docs/performance.md", import.meta.url);
const CHART = new URL("../../docs/performance.svg", import.meta.url);
const PEER_PACKAGES = ["onnxruntime-web", "onnxruntime-node", "@tensorflow/tfjs-backend-wasm"];

/** @param {string} engine */
export function describeRun(engine) {
  const memory = `${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${engine} on ${cpus()[0]?.model.trim()}, ${availableParallelism()} cores, ${memory}, ${type()} ${process.arch}`;
}

function describePeers() {
  const { dependencies } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));
  return PEER_PACKAGES.map((name) => `${name} ${dependencies[name]}`).join(", ");
}

/** @param {Row[]} rows */
function shortfalls(rows) {
  const tables = [lossTable(rows), missTable(rows)].filter((table) => table.length > 1);
  return tables.length ? tables.map(markdownTable) : ["scanpad is the fastest on every workload."];
}

/** @param {Row[]} rows */
const timeTables = (rows) =>
  Object.entries(SECTIONS).flatMap(([name, { title }]) => {
    const own = rows.filter(({ section }) => section === name);
    return own[0]
      ? [`### ${title}`, markdownTable([timeHeader("Workload", own[0]), ...own.map(timeRow)])]
      : [];
  });

/**
 * @param {string} text
 * @param {string} name
 * @param {string[]} paragraphs
 */
function replacePart(text, name, paragraphs) {
  const [open, close] = [`<!-- ${name}:start -->`, `<!-- ${name}:end -->`];
  const [start, end] = [text.indexOf(open), text.indexOf(close)];
  if (start < 0 || end < start) throw new Error(`docs/performance.md lacks ${open} and ${close}`);
  return [text.slice(0, start) + open, ...paragraphs, text.slice(end)].join("\n\n");
}

/** @param {{ browser: string | undefined, engine: string, rows: Row[], figures: Figure[] }} run */
export function writeDocument({ browser, engine, rows, figures }) {
  const command = `npm run bench -- ${browser ? `--browser ${browser} ` : ""}--write`;
  const origin = `From \`${command}\`: ${describeRun(engine)}.`;
  const targets = markdownTable(targetTable(rows));
  const parts = browser
    ? { [browser]: [origin, targets, ...shortfalls(rows).slice(0, 1)] }
    : {
        targets: [`${origin}\nThe peers are ${describePeers()}.`, targets],
        shortfalls: shortfalls(rows),
        figures: [markdownTable(figureTable(figures))],
        times: [LEGEND.replace("*", "\\*"), ...timeTables(rows)],
      };
  let text = readFileSync(DOCUMENT, "utf8");
  for (const [name, paragraphs] of Object.entries(parts)) text = replacePart(text, name, paragraphs);
  writeFileSync(DOCUMENT, text);
  if (!browser) writeFileSync(CHART, drawChart(rows, engine));
}
