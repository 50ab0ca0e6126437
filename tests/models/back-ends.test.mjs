// Models rewritten for WebGPU and for OpenCV, run on the real back ends. It needs Chromium and micromamba.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { rewriteModel } from "scanpad/rewrite";
import { FORMS } from "../library/rewrite/forms.mjs";
import { blameOurNodes, CASES, optimise, runInOnnxruntime, verdictOf } from "./back-ends/compare.mjs";
import { checkWithOnnx, runInOpenCv } from "./back-ends/python.mjs";
import { runInWebGpu } from "./back-ends/webgpu.mjs";
import { FIXTURES } from "./cases.mjs";

/** `mostFailing` is of all the models, with their dims given. docs/rewrite.md has the same figures. */
const BACK_ENDS = [
  { target: "webgpu", run: runInWebGpu, mostFailing: 4 },
  { target: "opencv", run: runInOpenCv, mostFailing: 17 },
];

/** Adds a `verdict` to each job. Jobs with the same model and feeds are run once. */
async function judge(run, jobs) {
  const first = jobs.map((job) =>
    jobs.find((other) => other.feeds === job.feeds && Buffer.compare(other.bytes, job.bytes) === 0),
  );
  const distinct = [...new Set(first)];
  const results = await run(distinct);
  for (const [i, job] of jobs.entries())
    job.verdict = verdictOf(results[distinct.indexOf(first[i])], job.want);
}

const isRight = ({ verdict }) => verdict === "right";
const listed = (jobs) => jobs.map(({ name, verdict }) => `${name}: ${verdict}`);

/** Undefined if the model is refused for want of its dims. */
function rewriteOpen(bytes, target) {
  try {
    return rewriteModel(bytes, { target }).bytes;
  } catch (error) {
    assert.match(error.message, /give inputDims for/);
    return undefined;
  }
}

for (const { target, run, mostFailing } of BACK_ENDS) {
  test(`${target}: the exported models and the networks`, async (t) => {
    const before = CASES.map((each) => ({ ...each }));
    const fixed = CASES.map((each) => {
      const { bytes } = rewriteModel(each.bytes, { target, inputDims: each.inputDims });
      return { ...each, bytes, original: each.bytes };
    });
    const open = CASES.map((each) => ({ ...each, bytes: rewriteOpen(each.bytes, target) })).filter(
      ({ bytes }) => bytes,
    );
    await judge(run, [...before, ...fixed, ...open]);
    const [asExported, withDims, withoutDims] = [before, fixed, open].map(
      (jobs) => jobs.filter(isRight).length,
    );
    t.diagnostic(
      `right, of ${CASES.length}: ${asExported} as exported, ${withoutDims} without dims, ${withDims} with dims`,
    );

    const ranBefore = new Set(before.filter(isRight).map(({ name }) => name));
    assert.deepEqual(
      listed([...fixed, ...open].filter((job) => ranBefore.has(job.name) && !isRight(job))),
      [],
    );
    const refused = [...ranBefore].filter((name) => !open.some((job) => job.name === name));
    assert.deepEqual(refused, [], "models that ran are refused without their dims");
    const failing = fixed.filter((job) => !isRight(job));
    assert.deepEqual(await blameOurNodes(failing, run), []);
    assert.ok(failing.length <= mostFailing, listed(failing).join("\n"));
    const errors = checkWithOnnx(fixed.map(({ bytes }) => bytes));
    assert.deepEqual(
      errors.flatMap((error, i) => (error ? [`${fixed[i].name}: ${error}`] : [])),
      [],
    );
  });

  test(`${target}: it gets wrong the forms that its table lists, and none once they are rewritten`, async () => {
    const before = FORMS.map((form) => ({ ...form }));
    const after = FORMS.map((form) => ({ ...form, ...rewriteModel(form.bytes, { target }) }));
    await judge(run, [...before, ...after]);
    assert.deepEqual(listed(after.filter((job) => !isRight(job))), []);
    const names = (jobs) => jobs.map(({ name }) => name);
    assert.deepEqual(
      names(before.filter((job) => !isRight(job))),
      names(FORMS.filter(({ failsOn }) => failsOn.includes(target))),
    );
  });
}

test("opencv: a reverse scan that ran still runs without reverse", async () => {
  const source = readFileSync(`${FIXTURES}/rewriting/cv_reverse.onnx`);
  const feeds = {
    x: { type: "float32", dims: [2, 5], data: Float32Array.from({ length: 10 }, (_, i) => i) },
  };
  const [result] = runInOpenCv([{ bytes: rewriteModel(source, { without: ["reverse"] }).bytes, feeds }]);
  assert.equal(verdictOf(result, await runInOnnxruntime(source, feeds)), "right");
});

test("opencv: the networks after onnxruntime's optimiser, after scanpad, and after both", async (t) => {
  const routes = { optimiser: [], scanpad: [], both: [] };
  for (const network of CASES.filter(({ isNetwork }) => isNetwork)) {
    const { bytes, inputDims, feeds } = network;
    const optimised = await optimise(bytes, feeds);
    routes.optimiser.push({ ...network, bytes: optimised });
    routes.scanpad.push({ ...network, bytes: rewriteModel(bytes, { target: "opencv", inputDims }).bytes });
    routes.both.push({
      ...network,
      original: optimised,
      bytes: rewriteModel(optimised, { target: "opencv", inputDims }).bytes,
    });
  }
  await judge(runInOpenCv, Object.values(routes).flat());
  for (const [route, jobs] of Object.entries(routes))
    t.diagnostic(`right after ${route}: ${jobs.filter(isRight).length} of ${jobs.length}`);
  const lost = routes.both.filter((job, i) => isRight(routes.optimiser[i]) && !isRight(job));
  assert.deepEqual(listed(lost), []);
  assert.deepEqual(
    await blameOurNodes(
      routes.both.filter((job) => !isRight(job)),
      runInOpenCv,
    ),
    [],
  );
});
