// Places the boxes and routes the edges, with dagre.
import { type EdgeLabel, Graph, type GraphLabel, layout, type NodeLabel } from "@dagrejs/dagre";
import { type Box, type Drawing, LINE_HEIGHT } from "../protocol.js";

/** A box, and the names of the tensors that it reads and writes. */
export interface Item extends Box {
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
}

/** The text is monospaced, so it can be measured without a page. */
const CHARACTER_WIDTH = 7.2;
const MAX_LABEL = 22;
const MAX_DETAIL = 38;

function sized({ kind, label, details, tooltip }: Item) {
  // A long name keeps its end, and a long list of values keeps its start.
  const box = {
    kind,
    tooltip,
    label: label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label,
    details: details.map((line) => (line.length > MAX_DETAIL ? `${line.slice(0, MAX_DETAIL - 1)}…` : line)),
  };
  const longest = Math.max(box.label.length, ...box.details.map(({ length }) => length));
  return { ...box, width: longest * CHARACTER_WIDTH + 20, height: (1 + details.length) * LINE_HEIGHT + 10 };
}

export function layOut(items: readonly Item[]): Pick<Drawing, "width" | "height" | "boxes" | "edges"> {
  if (items.length === 0) return { width: 0, height: 0, boxes: [], edges: [] };
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  const frame: GraphLabel = { nodesep: 12, edgesep: 10, ranksep: 22, marginx: 12, marginy: 12 };
  graph.setGraph(frame);
  const boxes = items.map(sized);
  // Nodes go by number, so that no name from the file is ever a key inside dagre.
  for (const [index, { width, height }] of boxes.entries()) graph.setNode(`${index}`, { width, height });
  const producers = new Map(
    items.flatMap(({ outputs }, index) => outputs.map((name) => [name, index] as const)),
  );
  for (const [index, { inputs }] of items.entries()) {
    for (const name of inputs) {
      if (name !== "" && producers.has(name)) graph.setEdge(`${producers.get(name)}`, `${index}`, {});
    }
  }
  layout(graph);
  return {
    width: frame.width ?? 0,
    height: frame.height ?? 0,
    boxes: boxes.map((box, index) => {
      const { x = 0, y = 0 } = graph.node(`${index}`);
      return { ...box, x, y };
    }),
    edges: graph.edges().map((edge) => graph.edge(edge).points ?? []),
  };
}
