// Whole networks, whose Pads and scans sit behind operators that scanpad does not run, and
// the small models of fixtures/reported.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { FIXTURES, load, networks, readJson } from "./cases.mjs";

for (const { title, folder, path } of networks) {
  test(`inputDims give the pads and dims of ${title}`, () => {
    for (const { inputDims, nodes } of readJson(join(folder, "nodes.json"))) {
      const found = inspectModel(readFileSync(path), { inputDims }).nodes.map(
        ({ opType, outputs, config }) => ({
          opType,
          dims: outputs[0].dims,
          ...(config.pads && { pads: config.pads }),
        }),
      );
      assert.deepEqual(found, nodes);
    }
  });
}

const reported = (name) => join(FIXTURES, "reported", `${name}.onnx`);

// biome-ignore format: one row a line
const answers = [
  ["local_function", {}, { x: [1, 2] }, [0, 1, 2]],
  ["if_ir3_branch_initializers", {}, { x: [1, 2], c: true }, [0, 2, 3]],
  ["pad_ir3_initializer", {}, { x: [1, 2] }, [0, 1, 2]],
  ["scan_after_foreign_if", { inputs: ["r"], outputs: ["y"] }, { r: [1, 2] }, [1, 3]],
  ["sparse_external", {}, { x: [1, 2, 3] }, [1, 7, 3]],
  ["underscore_attribute", {}, { x: [1, 2, 3] }, [1, 3, 6]],
  ["clip_without_max", {}, { x: [Infinity, -Infinity, 1] }, [3.4028235e38, 0, 1]],
];
for (const [name, part, feeds, want] of answers) {
  test(`runs ${name}`, async (t) => {
    const model = await load(t, { path: reported(name), part });
    assert.deepEqual(model.run(feeds).y.data, Float32Array.from(want));
  });
}

for (const name of ["local_function", "pad_ir3_initializer"]) {
  test(`the pads of ${name} are known`, () => {
    const { nodes } = inspectModel(readFileSync(reported(name)));
    assert.deepEqual(
      nodes.map(({ config }) => config.pads),
      [[1, 0]],
    );
  });
}
