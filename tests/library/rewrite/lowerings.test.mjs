// A rewritten model lacks what was named, and computes what the plain reference does.
import { test } from "node:test";
import { loadModel } from "scanpad/onnx";
import { rewriteModel } from "scanpad/rewrite";
import { assertClose, assertSameBits, show } from "../../support/assertions.mjs";
import { of, tabulate } from "../../support/elements.mjs";
import { model, node } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";
import { referencePad, referenceScan } from "../../support/reference.mjs";
import { CHOICES, floats, ints, NESTED } from "./models.mjs";
import { assertLacks, randomPad, randomScan } from "./random-nodes.mjs";

async function check({ bytes, inputDims, without, runs, about }, compare) {
  const label = show(about ?? without);
  let rewritten;
  try {
    rewritten = rewriteModel(bytes, { inputDims, without }).bytes;
  } catch (cause) {
    throw new Error(`${label}: ${cause.message}`, { cause });
  }
  assertLacks(rewritten, without, label);
  const loaded = await loadModel(rewritten);
  try {
    for (const { feeds, want } of runs) compare(loaded.run(feeds).y, want, `${label} at [${feeds.x.dims}]`);
  } finally {
    loaded.dispose();
  }
}

test("rewrite: random Pads keep every bit, at every length of an open dim", async () => {
  const random = seeded("rewrite pads");
  for (let round = 0; round < 1200; round++) await check(randomPad(random), assertSameBits);
});

test("rewrite: random scans keep their values, infinities and wrapped integers included", async () => {
  const random = seeded("rewrite scans");
  for (let round = 0; round < 600; round++) await check(randomScan(random), assertClose);
});

for (const { name, bytes, runs } of NESTED) {
  test(`rewrite: ${name}`, async () => {
    const expected = runs.map(([feeds, values]) => ({ feeds, want: of("float32", values) }));
    for (const without of CHOICES)
      await check({ bytes, inputDims: { x: [3] }, without, runs: expected }, assertClose);
  });
}

const large = [
  {
    name: "an image",
    dims: [1, 3, 300, 400],
    pairs: [
      [0, 0],
      [0, 0],
      [3, -2],
      [5, 7],
    ],
  },
  {
    name: "a long signal",
    dims: [2, 200_000],
    pairs: [
      [0, 0],
      [1024, 1024],
    ],
  },
  {
    name: "borders too large to store",
    dims: [600, 2],
    pairs: [
      [0, 1],
      [500, 3],
    ],
  },
];

for (const { name, dims, pairs } of large) {
  test(`rewrite: every mode on ${name}`, async () => {
    const x = tabulate("float32", dims, (index) => index);
    const initializers = [
      ints(
        "pads",
        [0, 1].flatMap((side) => pairs.map((pair) => pair[side])),
      ),
    ];
    for (const mode of ["constant", "reflect", "edge", "wrap"]) {
      const nodes = [node("Pad", ["x", "pads"], ["y"], { mode })];
      const runs = [{ feeds: { x }, want: referencePad(x, pairs, { mode }) }];
      for (const declared of [dims, dims.map(() => null)]) {
        const bytes = model({ inputs: [floats("x", declared)], initializers, nodes, outputs: ["y"] });
        await check({ bytes, without: ["Pad"], runs, about: { mode, declared } }, assertSameBits);
      }
    }
  });
}

test("rewrite: a scan that is longer than its check", async () => {
  const x = tabulate("float32", [200_001], (index) => (index % 7) - 3);
  const nodes = [node("CumSum", ["x", "axis"], ["y"], { reverse: 1, exclusive: 1 })];
  const bytes = model({
    inputs: [floats("x", x.dims)],
    initializers: [ints("axis", [0], [])],
    nodes,
    outputs: ["y"],
  });
  const want = referenceScan("cumsum", x, { reverse: true, exclusive: true });
  await check({ bytes, without: ["CumSum"], runs: [{ feeds: { x }, want }] }, assertClose);
});
