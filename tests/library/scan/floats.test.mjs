// The promises of the default order of float additions but its accuracy, and the 16-bit formats.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cumprod, cumsum, pad } from "scanpad";
import { assertClose, assertSameBits, assertSameValues, show } from "../../support/assertions.mjs";
import { convert, FLOATS, HALVES, tabulate, valuesOf } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referenceScan } from "../../support/reference.mjs";

/** Outer, axis and inner lengths: rows long and short, then each kind of strided layout. */
const SHAPES = [
  [1, 40_003, 1],
  [3, 2051, 1],
  [200, 7, 1],
  [200, 4, 1],
  [1, 9001, 2],
  [1, 6001, 3],
  [2, 1100, 5],
  [1, 300, 67],
  [2, 14, 7],
];

/** Values over many magnitudes, so that nearly every addition rounds, with runs of zeros. */
function nonNegative(random, type, dims) {
  const reach = type === "float16" ? 4 : 12;
  return tabulate(type, dims, () =>
    random.chance(0.4) ? 0 : random.fraction() * 4 ** -random.int(0, reach),
  );
}

for (const type of FLOATS) {
  const cases = SHAPES.flatMap((dims) => [false, true].map((reverse) => ({ dims, reverse })));

  test(`${type}: non-negative input never steps down, and a zero never moves the sum`, () => {
    const random = seeded(type);
    for (const { dims, reverse } of cases) {
      const x = nonNegative(random, type, dims);
      const initial = random.pick([undefined, 0.375]);
      const [input, sums] = [x, cumsum(x, { axis: 1, reverse, initial })].map(valuesOf);
      const [, length, inner] = dims;
      const wrong = sums.findIndex((sum, index) => {
        const isFirst = Math.floor(index / inner) % length === (reverse ? length - 1 : 0);
        const previous = isFirst ? (initial ?? 0) : sums[reverse ? index + inner : index - inner];
        return input[index] === 0 ? sum !== previous : !(sum >= previous);
      });
      assert.equal(wrong, -1, `element ${wrong} of ${show({ dims, reverse, initial })}`);
    }
  });

  test(`${type}: the bits of a scan do not depend on its batch`, () => {
    const random = seeded(type);
    for (const { dims, reverse } of cases) {
      const alone = nonNegative(random, type, dims.with(0, 1));
      const repeated = (x) => pad(x, [0, dims[0] + 3], { axes: [0], mode: "edge" });
      const scan = (x) => cumsum(x, { axis: 1, reverse });
      assertSameBits(scan(repeated(alone)), repeated(scan(alone)), show({ dims, reverse }));
    }
  });

  test(`${type}: exclusive and includeInitial are the inclusive scan moved one place`, () => {
    const random = seeded(type);
    for (const { dims, reverse } of cases) {
      const x = nonNegative(random, type, dims);
      const scan = (options) => cumsum(x, { axis: 1, reverse, ...options });
      const moved = (pair) => pad(scan(), reverse ? pair.toReversed() : pair, { axes: [1] });
      assertSameBits(scan({ exclusive: true }), moved([1, -1]), show({ dims, reverse }));
      assertSameBits(scan({ includeInitial: true }), moved([1, 0]), show({ dims, reverse }));
    }
  });

  test(`${type}: an infinity or a NaN reaches every later sum and no earlier one`, () => {
    for (const special of [Infinity, -Infinity, NaN]) {
      for (const position of [0, 1, 2, 3, 4, 7, 1023, 1024, 1029]) {
        const x = tabulate(type, [1030], (index) => (index === position ? special : index % 2));
        for (const options of [{}, { reverse: true }, { exclusive: true }]) {
          assertClose(
            cumsum(x, options),
            referenceScan("cumsum", x, options),
            show({ special, position, options }),
          );
          for (const dims of [
            [515, 2],
            [206, 5],
          ]) {
            const [columns, down] = [
              { ...x, dims },
              { ...options, axis: 0 },
            ];
            assertClose(
              cumsum(columns, down),
              referenceScan("cumsum", columns, down),
              show({ special, position, dims, down }),
            );
          }
        }
      }
    }
  });
}

for (const type of Object.keys(HALVES)) {
  const patterns = Uint16Array.from({ length: 65536 }, (_, bits) => bits);

  test(`${type}: all 65,536 patterns widen exactly`, () => {
    const x = { type, data: patterns, dims: [1, 65536] };
    for (const wide of [type, "float32", "float64"]) {
      assertSameValues(cumsum(x, { axis: 0, type: wide, sequential: true }), convert(x, wide), wide);
    }
  });

  test(`${type}: every pattern is rounded to nearest even after a sum or a product`, () => {
    const random = seeded(type);
    // A partner up to a dozen binades below gives ties, carries and overflow.
    const binade = type === "float16" ? 0x400 : 0x80;
    const partners = patterns.map(
      (bits) => (bits - random.int(0, 12) * binade) ^ random.pick([0, 1, 0x8001]),
    );
    const columns = { type, data: Uint16Array.from([...patterns, ...partners]), dims: [2, 65536] };
    const rows = {
      type,
      data: columns.data.map((_, at) => (at % 2 ? partners : patterns)[at >> 1]),
      dims: [65536, 2],
    };
    for (const [axis, x] of [columns, rows].entries()) {
      assertClose(cumsum(x, { axis }), referenceScan("cumsum", x, { axis }), `sums on axis ${axis}`);
      assertClose(cumprod(x, { axis }), referenceScan("cumprod", x, { axis }), `products on axis ${axis}`);
    }
  });

  test(`${type}: a fill is rounded once, to nearest even`, () => {
    const { decode, encode } = HALVES[type];
    const x = { type, data: new Uint16Array(0), dims: [0] };
    for (let bits = 1; bits < encode(Infinity) - 1; bits += 61) {
      const middle = (decode(bits) + decode(bits + 1)) / 2;
      const filled = [1 - 2 ** -40, 1, 1 + 2 ** -40].map(
        (nudge) => pad(x, [1, 0], { value: middle * nudge }).data[0],
      );
      assert.deepEqual(filled, [bits, bits + (bits % 2), bits + 1], `around ${middle}`);
    }
  });
}
