import assert from "node:assert/strict";
import { test } from "node:test";
import { root } from "../../../scripts/process.mjs";
import { createApp, linkPackage, reportOf } from "../app.mjs";
import { COMPILERS, compile } from "../compilers.mjs";
import { MATRIX } from "./tools.mjs";

const PEERS = { onnxruntime: "onnxruntime-web", transformers: "@huggingface/transformers" };

// The peers' own declarations do not pass a check.
const options = { module: "nodenext", lib: ["esnext", "dom"], types: ["node"], skipLibCheck: true };

const app = createApp();
linkPackage(app, "@types/node", root);

for (const [fixture, peer] of Object.entries(PEERS)) {
  linkPackage(app, peer, MATRIX);
  for (const [compiler, tsc] of Object.entries(COMPILERS)) {
    test(`${compiler}: tensors of ${peer} go in and come back without casts`, () => {
      compile(tsc, app, [`${fixture}.ts`], options);
      assert.deepEqual(reportOf(process.execPath, [`compiled/${fixture}.js`], app), [2, 3, 5, 8, 10, 11]);
    });
  }
}
