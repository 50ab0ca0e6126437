// Two tiny networks with random weights, of the shapes that the manual's findObjects expects.
import { countOf } from "../../support/elements.mjs";
import { model, node, tensor, value } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";

const random = seeded("networks");
const randomWeights = (dims, largest) => ({
  dims,
  data: Array.from({ length: countOf(dims) }, () => (2 * random.fraction() - 1) * largest),
});

/** find_object in recipes.py runs the same networks in torch. */
export const weights = {
  mask: randomWeights([1, 3, 4, 4], 0.1),
  box: randomWeights([4, 1], 30),
  corners: { dims: [4], data: [150, 200, 400, 440] },
  scores: randomWeights([2, 3, 4, 4], 0.1),
};

const initializersOf = (names) =>
  names.map((name) => tensor(`${name} weights`, "float32", weights[name].dims, weights[name].data));

export const detector = model({
  inputs: [value("images", "float32", ["frames", 3, 640, 640])],
  initializers: initializersOf(["mask", "box", "corners"]),
  nodes: [
    node("Conv", ["images", "mask weights"], ["masks"], { strides: [4, 4] }),
    node("GlobalMaxPool", ["masks"], ["pooled"]),
    node("Flatten", ["pooled"], ["peaks"]),
    node("Gemm", ["peaks", "box weights", "corners weights"], ["boxes"], { transB: 1 }),
  ],
  outputs: [value("boxes", "float32"), value("masks", "float32")],
});

export const classifier = model({
  inputs: [value("image", "float32", [1, 3, 112, 112])],
  initializers: initializersOf(["scores"]),
  nodes: [node("Conv", ["image", "scores weights"], ["scores"], { strides: [4, 4] })],
  outputs: [value("scores", "float32")],
});
