// How far a sum of positive floats is from the exact sum of the same values.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum } from "scanpad";
import { show } from "../../support/assertions.mjs";
import { convert, countOf, valuesOf } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { using } from "../support/one-node.mjs";

/** Each makes a function from an index to a value. `unit` is half the distance from 1 to the next float. */
const VALUES = {
  "equal values": (random) => {
    const value = random.pick([0.1, 440 / 48_000, 1 / 3, 1 + random.fraction()]);
    return () => value;
  },
  "uniform values": (random) => () => random.fraction() + random.fraction() * 2 ** -32,
  "widely spread values": (random) => () => Math.exp(60 * random.fraction() - 30),
  "values that are each too small to move the first": (random, unit) => {
    const value = (0.99 * unit) / random.pick([1, 4, 16]);
    return (index) => (index < 3 ? 1 : value);
  },
};

/** The worst relative error along one axis, against a sum that keeps what it rounds away. */
function worstError(x, sums, { axis, reverse }) {
  const [length, inner] = [x.dims[axis], countOf(x.dims.slice(axis + 1))];
  const [values, results] = [valuesOf(x), valuesOf(sums)];
  let worst = 0;
  for (let line = 0; line < values.length / length; line++) {
    const first = Math.floor(line / inner) * length * inner + (line % inner);
    for (let step = 0, high = 0, low = 0; step < length; step++) {
      const at = first + (reverse ? length - 1 - step : step) * inner;
      const sum = high + values[at];
      low += high >= values[at] ? high - sum + values[at] : values[at] - sum + high;
      high = sum;
      if (high > 0) worst = Math.max(worst, Math.abs(results[at] - high - low) / high);
    }
  }
  return worst;
}

function filled(type, dims, valueAt) {
  const data = new (type === "float64" ? Float64Array : Float32Array)(countOf(dims));
  for (let index = 0; index < data.length; index++) data[index] = valueAt(index);
  return { type, data, dims };
}

const LAYOUTS = [
  [[2 ** 20 + 3], 0],
  [[40, 5001], 1],
  [[400_000, 2], 0],
  [[100_000, 3], 0],
  [[2, 9000, 23], 1],
  [[3000, 131], 0],
  [[40, 33_000], 0],
];

for (const [type, unit, alongRows, downColumns] of [
  ["float32", 2 ** -24, 5e-7, 1e-6],
  ["float64", 2 ** -53, 1e-15, 2e-15],
]) {
  for (const [name, makeValues] of Object.entries(VALUES)) {
    test(`${type}: ${name} are summed to ${alongRows} along rows and ${downColumns} down columns`, () => {
      const random = seeded(name + type);
      for (const [dims, axis] of LAYOUTS) {
        const x = filled(type, dims, makeValues(random, unit));
        const options = { axis, reverse: random.chance(0.3) };
        const sums = cumsum(x, options);
        const worst = worstError(x, sums, options);
        assert.ok(
          worst <= (axis === dims.length - 1 ? alongRows : downColumns),
          show({ worst, dims, options }),
        );
        using(alloc(type, dims), (resident) => {
          resident.data.set(x.data);
          assert.deepEqual(cumsum(resident, { ...options, out: resident }).data, sums.data);
        });
      }
    });
  }
}

test("ten million equal float32 values are summed to 5e-7", () => {
  const x = filled("float32", [1e7], () => 0.1);
  assert.ok(worstError(x, cumsum(x), { axis: 0 }) <= 5e-7);
});

for (const [name, makeValues] of Object.entries(VALUES)) {
  test(`over two axes, the errors on ${name} at most add up`, () => {
    const x = filled("float32", [900, 700], makeValues(seeded(name), 2 ** -24));
    const exact = cumsum(x, { axis: [0, 1], type: "float64", sequential: true }).data;
    for (const axis of [
      [0, 1],
      [1, 0],
    ]) {
      const sums = cumsum(x, { axis }).data;
      assert.equal(
        sums.findIndex((sum, at) => !(Math.abs(sum - exact[at]) <= 1.5e-6 * exact[at])),
        -1,
      );
    }
  });
}

for (const [type, unit] of [
  ["float16", 2 ** -11],
  ["bfloat16", 2 ** -8],
]) {
  test(`${type}: long sums are off by little more than their last rounding`, () => {
    for (const dims of [[300_000], [150_000, 2]]) {
      const x = convert(
        filled("float32", dims, () => 0.1003),
        type,
      );
      assert.ok(worstError(x, cumsum(x, { axis: 0 }), { axis: 0 }) <= unit + 1e-6);
    }
  });
}
