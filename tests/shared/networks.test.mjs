// Whole networks, whose Pads and scans sit behind operators that scanpad does not run.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inspectModel } from "scanpad/onnx";
import { networks, readJson } from "./cases.mjs";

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
