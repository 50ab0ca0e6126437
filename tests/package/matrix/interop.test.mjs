import assert from "node:assert/strict";
import { test } from "node:test";
import { linkPackage, reportOf } from "../app.mjs";
import { COMPILERS, compile, createTypedApp } from "../compilers.mjs";

const PEERS = [
  { fixture: "onnxruntime", peer: "onnxruntime-web", owner: "toolchain/peers" },
  { fixture: "transformers", peer: "@huggingface/transformers", owner: "tests/package/matrix" },
];

// The peers' own declarations do not pass a check.
const options = { module: "nodenext", lib: ["esnext", "dom"], types: ["node"], skipLibCheck: true };

const app = createTypedApp();

for (const { fixture, peer, owner } of PEERS) {
  linkPackage(app, peer, owner);
  for (const [compiler, tsc] of Object.entries(COMPILERS)) {
    test(`${compiler}: tensors of ${peer} go in and come back without casts`, () => {
      compile(tsc, app, [`${fixture}.ts`], options);
      assert.deepEqual(reportOf(process.execPath, [`compiled/${fixture}.js`], app), [2, 3, 5, 8, 10, 11]);
    });
  }
}
