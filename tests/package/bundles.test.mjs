// A bundler keeps the wasm modules that an import needs, and no others.
import assert from "node:assert/strict";
import { test } from "node:test";
import { bundle } from "../../scripts/lib/size-budgets.mjs";

/** "\0asm", with which every module starts, as it is embedded. */
const WASM_MAGIC = "+|L|^|X";

const IMPORTS = [
  ["ScanpadError", "scanpad", []],
  ["cumsum", "scanpad", ["base", "scan"]],
  ["cumprod", "scanpad", ["base", "product", "scan"]],
  ["pad, padTo", "scanpad", ["base", "pad"]],
  ["cummax, cummin", "scanpad", ["base", "extrema", "scan"]],
  ["padImage", "scanpad", ["base", "image", "pad"]],
  ["padSequences", "scanpad", ["base"]],
  ["readFrame", "scanpad", []],
  ["toSourceImage", "scanpad", ["base", "maps"]],
  ["loadModel", "scanpad/onnx", ["base", "engine"]],
  ["rewriteModel", "scanpad/rewrite", ["base", "rewrite"]],
];

for (const [names, entry, modules] of IMPORTS) {
  test(`importing ${names} ships the modules [${modules}]`, async () => {
    const code = await bundle(`export { ${names} } from "${entry}";`, { minify: false });
    assert.deepEqual((code.match(/(?<=var )\w+(?=Module = \{)/g) ?? []).sort(), modules);
    assert.equal(code.split(WASM_MAGIC).length - 1, modules.length, "the number of embedded modules");
  });
}

test("importing padImage does not ship readFrame", async () => {
  assert.match(await bundle('export { readFrame } from "scanpad";'), /OffscreenCanvas/);
  assert.doesNotMatch(await bundle('export { padImage } from "scanpad";'), /OffscreenCanvas/);
});
