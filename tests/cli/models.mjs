// Small models that several tests use.
import { graph, model, node, tensor, value } from "../support/onnx.mjs";

export const int64s = (name, values, dims = [values.length]) => tensor(name, "int64", dims, values);

/** y = cumsum(x) along the last axis. */
export function scanModel(type = "float32", dims = ["rows", "columns"]) {
  return model({
    inputs: [value("x", type, dims)],
    initializers: [int64s("axis", [-1], [])],
    nodes: [node("CumSum", ["x", "axis"], ["y"])],
    outputs: ["y"],
  });
}

/** Gives its input under each of the output names. */
export function identityModel(input, outputs = ["y"], name = "x") {
  return model({
    opset: 25,
    inputs: [input],
    nodes: outputs.map((output) => node("Identity", [name], [output])),
    outputs,
  });
}

/** x -> Relu -> hidden -> Pad -> padded -> MatMul -> y. The pads depend on the length of x. */
export const network = model({
  inputs: [value("x", "float32", ["length"])],
  initializers: [int64s("zero", [0]), tensor("weights", "float32", [4], [1, 2, 3, 4])],
  values: [value("hidden", "float32", ["length"])],
  nodes: [
    node("Relu", ["x"], ["hidden"]),
    node("Shape", ["hidden"], ["shape"]),
    node("Concat", ["zero", "shape"], ["pads"], { axis: 0 }),
    node("Pad", ["hidden", "pads"], ["padded"], { mode: "edge" }, { name: "double" }),
    node("MatMul", ["padded", "weights"], ["y"]),
  ],
  outputs: [value("y", "float32", [])],
});

/** A Pad whose fill is an input with a default, listed before the input that has none. */
export const withDefault = model({
  inputs: [value("fill", "int32", []), value("x", "int32", ["length"])],
  initializers: [tensor("fill", "int32", [], [7]), int64s("pads", [1, 0])],
  nodes: [node("Pad", ["x", "pads", "fill"], ["y"])],
  outputs: ["y"],
});

/** Scans x if `flag` is set, and otherwise passes it on. Both branches use the name "result". */
export const branching = model({
  inputs: [value("flag", "bool", []), value("x", "float32", ["length"])],
  initializers: [int64s("axis", [0], [])],
  nodes: [
    node("If", ["flag"], ["y"], {
      then_branch: graph({
        nodes: [node("CumSum", ["x", "axis"], ["result"], { reverse: 1 })],
        outputs: ["result"],
      }),
      else_branch: graph({ nodes: [node("Identity", ["x"], ["result"])], outputs: ["result"] }),
    }),
  ],
  outputs: ["y"],
});

/** Clears the screen, sets the window's title, starts a line of its own and turns the text around. */
export const ESCAPES = "\x1b[2J\x1b]0;title\x07\x9b31m\r\nFAKE\u202e";

/** What a terminal would act on, but for the line feed. */
export const ACTIVE = /[^\P{Cc}\n]|\p{Cf}|^FAKE/mu;

/** A scan and a Pad whose axis, pads and fill are all inputs. */
export const runTimeOperands = model({
  inputs: [
    value("x", "float32", ["rows", 3]),
    value("axis", "int32", []),
    value("pads", "int64", [4]),
    value("fill", "float32", []),
  ],
  nodes: [
    node("CumSum", ["x", "axis"], ["sums"], { exclusive: 1 }),
    node("Pad", ["sums", "pads", "fill"], ["y"]),
  ],
  outputs: ["y"],
});
