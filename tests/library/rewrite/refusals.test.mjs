// What rewriteModel refuses, and what it then says.
import assert from "node:assert/strict";
import { test } from "node:test";
import { memoryUsage } from "scanpad";
import { rewriteModel } from "scanpad/rewrite";
import { refusal } from "../../support/assertions.mjs";
import { externalTensor, model, node, value } from "../../support/onnx.mjs";
import { ints, NESTED, other, pad, through, toEight } from "./models.mjs";

const scan = (name, input, output) => node("CumSum", [input, "axis"], [output], {}, { name });
const axis = ints("axis", [0], []);
const stored = (pads) => ({ initializers: [ints("pads", pads)] });

const unsupported = [
  [
    "every scan of unknown length",
    through([scan("one", "x", "a"), scan("two", "a", "y")], { dims: ["n"], initializers: [axis] }),
    "CumSum",
    [/^2 nodes.*"one": the length of axis 0.*"two"/, 'inputDims for "x" (float32 ["n"])'],
  ],
  [
    "pads that follow from an open dim",
    through([...toEight, pad()], { dims: ["n"], initializers: [ints("zero", [0])] }),
    "crop",
    ['Pad node "border": its input pads is not known', 'inputDims for "x"'],
  ],
  [
    "pads that are fed",
    through([pad({ mode: "wrap" })], { inputs: [value("pads", "int64", [2])] }),
    "wrap",
    ['make "pads" a constant'],
  ],
  [
    "pads in external data",
    through([pad()], { initializers: [externalTensor("pads", "int64", [2], { location: "p" })] }),
    "Pad",
    ['store "pads" in the model'],
  ],
  [
    "data from an unknown operator",
    through([other, pad({}, ["a", "pads"])], { opsets: { other: 1 }, ...stored([1, 1]) }),
    "Pad",
    ["of its data is not known", 'inputDims for "a"', "declare its type"],
  ],
  [
    "a type that Concat lacks",
    model({ inputs: [value("x", "int4", [4])], nodes: [pad()], outputs: ["y"], ...stored([1, 1]) }),
    "Pad",
    ["do not take int4"],
  ],
  [
    "a border of billions of copies",
    through([pad({ mode: "wrap" })], stored([2 ** 40, 0])),
    "wrap",
    ["limit"],
  ],
  ["a result too large to check", through([pad()], stored([2 ** 28, 0])), "Pad", ["check", "limit"]],
  ["an opset that is too new", through([pad()], { opset: 99, ...stored([1, 1]) }), "Pad", ["opset 99"]],
];

for (const [name, bytes, without, facts] of unsupported) {
  test(`rewrite: refuses ${name}`, () => {
    assert.throws(() => rewriteModel(bytes, { without: [without] }), refusal("unsupported", ...facts));
  });
}

const plain = through([pad()], stored([1, 1]));
const invalid = [
  ["a path", ["model.onnx"], "invalid-argument", "Uint8Array"],
  ["an unknown option", [plain, { shape: {} }], "invalid-argument", "inputDims, without"],
  ["an unknown name", [plain, { without: ["pad"] }], "invalid-argument", '"Pad"'],
  ["a name in place of a list", [plain, { without: "Pad" }], "invalid-argument", "list"],
  ["dims of no input", [plain, { inputDims: { z: [4] } }], "invalid-argument", 'the inputs are "x"'],
  ["dims that the model rules out", [plain, { inputDims: { x: [5] } }], "invalid-argument", "declares"],
  ["a truncated file", [plain.subarray(0, 20)], "invalid-model", "truncated"],
];

for (const [name, args, code, fact] of invalid) {
  test(`rewrite: refuses ${name}`, () => assert.throws(() => rewriteModel(...args), refusal(code, fact)));
}

test("rewrite: holds no memory afterwards, whether it succeeds or fails", () => {
  const both = () => {
    rewriteModel(NESTED[0].bytes, { inputDims: { x: [3] }, without: ["Pad", "CumSum"] });
    assert.throws(() => rewriteModel(NESTED[0].bytes, { without: ["CumSum"] }), refusal("unsupported"));
  };
  both();
  const { usedBytes } = memoryUsage();
  for (let round = 0; round < 50; round++) both();
  assert.ok(memoryUsage().usedBytes - usedBytes < 400);
});
