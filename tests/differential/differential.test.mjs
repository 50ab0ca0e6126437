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

function describe({ name, op, proposal }, opset, run) {
  const operands = proposal?.inputs.map((x) => x && { ...x.runs[run], data: x.runs[run].data.slice(0, 8) });
  return `${name} = ${op}-${opset} of ${show(operands)} with ${show(proposal?.attributes)}`;
}

/** Loads `outputs` of the graph, compares them in each of `runs`, and gives the names of the inputs. */
function compare({ bytes, feeds, opset }, outputs, runs, inputDims) {
  const options = { sequential: true, outputs: outputs.map(({ name }) => name), inputDims };
  return using(parseModel(bytes, options), (loaded) => {
    const inputs = loaded.inputs.map(({ name }) => name);
    for (const run of runs) {
      const got = loaded.run(Object.fromEntries(inputs.map((name) => [name, feeds[run][name]])));
      for (const [index, output] of outputs.entries()) {
        const [y, label] = [got[output.name], describe(output, opset, run)];
        assertClose(y, output.runs[run], label, output.rounds ? TOLERANCES[output.type] : undefined);
        assertDescribes(loaded.outputs[index], y, label);
      }
    }
    return inputs;
  });
}

function checkGraph(random, generated) {
  const { results, feeds } = generated;
  const inputs = compare(generated, results, RUNS);

  // With few outputs, buffers are reused and nodes are dropped.
  const few = results.filter((x) => x === results.at(-1) || random.chance(0.15));
  compare(generated, few, RUNS);

  // With concrete dims, far more is folded.
  const inputDims = Object.fromEntries(inputs.map((name) => [name, feeds[1][name].dims]));
  compare(generated, results, [1], inputDims);
}

test(`${rounds} random graphs from the seed ${SEED}`, async (context) => {
  // Constant nodes are there too, as the operands of the others.
  const unseen = new Set(["If", ...operatorCases.map(({ op }) => op).filter((op) => op !== "Constant")]);
  const failures = [];
  let nodes = 0;
  for (let round = 0; round < rounds; round++) {
    const random = seeded(round);
    const generated = await generate(random);
    for (const { op } of generated.results) unseen.delete(op);
    nodes += generated.results.length;
    try {
      if (generated.results.length > 0) checkGraph(random, generated);
    } catch (error) {
      failures.push(`graph ${round}: ${error.message}`);
    }
  }
  context.diagnostic(`${nodes} nodes were compared`);
  assert.equal(failures.length, 0, failures.slice(0, 20).join("\n"));
  assert.deepEqual([...unseen], [], "every operator was compared");
});
