// Pads of arrays that fill the staging window several times over.
import { test } from "node:test";
import { bitsOf } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { checkPad, MODES } from "../support/check-pad.mjs";
import { around, dimsOfAbout, WINDOW_BYTES } from "../support/sizes.mjs";

const TYPES = ["uint8", "int16", "float32", "float32", "uint64", "complex128"];
const part = (n, divisor) => Math.ceil(n / divisor);

/** Each gives the dims and the pairs of the leading axes, from the elements that one window holds. */
// biome-ignore format: one row a line
const LAYOUTS = {
  "one long row": (n) => [[2 * n + 11], [[200, 201]]],
  "borders longer than the window": (n) => [[n + 5], [[n + 300, n + 2]]],
  "a short row with very long borders": (n) => [[7], [[n + 9, 2 * n + 1]]],
  "a single element with very long borders": (n) => [[1], [[n + 1, n + 2]]],
  "a long row cropped at one end": (n) => [[3 * n], [[-n - 3, 777]]],
  "a small piece of a long row": (n) => [[3 * n], [[-n - 3, -2 * n + 20]]],
  "three columns to four": (n) => [[n, 3], [[0, 0], [0, 1]]],
  "narrow rows cropped": (n) => [[part(n, 2), 5], [[0, 0], [-1, -2]]],
  "narrow rows padded on both axes": (n) => [[part(n, 2), 3], [[part(n, 3), 2], [2, 1]]],
  "long rows with narrow borders": (n) => [[9, part(n, 8) + 3], [[1, 2], [3, 1]]],
  "long rows with borders of a few vectors": (n) => [[9, part(n, 5)], [[0, 0], [9, 31]]],
  "long rows with wide borders": (n) => [[7, part(n, 3)], [[0, 1], [700, 333]]],
  "long rows of pixels": (n) => [[9, part(n, 24), 3], [[2, 0], [2, 5]]],
  "rows wider than the window": (n) => [[2, n + 37], [[1, 1], [3, 5]]],
  "wide rows cut to a few columns": (n) => [[3, n + 37], [[2, 0], [-n, -30]]],
  "narrow rows that grow past the window": (n) => [[2, 9], [[0, 1], [n, 40]]],
  "whole rows wider than the window": (n) => [[2, n + 1], [[2, -1]]],
  "many small planes": (n) => [[1, part(n, 90), 14, 13], [[0, 0], [0, 0], [1, 1], [1, 1]]],
  "planes larger than the window": (n) => [[2, part(n, 250), 301], [[0, 0], [16, 15], [16, 17]]],
  "more border rows than rows": (n) => [[3, part(n, 40)], [[50, 45], [1, 0]]],
  "three channels last": (n) => [[part(n, 300), 211, 3], [[8, 7], [9, 8]]],
  "four channels last, cropped": (n) => [[part(n, 300), 190, 4], [[-3, 5], [6, -20]]],
  "pixel rows wider than the window": (n) => [[2, part(n, 3) + 50, 3], [[1, 0], [40, 41]]],
  "pixel borders wider than the window": (n) => [[1, 5, 3], [[0, 1], [part(n, 3) + 7, 2]]],
  "pixels wider than the window": (n) => [[1, 2, n + 3], [[0, 0], [1, 1]]],
  "five padded axes": (n) => [[3, 2, 4, part(n, 200), 5], [[1, 0], [0, 2], [-1, 2], [3, -1], [2, 2]]],
};

function checkLayout(random, layout, mode, type = random.pick(TYPES)) {
  const [dims, pairs] = layout(Math.min((WINDOW_BYTES * 8) / bitsOf(type), WINDOW_BYTES));
  const perChannel = mode === "per channel";
  if (perChannel && (pairs.length === dims.length || type === "complex128")) return;
  checkPad(
    random,
    { type, dims, pairs, axes: [...pairs.keys()], mode: perChannel ? "constant" : mode, perChannel },
    4,
  );
}

for (const [name, layout] of Object.entries(LAYOUTS)) {
  test(`several windows: ${name}`, () => {
    const random = seeded(name);
    for (const mode of MODES) checkLayout(random, layout, mode);
    for (const type of ["uint8", "float32"]) checkLayout(random, layout, "per channel", type);
  });
}

test("random layouts of up to three windows", () => {
  const random = seeded("pad layouts");
  const layout = (n) => {
    const dims = dimsOfAbout(random, n * random.pick([0.1, 0.9, 1.5, 3]), random.int(2, 4));
    const amount = (dim) =>
      random.pick([0, 0, 0, 1, 2, random.int(-Math.floor(dim / 3), Math.ceil(dim / 2))]);
    return [dims, dims.slice(0, random.int(1, dims.length)).map((dim) => [amount(dim), amount(dim)])];
  };
  for (let round = 0; round < 60; round++)
    checkLayout(random, layout, random.pick([...MODES, "per channel"]));
});

test("packed types larger than the window", () => {
  const random = seeded("packed");
  for (const type of ["int4", "uint2"]) {
    checkLayout(random, (n) => LAYOUTS["three channels last"](2 * n), random.pick(MODES), type);
  }
});

test("inputs and results around one window", () => {
  const random = seeded("window edges");
  for (const extra of around(0, 4)) {
    const row = (n) => [[n + extra], [[1, 2]]];
    const rows = (n) => [
      [2, n + extra],
      [
        [1, 1],
        [random.int(0, 1), 0],
      ],
    ];
    for (const mode of MODES) checkLayout(random, random.pick([row, rows]), mode);
  }
});
