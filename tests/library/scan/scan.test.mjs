// What cumsum and cumprod give: worked examples, then random small cases.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cumprod, cumsum } from "scanpad";
import { assertClose, assertSameBits, assertSameValues, refusal } from "../../support/assertions.mjs";
import {
  bitsOf,
  FLOATS,
  INTEGERS,
  isFloat,
  NUMBERS,
  of,
  rangeOf,
  tabulate,
} from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referenceScan } from "../../support/reference.mjs";
import { checkScan, randomScanOptions, SCANS } from "../support/check-scan.mjs";

const row = of("int32", [2, 3, 5]);
const grid = of("int32", [1, 2, 3, 4, 5, 6], [2, 3]);
const zero = of("float32", [-0, -0, -0]);

// biome-ignore format: one row a line
const examples = [
  ["includes the current element", "cumsum", row, {}, [2, 5, 10]],
  ["exclusive starts from zero", "cumsum", row, { exclusive: true }, [0, 2, 5]],
  ["reverse sums from the end", "cumsum", row, { reverse: true }, [10, 8, 5]],
  ["exclusive and reverse", "cumsum", row, { exclusive: true, reverse: true }, [8, 5, 0]],
  ["initial is added to every output", "cumsum", row, { initial: 10 }, [12, 15, 20]],
  ["exclusive starts from initial", "cumsum", row, { initial: 10, exclusive: true }, [10, 12, 15]],
  ["includeInitial holds the start first", "cumsum", row, { includeInitial: true }, [0, 2, 5, 10]],
  ["includeInitial holds it last in reverse", "cumsum", row, { includeInitial: true, reverse: true, initial: 1 }, [11, 9, 6, 1]],
  ["includeInitial grows an empty axis", "cumsum", of("int32", []), { includeInitial: true, initial: 4 }, [4]],
  ["down the columns", "cumsum", grid, { axis: 0 }, [[1, 2, 3], [5, 7, 9]]],
  ["a negative axis", "cumsum", grid, { axis: -1 }, [[1, 3, 6], [4, 9, 15]]],
  ["flatten gives rank 1", "cumsum", grid, { flatten: true }, [1, 3, 6, 10, 15, 21]],
  ["an integral image", "cumsum", grid, { axis: [0, 1], includeInitial: true }, [[0, 0, 0, 0], [0, 1, 3, 6], [0, 5, 12, 21]]],
  ["int32 wraps", "cumsum", of("int32", [2 ** 31 - 1, 1]), {}, [2 ** 31 - 1, -(2 ** 31)]],
  ["uint8 wraps when asked to", "cumsum", of("uint8", [200, 100]), { type: "uint8" }, [200, 44]],
  ["int64 is exact beyond 2^53", "cumsum", of("int64", [2n ** 60n, 1n]), {}, [2n ** 60n, 2n ** 60n + 1n]],
  ["a BigInt initial is exact", "cumsum", of("uint64", [1n]), { initial: 2n ** 63n + 1n }, [2n ** 63n + 2n]],
  ["exclusive does not subtract", "cumsum", of("float32", [1, Infinity, 2]), { exclusive: true }, [0, 1, Infinity]],
  ["subnormals are kept", "cumsum", of("float32", [2 ** -149, 2 ** -149]), {}, [2 ** -149, 2 ** -148]],
  ["sequential copies -0", "cumsum", zero, { sequential: true }, [-0, -0, -0]],
  ["sequential and exclusive starts from +0", "cumsum", zero, { sequential: true, exclusive: true }, [0, -0, -0]],
  ["float16 runs in float32", "cumsum", of("float16", [2048, 1, 1, 1]), {}, [2048, 2048, 2050, 2052]],
  ["multiplies", "cumprod", row, {}, [2, 6, 30]],
  ["exclusive starts from one", "cumprod", row, { exclusive: true }, [1, 2, 6]],
  ["includeInitial holds ones", "cumprod", grid, { axis: [1, 0], includeInitial: true }, [[1, 1, 1, 1], [1, 1, 2, 6], [1, 4, 40, 720]]],
  ["floats are never regrouped", "cumprod", of("float32", [2 ** 100, 1, 2 ** -100, 2 ** -100]), {}, [2 ** 100, 2 ** 100, 1, 2 ** -100]],
];
for (const [name, scan, x, options, want] of examples) {
  test(`${scan}: ${name}`, () => {
    const compare = options.sequential ? assertSameValues : assertClose;
    compare(SCANS[scan](x, options), of(x.type, want));
    compare(referenceScan(scan, x, options), of(x.type, want), "the reference");
  });
}

for (const name of Object.keys(SCANS)) {
  for (const type of NUMBERS) {
    test(`${name}: random ${type} tensors of rank 1 to 5`, () => {
      const random = seeded(name + type);
      for (let round = 0; round < 40; round++) {
        const dims = random.list(random.int(1, 5), () => (random.chance(0.03) ? 0 : random.int(1, 6)));
        const axes = random
          .distinct(dims.length, random.chance(0.6) ? 1 : random.int(1, dims.length))
          .map((axis) => (random.chance(0.5) ? axis : axis - dims.length));
        const axis = axes.length === 1 && random.chance(0.8) ? axes[0] : axes;
        const where = random.chance(0.1) ? { flatten: true } : { axis };
        checkScan(random, { name, from: type, type, dims, ...where, ...randomScanOptions(random, axis) }, 4);
      }
    });
  }
}

/** Whether the `type` option may take `from` to `to`. */
function widens(from, to) {
  if (from === to) return from !== "bool";
  if (isFloat(from)) return isFloat(to) && bitsOf(to) > bitsOf(from);
  if (isFloat(to)) return bitsOf(to) >= 32;
  const [[low, high], [least, most]] = [rangeOf(from), rangeOf(to)];
  return least <= low && high <= most;
}

for (const from of ["bool", ...NUMBERS]) {
  test(`type: ${from} goes to every type that holds it, and to no other`, () => {
    const random = seeded(from);
    for (const type of ["bool", ...NUMBERS]) {
      if (!widens(from, type)) {
        assert.throws(() => cumsum(of(from, [1]), { type }), refusal("invalid-argument", type), type);
        continue;
      }
      for (const name of Object.keys(SCANS)) {
        for (const axis of [0, 1, [0, 1], [1, 0]]) {
          const dims = [random.int(1, 20), random.int(1, 40)];
          checkScan(random, { name, from, type, dims, axis, ...randomScanOptions(random, axis) }, 3);
        }
      }
    }
  });
}

for (const type of ["bool", ...INTEGERS.filter((each) => bitsOf(each) < 32)]) {
  test(`type: is required for ${type}`, () => {
    for (const scan of [cumsum, cumprod]) {
      assert.throws(() => scan(of(type, [1, 1])), refusal("invalid-argument", type, "type"));
    }
  });
}

for (const type of [...INTEGERS, ...FLOATS.filter((each) => bitsOf(each) >= 32)]) {
  test(`initial: continues a ${type} scan from chunk to chunk`, () => {
    const random = seeded(type);
    const x = tabulate(type, [3000], () => random.fraction() * 100);
    const streamed = { ...x, data: x.data.slice() };
    for (let start = 0, end = 0; start < 3000; start = end) {
      end = start + random.int(1, 1100);
      const chunk = streamed.data.subarray(start, end);
      cumsum(chunk, { type, sequential: true, initial: streamed.data[start - 1], out: chunk });
    }
    assertSameBits(streamed, cumsum(x, { type, sequential: true }));
  });
}
