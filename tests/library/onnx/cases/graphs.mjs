// Small whole models, written as exporters write them.
import { typeCode } from "../../../support/elements.mjs";
import { graph, model, node, tensor, value } from "../../../support/onnx.mjs";

export const ints = (name, values) =>
  tensor(name, "int64", Array.isArray(values) ? [values.length] : [], [values].flat());
const constant = (name, values) => node("Constant", [], [name], { value: ints("", values) });

/** The nodes with which TorchScript turns `torchPads`, pairs from the last axis back, into ONNX's `pads`. */
const reorderPads = (rank) => [
  constant("count", [2 * rank]),
  node("Shape", ["torchPads"], ["given"]),
  node("Sub", ["count", "given"], ["missing"]),
  node("ConstantOfShape", ["missing"], ["zeros"], { value: ints("", [0]) }),
  node("Concat", ["torchPads", "zeros"], ["all"], { axis: 0 }),
  constant("pairShape", [-1, 2]),
  node("Reshape", ["all", "pairShape"], ["pairs"]),
  constant("minusOne", [-1]),
  constant("farEnd", [1n - 2n ** 63n]),
  constant("firstAxis", [0]),
  node("Slice", ["pairs", "minusOne", "farEnd", "firstAxis", "minusOne"], ["flipped"]),
  node("Transpose", ["flipped"], ["sides"], { perm: [1, 0] }),
  node("Reshape", ["sides", "minusOne"], ["flat"]),
  node("Cast", ["flat"], ["pads"], { to: typeCode("int64") }),
];

/** `F.pad(x, (1, 2), mode="reflect")` on float32 [batch, 3]. */
export const constantPad = model({
  opset: 13,
  inputs: [value("x", "float32", ["batch", 3])],
  nodes: [
    constant("torchPads", [1, 2]),
    ...reorderPads(2),
    node("Pad", ["x", "pads", ""], ["y"], { mode: "reflect" }, { name: "border" }),
  ],
  outputs: [value("y", "float32")],
});

/** Pads the rows of int32 [batch, width] to a multiple of 4. */
export const padToMultiple = model({
  opset: 17,
  inputs: [value("x", "int32", ["batch", "width"])],
  initializers: [ints("one", 1), ints("four", 4), ints("zero", [0])],
  nodes: [
    node("Shape", ["x"], ["shape"]),
    node("Gather", ["shape", "one"], ["width"]),
    node("Neg", ["width"], ["negated"]),
    node("Mod", ["negated", "four"], ["extra"]),
    node("Unsqueeze", ["extra", "zero"], ["after"]),
    node("Concat", ["zero", "after"], ["torchPads"], { axis: 0 }),
    ...reorderPads(2),
    node("Pad", ["x", "pads"], ["y"], {}, { name: "round up" }),
  ],
  outputs: ["y"],
});

/** A scan and a pad between operators that scanpad does not run. */
export const network = model({
  opsets: { "com.example": 2 },
  inputs: [value("ids", "int64", ["batch", "length"]), value("image", "float32", [1, "height"])],
  initializers: [
    ints("axis", -1),
    ints("pads", [0, 1, 0, 1]),
    ints("padId", 1),
    tensor("weights", "float32", [1, 1], [2]),
  ],
  nodes: [
    node("Greater", ["ids", "padId"], ["isToken"]),
    node("Cast", ["isToken"], ["mask"], { to: typeCode("int32") }),
    node("CumSum", ["mask", "axis"], ["positions"], {}, { name: "count" }),
    node("Embed", ["positions"], ["embedded"], {}, { domain: "com.example" }),
    node("MatMul", ["weights", "image"], ["features"]),
    node("Pad", ["features", "pads"], ["padded"], { mode: "edge" }, { name: "border" }),
    node("MatMul", ["embedded", "padded"], ["logits"]),
  ],
  values: [value("features", "float32", [1, "height"])],
  outputs: [value("logits", "float32")],
});

/** An If node whose branches, each a list of nodes, give the tensor "out". */
export function branch(condition, output, thenNodes, elseNodes, out = "out") {
  const [then_branch, else_branch] = [thenNodes, elseNodes].map((nodes) => graph({ nodes, outputs: [out] }));
  return node("If", [condition], [output], { then_branch, else_branch });
}

/** Cuts int32 [length] to 3 elements if it is longer, and pads it to 3 otherwise. */
export const padOrTrim = model({
  inputs: [value("x", "int32", ["length"])],
  initializers: [ints("zero", [0]), ints("three", [3])],
  nodes: [
    node("Shape", ["x"], ["length"]),
    node("Greater", ["length", "three"], ["isLong"]),
    branch(
      "isLong",
      "y",
      [node("Slice", ["x", "zero", "three"], ["out"])],
      [
        node("Sub", ["three", "length"], ["after"]),
        node("Concat", ["zero", "after"], ["pads"], { axis: 0 }),
        node("Pad", ["x", "pads"], ["out"], {}, { name: "lengthen" }),
      ],
    ),
  ],
  outputs: ["y"],
});

/** `length` nodes in a row from "x" to "y". `link(from, to, index)` makes each. */
export function chain(length, link, parts) {
  const name = (index) => (index === 0 ? "x" : index === length ? "y" : `t${index}`);
  const nodes = Array.from({ length }, (_, index) => link(name(index), name(index + 1), index));
  return model({ nodes, outputs: ["y"], ...parts });
}

/** A running sum of "x" along its last axis, as "y". */
export const scanModel = (type, dims) =>
  chain(1, (x, y) => node("CumSum", [x, "axis"], [y]), {
    inputs: [value("x", type, dims)],
    initializers: [ints("axis", -1)],
  });
