// Every runnable model gives the same bits compiled as interpreted, and every invalid one is refused.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ScanpadError } from "scanpad";
import { compile } from "../../build/js/cli/commands/compile.js";
import { workspace } from "../cli/support.mjs";
import { dataSets, feedsFor, invalid, isRunnable, load, valid } from "./cases.mjs";
import { sameBits } from "./compare.mjs";

/** Calls the command in this process, since a process for each model would take minutes. */
async function compiled(t, { path, part }, sequential) {
  const output = workspace(t).path("model.js");
  const selection = Object.entries(part).map(([option, names]) => `--${option}=${names}`);
  await compile.execute([path, "-o", output, ...selection, ...(sequential ? ["--sequential"] : [])]);
  return (await import(pathToFileURL(output))).forward;
}

const buffersOf = (tensors) => tensors.map(({ data }) => data.buffer ?? data);

for (const testCase of valid.filter(isRunnable)) {
  for (const sequential of testCase.name.includes("_order_") ? [false, true] : [false]) {
    test(`compiled ${testCase.title}${sequential ? ", sequential" : ""}`, async (t) => {
      const model = await load(t, testCase, { sequential });
      const forward = await compiled(t, testCase, sequential);
      for (const { inputs } of dataSets(testCase)) {
        const feeds = feedsFor(model, inputs);
        const want = model.run(feeds);
        const rounds = [forward(feeds), forward(feeds)];
        for (const got of rounds) {
          assert.deepEqual(Object.keys(got), Object.keys(want));
          for (const name of Object.keys(want)) sameBits(got[name], want[name], name);
        }
        const buffers = buffersOf([...inputs, ...rounds.flatMap(Object.values)]);
        assert.equal(new Set(buffers).size, buffers.length, "every result owns its memory");
      }
    });
  }
}

for (const testCase of invalid) {
  test(`compiled ${testCase.title} is refused`, async (t) => {
    const model = await load(t, testCase).catch(() => undefined);
    if (!model) return assert.rejects(compiled(t, testCase), /model\.onnx: /);
    const forward = await compiled(t, testCase);
    const [{ inputs }] = dataSets(testCase);
    assert.throws(() => forward(feedsFor(model, inputs)), ScanpadError);
  });
}
