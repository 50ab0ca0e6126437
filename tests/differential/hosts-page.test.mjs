// The fragments of docs/hosts.md, run as they are written, with what their host would supply. The hosts
// themselves are tested in tests/package/matrix.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/lib/process.mjs";

const page = readFileSync(join(root, "docs", "hosts.md"), "utf8");
const fragments = Array.from(page.matchAll(/^```\w+\n(.*?)^```$/gms), ([, code]) => code);

const ORT = 'const ort = await (await import("./toolchain/peers/index.mjs")).onnxruntimeWeb();';
const MASK = 'const mask = new ort.Tensor("int64", [0, 1, 1], [1, 3]);';

/** Runs `code` as an ES module in the project's root, between `before` and `after`. */
function run({ before = "", code, after }) {
  const input = ['import assert from "node:assert/strict";', before, code, after]
    .join("\n")
    .replaceAll('"/scanpad/dist/', '"./dist/');
  const { status, stderr } = spawnSync(process.execPath, ["--input-type=module"], { cwd: root, input });
  assert.equal(status, 0, String(stderr));
}

/** In the page's order. `edit` replaces what Node cannot read, or names a result for `after` to check. */
const cases = [
  {
    name: "without a bundler",
    edit: [/<\/?script.*>/g, ""],
    after: 'assert.deepEqual([cumsum([1, 2]), typeof loadModel], [Float64Array.of(1, 3), "function"]);',
  },
  {
    name: "an AudioWorklet",
    before: `const processors = {};
      const registerProcessor = (name, Processor) => (processors[name] = new Processor());
      class AudioWorkletProcessor {}`,
    after: `const block = new Float32Array(2);
      for (const input of [[1, 2], undefined, [3, 4]])
        processors.integrator.process([[input && Float32Array.from(input)]], [[block]]);
      assert.deepEqual(block, Float32Array.of(6, 10));`,
  },
  {
    name: "an edge runtime",
    before: 'import { readFileSync } from "node:fs"; import { cumsum } from "scanpad";',
    edit: [
      /import module from (".*");/,
      "const module = new WebAssembly.Module(readFileSync(new URL(import.meta.resolve($1))));",
    ],
    after: `WebAssembly.Module = () => assert.fail("the wasm was compiled from bytes");
      assert.deepEqual(cumsum([1, 2]), Float64Array.of(1, 3));`,
  },
  {
    name: "Symbol.dispose",
    before: "const Symbol = { for: globalThis.Symbol.for };",
    edit: [/ as \{.*?\}/, ""],
    after: 'assert.equal(Symbol.dispose, Symbol.for("Symbol.dispose"));',
  },
  {
    name: "a result as onnxruntime's tensor",
    before: `import { cumsum } from "scanpad"; ${ORT} ${MASK}`,
    edit: ["new ort.Tensor", "const tensor = $&"],
    after: "assert.deepEqual([tensor.dims, tensor.data], [[1, 3], BigInt64Array.of(0n, 1n, 2n)]);",
  },
  {
    name: "a model's output as onnxruntime's tensor",
    before: `import { loadModel } from "scanpad/onnx"; ${ORT} ${MASK}
      const model = await loadModel("tests/docs/fixtures/position_ids.onnx");
      let tensor;`,
    edit: ["new ort.Tensor", "tensor = $&"],
    after: 'assert.deepEqual([tensor.type, tensor.dims], ["int64", [1, 3]]);',
  },
];

test("each fragment has a case", () => assert.equal(fragments.length, cases.length));

for (const [index, { name, edit, ...surroundings }] of cases.entries()) {
  const code = edit ? fragments[index].replace(...edit) : fragments[index];
  test(`docs/hosts.md: ${name}`, () => run({ code, ...surroundings }));
}
