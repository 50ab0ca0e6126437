// Holds the open file, the part of it that is loaded, and the tensors of its last run.
import { ScanpadError } from "scanpad";
import { inspectModel, type ModelSummary, type NodeInfo } from "scanpad/onnx";
import { inPageWords } from "../../errors.js";
import { type ModelService, nameOf, type Shapes, type TensorId } from "../protocol.js";
import { drawFile, drawFolded, drawLoaded } from "./drawings.js";
import { loadWith, locationsIn } from "./external-data.js";
import { bySelectors, nodeAlone, type Part, partEndingIn } from "./parts.js";
import { fileOf, previewOf, windowOn } from "./preview.js";
import { rewritten } from "./rewriting.js";
import { type Run, runSession, type Session } from "./session.js";
import { hasOpenDims, suggestFeeds, suggestNetworkShapes } from "./suggestions.js";

interface Opened {
  readonly name: string;
  readonly bytes: ArrayBuffer;
  readonly summary: ModelSummary;
}

function required<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new Error("No model is loaded.");
  return value;
}

/** Loads the part that ends in `node`, or with none the whole model. */
async function loadPart({ bytes, summary }: Opened, node: NodeInfo | undefined, files: readonly File[]) {
  const load = async (part?: Part) => ({
    part,
    ...(await loadWith(files, bytes, { inputs: part?.inputs, outputs: part?.outputs })),
  });
  try {
    return await load(node && partEndingIn(summary, node));
  } catch (error) {
    // An If or a function before the node may hold an operator that cannot run, which `summary.graph` does not show.
    if (node && error instanceof ScanpadError && error.code === "unsupported") return load(nodeAlone(node));
    throw error;
  }
}

/** Inspects the file again only when the shapes change, and not for each keystroke in Values. */
function nodeFinder(bytes: ArrayBuffer, nodeIndex: number): (shapes: Shapes) => NodeInfo {
  let last: { key: string; node: NodeInfo } | undefined;
  return (inputDims) => {
    const key = JSON.stringify(inputDims);
    try {
      if (last?.key !== key)
        last = { key, node: required(inspectModel(bytes, { inputDims }).nodes[nodeIndex]) };
    } catch (error) {
      throw new Error(inPageWords(error, { inputDims: "Shape" }));
    }
    return bySelectors(last.node);
  };
}

export function createService(onProgress: (fraction: number) => void): ModelService {
  let opened: Opened | undefined;
  let session: Session | undefined;
  let lastRun: Run | undefined;
  const tensorOf = ({ side, index }: TensorId) => required(lastRun?.[side][index]);

  return {
    async open(file) {
      const { name, size: byteLength } = file;
      const bytes = await file.arrayBuffer();
      opened = { name, bytes, summary: inspectModel(bytes) };
      const { opsets, unsupported, graph, nodes, inputs } = opened.summary;
      const openInputs = inputs.filter(hasOpenDims);
      const dataFiles = [...new Set(locationsIn(bytes).map(nameOf))];
      return { name, byteLength, opsets, unsupported, nodeCount: graph.length, nodes, openInputs, dataFiles };
    },

    async drawNetwork() {
      const { summary } = required(opened);
      return { before: drawFile(summary, summary.graph, summary), after: drawFolded(summary) };
    },

    async select(nodeIndex, files) {
      const { bytes, summary } = required(opened);
      session?.model.dispose();
      session = undefined;
      const node = summary.nodes.map(bySelectors)[nodeIndex ?? -1];
      const { model, dataFiles, part } = await loadPart(required(opened), node, files);
      const inputs = suggestFeeds(summary, model, node);
      const followsShapes =
        node && node.inputs.length > 1 && inputs.some(({ isIntermediate }) => isIntermediate);
      session = {
        model,
        inputs,
        nodeFor: followsShapes ? nodeFinder(bytes, required(nodeIndex)) : undefined,
      };
      return {
        drawings: {
          before: drawFile(summary, part?.nodes ?? summary.graph, model),
          after: drawLoaded(model),
        },
        inputs,
        networkInputs: followsShapes ? suggestNetworkShapes(summary, model) : [],
        dataFiles,
      };
    },

    async run(texts, shapes) {
      lastRun = runSession(required(session), texts, shapes);
      return { ...lastRun, inputs: lastRun.inputs.map(previewOf), outputs: lastRun.outputs.map(previewOf) };
    },

    look: async (id, origin) => windowOn(tensorOf(id).tensor, origin),
    save: async (id, format) => fileOf(tensorOf(id), format, onProgress),
    rewrite: async (options, files) => rewritten(required(opened), options, files),
  };
}
