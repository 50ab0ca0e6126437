// cummax and cummin with skipNaN, before they have met a value. The floats are those of numpy.fmax.accumulate.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cummax, cummin, cumsum } from "scanpad";
import { refusal, show } from "../../support/assertions.mjs";
import { FLOATS, tabulate, valuesOf } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { randomOffsets } from "../support/check-scan.mjs";
import { WINDOW_BYTES } from "../support/sizes.mjs";

// biome-ignore format: one row a line
const examples = [
  ["a leading gap stays a gap", cummax, [NaN, null, 1, NaN, 0], {}, [NaN, NaN, 1, 1, 1]],
  ["so it does in a minimum", cummin, [undefined, 3, NaN, 2], {}, [NaN, 3, 3, 2]],
  ["an infinity is a value", cummax, [NaN, -Infinity, NaN, 1], {}, [NaN, -Infinity, -Infinity, 1]],
  ["nothing but gaps", cummin, [NaN, null], {}, [NaN, NaN]],
  ["in reverse the last gaps lead", cummax, [NaN, 1, NaN], { reverse: true }, [1, 1, NaN]],
  ["each segment has its own leading gap", cummax, [5, NaN, NaN, 1], { offsets: [0, 2, 4] }, [5, 5, NaN, 1]],
  ["exclusive moves the results one place", cummax, [NaN, 1, 2], { exclusive: true }, [-Infinity, NaN, 1]],
  ["so does includeInitial", cummin, [NaN, 1], { includeInitial: true }, [Infinity, NaN, 1]],
  ["an initial fills the gap", cummax, [NaN, 1], { initial: 0 }, [0, 1]],
  ["an initial of NaN is a gap too, so that blocks can be chained", cummax, [NaN, 1], { initial: NaN }, [NaN, 1]],
  ["a sum starts from 0, as numpy.nancumsum does", cumsum, [NaN, 1], {}, [0, 1]],
];
for (const [name, scan, values, options, want] of examples) {
  test(`skipNaN: ${name}`, () => {
    for (const type of FLOATS) {
      const typed = tabulate(type, [values.length], (i) => values[i] ?? NaN);
      for (const x of [typed, { ...typed, data: values }])
        assert.deepEqual([...valuesOf(scan(x, { ...options, skipNaN: true }))], want, type);
    }
  });
}

test("a leading gap may be longer than a window, in a row or down columns", () => {
  const length = WINDOW_BYTES / 2;
  for (const type of ["float16", "float32", "float64"]) {
    for (const width of [1, 3]) {
      const firstValue = (column) => length - 100 - 37 * column;
      const isLeading = (i) => Math.floor(i / width) < firstValue(i % width);
      const x = tabulate(type, [length, width], (i) =>
        Math.floor(i / width) === firstValue(i % width) ? -2 : NaN,
      );
      const values = valuesOf(cummax(x, { axis: 0, skipNaN: true }));
      const wrong = values.findIndex((value, i) => !Object.is(value, isLeading(i) ? NaN : -2));
      assert.equal(wrong, -1, `${type}, width ${width}`);
    }
  }
});

test("integers with a leading gap need an initial or a float type", () => {
  const int8 = { type: "int8", data: [null, -4], dims: [2] };
  const out = Int8Array.of(7, 7);
  assert.throws(
    () => cummax(int8, { skipNaN: true, out }),
    refusal("invalid-argument", "element 0", "initial"),
  );
  assert.deepEqual(out, Int8Array.of(7, 7));
  assert.throws(() => cummin([null, 5n], { skipNaN: true }), refusal("invalid-argument", "gap", "int64"));
  assert.throws(() => cummin([null, true], { skipNaN: true }), refusal("invalid-argument", "gap", "bool"));
  assert.throws(() => cummax(int8, { skipNaN: true, axis: 1 }), refusal("invalid-argument", "axis 1"));

  assert.deepEqual(cummax(int8, { skipNaN: true, type: "float64" }).data, Float64Array.of(NaN, -4));
  assert.deepEqual(
    cummax(int8, { skipNaN: true, type: "int32", initial: -999 }).data,
    Int32Array.of(-999, -4),
  );
  assert.deepEqual(cumsum([null, 5n], { skipNaN: true }), BigInt64Array.of(0n, 5n));
});

test("integers are refused exactly where floats would give NaN", () => {
  const random = seeded("leading gaps");
  let refused = 0;
  for (let round = 0; round < 600; round++) {
    const dims = random.list(random.int(1, 3), () => random.int(1, 4));
    const count = dims.reduce((product, dim) => product * dim);
    const x = { data: random.list(count, () => (random.chance(0.15) ? null : random.int(-9, 9))), dims };
    const axis = random.int(-dims.length, dims.length - 1);
    const options = {
      skipNaN: true,
      reverse: random.chance(0.5),
      ...random.pick([
        { axis },
        { axis, offsets: randomOffsets(random, dims.at(axis), 2) },
        { axis: random.distinct(dims.length) },
        { flatten: true },
      ]),
    };
    const scan = random.pick([cummax, cummin]);
    const floats = [...scan(x, options).data];
    const integers = () => [...scan(x, { ...options, type: "int32" }).data];
    if (floats.includes(NaN)) {
      assert.throws(integers, refusal("invalid-argument", "gap"), show({ x, options }));
      refused++;
    } else assert.deepEqual(integers(), floats, show({ x, options }));
  }
  assert.ok(refused > 50 && refused < 550);
});
