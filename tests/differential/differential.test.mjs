// Random graphs must give what onnxruntime-web gives. SCANPAD_SEED and SCANPAD_ROUNDS set another or a longer run.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseModel } from "scanpad/onnx";
import { operatorCases } from "../library/onnx/cases/index.mjs";
import { using } from "../library/support/one-node.mjs";
import { assertClose, assertDescribes, show } from "../support/assertions.mjs";
import { SEED, seeded } from "../support/random.mjs";
import { generate } from "./generate.mjs";
import { RUNS, SIZES } from "./graph.mjs";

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

const isLarge = ({ runs }) => runs.some(({ data }) => data.length >= SIZES.large.least);

function checkGraph(random, generated) {
  const { results, feeds } = generated;
  const inputs = compare(generated, results, RUNS);

  // With few outputs, buffers are reused and nodes are dropped.
  const few = results.filter((x) => x === results.at(-1) || random.chance(0.15));
  // A run with the dims of the one before uses its shape arithmetic.
  compare(generated, few, [0, 0, 1, 1]);

  // With one, all that leads to it is fused where it is large.
  for (const result of results.filter(isLarge)) compare(generated, [result], RUNS);

  // With concrete dims, far more is folded.
  const inputDims = Object.fromEntries(inputs.map((name) => [name, feeds[1][name].dims]));
  compare(generated, results, [1], inputDims);
}

/** Checks `count` graphs, and gives the results that were compared. */
async function checkGraphs(count, sizeName) {
  const [compared, failures] = [[], []];
  for (let round = 0; round < count; round++) {
    const random = seeded(`${sizeName} ${round}`);
    const generated = await generate(random, SIZES[sizeName]);
    compared.push(...generated.results.map((result) => ({ op: result.op, isLarge: isLarge(result) })));
    try {
      if (generated.results.length > 0) checkGraph(random, generated);
    } catch (error) {
      failures.push(`graph ${round}: ${error.message}`);
    }
  }
  assert.equal(failures.length, 0, failures.slice(0, 20).join("\n"));
  return compared;
}

const unseen = (ops, compared) => [...new Set(ops)].filter((op) => !compared.some((each) => each.op === op));

test(`${rounds} random graphs from the seed ${SEED}`, async (context) => {
  const compared = await checkGraphs(rounds, "small");
  context.diagnostic(`${compared.length} nodes were compared`);
  // Constant nodes are there too, as the operands of the others.
  const ops = ["If", ...operatorCases.map(({ op }) => op).filter((op) => op !== "Constant")];
  assert.deepEqual(unseen(ops, compared), [], "every operator was compared");
});

test(`${Math.ceil(rounds / 8)} random graphs of tensors that span tiles`, async (context) => {
  const compared = (await checkGraphs(Math.ceil(rounds / 8), "large")).filter((each) => each.isLarge);
  context.diagnostic(`${compared.length} large results were compared`);
  const fused = [
    "Pad",
    "CumSum",
    "Slice",
    "Transpose",
    "Expand",
    "Concat",
    "Where",
    "Cast",
    "Add",
    "Less",
    "Clip",
  ];
  assert.deepEqual(unseen(fused, compared), [], "every kind of lazy expression was compared");
});
