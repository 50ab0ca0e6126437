// Cuts out of a network the part that ends in one Pad or scan.
import type { FileNode, ModelSummary, NodeInfo, ValueInfo } from "scanpad/onnx";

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

/** The node with its tensors under the names that a part has for them, which differ where subgraphs share a name. */
export function bySelectors(node: NodeInfo): NodeInfo {
  const select = (value: ValueInfo) => ({ ...value, name: value.selector ?? value.name });
  const config = Object.entries(node.config).map(([key, value]) => {
    const read =
      typeof value === "object" && "input" in value && node.inputs.find(({ name }) => name === value.input);
    return [key, read ? { input: select(read).name } : value];
  });
  return {
    ...node,
    inputs: node.inputs.map(select),
    outputs: node.outputs.map(select),
    config: Object.fromEntries(config),
  };
}

/** The node with nothing before it, which is how one in a branch, a loop or a function runs. */
export function nodeAlone({ name, opType, inputs, outputs }: NodeInfo): Part {
  const names = (values: readonly ValueInfo[]) => [...new Set(values.map((value) => value.name))];
  const ends = { inputs: names(inputs), outputs: names(outputs) };
  return { ...ends, nodes: [{ name, opType, ...ends, folded: false }] };
}

/**
 * Each of the node's operands is computed as in the file where scanpad can run all that leads to it,
 * and becomes an input where it cannot. The data comes first, since pads often follow from its shape.
 */
export function partEndingIn(summary: ModelSummary, node: NodeInfo): Part {
  if (node.within) return nodeAlone(node);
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
