// createNode and parseNode.
import assert from "node:assert/strict";
import { test } from "node:test";
import { createNode, parseNode } from "scanpad/onnx";
import { assertSameBits, assertSameValues, refusal } from "../../support/assertions.mjs";
import { tabulate } from "../../support/elements.mjs";
import { node } from "../../support/onnx.mjs";
import { seeded } from "../../support/random.mjs";
import { referenceScan } from "../../support/reference.mjs";
import { using } from "../support/one-node.mjs";
import { operatorCases } from "./cases/index.mjs";
import { counting, f32, i32, i64 } from "./cases/shorthand.mjs";

/** Whether createNode takes this attribute as the table has it: all but those marked with `float`. */
const isPlain = (item) => typeof item !== "object" || Array.isArray(item) || "data" in item;

test("createNode gives the results and refusals that a model gives", () => {
  for (const { name, op, opset, inputs, attributes, want } of operatorCases) {
    if (!Object.values(attributes).every(isPlain)) continue;
    const run = () => using(createNode(op, { opset, attributes }), (made) => made.run(inputs));
    if (want) assertSameValues(run()[0], want, name);
    else assert.throws(run, refusal(["invalid-argument", "invalid-model"]), name);
  }
});

const row = Float32Array.of(1, 2, 3);

// biome-ignore format: one row a line
const calls = [
  ["a bare array and a plain axis", "CumSum", {}, [row, 0], f32([1, 3, 6])],
  ["a BigInt axis", "CumSum", { attributes: { reverse: 1, exclusive: undefined } }, [row, -1n], f32([6, 5, 3])],
  ["plain pads and a plain fill", "Pad", {}, [row, [1, 0], 2.5], f32([2.5, 1, 2, 3])],
  ["undefined for an optional input", "Pad", {}, [counting(1, 1), [0, 1], undefined, [1]], i32([[0, 0]])],
  ["a whole number for a float attribute", "Pad", { opset: 2, attributes: { pads: [0, 1], value: 7 } }, [row], f32([1, 2, 3, 7])],
  ["whole numbers for a list of floats", "Constant", { attributes: { value_floats: [1, 2] } }, [], f32([1, 2])],
  ["an empty list", "Constant", { attributes: { value_ints: [] } }, [], i64([])],
];
for (const [name, op, options, inputs, want] of calls) {
  test(`createNode: takes ${name}`, () => assertSameBits(createNode(op, options).run(inputs)[0], want));
}

test("createNode: one node takes different numbers of inputs in turn", () => {
  const made = createNode("Max");
  for (const count of [3, 1, 40, 2]) {
    assertSameBits(made.run(Array.from({ length: count }, (_, index) => i32([index])))[0], i32([count - 1]));
  }
});

test("createNode: describes itself", () => {
  const { opType, version, config } = createNode("CumSum", { attributes: { reverse: 1 }, opset: 13 });
  assert.deepEqual([opType, version, config.reverse, config.exclusive], ["CumSum", 11, true, false]);
  assert.deepEqual(Object.keys(config.axis), ["input"]);
});

test("parseNode: keeps the names of the file", () => {
  const parsed = parseNode(
    node("Pad", ["image", "amounts", ""], ["framed"], { mode: "edge" }, { name: "frame" }),
    { opset: 18 },
  );
  assert.deepEqual(
    [parsed.name, parsed.version, parsed.config],
    ["frame", 18, { mode: "edge", pads: { input: "amounts" } }],
  );
  assert.deepEqual(
    [...parsed.inputs, ...parsed.outputs].map(({ name }) => name),
    ["image", "amounts", "framed"],
  );
  assertSameBits(parsed.run([row, i64([1, 0])])[0], f32([1, 1, 2, 3]));
});

test("sequential reaches the kernel", () => {
  const x = tabulate("float32", [5000], seeded("node").fraction);
  const options = { sequential: true };
  for (const made of [
    createNode("CumSum", options),
    parseNode(node("CumSum", ["x", "axis"], ["y"]), options),
  ]) {
    assertSameBits(made.run([x, 0])[0], referenceScan("cumsum", x));
  }
});

const BAD = ["invalid-argument", "invalid-model"];
// biome-ignore format: one row a line
const refused = [
  ["an operator that is not run", () => createNode("MatMul"), "unsupported", "MatMul"],
  ["an operator that is not a string", () => createNode(7), "invalid-argument", "7"],
  ["an opset before the operator", () => createNode("CumProd", { opset: 25 }), [...BAD, "unsupported"], "CumProd", "26"],
  ["a fractional opset", () => createNode("Pad", { opset: 13.5 }), "invalid-argument", "13.5"],
  ["attributes among the options", () => createNode("CumSum", { reverse: 1 }), "invalid-argument", "reverse", "attributes"],
  ["a misspelt attribute", () => createNode("CumSum", { attributes: { revers: 1 } }), BAD, "revers", "reverse"],
  ["a fraction for an integer attribute", () => createNode("Gather", { attributes: { axis: 0.5 } }), BAD, "axis"],
  ["an integer attribute beyond int64", () => createNode("Gather", { attributes: { axis: 2n ** 64n } }), BAD, "axis"],
  ["an object for an attribute", () => createNode("Pad", { attributes: { mode: {} } }), BAD, "mode"],
  ["inputs that are not a list", () => createNode("Neg").run(row), "invalid-argument"],
  ["a required input left out", () => createNode("CumSum").run([row]), "invalid-argument", "CumSum"],
  ["a fractional axis", () => createNode("CumSum").run([row, 0.5]), "invalid-argument", "0.5"],
  ["a disposed node", () => using(createNode("Neg"), (made) => made).run([row]), "disposed"],
  ["an empty NodeProto", () => parseNode(new Uint8Array(0)), "invalid-model"],
  ["a truncated NodeProto", () => parseNode(node("Neg", ["x"], ["y"]).subarray(0, -1)), "invalid-model"],
  ["a NodeProto that is not bytes", () => parseNode("Neg"), "invalid-argument"],
];
for (const [name, call, code, ...facts] of refused) {
  test(`refuses ${name}`, () => assert.throws(call, refusal(code, ...facts)));
}
