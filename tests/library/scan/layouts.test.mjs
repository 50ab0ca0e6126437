// Scans at the sizes where the kernels change course: vectors, stretches and the staging window.
import { test } from "node:test";
import { bitsOf, NUMBERS } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { checkScan, randomScanOptions } from "../support/check-scan.mjs";
import { around, dimsOfAbout, span, WINDOW_BYTES } from "../support/sizes.mjs";

const STRETCHES = 1024;

for (const type of NUMBERS) {
  test(`every ${type} length around a vector and many stretches`, () => {
    const random = seeded(type);
    for (const length of [...span(0, 36), ...around(STRETCHES, 5), ...around(2 * STRETCHES, 1)]) {
      for (const reverse of [false, true]) {
        const options = { ...randomScanOptions(random, 0), reverse };
        checkScan(random, { from: type, type, dims: [length], axis: 0, ...options }, 2);
      }
      checkScan(
        random,
        { name: "cumprod", from: type, type, dims: [length], axis: 0, reverse: length % 3 > 0 },
        1,
      );
    }
  });

  test(`every ${type} row length and inner width up to 20`, () => {
    const random = seeded(type);
    for (const width of span(1, 20)) {
      for (const [dims, axis] of [
        [[random.int(1, 19), width], 1],
        [[random.int(1, 3), random.int(1, 19), width], 1],
      ]) {
        for (const name of ["cumsum", "cumsum", "cumprod"]) {
          checkScan(random, { name, from: type, type, dims, axis, ...randomScanOptions(random, axis) }, 2);
        }
      }
    }
  });
}

/** Pairs of an input type and a result type. */
const CONVERSIONS = [
  ...NUMBERS.map((type) => [type, type]),
  ["float32", "float32"],
  ["bool", "int64"],
  ["uint8", "uint32"],
  ["int16", "float32"],
  ["int32", "int64"],
  ["float16", "float32"],
  ["float32", "float64"],
];

/** Each gives the dims and the axis of a tensor of a few windows, from the elements that one holds. */
const LAYOUTS = {
  "one row": (n) => [[3 * n + 77], 0],
  "rows longer than the window": (n) => [[2, n + STRETCHES + 3], 1],
  "rows of about a thousand": (n, random) => [[Math.ceil(n / 400), STRETCHES + random.int(-3, 3)], 1],
  "rows of over half a window": (n) => [[4, n / 2 + 5], 1],
  "short rows": (n, random) => [[Math.ceil(n / 2) + 1, random.int(2, 7)], 1],
  "an axis of length 1": (n) => [[n + 3, 1, 2], 1],
  "slabs that share a window": (n, random) => [[Math.ceil(n / 90), 19, random.int(9, 13)], 1],
  "slabs larger than the window": (n) => [[2, Math.ceil(n / 50), 67], 1],
  "an inner width one short of the window": (n) => [[3, n - 1], 0],
  "an inner width of the window": (n) => [[3, n], 0],
  "an inner width that leaves one column over": (n) => [[3, n + 1], 0],
  "two axes that leave one column over": (n, random) => [[3, 2, n / 2 + 1], random.distinct(2)],
  "an inner width beyond the window": (n) => [[2, 2, n + 131], 1],
  "an integral image": (n) => [
    [Math.ceil(n / 100), 257],
    [0, 1],
  ],
  "an integral image, rows first": (n) => [
    [Math.ceil(n / 100), 257],
    [1, 0],
  ],
  "an integral image with channels": (n) => [
    [Math.ceil(n / 150), 121, 3],
    [0, 1],
  ],
  "an integral image wider than the window": (n, random) => [[2, n + 9], random.distinct(2)],
  "three axes in any order": (n, random) => [[7, Math.ceil(n / 90), 33], random.distinct(3)],
  "two axes with a gap": (n, random) => [
    [5, Math.ceil(n / 40), 21],
    random.pick([
      [0, 2],
      [2, 0],
    ]),
  ],
};

function checkLayout(random, layout, [from, type]) {
  const [dims, axis] = layout((WINDOW_BYTES * 8) / bitsOf(type), random);
  const name = random.chance(0.2) ? "cumprod" : "cumsum";
  checkScan(random, { name, from, type, dims, axis, ...randomScanOptions(random, axis) }, 5);
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`several windows: ${name}`, () => {
    const random = seeded(name);
    checkLayout(random, layout, ["float32", "float32"]);
    for (const index of random.distinct(CONVERSIONS.length, 4))
      checkLayout(random, layout, CONVERSIONS[index]);
  });
}

test("several windows: every inner width from 2 to 20", () => {
  const random = seeded("inner widths");
  for (const width of span(2, 20)) {
    const layout = (n) => [[Math.ceil((2.2 * n) / width), width], 0];
    for (const types of [["float32", "float32"], random.pick(CONVERSIONS)])
      checkLayout(random, layout, types);
  }
});

test("random layouts of up to three windows", () => {
  const random = seeded("scan layouts");
  const layout = (n) => {
    const dims = dimsOfAbout(random, n * random.pick([0.1, 0.9, 1.5, 3]), random.int(2, 4));
    return [dims, random.distinct(dims.length, random.pick([1, 1, random.int(1, dims.length)]))];
  };
  for (let round = 0; round < 50; round++) checkLayout(random, layout, random.pick(CONVERSIONS));
});

test("lengths around one window and two", () => {
  const random = seeded("window edges");
  for (const windows of [1, 2]) {
    for (const extra of around(0, 4)) {
      const layout = (n) => [[windows * n + extra], 0];
      for (const types of [["float32", "float32"], random.pick(CONVERSIONS)])
        checkLayout(random, layout, types);
    }
  }
});
