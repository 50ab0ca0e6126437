// Vectors of the real apache-arrow package, checked against the plain arrays that Arrow itself makes of them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cummax, cummin, cumprod, cumsum, pad, padSequences, padTo } from "scanpad";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { refusal, show } from "../../support/assertions.mjs";
import { isBig, isFloat, NUMBERS } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";

const arrow = requireFrom("toolchain", "apache-arrow");
const { Field, FixedSizeList, Int32, LargeList, List, Table, tableFromIPC, tableToIPC, vectorFromArray } =
  arrow;

const TYPES = ["bool", ...NUMBERS.filter((type) => type !== "bfloat16")];
const arrowType = (type) => new arrow[type[0].toUpperCase() + type.slice(1)]();
const item = (type) => new Field("item", arrowType(type), true);
const int32s = (values) => vectorFromArray(values, new Int32());
const int32Lists = (lists) => vectorFromArray(lists, new List(item("int32")));

function randomValue(random, type) {
  if (type === "bool") return random.chance(0.5);
  const value = random.int(type.startsWith("uint") ? 0 : -9, 9);
  return isBig(type) ? BigInt(value) : value;
}

/** One to three chunks, each perhaps a slice. The whole may have been saved and loaded, and sliced again. */
function randomVector(random, type, makeRow) {
  const sliced = (vector) => {
    if (random.chance(0.4)) return vector;
    const start = random.int(0, vector.length - 1);
    return vector.slice(start, random.int(start + 1, vector.length));
  };
  const [first, ...rest] = random.list(random.int(1, 3), () =>
    sliced(vectorFromArray(random.list(random.int(1, 40), makeRow), type)),
  );
  const column = first.concat(...rest);
  return sliced(
    random.chance(0.3) ? tableFromIPC(tableToIPC(new Table({ column }))).getChild("column") : column,
  );
}

/** The result, or the error's code. */
function outcome(call) {
  try {
    return call();
  } catch (error) {
    assert.ok(error.code, error);
    return error.code;
  }
}

test("a null is a gap, and not the 0 that toArray() makes of it", () => {
  const column = int32s([5, null, 3]);
  assert.deepEqual(cummin(column, { skipNaN: true }), Int32Array.of(5, 5, 3));
  assert.deepEqual(cummax(column.slice(1), { skipNaN: true, type: "float64" }), Float64Array.of(NaN, 3));
  assert.deepEqual([...column], [5, null, 3]);
});

test("a NaN beside nulls is a gap too, also when the column is widened", () => {
  const column = vectorFromArray([null, NaN, 2, NaN, 3], new arrow.Float32());
  assert.deepEqual(cummin(column, { skipNaN: true, type: "float64" }), Float64Array.of(NaN, NaN, 2, 2, 2));
});

test("a Float16 column gives a tensor, whose bits the next call reads as float16", () => {
  const column = vectorFromArray([-1.5, 2], new arrow.Float16());
  const [minusOneAndAHalf, half] = [0xbe00, 0x3800];
  assert.deepEqual(cummax(cumsum(column)), {
    type: "float16",
    data: Uint16Array.of(minusOneAndAHalf, half),
    dims: [2],
  });
  assert.deepEqual(cumsum(column, { type: "float32" }), Float32Array.of(-1.5, 0.5));
});

test("the bits of a Float16 column are not taken for numbers as initial", () => {
  const initial = vectorFromArray([-1.5], new arrow.Float16());
  const scan = (type) => cumsum({ type, data: [0], dims: [1, 1] }, { axis: 1, initial });
  assert.deepEqual(scan("float16").data, Uint16Array.of(0xbe00));
  assert.throws(() => scan("float32"), refusal("invalid-argument", "initial", "float16"));
});

for (const type of TYPES) {
  test(`a column of ${type} gives what a plain array of its values does`, () => {
    const random = seeded(`arrow ${type}`);
    let results = 0;
    for (let round = 0; round < 60; round++) {
      const nulls = random.pick([0, 0, 0.2]);
      const column = randomVector(random, arrowType(type), () =>
        random.chance(nulls) ? null : randomValue(random, type),
      );
      const plain = { type, data: [...column], dims: [column.length] };
      const options = {
        skipNaN: random.chance(0.8),
        reverse: random.chance(0.5),
        type: random.pick([undefined, "float64", isFloat(type) || type === "uint64" ? type : "int64"]),
      };
      const scan = random.pick([cumsum, cumprod, cummax, cummin]);
      const calls = [(x) => scan(x, options), (x) => pad(x, [2, 1], { mode: "reflect" }), (x) => padTo(x, 9)];
      for (const call of calls) {
        const expected = outcome(() => {
          const tensor = call(plain);
          return tensor.type === "float16" ? tensor : tensor.data;
        });
        assert.deepEqual(
          outcome(() => call(column)),
          expected,
          show({ plain, options, call }),
        );
        if (typeof expected !== "string") results++;
      }
      assert.deepEqual([...column], plain.data);
    }
    assert.ok(results > 90);
  });

  test(`a List column of ${type} is padded as its lists are`, () => {
    const random = seeded(`arrow lists of ${type}`);
    for (let round = 0; round < 30; round++) {
      const [listType, length] = random.pick([
        [new List(item(type)), () => random.int(0, 11)],
        [new LargeList(item(type)), () => random.int(0, 11)],
        [new FixedSizeList(3, item(type)), () => 3],
      ]);
      const column = randomVector(random, listType, () =>
        random.list(length(), () => randomValue(random, type)),
      );
      const lists = [...column].map((list) => [...list]);
      const options = {
        maxLength: random.pick([undefined, 2]),
        truncate: random.pick(["start", "end"]),
        align: random.pick(["start", "end"]),
        type: random.pick([undefined, "float64"]),
        mask: "bool",
        value: 1,
      };
      const expected = padSequences(lists, { ...options, type: options.type ?? type });
      assert.deepEqual(padSequences(column, options), expected, show({ lists, options }));
      assert.deepEqual(padSequences([...column], options), expected, show({ lists, options }));
    }
  });
}

test("empty columns keep their type", () => {
  assert.deepEqual(cumsum(int32s([])), new Int32Array(0));
  assert.deepEqual(padSequences(int32Lists([]), { length: 2 }).dims, [0, 2]);
  assert.deepEqual(padSequences(int32Lists([[], []]), { length: 1 }).data, Int32Array.of(0, 0));
});

test("a null that a slice leaves out does not count", () => {
  assert.deepEqual(cumsum(int32s([null, 1, 2]).slice(1)), Int32Array.of(1, 3));
  assert.deepEqual(padSequences(int32Lists([null, [null], [4]]).slice(2)).data, Int32Array.of(4));
});

const whole = int32s([1, 2]);
const lists = int32Lists([[1, 2], [3], [4, 5]]);
const withOwnOffsets = ({ data: [chunk] }) =>
  cumsum(chunk.children[0].values, { offsets: chunk.valueOffsets });

// biome-ignore format: one row a line
const refusals = [
  ["a null in a scan without skipNaN", () => cummin(int32s([5, null])), "element 1", "null", "skipNaN"],
  ["a null in a pad", () => pad(whole.concat(int32s([null])), 1), "element 2", "null"],
  ["a null list", () => padSequences(int32Lists([[1], null])), "sequences[1] is null"],
  ["a null in a list", () => padSequences(int32Lists([[1], [], [2, null]])), "element 1 of sequences[2] is null"],
  ["a Vector as out", () => cumsum(Int32Array.of(1, 2), { out: whole }), "out is an Arrow Vector"],
  ["a Vector as its own out", () => cumsum(whole, { out: whole }), "out is an Arrow Vector"],
  ["a column of text", () => pad(vectorFromArray(["a"]), 1), "Utf8", "Int, Float or Bool"],
  ["a column of dates", () => cummax(vectorFromArray([new Date(0)])), "Timestamp"],
  ["a List column in a scan", () => cumsum(lists), "padSequences"],
  ["a flat column as sequences", () => padSequences(whole), "List column"],
  ["the unused zeros of valueOffsets", () => withOwnOffsets(lists), "Arrow", "length + 1"],
  ["the valueOffsets of a slice", () => withOwnOffsets(lists.slice(1)), "sliced Arrow List", "subtract"],
];
for (const [name, call, ...facts] of refusals)
  test(`refuses ${name}`, () => assert.throws(call, refusal("invalid-argument", ...facts)));
