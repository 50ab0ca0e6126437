// The wasm modules start one by one, and share one memory. Each case needs a process of its own.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../../../scripts/lib/process.mjs";

const PRELUDE = `import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { alloc, cumsum, init, memoryUsage, pad } from "scanpad";
import { model, node, tensor, value } from "./tests/support/onnx.mjs";
const oneNode = (op, operand) =>
  model({ inputs: [value("x", "int32", ["n"])], initializers: [operand], nodes: [node(op, ["x", "w"], ["y"])], outputs: ["y"] });`;

function inNewProcess(code, flags = []) {
  const options = { cwd: root, input: `${PRELUDE}\n${code}`, encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, [...flags, "--input-type=module"], options);
  assert.equal(status, 0, stderr);
}

const RESIDENT_THROUGH_A_MODEL = `
  const x = alloc("int32", [2 ** 22]);
  x.data.fill(1);
  const { parseModel } = await import("scanpad/onnx");
  const loaded = parseModel(oneNode("CumSum", tensor("w", "int64", [], [0])));
  const { heapBytes } = memoryUsage();
  assert.equal(loaded.run({ x }, { out: { y: x } }).y, x);
  assert.equal(x.data.at(-1), 2 ** 22);
  assert.equal(memoryUsage().heapBytes, heapBytes, "nothing was copied");
  assert.deepEqual(pad(cumsum([1, 2]), 1), Float64Array.of(0, 1, 3, 0));`;

test("a resident tensor from before the engine was imported goes through a model and comes back", () =>
  inNewProcess(RESIDENT_THROUGH_A_MODEL));

test("starting a side module takes nothing from the heap, whose growth would detach a resident view", () =>
  inNewProcess(`
  const x = alloc("int32", [4]);
  const before = memoryUsage();
  assert.deepEqual(pad(cumsum(x.data), 1), new Int32Array(6));
  assert.deepEqual(memoryUsage(), before);`));

// This also shows that bindings/engine_start.js still takes effect: the engine starts from `module` at once.
test("one init serves every module, also after a wrong one, and nothing else is compiled", () =>
  inNewProcess(`
  const { Module } = WebAssembly;
  const empty = new Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0));
  const module = new Module(readFileSync(new URL(import.meta.resolve("scanpad/scanpad.wasm"))));
  WebAssembly.Module = new Proxy(Module, { construct: () => assert.fail("compiled") });
  assert.throws(() => init({ module: empty }), { code: "invalid-argument" });
  init({ module });
  ${RESIDENT_THROUGH_A_MODEL}`));

test("models that a loop loads and drops do not fill the memory", () =>
  inNewProcess(
    `const { loadModel } = await import("scanpad/onnx");
    const length = 2_500_000;
    const bytes = oneNode("Add", tensor("w", "int32", [length], new Int32Array(length).fill(1)));
    const out = { y: new Int32Array(length) };
    for (let i = 0; i < 400; i++) assert.equal((await loadModel(bytes)).run({ x: [i] }, { out }).y.data[9], i + 1);`,
    // 2 GiB, which holds half of them.
    ["--wasm-max-mem-pages=32768"],
  ));
