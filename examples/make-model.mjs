// Writes integral_image.onnx, the model that `npm start` runs: node examples/make-model.mjs
import { writeFileSync } from "node:fs";

// By URL, so that the type checker stays out of the tests.
const { model, node, tensor, value } = await import(
  new URL("../tests/support/onnx.mjs", import.meta.url).href
);

const bytes = model({
  opset: 21,
  inputs: [value("image", "float32", ["height", "width"])],
  initializers: [
    tensor("pads", "int64", [4], [1, 1, 0, 0]),
    tensor("down", "int64", [], [0]),
    tensor("across", "int64", [], [1]),
  ],
  nodes: [
    node("Pad", ["image", "pads"], ["bordered"], {}, { name: "border" }),
    node("CumSum", ["bordered", "down"], ["columns"], {}, { name: "sum_down" }),
    node("CumSum", ["columns", "across"], ["integral"], {}, { name: "sum_across" }),
  ],
  outputs: [value("integral", "float32")],
});
writeFileSync(new URL("integral_image.onnx", import.meta.url), bytes);
