import type { InspectionJson } from "./descriptions.js";
import { inputInfo, nodeInfo, valueInfo } from "./info.js";
import { readBytes } from "./io/files.js";
import { Loading, readSettings } from "./loading.js";
import type { Bytes, InspectOptions, ModelSummary } from "./types.js";

const isGiven = (name: string) => name !== "";

function summarise({
  opsets,
  inputs,
  outputs,
  operators,
  nodes,
  graph,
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
    nodes: nodes.map(([node, ...within]) => ({
      ...nodeInfo(node, strings),
      ...(within.length > 0 && { within: within.reverse() }),
    })),
    graph: graph.map(({ name, opType, inputs: own, captured, outputs: names, folded, invalid }) => ({
      name,
      opType,
      inputs: (captured.length > 0 ? [...new Set([...own, ...captured])] : own).filter(isGiven),
      outputs: names.filter(isGiven),
      folded: folded === 1,
      ...(invalid !== undefined && { invalid }),
    })),
  };
}

/**
 * Describes any valid model, whether or not scanpad can run it. It does not decode weights.
 * @example
 * const { unsupported, nodes } = inspectModel(bytes, { inputDims: { pixels: [1, 3, 224, 224] } });
 */
export function inspectModel(bytes: Bytes, options?: InspectOptions): ModelSummary {
  // No weights are decoded, so this `maxBytes` is enough for a file of 2 GiB and its structure.
  const settings = { ...readSettings(options, ["inputDims"]), maxBytes: 3 * 2 ** 30 };
  const file = readBytes(bytes, "the model");
  const loading = new Loading(settings);
  try {
    return summarise(loading.inspect(file));
  } finally {
    loading.abandon();
  }
}
