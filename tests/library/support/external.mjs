// Models whose outputs are external tensors, so that a run shows exactly which bytes were read.
import assert from "node:assert/strict";
import { externalTensor, model } from "../../support/onnx.mjs";

/** Each range is `[offset, length, location?]`, and becomes a uint8 output. */
export function reading(...ranges) {
  const initializers = ranges.map(([offset, length, location = "w.bin"], index) =>
    externalTensor(`t${index}`, "uint8", [length], { location, offset, length }),
  );
  return model({ initializers, outputs: ranges.map((_, index) => `t${index}`) });
}

export function assertRead(loaded, file, ranges, label) {
  const read = Object.values(loaded.run({})).map(({ data }) => [...data]);
  const wanted = ranges.map(([offset, length]) => [...file.subarray(offset, offset + length)]);
  assert.deepEqual(read, wanted, label);
}

/** Bytes in which every four hold their own offset, so that a misplaced range shows. */
export const numbered = (length) =>
  Buffer.from(Uint32Array.from({ length: length / 4 }, (_, index) => 4 * index).buffer);
