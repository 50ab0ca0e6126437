// What `inspectModel` finds, as text to read.

import type { DataType } from "../../core/types.js";
import type { ConfigValue, Enclosure, ModelSummary, NodeInfo, ValueInfo } from "../../onnx/types.js";
import type { Problem } from "../../rewrite/rewriter.js";
import { shortestFloat } from "../common/shortest-float.js";
import { counted, printable, quote, table, typeAndDims, wrap } from "../common/text.js";
import { toJson } from "../formats/json-writer.js";

const LINE_WIDTH = 96;

function section(title: string, lines: readonly string[]): string {
  return [title, ...(lines.length > 0 ? lines : ["none"]).map((line) => `  ${line}`)].join("\n");
}

function valueRow(value: ValueInfo): string[] {
  return [printable(value.selector ?? value.name), typeAndDims(value) + (value.optional ? ", optional" : "")];
}

/** @param type that of the node's data, and so of a Pad's fill */
function configText(value: ConfigValue, type: DataType | undefined): string {
  if (Object.is(value, -0)) return "-0";
  if (typeof value === "number") return String(type === "float32" ? shortestFloat(value, type) : value);
  return typeof value === "object" && "input" in value
    ? `at run time, from ${quote(value.input)}`
    : toJson(value);
}

function enclosureText({ opType, name, subgraph }: Enclosure): string {
  return subgraph === undefined
    ? `the function ${printable(opType)}, called by ${quote(name)}`
    : `the ${printable(subgraph)} of ${printable(opType)} ${quote(name)}`;
}

function nodeLines({ name, opType, version, inputs, outputs, config, within = [] }: NodeInfo): string[] {
  const rows = [
    ...within.map((enclosure) => ["inside", enclosureText(enclosure)]),
    ...inputs.map((value) => ["input", valueRow(value).join(": ")]),
    ...outputs.map((value) => ["output", valueRow(value).join(": ")]),
    ...Object.entries(config).map(([key, value]) => [printable(key), configText(value, outputs[0]?.type)]),
  ];
  const title = `${printable(opType)}-${version}${name === "" ? "" : ` ${quote(name)}`}`;
  return [title, ...table(rows).map((line) => `  ${line}`)];
}

/** `Constant 8, Slice 2, Cast 1`, the most frequent first. */
function countLines(counts: Iterable<readonly [string, number]>): string[] {
  const sorted = [...counts].sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1));
  const words = sorted.map(
    ([name, count], index) => `${printable(name)} ${count}${index < sorted.length - 1 ? "," : ""}`,
  );
  return wrap(words, LINE_WIDTH);
}

function graphSection(title: string, { graph }: ModelSummary, folded: boolean): string {
  const nodes = graph.filter((node) => node.folded === folded);
  const counts = new Map<string, number>();
  for (const { opType } of nodes) counts.set(opType, (counts.get(opType) ?? 0) + 1);
  return section(`${title} (${nodes.length} of ${counted(graph.length, "node")})`, countLines(counts));
}

function unsupportedLines({ unsupported, operators }: ModelSummary): string[] {
  if (unsupported.length === 0) return [];
  return [
    ...countLines(unsupported.map((opType) => [opType, operators[opType] ?? 1])),
    'To run a part that has none of these, give "scanpad run" its --inputs and --outputs.',
  ];
}

/** A line for each node, with its operator and name in the first column. */
export function nodeTable(nodes: readonly Problem[]): string[] {
  return table(nodes.map(({ opType, name, description }) => [`${opType} ${quote(name)}`, description]));
}

export function showProblems(target: string, problems: readonly Problem[]): string {
  const advice =
    problems.length > 0
      ? [`To repair what can be repaired, run "scanpad rewrite" with --for ${target}.`]
      : [];
  return section(`Pads, scans and flips that ${target} may get wrong`, [
    ...nodeTable(problems).map(printable),
    ...advice,
  ]);
}

export function showSummary(summary: ModelSummary): string {
  const invalid = summary.graph.flatMap((node) => (node.invalid ? [printable(node.invalid)] : []));
  const opsets = Object.entries(summary.opsets).map(([domain, version]) => [
    printable(domain),
    String(version),
  ]);
  return [
    section("Opsets", table(opsets)),
    section("Inputs", table(summary.inputs.map(valueRow))),
    section("Outputs", table(summary.outputs.map(valueRow))),
    section("Pads and scans", summary.nodes.flatMap(nodeLines)),
    graphSection("Folded away", summary, true),
    graphSection("Left to run", summary, false),
    section("Unsupported operators", unsupportedLines(summary)),
    ...(invalid.length > 0 ? [section("Invalid nodes", invalid)] : []),
  ].join("\n\n");
}
