// Models with Pads and scans in subgraphs and functions, and what they compute.
import { of } from "../../support/elements.mjs";
import { concat, graph, message, model, node, tensor, value } from "../../support/onnx.mjs";

export const ints = (name, values, dims = [values.length]) => tensor(name, "int64", dims, values);
export const constant = (name, values, dims) =>
  node("Constant", [], [name], { value: ints("", values, dims) });
export const floats = (name, dims) => value(name, "float32", dims);

/** x of `dims` to y, through `nodes`. */
export function through(nodes, { dims = [4], inputs = [], ...parts } = {}) {
  return model({ inputs: [floats("x", dims), ...inputs], nodes, outputs: ["y"], ...parts });
}

export const pad = (attributes, inputs = ["x", "pads"], output = "y") =>
  node("Pad", inputs, [output], attributes, { name: "border" });

/** Pads x to a length of 8, as exporters write that. */
export const toEight = [
  node("Shape", ["x"], ["length"]),
  constant("eight", [8]),
  node("Sub", ["eight", "length"], ["missing"]),
  node("Concat", ["zero", "missing"], ["pads"], { axis: 0 }),
];

/** An operator that scanpad knows nothing of. */
export const other = node("Other", ["x"], ["a"], {}, { domain: "other" });

const call = (name, inputs, outputs, attributes) =>
  node(name, inputs, outputs, attributes, { domain: "local" });
const opsetOf = (domain, version) =>
  message([
    [1, domain],
    [2, version],
  ]);

/** A node with an attribute of `type` that takes the value of the function's attribute of that name. */
function referring(plain, name, type) {
  return concat([
    plain,
    message([
      [
        5,
        message([
          [1, name],
          [20, type],
          [21, name],
        ]),
      ],
    ]),
  ]);
}

function withFunctions(parts, functions) {
  const encode = ({ name, inputs, outputs, attributes, nodes }) =>
    message([
      [1, name],
      [4, inputs],
      [5, outputs],
      [6, attributes],
      [7, nodes],
      [9, [opsetOf("", 21), opsetOf("local", 1)]],
      [10, "local"],
    ]);
  return concat([model({ ...parts, opsets: { local: 1 } }), message([[25, functions.map(encode)]])]);
}

const border = {
  name: "Border",
  inputs: ["x", "pads"],
  outputs: ["y"],
  attributes: ["mode"],
  nodes: [referring(node("Pad", ["x", "pads"], ["y"]), "mode", 3)],
};

const branch = (nodes, output) => graph({ nodes, outputs: [floats(output, [null])] });
const x = of("float32", [1, 2, 3]);
const yes = of("bool", true);

/** Each has the input x of dims [n], to be rewritten for n = 3, and the output y. */
export const NESTED = [
  {
    name: "both branches of an If, with operands from outside",
    bytes: model({
      inputs: [floats("x", ["n"]), value("c", "bool", [])],
      nodes: [
        constant("pads", [2, -1]),
        constant("axis", [0], []),
        node("If", ["c"], ["y"], {
          then_branch: branch([node("Pad", ["x", "pads"], ["t"], { mode: "wrap" })], "t"),
          else_branch: branch([node("CumSum", ["x", "axis"], ["t"], { reverse: 1, exclusive: 1 })], "t"),
        }),
      ],
      outputs: [floats("y", [null])],
    }),
    runs: [
      [{ x, c: yes }, [1, 2, 1, 2]],
      [{ x, c: of("bool", false) }, [5, 3, 0]],
    ],
  },
  {
    name: "a branch that reads the result of a Pad of zeros",
    bytes: model({
      inputs: [floats("x", ["n"]), value("c", "bool", [])],
      initializers: [ints("zeros", [0, 0]), ints("pads", [1, 0])],
      nodes: [
        node("Pad", ["x", "zeros"], ["a"]),
        node("Pad", ["a", "zeros"], ["b"]),
        node("If", ["c"], ["y"], {
          then_branch: branch([node("Pad", ["b", "pads"], ["t"], { mode: "reflect" })], "t"),
          else_branch: branch([node("Neg", ["b"], ["e"])], "e"),
        }),
      ],
      outputs: [floats("y", [null])],
    }),
    runs: [
      [{ x, c: yes }, [2, 1, 2, 3]],
      [{ x, c: of("bool", false) }, [-1, -2, -3]],
    ],
  },
  {
    name: "a branch that the dims rule out, whose pads are fed",
    bytes: model({
      inputs: [floats("x", ["n"]), value("pads", "int64", [2])],
      initializers: [ints("three", [3])],
      nodes: [
        node("Shape", ["x"], ["n"]),
        node("Less", ["n", "three"], ["short"]),
        node("If", ["short"], ["y"], {
          then_branch: branch([node("Pad", ["x", "pads"], ["t"], { mode: "edge" })], "t"),
          else_branch: branch([node("Neg", ["x"], ["e"])], "e"),
        }),
      ],
      outputs: [floats("y", [null])],
    }),
    runs: [[{ x, pads: of("int64", [1, 1]) }, [-1, -2, -3]]],
  },
  {
    name: "a function that is called with different modes and pads",
    bytes: withFunctions(
      {
        inputs: [floats("x", ["n"])],
        initializers: [ints("left", [2, 0]), ints("right", [0, 1])],
        nodes: [
          call("Border", ["x", "left"], ["a"], { mode: "reflect" }),
          call("Border", ["a", "right"], ["b"], { mode: "edge" }),
          call("Border", ["b", "right"], ["y"], { mode: "constant" }),
        ],
        outputs: [floats("y", [null])],
      },
      [border],
    ),
    runs: [[{ x }, [3, 2, 1, 2, 3, 3, 0]]],
  },
  {
    name: "a function in a function, at two lengths",
    bytes: withFunctions(
      {
        inputs: [floats("x", ["n"])],
        nodes: [call("Block", ["x"], ["a"]), call("Block", ["a"], ["y"])],
        outputs: [floats("y", [null])],
      },
      [
        border,
        {
          name: "Block",
          inputs: ["x"],
          outputs: ["y"],
          nodes: [
            constant("pads", [1, 0]),
            constant("axis", [0], []),
            call("Border", ["x", "pads"], ["wide"], { mode: "wrap" }),
            node("CumSum", ["wide", "axis"], ["y"], { exclusive: 1 }),
          ],
        },
      ],
    ),
    runs: [[{ x }, [0, 6, 6, 9, 13]]],
  },
  {
    name: "an If in a function",
    bytes: withFunctions(
      {
        inputs: [floats("x", ["n"]), value("c", "bool", [])],
        nodes: [call("Maybe", ["x", "c"], ["y"])],
        outputs: [floats("y", [null])],
      },
      [
        {
          name: "Maybe",
          inputs: ["x", "c"],
          outputs: ["y"],
          nodes: [
            constant("pads", [0, 2]),
            node("If", ["c"], ["y"], {
              then_branch: branch([node("Pad", ["x", "pads"], ["t"], { mode: "reflect" })], "t"),
              else_branch: branch([node("Identity", ["x"], ["e"])], "e"),
            }),
          ],
        },
      ],
    ),
    runs: [[{ x, c: yes }, [1, 2, 3, 2, 1]]],
  },
];

/** Its body's input is also named x, and grows on each round. scanpad does not run a Loop. */
export const LOOP = {
  name: "a Loop whose value grows, and hides an outer name",
  bytes: model({
    inputs: [floats("x", ["n"])],
    initializers: [ints("zeros", [0, 0]), ints("pads", [4, 0]), ints("rounds", [2], [])],
    nodes: [
      node("Pad", ["x", "zeros"], ["same"]),
      node("Loop", ["rounds", "", "same"], ["y"], {
        body: graph({
          inputs: [value("i", "int64", []), value("go", "bool", []), floats("x", [null])],
          nodes: [
            node("Identity", ["go"], ["again"]),
            node("Pad", ["x", "pads"], ["wide"], { mode: "wrap" }),
            node("Concat", ["wide", "same"], ["next"], { axis: 0 }),
          ],
          outputs: [value("again", "bool", []), floats("next", [null])],
        }),
      }),
    ],
    outputs: [floats("y", [null])],
  }),
  runs: [[{ x }, [3, 1, 2, 3, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3]]],
};

export const NAMES = [
  "reflect",
  "edge",
  "wrap",
  "crop",
  "axes",
  "exclusive",
  "reverse",
  "Pad",
  "CumSum",
  "CumProd",
];
export const CHOICES = [[], ...NAMES.map((name) => [name]), ["Pad", "CumSum"]];
