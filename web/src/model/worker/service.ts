// Holds the open file and the part of it that is loaded.
import { inspectModel, type Model, type ModelSummary } from "scanpad/onnx";
import type { ModelService, Selection } from "../protocol.js";
import { drawFile, drawFolded, drawLoaded } from "./drawings.js";
import { loadWith } from "./external-data.js";
import { feedFrom, suggestFeeds } from "./feeds.js";
import { partEndingIn } from "./parts.js";
import { previewOf } from "./preview.js";

interface Opened {
  readonly bytes: ArrayBuffer;
  readonly others: readonly File[];
  readonly summary: ModelSummary;
}

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("No model is loaded.");
  return value;
}

export function createService(): ModelService {
  let opened: Opened | undefined;
  let loaded: Model | undefined;
  let inputs: Selection["inputs"] = [];

  return {
    async open(model, others) {
      const bytes = await model.arrayBuffer();
      opened = { bytes, others, summary: inspectModel(bytes) };
      const { opsets, unsupported, graph, nodes } = opened.summary;
      const inMainGraph = new Set(graph.flatMap(({ outputs }) => outputs));
      return {
        name: model.name,
        byteLength: model.size,
        opsets,
        unsupported,
        nodeCount: graph.length,
        nodes: nodes.map((node) => ({ ...node, canBePicked: inMainGraph.has(node.outputs[0]?.name ?? "") })),
      };
    },

    async drawNetwork() {
      const { summary } = required(opened);
      return { before: drawFile(summary, summary.graph, summary), after: drawFolded(summary) };
    },

    async select(nodeIndex) {
      const { bytes, others, summary } = required(opened);
      loaded?.dispose();
      loaded = undefined;
      const node = nodeIndex === undefined ? undefined : summary.nodes[nodeIndex];
      const part = node && partEndingIn(summary, node);
      loaded = await loadWith(others, bytes, { inputs: part?.inputs, outputs: part?.outputs });
      inputs = suggestFeeds(loaded, node);
      return {
        drawings: {
          before: drawFile(summary, part?.nodes ?? summary.graph, loaded),
          after: drawLoaded(loaded),
        },
        inputs,
      };
    },

    async run(texts) {
      const model = required(loaded);

      const feeds = inputs.map(
        (input, index) => [input.name, feedFrom(input, required(texts[index]), index)] as const,
      );
      const start = performance.now();
      const outputs = model.run(Object.fromEntries(feeds));
      const milliseconds = performance.now() - start;
      return { inputs: feeds.map(previewOf), outputs: Object.entries(outputs).map(previewOf), milliseconds };
    },
  };
}
