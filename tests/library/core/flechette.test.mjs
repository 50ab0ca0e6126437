// Columns of the real flechette package, checked against the values that they were made from.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cummin, cumsum, pad, padSequences } from "scanpad";
import { requireFrom } from "../../../scripts/lib/dependencies.mjs";
import { refusal, show } from "../../support/assertions.mjs";
import { isBig, NUMBERS } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";

const flechette = requireFrom("toolchain", "@uwdata/flechette");
const { columnFromArray, fixedSizeList, int32, largeList, list, tableFromColumns, tableFromIPC, tableToIPC } =
  flechette;

/** A column of one or more batches, which may have been saved and loaded. */
function randomColumn(random, rows, type) {
  const options = { maxBatchRows: random.pick([7, 100]), useBigInt: random.chance(0.5) };
  const column = columnFromArray(rows, type, options);
  if (random.chance(0.5)) return column;
  return tableFromIPC(tableToIPC(tableFromColumns({ column }), {}), options).getChild("column");
}

for (const type of ["bool", ...NUMBERS.filter((name) => name !== "bfloat16")]) {
  const randomValue = (random) => {
    if (type === "bool") return random.chance(0.5);
    const value = random.int(type.startsWith("uint") ? 0 : -9, 9);
    return isBig(type) ? BigInt(value) : value;
  };

  test(`a flechette column of ${type} gives what its values do`, () => {
    const random = seeded(`flechette ${type}`);
    for (let round = 0; round < 20; round++) {
      const nulls = random.pick([0, 0.2]);
      const values = random.list(random.int(1, 40), () =>
        random.chance(nulls) ? null : randomValue(random),
      );
      const column = randomColumn(random, values, flechette[type]());
      const options = { skipNaN: true, type: "float64" };
      assert.deepEqual(cumsum(column, options), cumsum(values, options), show(values));
      if (nulls === 0) assert.deepEqual(pad(column, 1), pad(values, 1, { type }), show(values));
    }
  });

  test(`a flechette List column of ${type} is padded as its lists are`, () => {
    const random = seeded(`flechette lists of ${type}`);
    const item = flechette[type]();
    for (let round = 0; round < 20; round++) {
      const [listType, length] = random.pick([
        [list(item), () => random.int(0, 11)],
        [largeList(item), () => random.int(0, 11)],
        [fixedSizeList(item, 3), () => 3],
      ]);
      const lists = random.list(random.int(1, 20), () => random.list(length(), () => randomValue(random)));
      const options = { maxLength: random.pick([undefined, 2]), truncate: "start", mask: "bool" };
      assert.deepEqual(
        padSequences(randomColumn(random, lists, listType), options),
        padSequences(lists, { ...options, type }),
        show(lists),
      );
    }
  });
}

const int32Lists = (lists) => columnFromArray(lists, list(int32()));

// biome-ignore format: one row a line
const refusals = [
  ["a null in a scan without skipNaN", () => cummin(columnFromArray([5, null], int32())), "element 1", "skipNaN"],
  ["a null list", () => padSequences(int32Lists([[1], null])), "sequences[1] is null"],
  ["a null in a list", () => padSequences(int32Lists([[1], [], [2, null]])), "element 1 of sequences[2] is null"],
  ["a column of text", () => pad(columnFromArray(["a"], flechette.utf8()), 1), "typeId 5", "Int, Float or Bool"],
  ["lists of text", () => padSequences(columnFromArray([["a"]], list(flechette.utf8()))), "Int, Float or Bool"],
  ["a List column in a scan", () => cumsum(int32Lists([[1]])), "padSequences"],
];
for (const [name, call, ...facts] of refusals)
  test(`of flechette, refuses ${name}`, () => assert.throws(call, refusal("invalid-argument", ...facts)));
