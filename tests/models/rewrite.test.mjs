// Rewritten models in onnxruntime-web, which has had no part in checking the replacements.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { rewriteModel } from "scanpad/rewrite";
import { onnxruntimeWeb } from "../../toolchain/peers/index.mjs";
import { CHOICES, LOOP, NESTED } from "../library/rewrite/models.mjs";
import { assertLacks, randomPad, randomScan } from "../library/rewrite/random-nodes.mjs";
import { assertClose, assertSameBits, show } from "../support/assertions.mjs";
import { of } from "../support/elements.mjs";
import { seeded } from "../support/random.mjs";
import { readModel } from "../support/read-onnx.mjs";
import { dataSets, exported, networks } from "./cases.mjs";

const ort = await onnxruntimeWeb();
ort.env.wasm.numThreads = 1;
ort.env.logLevel = "fatal";

/** Each of `runs` has `feeds`, and the `outputs` that it must give, in the graph's order. */
async function assertRuns(bytes, runs, compare, label) {
  for (const level of ["disabled", "all"])
    await assertRunsAt(level, bytes, runs, compare, `${label}, optimisation ${level}`);
}

async function assertRunsAt(graphOptimizationLevel, bytes, runs, compare, label) {
  const options = { logSeverityLevel: 4, graphOptimizationLevel };
  const fail = (cause) => Promise.reject(new Error(`${label}: ${cause.message}`, { cause }));
  const session = await ort.InferenceSession.create(bytes, options).catch(fail);
  try {
    for (const { feeds, outputs } of runs) {
      const tensors = Object.entries(feeds).map(([name, x]) => [
        name,
        new ort.Tensor(x.type, x.data, x.dims),
      ]);
      const results = await session.run(Object.fromEntries(tensors)).catch(fail);
      for (const [index, want] of outputs.entries())
        compare(results[session.outputNames[index]], want, label);
    }
  } finally {
    await session.release();
  }
}

/** Most names concern few models, so most results are the same file, and are run once. */
async function assertEveryChoice(source, inputDims, runs, compare) {
  const seen = new Set();
  for (const without of CHOICES) {
    const label = show({ inputDims, without });
    const { bytes } = rewriteModel(source, { inputDims, without });
    assertLacks(bytes, without, label);
    const hash = createHash("sha256").update(bytes).digest("hex");
    if (!seen.has(hash)) await assertRuns(bytes, runs, compare, label);
    seen.add(hash);
  }
}

const isClose = (got, want, label) => assertClose(got, want, label, { relative: 1e-4, absolute: 1e-5 });

for (const testCase of [...networks, ...exported]) {
  test(`rewritten for each data set: ${testCase.title}`, async () => {
    const source = readFileSync(testCase.path);
    const declared = readModel(source).inputs;
    for (const { inputs, outputs } of dataSets(testCase)) {
      const byName = (pick) =>
        Object.fromEntries(inputs.map((tensor, i) => [declared[i].name, pick(tensor)]));
      await assertEveryChoice(
        source,
        byName(({ dims }) => dims),
        [{ feeds: byName((x) => x), outputs }],
        isClose,
      );
    }
  });
}

for (const { name, bytes, runs } of [...NESTED, LOOP]) {
  test(`rewritten: ${name}`, () => {
    const expected = runs.map(([feeds, values]) => ({ feeds, outputs: [of("float32", values)] }));
    return assertEveryChoice(bytes, { x: [3] }, expected, assertClose);
  });
}

test("rewritten: random Pads and scans", async () => {
  const random = seeded("rewrite in onnxruntime");
  const types = ["float32", "float64", "int32", "int64"];
  for (let round = 0; round < 400; round++) {
    const isPad = round % 3 > 0;
    const { bytes, without, runs, about } = isPad
      ? randomPad(random, { opsets: [7, 8, 9, 10, 11, 13, 18, 21], types })
      : randomScan(random, { types });
    // A Pad that stays may be one that onnxruntime refuses, such as a wide reflection.
    const rewritten = rewriteModel(bytes, { without: isPad ? ["Pad"] : without }).bytes;
    const expected = runs.map(({ feeds, want }) => ({ feeds, outputs: [want] }));
    await assertRuns(rewritten, expected, isPad ? assertSameBits : assertClose, show(about));
  }
});
