// Grows a random graph out of the nodes that onnxruntime accepts, and keeps its results as the answers.
import { nodeOf } from "../library/support/one-node.mjs";
import { countOf, isFloat, of, valuesOf } from "../support/elements.mjs";
import { graph, model, node } from "../support/onnx.mjs";
import { isKnownDifference } from "./differences.mjs";
import { Graph, RUNS } from "./graph.mjs";
import { evaluate } from "./oracle.mjs";
import { proposalsFor } from "./proposals.mjs";

/** The specification does not fix the last bits of these on floats, so no other node reads their results. */
const ROUNDING = ["Sin", "Cos", "Exp", "Log", "ReduceSum"];
/** Proposed more often: the subjects, and the shape arithmetic that exporters put around them. */
const FAVOURED = [
  "Pad",
  "Pad",
  "CumSum",
  "Shape",
  "Shape",
  "Shape",
  "Gather",
  "Gather",
  "Concat",
  "Slice",
  "Unsqueeze",
  "Reshape",
  "If",
];

/** The same among large tensors: what makes chains. */
const FUSED = ["Pad", "CumSum", "Slice", "Transpose", "Concat", "Where", "Add", "Cast"].flatMap((op) => [
  op,
  op,
  op,
]);

/** Whether later nodes may read it: NaN, infinities and overflow are where runtimes are free to differ. */
const isTame = (x, { most }) =>
  countOf(x.dims) <= most &&
  x.dims.length <= 6 &&
  valuesOf(x).every((each) => Math.abs(Number(each)) < 2 ** 15);

/** Whether these tensors could broadcast to far more elements than are worth comparing. */
function mayBeHuge(inputs) {
  const longest = (axis) => Math.max(1, ...inputs.map((x) => x?.dims.at(-axis) ?? 1));
  return countOf([1, 2, 3, 4, 5, 6].map(longest)) > 500_000;
}

async function addNode(g, name, propose) {
  const proposal = propose[name]();
  if (!proposal) return undefined;
  const { op, inputs, attributes } = proposal;
  const inputLists = RUNS.map((run) => inputs.map((x) => x?.runs[run]));
  if (inputLists.some((list) => isKnownDifference(proposal, list) || mayBeHuge(list))) return undefined;
  const runs = await evaluate({ op, opset: g.opset, attributes }, inputLists);
  if (!runs) return undefined;

  const result = { name: g.newName(), type: runs[0].type, runs, op, isComputed: true, proposal };
  result.rounds = ROUNDING.includes(op) && isFloat(result.type);
  g.nodes.push(
    nodeOf(
      op,
      inputs.map((x) => x?.name ?? ""),
      result.name,
      attributes,
    ),
  );
  if (!result.rounds && runs.every((x) => isTame(x, g.size))) g.tensors.push(result);
  return result;
}

/** An If whose branches each hold a few nodes. Both are valid in both runs, and the condition picks one. */
async function addIf(random, g, propose) {
  const isFlag = (x) => x.type === "bool" && x.runs.every(({ dims }) => countOf(dims) === 1);
  const condition = g.find(isFlag) ?? g.operand(of("bool", random.chance(0.5)));
  const { type } = g.pick(() => true);
  const sides = [];
  for (const side of ["then_branch", "else_branch"]) {
    const outer = { nodes: g.nodes, tensors: g.tensors };
    Object.assign(g, { nodes: [], tensors: [...g.tensors] });
    await addNodes(random, g, propose, random.int(0, 3));
    const [last, out] = [g.find((x) => x.type === type), g.newName()];
    sides.push({
      last,
      attribute: [side, graph({ nodes: [...g.nodes, node("Identity", [last.name], [out])], outputs: [out] })],
    });
    Object.assign(g, outer);
  }
  const runs = RUNS.map((run) => sides[condition.runs[run].data[0] ? 0 : 1].last.runs[run]);
  const result = { name: g.newName(), type, runs, op: "If", isComputed: true };
  g.nodes.push(
    node("If", [condition.name], [result.name], Object.fromEntries(sides.map(({ attribute }) => attribute))),
  );
  g.tensors.push(result);
  return result;
}

async function addNodes(random, g, propose, attempts) {
  const results = [];
  for (let attempt = 0; attempt < attempts; attempt++) {
    const name = random.pick([...Object.keys(propose), ...(g.size.least > 0 ? FUSED : FAVOURED)]);
    results.push(await (name === "If" ? addIf(random, g, propose) : addNode(g, name, propose)));
  }
  return results.filter(Boolean);
}

/** A model, the feeds of its two runs, and every node's result in each. */
export async function generate(random, size) {
  const g = new Graph(random, size);
  g.addInput();
  if (size.least === 0)
    g.tensors.push(g.fresh("int64", [random.int(1, 3)]), g.fresh("float32", [2, random.int(1, 3)]));
  const results = await addNodes(random, g, proposalsFor(random, g), random.int(8, 40));
  const { opset, nodes, inputs, initializers, feeds } = g;
  const bytes = model({ opset, nodes, inputs, initializers, outputs: results.map(({ name }) => name) });
  return { bytes, opset, feeds, results };
}
