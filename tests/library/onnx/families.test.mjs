// Random tensors of every type through the operators around Pad and CumSum, against scalar formulas.
import { test } from "node:test";
import { assertClose, assertSameBits, assertSameValues, show } from "../../support/assertions.mjs";
import {
  convert,
  countOf,
  FLOATS,
  INTEGERS,
  isFloat,
  NUMBERS,
  of,
  randomBits,
  rangeOf,
  tabulate,
  typeCode,
  valuesOf,
  zeros,
} from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { oneNode, runOnce } from "../support/one-node.mjs";
import { i64 } from "./cases/shorthand.mjs";

const PLAIN = ["bool", ...NUMBERS];

function run(random, op, inputs, attributes) {
  const y = runOnce(
    oneNode({ op, inputs, attributes }, () =>
      random.pick(["fixed", "symbolic", "constant", "computed", "computed"]),
    ),
  ).y;
  const operands = inputs.map(({ type, dims }) => `${type} [${dims}]`).join(" and ");
  return [y, `${op} of ${operands} with ${show(attributes)}`];
}

/** Up to four short axes, of which one is often longer than a vector and now and then very long. */
function randomDims(random, leastRank = 0) {
  const dims = random.list(random.int(leastRank, 4), () => random.int(1, 3));
  const long = random.chance(0.04) ? random.int(500, 1100) : random.int(1, 40);
  return dims.length > 0 ? dims.with(random.int(0, dims.length - 1), long) : dims;
}

const shrunk = (random, dims) =>
  dims.slice(random.pick([0, random.int(0, dims.length)])).map((dim) => (random.chance(0.3) ? 1 : dim));
const positionOf = (index, dims) =>
  dims.map((dim, axis) => Math.floor(index / countOf(dims.slice(axis + 1))) % dim);
/** The flat index of a position, which may have more axes than `dims`, or be broadcast along them. */
const indexOf = (position, dims) =>
  dims.reduce((index, dim, axis) => index * dim + (position.at(axis - dims.length) % dim), 0);

/** Applies `formula` to broadcast elements: BigInts for integers and bool, numbers for floats. */
function broadcast(type, inputs, formula) {
  const rank = Math.max(...inputs.map(({ dims }) => dims.length));
  const dims = Array.from({ length: rank }, (_, axis) =>
    Math.max(...inputs.map((x) => x.dims.at(axis - rank) ?? 1)),
  );
  const values = inputs.map((x) => Array.from(valuesOf(x), isFloat(x.type) ? Number : BigInt));
  return tabulate(type, dims, (index) => {
    const position = positionOf(index, dims);
    return formula(...inputs.map((x, which) => values[which][indexOf(position, x.dims)]));
  });
}

/** Random bits or small numbers, none of them zero for an integer type. */
function operand(random, type, dims) {
  const values = valuesOf(randomBits(random, type, dims));
  const small = () => random.pick([-3, -1, 1, 2, 5]) / (isFloat(type) ? random.pick([1, 3]) : 1);
  if (type === "bool") return of(type, [...values], dims);
  return tabulate(type, dims, (index) => (random.chance(0.5) && values[index]) || small());
}

const least = (a, b) => (Number.isNaN(a) || a < b ? a : b);
const greatest = (a, b) => (Number.isNaN(a) || a > b ? a : b);

// biome-ignore format: one row a line
const ELEMENTWISE = [
  ["Add", NUMBERS, (a, b) => a + b],
  ["Sub", NUMBERS, (a, b) => a - b],
  ["Mul", NUMBERS, (a, b) => a * b],
  ["Div", NUMBERS, (a, b) => a / b],
  ["Mod", NUMBERS, (a, b) => a % b, { attributes: { fmod: 1 } }],
  ["Mod", INTEGERS, (a, b) => ((a % b) + b) % b],
  ["Min", NUMBERS, (a, b, c) => least(least(a, b), c)],
  ["Max", NUMBERS, greatest],
  ["Neg", NUMBERS.filter((type) => !type.startsWith("u")), (a) => -a],
  ["Equal", PLAIN, (a, b) => a === b, { gives: "bool" }],
  ["Less", NUMBERS, (a, b) => a < b, { gives: "bool" }],
  ["LessOrEqual", NUMBERS, (a, b) => a <= b, { gives: "bool" }],
  ["Greater", NUMBERS, (a, b) => a > b, { gives: "bool" }],
  ["GreaterOrEqual", NUMBERS, (a, b) => a >= b, { gives: "bool" }],
  ["And", ["bool"], (a, b) => a && b],
  ["Or", ["bool"], (a, b) => a || b],
  ["Not", ["bool"], (a) => !a],
  ["Where", PLAIN, (condition, a, b) => (condition ? a : b), { first: "bool" }],
  ["Floor", FLOATS, Math.floor],
  ["Ceil", FLOATS, Math.ceil],
  ...["Sin", "Cos", "Exp", "Log"].map((op) => [op, FLOATS, Math[op.toLowerCase()], { rounds: true }]),
];

/** Two units in the last place, of normal and of subnormal numbers. */
const TOLERANCES = {
  float16: { relative: 2 ** -9, absolute: 2 ** -23 },
  bfloat16: { relative: 2 ** -6, absolute: 2 ** -132 },
  float32: { relative: 2 ** -22, absolute: 2 ** -148 },
  float64: { relative: 2 ** -51, absolute: 2 ** -1073 },
};

for (const [op, types, formula, { attributes, gives, first, rounds } = {}] of ELEMENTWISE) {
  test(`${op}${attributes ? " with fmod" : ""}: every type, broadcast`, () => {
    const random = seeded(op);
    for (const type of types) {
      for (let round = 0; round < 8; round++) {
        const dims = randomDims(random);
        const inputs = random.list(formula.length, (at) =>
          operand(random, (at === 0 && first) || type, shrunk(random, dims)),
        );
        const [y, label] = run(random, op, inputs, attributes);
        assertClose(y, broadcast(gives ?? type, inputs, formula), label, rounds && TOLERANCES[type]);
      }
    }
  });
}

for (const from of PLAIN) {
  test(`Cast: ${from} to every type`, () => {
    const random = seeded(from);
    for (const to of PLAIN) {
      let x = operand(random, from, [203]);
      if (isFloat(from) && INTEGERS.includes(to)) {
        // A float outside the integer's range has no defined result.
        const [low, high] = rangeOf(to);
        x = of(
          from,
          Array.from(valuesOf(x), (each) => (each >= low && each <= high ? each : 1.5)),
        );
      }
      const [y, label] = run(random, "Cast", [x], { to: typeCode(to) });
      assertSameValues(y, convert(x, to), label);
    }
  });
}

/** A tensor whose element at each position is copied from `source(position)`: a tensor and a position in it. */
function gathered(type, dims, source) {
  const y = zeros(type, dims);
  for (let index = 0; index < y.data.length; index++) {
    const [x, position] = source(positionOf(index, dims));
    y.data[index] = x.data[indexOf(position, x.dims)];
  }
  return y;
}

/** Each gives random operands and attributes for `x`, the dims of the result, and the source of its elements. */
const COPIES = {
  Transpose(random, x) {
    const perm = random.distinct(x.dims.length);
    const source = (position) => [x, position.map((_, axis) => position[perm.indexOf(axis)])];
    return [[x], { perm }, perm.map((axis) => x.dims[axis]), source];
  },
  Slice(random, x) {
    const steps = x.dims.map(() => random.pick([1, 1, 1, -1, 2, -3]));
    const starts = x.dims.map((dim, axis) =>
      random.pick([steps[axis] > 0 ? 0 : dim - 1, random.int(0, dim - 1)]),
    );
    const ends = steps.map((step) => step * 9999);
    const dims = x.dims.map((dim, axis) =>
      Math.ceil(((steps[axis] > 0 ? dim : -1) - starts[axis]) / steps[axis]),
    );
    const source = (position) => [x, position.map((at, axis) => starts[axis] + at * steps[axis])];
    return [[x, i64(starts), i64(ends), i64([...dims.keys()]), i64(steps)], {}, dims, source];
  },
  Gather(random, x) {
    const axis = random.int(0, x.dims.length - 1);
    const length = x.dims[axis];
    const indices = random.list(random.int(1, 9), () => random.int(-length, length - 1));
    const source = (position) => [x, position.with(axis, indices[position[axis]] + length)];
    return [
      [x, of(random.pick(["int32", "int64"]), indices)],
      { axis },
      x.dims.with(axis, indices.length),
      source,
    ];
  },
  Concat(random, x) {
    const axis = random.int(0, x.dims.length - 1);
    const [length, added] = [x.dims[axis], random.int(0, 5)];
    const other = operand(random, x.type, x.dims.with(axis, added));
    const source = (at) => (at[axis] < length ? [x, at] : [other, at.with(axis, at[axis] - length)]);
    return [[x, other], { axis }, x.dims.with(axis, length + added), source];
  },
  Expand(random, x) {
    const dims = [random.int(1, 2), ...x.dims.map((dim) => (dim === 1 ? random.int(1, 5) : dim))];
    return [[x, i64(dims)], {}, dims, (position) => [x, position]];
  },
};

for (const [op, choose] of Object.entries(COPIES)) {
  test(`${op}: every type, in random layouts`, () => {
    const random = seeded(op);
    for (const type of PLAIN) {
      for (let round = 0; round < 12; round++) {
        const [inputs, attributes, dims, source] = choose(
          random,
          operand(random, type, randomDims(random, 1)),
        );
        const [y, label] = run(random, op, inputs, attributes);
        assertSameValues(y, gathered(type, dims, source), label);
      }
    }
  });
}

test("Transpose: planes larger than a cache block, in each element width", () => {
  const random = seeded("planes");
  for (const type of ["uint8", "int16", "int32", "uint64"]) {
    const x = randomBits(random, type, [2, 131, 67]);
    const [y, label] = run(random, "Transpose", [x], { perm: [0, 2, 1] });
    assertSameBits(
      y,
      gathered(type, [2, 67, 131], ([plane, row, column]) => [x, [plane, column, row]]),
      label,
    );
  }
});

const REDUCIBLE = NUMBERS.filter((type) => !/int(8|16)/.test(type));
for (const [op, types, combine] of [
  ["ReduceSum", REDUCIBLE, (a, b) => a + b],
  ["ReduceMax", [...REDUCIBLE, "int8", "uint8", "bool"], greatest],
]) {
  test(`${op}: every type, over random axes`, () => {
    const random = seeded(op);
    for (const type of types) {
      for (let round = 0; round < 16; round++) {
        const dims = randomDims(random, 1);
        // Small integers, so that the order of float additions does not matter.
        const x = isFloat(type)
          ? tabulate(type, dims, () => random.int(-9, 9))
          : randomBits(random, type, dims);
        const axes = random.distinct(dims.length, random.int(1, dims.length));
        const kept = dims.map((dim, axis) => (axes.includes(axis) ? 1 : dim));
        const totals = [];
        for (const [index, each] of Array.from(valuesOf(x), isFloat(type) ? Number : BigInt).entries()) {
          const at = indexOf(positionOf(index, dims), kept);
          totals[at] = at in totals ? combine(totals[at], each) : each;
        }
        const [y, label] = run(random, op, [x, i64(axes)]);
        assertClose(y, of(type, totals, kept), `${label} over ${axes}`);
      }
    }
  });
}
