// Decides what each drawing of a graph shows.
import type { FileNode, Model, ModelSummary, ValueInfo } from "scanpad/onnx";
import { describe } from "../../tensors/shape.js";
import { configLines, FEATURED_OPERATORS } from "../config.js";
import type { BoxKind, Drawing } from "../protocol.js";
import { type Item, layOut } from "./layout.js";

type Ends = Pick<Model, "inputs" | "outputs">;

/** Laying out takes more than linear time, and nobody reads a larger picture. */
const MAX_NODES = 400;

function tensorItem(value: ValueInfo, side: "inputs" | "outputs"): Item {
  const box = { kind: "tensor", label: value.name, tooltip: `${value.name} ${describe(value)}` } as const;
  return { ...box, details: [], inputs: [], outputs: [], [side]: [value.name] };
}

function draw(nodes: readonly Item[], { inputs, outputs }: Ends): Drawing {
  const drawn = nodes.slice(0, MAX_NODES);
  const omitted = nodes.length - drawn.length;
  const touched = new Set(drawn.flatMap((node) => [...node.inputs, ...node.outputs]));
  const ends = (values: readonly ValueInfo[]) =>
    values
      .filter(({ name, optional }) => !optional && (omitted === 0 || touched.has(name)))
      .slice(0, MAX_NODES);
  const sources = ends(inputs).map((value) => tensorItem(value, "outputs"));
  const sinks = ends(outputs).map((value) => tensorItem(value, "inputs"));
  return { ...layOut([...sources, ...drawn, ...sinks]), nodeCount: nodes.length, omitted };
}

function kindOf(opType: string): BoxKind {
  return FEATURED_OPERATORS.has(opType) ? "featured" : "plain";
}

export function drawFile({ unsupported }: ModelSummary, nodes: readonly FileNode[], ends: Ends): Drawing {
  const item = ({ name, opType, inputs, outputs, folded }: FileNode): Item => {
    const kept = unsupported.includes(opType) ? "unsupported" : kindOf(opType);
    return {
      kind: folded ? "folded" : kept,
      label: opType,
      details: [],
      tooltip: name || opType,
      inputs,
      outputs,
    };
  };
  return draw(nodes.map(item), ends);
}

export function drawLoaded(model: Model): Drawing {
  const names = (values: readonly ValueInfo[]) => values.map(({ name }) => name);
  const items = model.nodes.map((node) => ({
    kind: kindOf(node.opType),
    label: node.opType,
    details: FEATURED_OPERATORS.has(node.opType) ? configLines(node) : [],
    tooltip: [node.name || node.opType, ...configLines(node)].join("\n"),
    inputs: names(node.inputs),
    outputs: names(node.outputs),
  }));
  return draw(items, model);
}

/** Draws a network without its folded nodes. Edges bypass a folded node that passes its input on. */
export function drawFolded(summary: ModelSummary): Drawing {
  const variable = new Set(summary.inputs.map(({ name }) => name));
  const forwarded = new Map<string, string>();
  const origin = (name: string) => forwarded.get(name) ?? name;
  const kept: FileNode[] = [];
  for (const node of summary.graph) {
    const inputs = node.inputs.map(origin);
    const [first = ""] = inputs;
    const readsOnlyShape = node.opType === "Shape" || node.opType === "Size";
    if (!node.folded) kept.push({ ...node, inputs });
    for (const output of node.outputs) {
      if (!node.folded) variable.add(output);
      else if (variable.has(first) && !readsOnlyShape) forwarded.set(output, first);
    }
  }
  const outputs = summary.outputs.map((value) => ({ ...value, name: origin(value.name) }));
  return drawFile(summary, kept, { inputs: summary.inputs, outputs });
}
