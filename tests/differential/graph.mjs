// A graph under construction. Each tensor is `{ name, type, runs }`, with its value in each of two runs
// whose symbolic dims differ.
import { initializer } from "../library/support/one-node.mjs";
import { countOf, isFloat, tabulate } from "../support/elements.mjs";
import { node, value } from "../support/onnx.mjs";

/** The types that onnxruntime-web takes, the common ones more than once. */
export const TYPES = [
  ...["float32", "float32", "float32", "int64", "int64", "int32", "int32", "bool"],
  ...["float64", "float16", "uint8", "int8", "int16", "uint16", "uint32", "uint64"],
];
export const RUNS = [0, 1];

/** The lengths of symbolic dims, and the elements of a tensor that nodes read. Only large ones are fused. */
export const SIZES = {
  small: { lengths: [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 19], least: 0, most: 3000 },
  large: { lengths: [3, 5, 17, 31, 64, 67, 131, 270], least: 2100, most: 30_000 },
};

export class Graph {
  /** The tensors that a new node may read. */
  tensors = [];
  nodes = [];
  inputs = [];
  initializers = [];
  feeds = RUNS.map(() => ({}));
  #random;
  #symbols;
  #count = 0;

  constructor(random, size) {
    this.#random = random;
    this.size = size;
    this.opset = random.chance(0.2) ? 26 : random.int(9, 26);
    const length = () => random.pick(size.lengths);
    this.#symbols = Object.fromEntries(["a", "b", "c"].map((symbol) => [symbol, RUNS.map(length)]));
  }

  newName = () => `t${this.#count++}`;

  /** A tensor that `fits`, with a bias to the recent ones, so that graphs grow deep. */
  find(fits) {
    const fitting = this.tensors.filter(fits);
    return this.#random.pick(this.#random.chance(0.6) ? fitting.slice(-3) : fitting);
  }

  /** The same, or else a new input. */
  pick(fits) {
    return this.find(fits) ?? this.addInput(fits);
  }

  /** Adds an input that `fits`, of fixed and symbolic dims. */
  addInput(fits = () => true) {
    const random = this.#random;
    for (let attempt = 0; ; attempt++) {
      const type = random.pick(TYPES);
      const dims = random.list(random.int(0, 4), () => random.pick(["a", "b", "c", 1, 2, 3, 4]));
      const shapes = RUNS.map((run) => dims.map((dim) => this.#symbols[dim]?.[run] ?? dim));
      const most = Math.max(...shapes.map(countOf));
      // The symbols may be too short for the least.
      if (most > this.size.most || (most < this.size.least && attempt < 100)) continue;
      const runs = shapes.map((shape) => this.#sample(type, shape));
      if (!fits({ type, runs })) continue;
      const unnamed = dims.map((dim) => (typeof dim === "string" ? null : dim));
      const tensor = this.#feed(runs, random.pick([dims, dims, dims, dims, unnamed, undefined]));
      this.tensors.push(tensor);
      return tensor;
    }
  }

  /** A new operand of random values. */
  fresh(type, dims) {
    return this.operand(this.#sample(type, dims));
  }

  /** An operand of this value: an initializer, a Constant node, or now and then a feed. */
  operand(x) {
    const runs = RUNS.map(() => x);
    if (this.#random.chance(0.15)) return this.#feed(runs, x.dims);
    const name = this.newName();
    if (this.#random.chance(0.5)) this.initializers.push(initializer(name, x));
    else this.nodes.push(node("Constant", [], [name], { value: initializer("", x) }));
    return { name, type: x.type, runs };
  }

  #feed(runs, declaredDims) {
    const [name, { type }] = [this.newName(), runs[0]];
    this.inputs.push(value(name, type, declaredDims));
    for (const run of RUNS) this.feeds[run][name] = runs[run];
    return { name, type, runs };
  }

  #sample(type, dims) {
    const random = this.#random;
    if (type === "bool") return tabulate(type, dims, () => random.chance(0.5));
    if (isFloat(type))
      return tabulate(type, dims, () => random.pick([random.int(-8, 8) / 2, random.fraction() * 4]));
    return tabulate(type, dims, () => random.int(type.startsWith("u") ? 0 : -5, 6));
  }
}
