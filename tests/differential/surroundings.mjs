// Random graphs of a Pad, a scan or a flip among nodes that onnxruntime's optimiser fuses, moves or removes.
import { of, tabulate, typeCode } from "../support/elements.mjs";
import { graph, model, node, tensor, value } from "../support/onnx.mjs";

/** Long enough that no border is wider than what the crops leave. */
const DIMS = [1, 2, 13, 15];

/** Each method adds nodes that read `x`, a float32 tensor of rank 4, and gives the name of another. */
class Chain {
  nodes = [];
  initializers = [];
  steps = [];
  #names = 0;

  constructor(random, opset) {
    this.random = random;
    this.opset = opset;
  }

  op(opType, inputs, attributes) {
    const result = `t${this.#names++}`;
    this.nodes.push(node(opType, inputs, [result], attributes));
    return result;
  }

  store(type, dims, values) {
    const name = `c${this.#names++}`;
    this.initializers.push(tensor(name, type, dims, values));
    return name;
  }

  ints(...values) {
    return this.store("int64", [values.length], values);
  }

  /** Applies one of the methods, and notes which. */
  any(methods, x) {
    const method = this.random.pick(methods);
    this.steps.push(method);
    return this[method](x);
  }

  /** [1] at DIMS, and a constant only where the model's dims are fixed. */
  one() {
    const height = this.op("Gather", [this.op("Shape", ["x"]), this.ints(2)]);
    return this.op("Mod", [height, this.ints(2)]);
  }

  pad(x, mode = this.random.pick(["constant", "constant", "constant", "reflect", "edge", "wrap"])) {
    const { random, opset } = this;
    const amounts = random.list(4, () => random.pick([0, 0, 1, 1, 2, -1]));
    const hasAxes = opset >= 18 && random.chance(0.25);
    const stored = this.ints(
      ...(hasAxes ? amounts : [0, 0, ...amounts.slice(0, 2), 0, 0, ...amounts.slice(2)]),
    );
    const pads = random.chance(0.4) ? this.op("Mul", [stored, this.one()]) : stored;
    const fill = random.chance(0.3) ? [this.store("float32", [], [random.pick([0, 0, 1.5])])] : [];
    const rest = hasAxes
      ? [
          fill[0] ?? "",
          this.ints(
            ...random.pick([
              [2, 3],
              [-2, -1],
            ]),
          ),
        ]
      : fill;
    return this.op("Pad", [x, pads, ...rest], { mode: mode === "wrap" && opset < 19 ? "edge" : mode });
  }

  scan(x) {
    const flags = { exclusive: this.random.int(0, 1), reverse: this.random.int(0, 1) };
    return this.op("CumSum", [x, this.store("int64", [], [this.random.pick([2, -1])])], flags);
  }

  flip(x) {
    return this.op("Slice", [x, this.ints(-1), this.ints(-(2 ** 31)), this.ints(3), this.ints(-1)]);
  }

  identity(x) {
    return this.op(this.random.pick(["Identity", "Dropout"]), [x]);
  }

  relu(x) {
    return this.op("Relu", [x]);
  }

  cast(x) {
    return this.op("Cast", [x], { to: typeCode("float32") });
  }

  timesOne(x) {
    return this.op("Mul", [x, this.op("Cast", [this.one()], { to: typeCode("float32") })]);
  }

  wholeSlice(x) {
    return this.op("Slice", [x, this.ints(0), this.ints(2n ** 63n - 1n), this.ints(0)]);
  }

  sameShape(x) {
    return this.op(this.random.pick(["Expand", "Reshape"]), [x, this.op("Shape", [x])]);
  }

  transposes(x) {
    return this.op("Transpose", [this.op("Transpose", [x], { perm: [0, 2, 3, 1] })], { perm: [0, 3, 1, 2] });
  }

  emptyPad(x) {
    return this.op("Pad", [x, this.ints(...Array(8).fill(0))], {
      mode: this.random.pick(["constant", "edge"]),
    });
  }

  quantize(x) {
    const type = this.random.pick(["int8", "int8", "uint8"]);
    const operands = [this.store("float32", [], [0.25]), this.store(type, [], [type === "int8" ? 0 : 128])];
    return this.op("DequantizeLinear", [this.op("QuantizeLinear", [x, ...operands]), ...operands]);
  }

  #window() {
    const size = this.random.int(2, 3);
    // Never both: before opset 22, ONNX infers other dims for that than onnxruntime computes.
    const extra = this.random.pick([{}, {}, { pads: [1, 1, 1, 1] }, { ceil_mode: 1 }]);
    return { kernel_shape: [size, size], strides: [2, 2], ...extra };
  }

  maxPool(x) {
    return this.op("MaxPool", [x], this.#window());
  }

  averagePool(x) {
    return this.op("AveragePool", [x], { ...this.#window(), count_include_pad: this.random.int(0, 1) });
  }

  twoPools(x) {
    const window = this.#window();
    return this.op("Add", [this.op("MaxPool", [x], window), this.op("MaxPool", [x], window)]);
  }

  /** An If that takes the branch with `inside`. Its condition is an input, a constant, or follows from a dim. */
  branch(inside) {
    const condition = this.random.pick([
      () => "yes",
      () => this.store("bool", [], [1]),
      () => this.op("Equal", [this.one(), this.ints(1)]),
    ])();
    const outer = this.nodes;
    const subgraph = (build) => {
      this.nodes = [];
      const result = build();
      return graph({ name: result, nodes: this.nodes, outputs: [value(result, "float32")] });
    };
    this.steps.push("If(");
    const branches = { then_branch: subgraph(inside), else_branch: subgraph(() => this.op("Neg", ["x"])) };
    this.steps.push(")");
    this.nodes = outer;
    return this.op("If", [condition], branches);
  }
}

const AROUND = `identity relu cast timesOne wholeSlice sameShape transposes emptyPad pad
  quantize quantize quantize`.split(/\s+/);
const POOLS = ["maxPool", "maxPool", "averagePool", "twoPools", "identity"];

/** Gives a case for `assertNeverWorse`. */
export function randomSurroundings(random) {
  const opset = random.pick([13, 18, 19, 21, 21, 23]);
  const chain = new Chain(random, opset);
  const stages = [
    ...random.list(random.int(0, 2), () => AROUND),
    ["pad", "pad", "pad", "scan", "flip"],
    ...random.list(random.int(0, 2), () => AROUND),
    POOLS,
  ];
  const apply = (list, input) => list.reduce((x, methods) => chain.any(methods, x), input);
  const start = random.chance(0.35) ? random.int(0, stages.length - 1) : stages.length;
  const end = random.int(start + 1, stages.length);
  let before = apply(stages.slice(0, start), "x");
  // onnxruntime crashes on an original in which a subgraph reads a Slice or the like of a dequantized tensor.
  if (/quantize.*(flip|wholeSlice|sameShape|transposes)/.test(chain.steps.join()) && start < stages.length)
    before = chain.op("Neg", [before]);
  const inside = stages.slice(start, end);
  const y = apply(stages.slice(end), inside.length > 0 ? chain.branch(() => apply(inside, before)) : before);
  const withDims = (dims) =>
    model({
      opset,
      inputs: [value("x", "float32", dims), value("yes", "bool", [])],
      outputs: [value(y, "float32")],
      nodes: chain.nodes,
      initializers: chain.initializers,
    });
  // Mostly negative, so that a MaxPool which ignores a Pad's zeros shows. Quantizing keeps each exactly.
  const x = tabulate("float32", DIMS, () => random.int(-12, 1) / 4);
  return {
    name: `opset ${opset}: ${chain.steps.join(" ")}`,
    bytes: withDims([1, 2, "h", "w"]),
    fixed: withDims(DIMS),
    feeds: { x, yes: of("bool", 1) },
  };
}
