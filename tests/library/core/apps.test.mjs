// Living in an app: proxies, stubbed globals, other libraries' tensors and getters that act.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc, cumsum, memoryUsage, pad } from "scanpad";
import { createNode, encodeTensor, parseModel } from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { seeded } from "../../support/random.mjs";
import { scanModel } from "../onnx/cases/graphs.mjs";
import { i32 } from "../onnx/cases/shorthand.mjs";
import { WINDOW_BYTES } from "../support/sizes.mjs";

/** As Vue's `ref` does: objects and arrays that can be extended are wrapped, however deep. */
function reactive(value) {
  const isPlain = /^\[object (Object|Array)\]$/.test(Object.prototype.toString.call(value));
  if (!isPlain || !Object.isExtensible(value)) return value;
  return new Proxy(value, { get: (...access) => reactive(Reflect.get(...access)) });
}

test("models, nodes and resident tensors work behind a deep proxy", () => {
  const [model, node, x] = [parseModel(scanModel()), createNode("Neg"), alloc("int32", [2])].map(reactive);
  x.data.set([1, 2]);
  assert.equal(cumsum(x, { out: x }), x);
  assert.equal(model.run(reactive({ x }), { out: { y: x } }).y, x);
  assertSameBits(node.run([x])[0], i32([-1, -4]));
  assert.equal(model.nodes[0].opType, "CumSum");
  for (const handle of [model, node, x]) handle[Symbol.dispose]();
  for (const use of [() => model.run({}), () => node.run([]), () => x.data])
    assert.throws(use, refusal("disposed"));
});

test("without Symbol.dispose, handles have the symbol that transpilers look for, or a later polyfill's", () => {
  const real = Symbol;
  const makers = [() => alloc("int32", [1]), () => parseModel(scanModel()), () => createNode("Neg")];
  for (const make of makers) make().dispose();
  for (const dispose of [undefined, Symbol("polyfill")]) {
    globalThis.Symbol = Object.create(real, { dispose: { value: dispose } });
    try {
      const before = memoryUsage().usedBytes;
      for (const make of makers) make()[dispose ?? real.for("Symbol.dispose")]();
      assert.equal(memoryUsage().usedBytes, before);
    } finally {
      globalThis.Symbol = real;
    }
  }
});

test("a stub in place of the global Buffer changes nothing", () => {
  const real = Buffer;
  const buffer = real.of(1);
  for (const stub of [[], {}, class {}, null, { isBuffer: () => true }]) {
    globalThis.Buffer = stub;
    let results;
    try {
      results = [pad(new Uint8Array(3), 1), pad(new Uint8Array(WINDOW_BYTES), 1), pad(buffer, 1)];
    } finally {
      globalThis.Buffer = real;
    }
    assert.deepEqual(results, [new Uint8Array(5), new Uint8Array(WINDOW_BYTES + 2), real.of(0, 1, 0)]);
  }
});

test("a tensor whose getter throws, as one on a GPU does, is refused with that reason", () => {
  const onGpu = {
    dims: [1],
    get data() {
      throw new Error("The data is not on CPU");
    },
  };
  const model = parseModel(scanModel());
  for (const use of [
    () => cumsum(onGpu),
    () => pad([1], 0, { out: onGpu }),
    () => pad([1], 1, { value: onGpu }),
    () => model.run({ x: onGpu }),
    () => model.run({ x: i32([1]) }, { out: { y: onGpu } }),
    () => createNode("Neg").run([onGpu]),
    () => encodeTensor(onGpu),
  ]) {
    assert.throws(use, refusal("invalid-argument", "not on CPU"), String(use));
  }
});

test("the getters of a typed array's subclass are never asked", () => {
  class Meddling extends Int32Array {}
  for (const name of ["buffer", "byteOffset", "byteLength", "length"])
    Object.defineProperty(Meddling.prototype, name, { get: () => assert.fail(`${name} was read`) });
  const model = parseModel(scanModel());
  for (const length of [2, WINDOW_BYTES]) {
    const [x, out] = [new Meddling(length).fill(1), new Meddling(length)];
    assert.equal(cumsum(x, { out })[length - 1], length);
    assert.equal(pad(x, [1, -1], { mode: "reflect", out })[length - 1], 1);
    assert.equal(model.run({ x }, { out: { y: out } }).y.data[length - 1], length);
  }
});

test("a getter that disposes of the node or model that is reading it gets `disposed`", () => {
  const disposing = (handle) => ({
    dims: [1],
    get data() {
      handle.dispose();
      return Int32Array.of(1);
    },
  });
  const [node, model] = [createNode("Clip"), parseModel(scanModel("int32", [1]))];
  model.run({ x: [1] });
  assert.throws(() => node.run([disposing(node)]), refusal("disposed"));
  assert.throws(() => model.run({ x: disposing(model) }), refusal("disposed"));
});

test("an out that overlaps the input through a second handle on shared memory gets the right result", () => {
  const model = parseModel(scanModel());
  const calls = [
    (x, out) => cumsum(x, { out }),
    (x, out) => cumsum(x, { out, reverse: true }),
    (x, out) => pad(x, [5, -5], { out, mode: "wrap" }),
    (x, out) => model.run({ x }, { out: out && { y: out } }).y.data,
  ];
  for (const length of [20, WINDOW_BYTES]) {
    for (const [inputAt, outAt] of [
      [0, 3],
      [3, 0],
      [0, 0],
    ]) {
      for (const call of calls) {
        const memory = new SharedArrayBuffer(4 * (length + 3));
        const x = new Int32Array(memory, 4 * inputAt, length).map((_, i) => i % 7);
        const input = new Int32Array(memory, 4 * inputAt, length);
        input.set(x);
        const out = new Int32Array(structuredClone(memory), 4 * outAt, length);
        assert.deepEqual(call(input, out).slice(), call(x), `${call} from ${inputAt} to ${outAt}`);
      }
    }
  }
});

test("many resident tensors, disposed of in any order, are each known for what they are", () => {
  const random = seeded("residents");
  const tensors = random.list(20_000, (i) =>
    alloc("uint8", [i % 100 ? random.int(0, 40) : random.int(1, 70_000)]),
  );
  const views = tensors.map(({ data }) => data.subarray(-1));
  const isGone = tensors.map((tensor) => random.chance(0.5) && !tensor.dispose());
  for (const [i, view] of views.entries()) {
    if (isGone[i] && view.length > 0) assert.throws(() => pad(view, 0), refusal("disposed"));
    if (!isGone[i]) assert.equal(pad(view, 0).length, view.length);
  }
});

// biome-ignore format: one row a line
const messages = [
  ["null among numbers", () => cumsum([1, null, 2]), "element 1", "null", "only numbers", "skipNaN"],
  ["a string as the fill of floats", () => pad([1], 1, { value: "abc" }), '"abc"', "only numbers"],
  ["a number too large for its type", () => pad(Float32Array.of(1), 1, { value: 1e39 }), "no finite number so large"],
  ["a gray image", () => pad({ data: new Uint8Array(6), width: 3, height: 2 }, 0), "4 channels", "channels: 1"],
  ["an out of the wrong class", () => cumsum(Int32Array.of(1), { out: new Uint8Array(1) }), "is a Uint8Array", "in an Int32Array"],
  ["data of the wrong class", () => cumsum({ type: "int8", data: new Int16Array(1), dims: [1] }), "an Int8Array", "an Int16Array"],
];
for (const [name, call, ...facts] of messages) {
  test(`the message for ${name} names the cause`, () =>
    assert.throws(call, refusal("invalid-argument", ...facts)));
}
