// Cuts out of a network the part that ends in one Pad or scan.
import type { FileNode, ModelSummary, NodeInfo } from "scanpad/onnx";

export interface Part {
  readonly inputs: string[];
  readonly outputs: string[];
  readonly nodes: FileNode[];
}

type Producers = ReadonlyMap<string, FileNode>;

/** All that `names` are computed from, going no further back than the tensors in `fed`. */
function upstream(producers: Producers, names: readonly string[], fed: ReadonlySet<string>) {
  const tensors = new Set(names);
  const nodes = new Set<FileNode>();
  // A Set's iterator also visits what is added on the way.
  for (const name of tensors) {
    const producer = fed.has(name) ? undefined : producers.get(name);
    if (!producer) continue;
    nodes.add(producer);
    for (const input of producer.inputs) tensors.add(input);
  }
  return { tensors, nodes };
}

/**
 * Each of the node's operands is computed as in the file where scanpad can run all that leads to it,
 * and becomes an input where it cannot. The data comes first, since pads often follow from its shape.
 */
export function partEndingIn(summary: ModelSummary, node: NodeInfo): Part {
  const producers = new Map(
    summary.graph.flatMap((each) => each.outputs.map((name) => [name, each] as const)),
  );
  producers.delete("");
  const outputs = node.outputs.map(({ name }) => name);
  const fed = new Set<string>();
  for (const operand of producers.get(outputs[0] ?? "")?.inputs ?? []) {
    const { nodes } = upstream(producers, [operand], fed);
    if ([...nodes].some(({ opType }) => summary.unsupported.includes(opType))) fed.add(operand);
  }
  const { tensors, nodes } = upstream(producers, outputs, fed);
  const graphInputs = summary.inputs.filter(({ name, optional }) => tensors.has(name) && !optional);
  return {
    inputs: [...graphInputs.map(({ name }) => name), ...fed],
    outputs,
    nodes: summary.graph.filter((each) => nodes.has(each)),
  };
}
