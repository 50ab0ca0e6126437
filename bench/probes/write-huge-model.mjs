// @ts-check
// Writes a model of 500 MB to the given path: 125 MatMul layers with their weights, then a CumSum.
import { writeFileSync } from "node:fs";
import { model, node, tensor, value } from "../../tests/support/onnx.mjs";

const LAYERS = 125;
const WIDTH = 1000;

const weights = new Float32Array(WIDTH * WIDTH).fill(1 / WIDTH);
const layers = Array.from({ length: LAYERS }, (_, index) => index);

const bytes = model({
  inputs: [value("t0", "float32", ["batch", WIDTH])],
  initializers: [
    ...layers.map((index) => tensor(`w${index}`, "float32", [WIDTH, WIDTH], weights)),
    tensor("axis", "int64", [], [1]),
  ],
  nodes: [
    ...layers.map((index) => node("MatMul", [`t${index}`, `w${index}`], [`t${index + 1}`])),
    node("CumSum", [`t${LAYERS}`, "axis"], ["y"]),
  ],
  outputs: [value("y", "float32", ["batch", WIDTH])],
});
writeFileSync(String(process.argv[2]), bytes);
