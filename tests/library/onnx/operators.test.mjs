// Each operator's corners, with its operands known at load time, at run time, and in between.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parseModel } from "scanpad/onnx";
import { assertDescribes, assertSameValues, refusal } from "../../support/assertions.mjs";
import { dataOnly, oneNode, runOnce, using } from "../support/one-node.mjs";
import { operatorCases } from "./cases/index.mjs";
import { f32 } from "./cases/shorthand.mjs";

const FORMS = {
  "constant operands": () => "constant",
  "inputs of fixed dims": () => "fixed",
  "inputs of symbolic dims": () => "symbolic",
  "inputs of any rank": () => "typed",
  "inputs of any type": () => "open",
  "computed operands": () => "computed",
  "fed data and computed operands": (index) => (index === 0 ? "fixed" : "computed"),
  "symbolic data and constant operands": dataOnly,
  "untyped data and constant operands": (index) => (index === 0 ? "open" : "constant"),
  "constant data and symbolic operands": (index) => (index === 0 ? "constant" : "symbolic"),
};

function checkResult(operatorCase, form) {
  const { bytes, feeds } = oneNode(operatorCase, FORMS[form]);
  using(parseModel(bytes), (model) => {
    assertSameValues(model.run(feeds).y, operatorCase.want, form);
    assertDescribes(model.outputs[0], operatorCase.want, form);
    if (form === "constant operands") assert.deepEqual(model.nodes, [], "constants are folded");
  });
}

function checkRefusal({ facts, ...operatorCase }, form) {
  const built = oneNode(operatorCase, FORMS[form]);
  const named = [operatorCase.op, "subject", ...facts];
  if (form === "constant operands")
    assert.throws(() => parseModel(built.bytes), refusal("invalid-model", ...named));
  else assert.throws(() => runOnce(built), refusal(["invalid-model", "invalid-argument"], ...named), form);
}

for (const operatorCase of operatorCases) {
  test(operatorCase.want ? operatorCase.name : `refuses ${operatorCase.name}`, () => {
    // The Expand that computes an operand takes neither old opsets nor narrow floats.
    const canCompute = operatorCase.opset >= 13 && operatorCase.want;
    for (const form of Object.keys(FORMS).filter((each) => canCompute || !each.includes("computed")))
      (operatorCase.want ? checkResult : checkRefusal)(operatorCase, form);
  });
}

test("Cast: a type that a later ONNX may define is unsupported", () => {
  for (const formOf of Object.values(FORMS)) {
    const { bytes } = oneNode({ op: "Cast", inputs: [f32([1])], attributes: { to: 99 } }, formOf);
    assert.throws(() => parseModel(bytes), refusal("unsupported", "subject", "99"));
  }
});
