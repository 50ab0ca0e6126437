// Random nodes to add to a graph. Each is `{ op, inputs, attributes }`, and may turn out not to be valid.
import { countOf, isFloat, of, rangeOf, typeCode, valuesOf } from "../support/elements.mjs";
import { float } from "../support/onnx.mjs";
import { TYPES } from "./graph.mjs";

const rankOf = (x) => x.runs[0].dims.length;
const dimsOf = (x) => x.runs[0].dims;
const all = (x, holds) => x.runs.every((run) => Array.from(valuesOf(run), Number).every(holds));
const isSmallInt64 = (x, bound) => x.type === "int64" && all(x, (each) => Math.abs(each) <= bound);

/** The proposals, by name, for the graph `g` as it stands. */
export function proposalsFor(random, g) {
  const { opset } = g;
  const int64 = (values) => g.operand(of("int64", values));
  const data = (leastRank = 0) => g.pick((x) => rankOf(x) >= leastRank);
  const numeric = (leastRank = 0) => g.pick((x) => x.type !== "bool" && rankOf(x) >= leastRank);
  const floating = () => g.pick((x) => isFloat(x.type));
  const truth = () => g.pick((x) => x.type === "bool");
  const signed = (axis, rank) => (opset >= 11 && random.chance(0.4) ? axis - rank : axis);
  const axisOf = (x) => signed(random.int(0, rankOf(x) - 1), rankOf(x));
  const axesOf = (rank, least = 1) =>
    random.distinct(rank, random.int(least, rank)).map((axis) => signed(axis, rank));
  const flag = () => random.pick([0, 1, undefined]);

  /** A tensor that probably broadcasts with `x`. */
  const partner = (x, type = x.type) => {
    const dims = dimsOf(x)
      .slice(random.int(0, rankOf(x)))
      .map((dim) => random.pick([dim, 1, 1]));
    return (random.chance(0.6) && g.find((other) => other.type === type)) || g.fresh(type, dims);
  };
  /** An int64 list of this length: one that the graph computes, most often from a shape, or else `values`. */
  const list = (values, bound = 12) =>
    (random.chance(0.6) &&
      g.find(
        (x) =>
          x.isComputed &&
          isSmallInt64(x, bound) &&
          x.runs.every(({ dims }) => String(dims) === String(values.length)),
      )) ||
    int64(values);
  const scalar = (value) =>
    (random.chance(0.6) && g.find((x) => x.isComputed && rankOf(x) === 0 && isSmallInt64(x, 40))) ||
    int64(value);
  /** Axes are an attribute before the opset `since`, and an input from then on. */
  const withAxes = (op, x, axes, since, attributes) =>
    opset < since
      ? { op, inputs: [x], attributes: { ...attributes, axes } }
      : { op, inputs: axes ? [x, int64(axes)] : [x], attributes };

  const unary = (op, choose) => [op, () => ({ op, inputs: [choose()] })];
  const binary = (op, choose) => [
    op,
    (x = choose()) => ({ op, inputs: random.distinct(2).map((at) => (at ? x : partner(x))) }),
  ];
  const dividing = (op, attributesFor) => [
    op,
    (x = numeric(), divisor = partner(x)) =>
      // onnxruntime traps on an integer division that has no result.
      all(divisor, (each) => each !== 0 && (each !== -1 || all(x, (top) => Math.abs(top) < 2 ** 31))) && {
        op,
        inputs: [x, divisor],
        attributes: attributesFor(x),
      },
  ];
  const scan = (op) => [
    op,
    (x = numeric(1)) => ({
      op,
      inputs: [x, g.operand(of(random.pick(["int32", "int64"]), axisOf(x)))],
      attributes: { exclusive: flag(), reverse: flag() },
    }),
  ];
  const reduction = (op, since) => [
    op,
    (x = data(1)) => {
      const attributes = { keepdims: flag(), noop_with_empty_axes: opset >= since ? flag() : undefined };
      return withAxes(op, x, random.chance(0.8) ? axesOf(rankOf(x)) : undefined, since, attributes);
    },
  ];
  /** A float outside an integer type's range has no defined cast. */
  const castable = (x, type) => {
    if (!isFloat(x.type) || isFloat(type) || type === "bool") return true;
    const [low, high] = rangeOf(type);
    return all(x, (each) => each >= low && each <= high);
  };

  return {
    ...Object.fromEntries([
      ...["Identity", "Size"].map((op) => unary(op, data)),
      ...["Floor", "Ceil", "Sin", "Cos", "Exp", "Log"].map((op) => unary(op, floating)),
      unary("Neg", numeric),
      unary("Not", truth),
      ...["Add", "Sub", "Mul", "Min", "Max", "Less", "LessOrEqual", "Greater", "GreaterOrEqual"].map((op) =>
        binary(op, numeric),
      ),
      binary("Equal", data),
      ...["And", "Or"].map((op) => binary(op, truth)),
      dividing("Div", () => ({})),
      dividing("Mod", (x) => ({ fmod: isFloat(x.type) ? 1 : flag() })),
      ...["CumSum", "CumProd"].map(scan),
      reduction("ReduceSum", 13),
      reduction("ReduceMax", 18),
    ]),
    Shape() {
      const bound = () => (opset >= 15 && random.chance(0.3) ? random.int(-3, 3) : undefined);
      return { op: "Shape", inputs: [data(1)], attributes: { start: bound(), end: bound() } };
    },
    Cast: (x = data(), type = random.pick(TYPES)) =>
      castable(x, type) && { op: "Cast", inputs: [x], attributes: { to: typeCode(type) } },
    CastLike: (x = data(), like = data()) => castable(x, like.type) && { op: "CastLike", inputs: [x, like] },
    Where: (x = data()) => ({ op: "Where", inputs: [partner(x, "bool"), x, partner(x)] }),
    Clip(x = numeric()) {
      const bounds = [random.int(-3, 1), random.int(0, 4)].map((bound) =>
        random.pick([bound, bound, undefined]),
      );
      if (opset >= 11)
        return {
          op: "Clip",
          inputs: [x, ...bounds.map((bound) => (bound === undefined ? null : g.operand(of(x.type, bound))))],
        };
      const [min, max] = bounds.map((bound) => (bound === undefined ? bound : float(bound)));
      return { op: "Clip", inputs: [x], attributes: { min, max } };
    },
    Range: () => ({
      op: "Range",
      inputs: [scalar(random.int(-2, 3)), scalar(random.int(-4, 9)), int64(random.pick([1, 1, 2, -1, -3]))],
    }),
    ConstantOfShape: () => ({
      op: "ConstantOfShape",
      inputs: [
        list(
          random.list(random.int(1, 3), () => random.int(0, 4)),
          8,
        ),
      ],
      attributes: { value: random.pick([undefined, of(random.pick(TYPES), [random.int(0, 3)])]) },
    }),
    Expand: (x = data()) => ({
      op: "Expand",
      inputs: [
        x,
        list([...random.pick([[], [2]]), ...dimsOf(x).map((dim) => (dim === 1 ? random.int(1, 3) : 1))], 8),
      ],
    }),
    Reshape(x = data()) {
      const shape = random.pick([
        [-1],
        [0, -1],
        [-1, 1],
        [1, -1],
        [0, 0, -1],
        [-1, dimsOf(x).at(-1) ?? 1],
        [countOf(dimsOf(x))],
        dimsOf(x).toReversed(),
      ]);
      return {
        op: "Reshape",
        inputs: [x, list(shape, 9999)],
        attributes: { allowzero: opset >= 14 ? flag() : undefined },
      };
    },
    Flatten: (x = data(1)) => ({
      op: "Flatten",
      inputs: [x],
      attributes: { axis: random.pick([axisOf(x), rankOf(x), undefined]) },
    }),
    Squeeze(x = g.pick((each) => dimsOf(each).includes(1))) {
      const axes = [signed(dimsOf(x).indexOf(1), rankOf(x))];
      return withAxes("Squeeze", x, random.pick([axes, axes, undefined]), 13);
    },
    Unsqueeze(x = data(), added = random.pick([1, 1, 2])) {
      const rank = rankOf(x) + added;
      return withAxes(
        "Unsqueeze",
        x,
        random.distinct(rank, added).map((axis) => signed(axis, rank)),
        13,
      );
    },
    Transpose: (x = data(1)) => ({
      op: "Transpose",
      inputs: [x],
      attributes: { perm: random.pick([random.distinct(rankOf(x)), undefined]) },
    }),
    Concat(x = data(1), axis = axisOf(x)) {
      const fits = (other) =>
        other.type === x.type &&
        rankOf(other) === rankOf(x) &&
        other.runs.every(
          ({ dims }, run) => String(dims.with(axis, 0)) === String(x.runs[run].dims.with(axis, 0)),
        );
      const sibling = () =>
        rankOf(x) === 1 && random.chance(0.5) ? g.fresh(x.type, [random.int(0, 2)]) : (g.find(fits) ?? x);
      return {
        op: "Concat",
        inputs: random.distinct(random.int(2, 3)).map((at) => (at ? sibling() : x)),
        attributes: { axis },
      };
    },
    Gather(x = data(1), axis = axisOf(x)) {
      const length = Math.min(...x.runs.map(({ dims }) => dims.at(axis)));
      const index = () => signed(random.int(0, length - 1), length);
      const indices = random.pick([
        index(),
        index(),
        random.list(random.int(1, 3), index),
        [[index()], [index()]],
      ]);
      return (
        length > 0 && {
          op: "Gather",
          inputs: [x, g.operand(of(random.pick(["int32", "int64"]), indices))],
          attributes: { axis },
        }
      );
    },
    Slice(x = data(1), axes = axesOf(rankOf(x))) {
      const steps = axes.map(() => (opset < 10 ? 1 : random.pick([1, 1, 1, 2, -1, -1, -2])));
      const starts = steps.map((step) => random.pick([step > 0 ? 0 : -1, random.int(-3, 3)]));
      const ends = steps.map((step) =>
        random.pick([BigInt(Math.sign(step)) * (2n ** 63n - 1n), step * 1000, random.int(-4, 5)]),
      );
      if (opset < 10) return { op: "Slice", inputs: [x], attributes: { starts, ends, axes } };
      return { op: "Slice", inputs: [x, list(starts), list(ends), int64(axes), int64(steps)] };
    },
    Pad(x = data(1)) {
      const axes = opset >= 18 && random.chance(0.5) ? axesOf(rankOf(x)) : undefined;
      const pads = random.list(2 * (axes?.length ?? rankOf(x)), () => random.pick([0, 0, 0, 1, 1, 2, -1]));
      const mode = random.pick(["constant", undefined, "edge", "reflect", "wrap"]);
      if (opset < 11) return { op: "Pad", inputs: [x], attributes: { pads, mode, value: 1.5 } };
      const fill = random.chance(0.5) ? g.fresh(x.type, []) : null;
      return {
        op: "Pad",
        inputs: [x, list(pads, 6), fill, ...(axes ? [int64(axes)] : [])],
        attributes: { mode },
      };
    },
    CenterCropPad(x = data(1), axes = axesOf(rankOf(x))) {
      return {
        op: "CenterCropPad",
        inputs: [x, list(axes.map(() => random.int(1, 6)))],
        attributes: { axes },
      };
    },
  };
}
