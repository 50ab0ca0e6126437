// padTo and padsFor.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pad, padsFor, padTo } from "scanpad";
import { assertSameBits, show } from "../../support/assertions.mjs";
import { ALL_TYPES, of, randomBits } from "../../support/elements.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad, referencePadsFor } from "../../support/reference.mjs";
import { MODES } from "../support/check-pad.mjs";
import { dataOnly, oneNode, runOnce } from "../support/one-node.mjs";
import { ROUTES, STRING_ROUTES } from "../support/routes.mjs";

// biome-ignore format: one row a line
const examples = [
  ["pads at the end by default", 5, {}, [1, 2, 3, 0, 0]],
  ["crops at the end by default", 2, {}, [1, 2]],
  ["end puts the data last", 5, { align: "end" }, [0, 0, 1, 2, 3]],
  ["end keeps the last elements", 2, { align: "end" }, [2, 3]],
  ["center puts the odd fill last", 6, { align: "center", value: 9 }, [9, 1, 2, 3, 9, 9]],
  ["center crops the odd element last", 2, { align: "center" }, [1, 2]],
  ["takes dims", [4], { mode: "edge" }, [1, 2, 3, 3]],
  ["rounds up to a multiple", { multipleOf: 2 }, { mode: "wrap" }, [1, 2, 3, 1]],
  ["leaves a multiple as it is", { multipleOf: 3 }, {}, [1, 2, 3]],
  ["crops to nothing", 0, {}, []],
];
for (const [name, target, options, want] of examples) {
  test(`padTo: ${name}`, () => {
    assert.deepEqual(padTo(Int32Array.of(1, 2, 3), target, options), Int32Array.from(want));
  });
}

test("padTo and padsFor: random tensors, targets and alignments", () => {
  const random = seeded("padTo");
  for (let round = 0; round < 600; round++) {
    const rank = random.int(1, 4);
    const dims = random.list(rank, () => random.int(1, 7));
    const x = randomBits(random, random.pick(ALL_TYPES), dims);
    const chosen = random.distinct(rank, random.int(1, rank)).map((axis) => axis - random.pick([0, rank]));
    const axes = random.pick([chosen, undefined]);
    const target = random.chance(0.3)
      ? { multipleOf: random.int(1, 5) }
      : (axes ?? dims).map(() => random.int(0, 9));
    const [align, mode] = [random.pick(["start", "center", "end"]), random.pick(MODES)];
    const label = show({ type: x.type, dims, target, axes, align, mode });

    const pairs = referencePadsFor(dims, target, { axes, align });
    assert.deepEqual(padsFor(dims, target, { axes, align }), pairs, label);
    const expected = referencePad(x, pairs, { axes, mode });
    const call = (input, out) => padTo(input, target, { axes, align, mode, out });
    assertSameBits(call(x), expected, label);
    const route = random.pick(Object.values(x.type === "string" ? STRING_ROUTES : ROUTES));
    assertSameBits(route(call, x, expected), expected, label);
  }
});

test("padTo: center agrees with CenterCropPad", () => {
  const x = randomBits(seeded("center"), "int32", [5, 6]);
  for (let height = 1; height < 10; height++) {
    const target = [height, 10 - height];
    const { y } = runOnce(oneNode({ op: "CenterCropPad", inputs: [x, of("int64", target)] }, dataOnly));
    assertSameBits(padTo(x, target, { align: "center" }), y, show(target));
  }
});

test("padsFor: its negation undoes padTo", () => {
  const x = randomBits(seeded("undo"), "uint8", [5, 7, 3]);
  const options = { axes: [0, 1], align: "center" };
  const crops = padsFor(x.dims, { multipleOf: 8 }, options).map((pair) => pair.map((amount) => -amount));
  assertSameBits(pad(padTo(x, { multipleOf: 8 }, options), crops, { axes: [0, 1] }), x);
});

test("padsFor: works on dims far larger than memory", () => {
  assert.deepEqual(padsFor([2 ** 40 + 1], { multipleOf: 32 }), [[0, 31]]);
});

test("padTo and padsFor refuse a wrong axis in the words of pad", () => {
  const x = { data: Int32Array.of(1, 2), dims: [1, 2] };
  for (const [axes, message] of [
    [[2], /: axis 2 is outside \[-2, 1\], the axes at rank 2$/],
    [[-3], /: axis -3 is outside \[-2, 1\], the axes at rank 2$/],
    [[1, -1], /: axes 1 and -1 are the same axis at rank 2; each may appear once$/],
  ]) {
    const expected = { code: "invalid-argument", message };
    assert.throws(() => pad(x, 1, { axes }), expected);
    assert.throws(() => padTo(x, 4, { axes }), expected);
    assert.throws(() => padsFor(x.dims, 4, { axes }), expected);
  }
});
