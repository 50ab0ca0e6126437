// Random graphs of the operators that fuse, by default on tensors of several tiles. Each node is run on its own as it is added.
import { createNode } from "scanpad/onnx";
import { countOf, isFloat, of, tabulate, typeCode } from "../../support/elements.mjs";
import { model, value } from "../../support/onnx.mjs";
import { initializer, nodeOf, using } from "./one-node.mjs";

const TYPES = ["float32", "float32", "int64", "int32", "float64", "float16", "uint8", "int16"];
const MAX_ELEMENTS = 150_000;
// biome-ignore format: one shape after another
const SHAPES = [
  [5003], [70_001], [3, 9001], [2, 40_003], [2500, 3], [70, 71], [301, 259], [2, 19, 530], [300, 17, 4], [3, 2, 40, 33], [2, 2, 2, 3, 2, 61],
];

class Chain {
  /** Each is a tensor with a `name`. */
  results = [];
  parts = { inputs: [], initializers: [], nodes: [] };
  feeds = {};
  #count = 0;

  constructor(random) {
    this.random = random;
  }

  constant(x) {
    const name = `t${this.#count++}`;
    this.parts.initializers.push(initializer(name, x));
    return { ...x, name };
  }

  ints = (values) => this.constant(of("int64", values));

  /** Small values, none of them an integer zero. */
  feed(type, dims) {
    const { random } = this;
    const palette = random.list(97, () => {
      if (type === "bool") return random.chance(0.5);
      return isFloat(type) ? random.fraction() * 8 - 4 : random.int(1, 9);
    });
    const x = tabulate(type, dims, () => palette[random.bits() % palette.length]);
    const name = `t${this.#count++}`;
    this.parts.inputs.push(value(name, type));
    this.feeds[name] = x;
    return { ...x, name };
  }

  /** An earlier result of these dims, or a feed that broadcasts to them. */
  partner({ dims }, type) {
    const { random } = this;
    const alike = this.results.filter((x) => x.type === type && String(x.dims) === String(dims));
    if (alike.length > 0 && random.chance(0.4)) return random.pick(alike);
    const broadcast = dims.slice(random.int(0, dims.length)).map((dim) => random.pick([dim, 1]));
    return this.feed(type, random.pick([dims, broadcast, broadcast, []]));
  }

  add(op, inputs, attributes) {
    const operands = inputs.map(({ name, ...x }) => x);
    const [y] = using(createNode(op, { attributes, opset: 21 }), (node) => node.run(operands));
    const name = `t${this.#count++}`;
    const names = inputs.map((x) => x.name);
    this.parts.nodes.push(nodeOf(op, names, name, attributes));
    this.results.push({ ...y, name });
    return this.results.at(-1);
  }
}

/** Ways to go on from the numbers `x`, each of which gives numbers again. */
function stepsOf(random, g) {
  const axisOf = (x) => random.int(0, x.dims.length - 1);
  const shuffled = (items) => random.distinct(items.length).map((at) => items[at]);
  const cast = (x, type) => g.add("Cast", [x], { to: typeCode(type) });
  const slice = (x, axis = axisOf(x)) => {
    const [length, step] = [x.dims[axis], random.pick([1, 1, 1, 2, 3, 4, 7, -1, -2])];
    const [low, high] = [random.int(0, length >> 2), length - 1 - random.int(0, length >> 2)];
    const bounds = step > 0 ? [low, high + 1] : [high, low - length - 1];
    return g.add("Slice", [x, ...[...bounds, axis, step].map((each) => g.ints([each]))]);
  };
  const truth = (x) => {
    const op = random.pick(["Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual"]);
    const flags = g.add(op, shuffled([x, g.partner(x, x.type)]));
    const logic = random.pick(["Not", "And", "Or", undefined]);
    if (!logic) return flags;
    return g.add(logic, logic === "Not" ? [flags] : shuffled([flags, g.partner(x, "bool")]));
  };
  const arithmetic = (x) =>
    g.add(random.pick(["Add", "Sub", "Mul", "Min", "Max"]), shuffled([x, g.partner(x, x.type)]));
  const scan = (x) => {
    const wide = ["uint8", "int16"].includes(x.type) ? cast(x, "int32") : x;
    return g.add("CumSum", [wide, g.ints(axisOf(x))], {
      exclusive: random.int(0, 1),
      reverse: random.int(0, 1),
    });
  };
  return [
    arithmetic,
    arithmetic,
    slice,
    slice,
    (x) => g.add("Div", [x, g.feed(x.type, random.pick([[], x.dims]))]),
    (x) => g.add("Max", shuffled([x, ...random.list(random.pick([2, 25]), () => g.feed(x.type, []))])),
    (x) => g.add("Clip", [x, g.feed(x.type, [])]),
    (x) =>
      g.add(random.pick(["Neg", "Floor", "Sin", "Exp", "Log"]), [isFloat(x.type) ? x : cast(x, "float32")]),
    (x) => cast(x, random.pick(TYPES)),
    (x) => cast(truth(x), random.pick(TYPES)),
    (x) => g.add("Where", [truth(x), ...shuffled([x, g.partner(x, x.type)])]),
    (x) => g.add("Transpose", [x], { perm: random.distinct(x.dims.length) }),
    (x) => g.add("Reshape", [x, g.ints(shuffled(x.dims))]),
    (x) => {
      const axis = axisOf(x);
      const longer = g.add("Unsqueeze", [x, g.ints([axis])]);
      return g.add("Expand", [longer, g.ints(longer.dims.with(axis, random.int(1, 3)))]);
    },
    (x, axis = axisOf(x)) => {
      const others = [slice(x, axis), g.feed(x.type, x.dims.with(axis, random.int(0, 2)))];
      return g.add("Concat", shuffled([x, ...others.slice(random.int(0, 2))]), { axis });
    },
    (x) => {
      const pads = [...x.dims, ...x.dims].map((dim) =>
        random.pick([0, 0, 0, 1, dim > 9 ? 3 : 0, dim > 2 ? -1 : 0]),
      );
      return g.add("Pad", [x, g.ints(pads)], { mode: random.pick(["constant", "reflect", "edge", "wrap"]) });
    },
    scan,
    (x) => arithmetic(scan(x)),
    (x) => g.add("Sub", [scan(x), scan(x)]),
  ];
}

/** A model, its feeds, and its outputs as the nodes give them one by one. */
export function randomChain(random, { shapes = SHAPES, outputShare = 0.04 } = {}) {
  const g = new Chain(random);
  const steps = stepsOf(random, g);
  let x = g.feed(random.pick(TYPES), random.pick(shapes));
  let left = random.pick([1, 2, 3, 5, 8, 20]);
  for (; left > 0 && countOf(x.dims) < MAX_ELEMENTS; left--) x = random.pick(steps)(x);
  const outputs = g.results.filter((each) => each === x || random.chance(outputShare));
  const bytes = model({ ...g.parts, outputs: outputs.map(({ name }) => name) });
  return { bytes, feeds: g.feeds, outputs };
}
