// A rewritten model gives what the original gives without optimisation: in each build of onnxruntime, at the
// default level and with optimisation off, for every target, with open dims and with all dims given.
import assert from "node:assert/strict";
import { rewriteModel } from "scanpad/rewrite";
import { refusal, show } from "../support/assertions.mjs";
import { RUNTIMES } from "./runtimes.mjs";

const CHOICES = [
  {},
  ...["webgpu", "opencv", "tensorrt", "coreml"].map((target) => ({ target })),
  { without: ["Pad", "exclusive", "reverse"] },
];

const dimsOf = (feeds) => Object.fromEntries(Object.entries(feeds).map(([name, { dims }]) => [name, dims]));

/** The distinct files that the choices make of a model, but for the model itself. */
function rewritesOf({ bytes, feeds, options: own, inputDims = dimsOf(feeds) }) {
  const choices = CHOICES.flatMap((choice) => [choice, { ...choice, inputDims }]);
  const files = [];
  for (const options of own ? [own, ...choices] : choices) {
    try {
      const result = rewriteModel(bytes, options).bytes;
      const isSame = (other) => Buffer.compare(other, result) === 0;
      if (!isSame(bytes) && !files.some((file) => isSame(file.bytes))) files.push({ bytes: result, options });
    } catch (error) {
      refusal("unsupported", /inputDims|lacks|a constant in place of an input|only a run/)(error);
    }
  }
  return files;
}

const isClose = (got, want) =>
  String(got.dims) === String(want.dims) &&
  want.values.every((number, i) => Math.abs(got.values[i] - number) <= 1e-5 + 1e-4 * Math.abs(number));

/** What is wrong with a result, or undefined. */
function faultOf({ outputs, error }, want) {
  if (error) return error;
  return want.outputs.every((tensor, i) => isClose(outputs[i], tensor)) ? undefined : "wrong values or dims";
}

const LEVELS = [false, true];

/** For each case, its results with optimisation off and on. */
async function runBothWays(run, cases) {
  const results = await run(
    cases.flatMap(({ bytes, feeds }) => LEVELS.map((optimise) => ({ bytes, feeds, optimise }))),
  );
  return cases.map((_, i) => results.slice(2 * i, 2 * i + 2));
}

/**
 * Each case is `{ name, bytes, feeds }`. It may have `options`, as a further choice; `inputDims`, in place of
 * the dims of `feeds`; and `fixed`, the same model with those dims declared. The right answer is that of
 * onnxruntime-node. A runtime is excused at a level where it gets the original wrong, and for given dims where it
 * refuses `fixed`.
 */
export async function assertNeverWorse(allCases, runtimes = RUNTIMES) {
  const answers = await RUNTIMES["onnxruntime-node"](allCases);
  const cases = allCases.flatMap((each, i) =>
    answers[i].error ? [] : [{ ...each, want: answers[i], files: rewritesOf(each) }],
  );
  assert.ok(cases.length >= 0.8 * allCases.length, show(answers.filter(({ error }) => error)));
  const withFixed = cases.filter(({ fixed }) => fixed);
  const faults = [];
  for (const [runtime, run] of Object.entries(runtimes)) {
    const originals = await runBothWays(run, [
      ...cases,
      ...withFixed.map(({ fixed, feeds }) => ({ bytes: fixed, feeds })),
    ]);
    const jobs = cases.flatMap((each, i) => {
      const { name, feeds, want, files, fixed } = each;
      const atFixedDims = fixed && originals[cases.length + withFixed.indexOf(each)];
      return LEVELS.flatMap((optimise, level) => {
        if (faultOf(originals[i][level], want)) return [];
        const counts = ({ options }) => !(options.inputDims && atFixedDims?.[level].error);
        return files.filter(counts).map((file) => ({ ...file, name, feeds, optimise, want }));
      });
    });
    assert.ok(jobs.length >= cases.length, `${runtime} gets too many originals wrong: ${show(originals)}`);
    for (const [i, result] of (await run(jobs)).entries()) {
      const { name, options, optimise, want } = jobs[i];
      const fault = faultOf(result, want);
      if (fault) faults.push(`${name}; ${show({ runtime, optimise, ...options })}: ${fault}`);
    }
  }
  assert.ok(faults.length === 0, faults.join("\n"));
}
