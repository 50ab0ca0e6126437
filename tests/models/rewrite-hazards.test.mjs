// A rewritten model loads in onnxruntime and gives the original's results, with optimisation on and off.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { rewriteModel } from "scanpad/rewrite";
import { assertNeverWorse } from "../differential/never-worse.mjs";
import { twoWidths } from "../library/rewrite/hazards.mjs";
import { brokenRules } from "../library/rewrite/target-rules.mjs";
import { assertClose } from "../support/assertions.mjs";
import { of, tabulate } from "../support/elements.mjs";
import { CASES, runInOnnxruntime } from "./back-ends/compare.mjs";
import { CORPUS, FIXTURES } from "./cases.mjs";

const LEVELS = ["disabled", "all"];
/** The files under "public/" are other projects', and only the corpus has them. */
const isPublic = (name) => name.startsWith("public/");
const file = (name) =>
  readFileSync(`${isPublic(name) ? `${CORPUS}/models` : FIXTURES}/rewriting/${name}.onnx`);
const needing = (name) => ({ skip: isPublic(name) && !CORPUS && "SCANPAD_CORPUS is not set" });
const SILERO = "public/silero_vad_v5";
const DUPLICATE_AXES = "public/squeeze_duplicate_axes";
/** Negative, so that a MaxPool which ignores a Pad's zeros shows. */
const data = (dims) => tabulate("float32", dims, (index) => -0.5 - ((index * 7) % 11) / 10);

async function assertSameResults(source, options, feeds, want) {
  want ??= await runInOnnxruntime(source, feeds);
  const { bytes } = rewriteModel(source, options);
  for (const level of LEVELS) {
    const got = await runInOnnxruntime(bytes, feeds, level);
    for (const [i, tensor] of want.entries())
      assertClose(got[i], tensor, `optimisation ${level}`, { relative: 1e-4, absolute: 1e-5 });
  }
}

const silero = { input: data([1, 576]), state: data([2, 1, 128]), sr: of("int64", 16000) };
// biome-ignore format: one row a line
const files = [
  ["symbol_contrib", { inputDims: { x: [1, 1, 5, 5] } }, { x: data([1, 1, 5, 5]) }],
  ["symbol_contrib", { inputDims: { x: [1, 1, 5, 5], t: [1, 1, 10, 10] } }, { x: data([1, 1, 5, 5]) }],
  ["stale_squeeze", { inputDims: { x: [1, 2, 11] } }, { x: data([1, 2, 11]) }],
  ["prelu", { inputDims: { x: [2, 1] } }, { x: data([2, 1]) }],
  ["stale_info17", { inputDims: { x: [1, 1, 2, 11] }, without: ["edge"] }, { x: data([1, 1, 2, 11]) }],
  ["fuse_MaxPool", { inputDims: { x: [1, 1, 6] } }, { x: data([1, 1, 6]) }],
  ["shared_name", { inputDims: { a: [1, 5], b: [1, 11] } }, { a: data([1, 5]), b: data([1, 11]) }],
  ["trt_crop", {}, { x: data([1, 8]) }],
  ["qdq", { without: ["reflect"] }, { x: data([1, 3, 8, 8]) }],
  ["annot", {}, { x: data([4]) }],
  [SILERO, { inputDims: { input: [1, 576] }, without: ["reflect"] }, silero],
  [SILERO, { inputDims: { input: [1, 576], state: [2, 1, 128] }, without: ["Pad"] }, silero],
  [SILERO, { without: ["reflect"] }, silero],
];
for (const [name, options, feeds] of files)
  test(`onnxruntime agrees on ${name} with ${JSON.stringify(options)}`, needing(name), () =>
    assertSameResults(file(name), options, feeds),
  );

const FED = {
  open_reverse: [1, 3],
  open_flip: [1, 3],
  pool_after_slice: [1, 1, 3, 3],
  two_pools: [1, 1, 3, 3],
  int8_wrap21: [1, 4],
  int8_cumsum21: [1, 4],
  float16_pool: [1, 3, 32, 32],
  int32_axes: [1, 3],
};
test("every runtime agrees on the files that trap its optimiser", () =>
  assertNeverWorse(
    Object.entries(FED).map(([name, dims]) => ({ name, bytes: file(name), feeds: { x: data(dims) } })),
  ));

// onnxruntime 1.24 cannot optimise this model once the dims of `state` are fixed, by whatever means.
test("every runtime agrees on Silero VAD", needing(SILERO), () =>
  assertNeverWorse([{ name: SILERO, bytes: file(SILERO), feeds: silero, inputDims: { input: [1, 576] } }]),
);

test("every runtime agrees on the exported models and the networks", () => assertNeverWorse(CASES));

test("pads that follow from a stale declaration stay as they are", () => {
  const source = file("stale_squeeze");
  assert.deepEqual(rewriteModel(source).bytes, Uint8Array.from(source));
});

test("a file whose only node is invalid is inspected and copied", needing(DUPLICATE_AXES), () => {
  const source = file(DUPLICATE_AXES);
  assert.match(inspectModel(source).graph[0].invalid, /^Squeeze/);
  assert.deepEqual(rewriteModel(source).bytes, Uint8Array.from(source));
});

test("a branch that cannot succeed at the fixed dims still fails when it is taken", async () => {
  const models = [[twoWidths, { x: [1, 3] }, { x: data([1, 3]), narrow: of("bool", 1) }]];
  if (CORPUS) models.push([file(SILERO), { input: [1, 576] }, { ...silero, sr: of("int64", 8000) }]);
  for (const [source, inputDims, feeds] of models) {
    await assert.rejects(runInOnnxruntime(source, feeds));
    const { bytes } = rewriteModel(source, { inputDims });
    for (const level of LEVELS)
      await assert.rejects(
        runInOnnxruntime(bytes, feeds, level),
        /this branch cannot run at the model's fixed dims/,
      );
  }
});

for (const target of ["tensorrt", "coreml"]) {
  test(`the exported models and the networks keep to the rules of ${target}, and onnxruntime agrees`, async () => {
    for (const { name, bytes, inputDims, feeds, want } of CASES) {
      assert.deepEqual(
        brokenRules(target, rewriteModel(bytes, { target, inputDims }).bytes, bytes),
        [],
        name,
      );
      await assertSameResults(bytes, { target, inputDims }, feeds, want).catch((cause) => {
        throw new Error(`${name}: ${cause.message}`, { cause });
      });
    }
  });
}
