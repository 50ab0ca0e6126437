import type { InspectionJson } from "./descriptions.js";
import { readBytes } from "./files.js";
import { inputInfo, nodeInfo, valueInfo } from "./info.js";
import { Loading, Purpose, readSettings } from "./loading.js";
import type { Bytes, InspectOptions, ModelSummary } from "./types.js";

function summarise({
  opsets,
  inputs,
  outputs,
  operators,
  nodes,
  graph,
  folded,
  strings,
}: InspectionJson): ModelSummary {
  const counts = new Map<string, number>();
  for (const [opType] of operators) counts.set(opType, (counts.get(opType) ?? 0) + 1);
  return {
    opsets: Object.fromEntries(opsets),
    inputs: inputs.map(inputInfo),
    outputs: outputs.map(valueInfo),
    operators: Object.fromEntries(counts),
    unsupported: [
      ...new Set(operators.filter(([, unsupported]) => unsupported).map(([opType]) => opType)),
    ].sort(),
    nodes: nodes.map((node) => nodeInfo(node, strings)),
    graph: graph.map(({ name, opType, reads, own, outputs: names }, i) => ({
      name,
      opType,
      inputs: reads.length > own ? [...new Set(reads)] : reads,
      outputs: names.filter((output) => output !== ""),
      folded: folded[i] === 1,
    })),
  };
}

/**
 * Describes any valid model, whether or not scanpad can run it. It does not decode weights.
 * @example
 * const { unsupported, nodes } = inspectModel(bytes, { inputDims: { pixels: [1, 3, 224, 224] } });
 */
export function inspectModel(bytes: Bytes, options?: InspectOptions): ModelSummary {
  // Only the file is held, so the largest file must leave room for its structure.
  const settings = { ...readSettings(options, ["inputDims"]), maxBytes: 3 * 2 ** 30 };
  const file = readBytes(bytes, "the model");
  const loading = new Loading();
  try {
    loading.open(file, settings, Purpose.inspect);
    return summarise(loading.finish([]));
  } finally {
    loading.abandon();
  }
}
