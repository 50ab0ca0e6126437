import assert from "node:assert/strict";
import { test } from "node:test";
import { checkOutputs, exported, isRunnable, load, models, UNSUPPORTED, valid, whole } from "./cases.mjs";
import { within } from "./compare.mjs";

for (const testCase of models.filter(isRunnable)) {
  test(testCase.title, async (t) => {
    checkOutputs(await load(t, testCase), testCase, within({ rtol: 1e-4, atol: 1e-5 }));
  });
}

function assertUnsupported(loading, operators) {
  return assert.rejects(loading, (error) => {
    assert.equal(error.code, "unsupported", error);
    for (const word of [...operators, "outputs"]) assert.match(error.message, new RegExp(`\\b${word}\\b`));
    return true;
  });
}

for (const [name, operators] of UNSUPPORTED) {
  const testCase = valid.find((each) => each.name === name);
  test(`${testCase.title} is unsupported`, (t) => assertUnsupported(load(t, testCase), operators));
}

for (const testCase of whole) {
  const operator = testCase.name.startsWith("style_net") ? "Conv" : "MatMul";
  test(`${testCase.title} is unsupported as a whole`, (t) =>
    assertUnsupported(load(t, { ...testCase, part: {} }), [operator]));
}

for (const family of ["pad2d_constant", "pad2d_reflect", "pad3d_reflect"]) {
  test(`every ${family} model loads to a single static Pad`, async (t) => {
    const members = exported.filter(({ name }) => name.startsWith(family));
    assert.ok(members.length >= 3);
    for (const testCase of members) {
      const { nodes } = await load(t, testCase);
      const found = nodes.map(({ opType, config }) => [testCase.name, opType, Array.isArray(config.pads)]);
      assert.deepEqual(found, [[testCase.name, "Pad", true]]);
    }
  });
}
