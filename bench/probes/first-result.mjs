// @ts-check
// Prints the milliseconds from before the import to the first result. Takes a contestant and a model's path.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { onnxruntimeWeb } from "../../toolchain/peers/index.mjs";

const [name = "", path = ""] = process.argv.slice(2);
const bytes = readFileSync(path);
const x = Float32Array.of(1, 2, 3);

/** @type {Record<string, () => Promise<unknown>>} */
const FIRST_CALLS = {
  async direct() {
    const { cumsum } = await import("scanpad");
    return cumsum(x);
  },
  async model() {
    const { parseModel } = await import("scanpad/onnx");
    return parseModel(bytes).run({ x }).y?.data;
  },
  async "ort-web"() {
    const { InferenceSession, Tensor } = await onnxruntimeWeb();
    const session = await InferenceSession.create(bytes);
    return (await session.run({ x: new Tensor("float32", x, [3]) })).y?.data;
  },
};

const start = performance.now();
const result = await FIRST_CALLS[name]?.();
const ms = performance.now() - start;
assert.deepEqual(result, Float32Array.of(1, 3, 6));
console.log(String(ms));
