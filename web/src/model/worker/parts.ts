// Cuts out of a network the part that ends in one Pad or scan.
import type { FileNode, ModelSummary, NodeInfo, ValueInfo } from "scanpad/onnx";

export interface Part {
  readonly inputs: string[];
  readonly outputs: string[];
  readonly nodes: FileNode[];
}

type Producers = ReadonlyMap<string, FileNode>;

/** The tensors and nodes that `names` are computed from. The search stops at the tensors in `fed`. */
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

/** Renames the node's tensors to their `selector`s, which are unique even where two subgraphs use one name. */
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

/** A part that holds only this node. A node inside a branch, a loop or a function is run this way. */
export function nodeAlone({ name, opType, inputs, outputs }: NodeInfo): Part {
  const names = (values: readonly ValueInfo[]) => [...new Set(values.map((value) => value.name))];
  const ends = { inputs: names(inputs), outputs: names(outputs) };
  return { ...ends, nodes: [{ name, opType, ...ends, folded: false }] };
}

/**
 * The node, with the nodes that compute its inputs. An input that depends on an unsupported operator becomes
 * an input of the part instead. The data is handled first, since pads are often computed from its shape.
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
