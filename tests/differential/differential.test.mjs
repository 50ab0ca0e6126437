// Random graphs must give what onnxruntime-web gives. SCANPAD_SEED and SCANPAD_ROUNDS set another or a longer run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseModel } from "scanpad/onnx";
import { operatorCases } from "../library/cases/index.mjs";
import { using } from "../library/support/one-node.mjs";
import { assertClose, assertDescribes, show } from "../support/assertions.mjs";
import { SEED, seeded } from "../support/random.mjs";
import { generate } from "./generate.mjs";
import { RUNS } from "./graph.mjs";

const rounds = Number(process.env.SCANPAD_ROUNDS ?? 600);

const TOLERANCES = {
  float16: { relative: 2e-3, absolute: 2e-3 },
  float32: { relative: 1e-5, absolute: 1e-4 },
  float64: { relative: 1e-12, absolute: 1e-10 },
};

/** Loads `outputs` of the graph, and compares them in each of `runs`. */
function compare({ bytes, feeds, opset }, outputs, runs, inputDims) {
  const options = { sequential: true, outputs: outputs.map(({ name }) => name), inputDims };
  using(parseModel(bytes, options), (loaded) => {
    for (const run of runs) {
      const got = loaded.run(Object.fromEntries(loaded.inputs.map(({ name }) => [name, feeds[run][name]])));
      for (const [index, { name, op, type, rounds, runs: expected, proposal }] of outputs.entries()) {
        const operands = proposal?.inputs.map(
          (x) => x && `${x.type} [${x.runs[run].dims}] ${x.runs[run].data.slice(0, 8)}`,
        );
        const label = `${name} = ${op}-${opset} of ${show(operands)} with ${show(proposal?.attributes)}`;
        assertClose(got[name], expected[run], label, rounds ? TOLERANCES[type] : undefined);
        assertDescribes(loaded.outputs[index], got[name], label);
      }
    }
  });
}

test(`${rounds} random graphs from the seed ${SEED}`, async (context) => {
  const counts = Object.fromEntries(
    [...operatorCases.map(({ op }) => op), "If"].filter((op) => op !== "Constant").map((op) => [op, 0]),
  );
  const failures = [];
  for (let round = 0; round < rounds; round++) {
    const random = seeded(round);
    const generated = await generate(random);
    const { results, feeds } = generated;
    if (results.length === 0) continue;
    for (const { op } of results) counts[op]++;
    try {
      compare(generated, results, RUNS);
      // With few outputs, buffers are reused and nodes are dropped. With inputDims, far more is folded.
      compare(
        generated,
        results.filter((x) => x === results.at(-1) || random.chance(0.15)),
        RUNS,
      );
      const needed = using(
        parseModel(generated.bytes, { outputs: results.map(({ name }) => name) }),
        ({ inputs }) => inputs,
      );
      compare(
        generated,
        results,
        [1],
        Object.fromEntries(needed.map(({ name }) => [name, feeds[1][name].dims])),
      );
    } catch (error) {
      failures.push(`graph ${round}: ${error.message}`);
    }
  }
  context.diagnostic(`nodes compared: ${show(counts)}`);
  assert.equal(failures.length, 0, failures.slice(0, 20).join("\n"));
  assert.deepEqual(
    Object.keys(counts).filter((op) => counts[op] === 0),
    [],
    "every operator was compared",
  );
});
