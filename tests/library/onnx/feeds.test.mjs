// What model.run takes, and its `out`.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc } from "scanpad";
import {
  createNode,
  decodeTensor,
  encodeTensor,
  inspectModel,
  loadModel,
  parseModel,
  parseNode,
} from "scanpad/onnx";
import { assertSameBits, refusal } from "../../support/assertions.mjs";
import { of } from "../../support/elements.mjs";
import { model, node, value } from "../../support/onnx.mjs";
import { runOnce, using } from "../support/one-node.mjs";
import { ints, scanModel } from "./cases/graphs.mjs";
import { bool, counting, f32, i32, i64 } from "./cases/shorthand.mjs";

/** Gives the tensor that a model reads from `feed`, when it declares this type and these dims. */
function read(type, dims, feed) {
  const bytes = model({
    inputs: [value("tokens", type, dims)],
    nodes: [node("Identity", ["tokens"], ["y"])],
    outputs: ["y"],
  });
  return runOnce({ bytes, feeds: { tokens: feed } }).y;
}

const six = counting(6).data;

// biome-ignore format: one row a line
const readings = [
  ["a bare array, by fixed dims", "int32", [2, 3], six, counting(2, 3)],
  ["a bare array, with one symbolic dim", "int32", ["batch", 3], six, counting(2, 3)],
  ["a bare array, as rank 1 where the rank is open", undefined, undefined, six, counting(6)],
  ["an empty bare array", "int32", ["batch", 3], new Int32Array(0), counting(0, 3)],
  ["an Int32Array for int64", "int64", [2], Int32Array.of(-1, 2), i64([-1, 2])],
  ["an int32 tensor for int64", "int64", ["a", "b"], i32([[-1, 2]]), i64([[-1, 2]])],
  ["plain numbers and BigInts for int64", "int64", ["n"], [2 ** 53 - 1, 2n ** 62n], i64([2 ** 53 - 1, 2n ** 62n])],
  ["plain numbers with dims", "int64", ["a", "b"], { data: [1, 2], dims: [2, 1] }, i64([[1], [2]])],
  ["plain numbers for float32", "float32", [1], [0.1], f32([0.1])],
  ["plain numbers for float16, as values", "float16", [1], [2.5], of("float16", [2.5])],
  ["a Uint16Array for float16, as bits", "float16", [1], Uint16Array.of(0x3c00), of("float16", [1])],
  ["booleans", "bool", [2], [true, false], bool([1, 0])],
  ["a Uint8Array for bool", "bool", [2], Uint8Array.of(1, 0), bool([1, 0])],
  ["a number for a scalar", "int64", [], 7, i64(7)],
  ["a number for one element", "int32", [1], 7, i32([7])],
  ["strings", "string", ["n"], ["é", "", "\ufeffmark"], of("string", ["é", "", "\ufeffmark"])],
  ["an image", "uint8", ["h", "w", 4], { data: Uint8Array.of(1, 2, 3, 4), width: 1, height: 1 }, of("uint8", [[[1, 2, 3, 4]]])],
];
for (const [name, type, dims, feed, want] of readings) {
  test(`takes ${name}`, () => assertSameBits(read(type, dims, feed), want));
}

// biome-ignore format: one row a line
const misfits = [
  ["a bare array with two readings", "int32", ["batch", "length"], six, "batch", "length", "dims"],
  ["a bare array that does not divide", "int32", ["batch", 4], six, "6", "4"],
  ["a bare array of another size", "int32", [5], six, "6", "5"],
  ["another rank", "int32", ["batch", 3], counting(3), "batch"],
  ["another fixed dim", "int32", ["batch", 3], counting(2, 4), "3", "4"],
  ["another type", "float32", [6], six, "float32", /int32/i],
  ["bfloat16 for float16", "float16", [1], of("bfloat16", [1]), "bfloat16"],
  ["a fraction for int64", "int64", [1], [1.5], "1.5"],
  ["an inexact number for int64", "int64", [1], [2 ** 53 + 2], "int64"],
  ["a number beyond int32", "int32", [1], [2 ** 31], "2147483648"],
  ["data that does not match its dims", "int32", ["n"], { data: six, dims: [7] }, "6", "7"],
  ["null", "int32", [1], null],
];
for (const [name, type, dims, feed, ...facts] of misfits) {
  test(`refuses ${name}`, () =>
    assert.throws(() => read(type, dims, feed), refusal("invalid-argument", "tokens", ...facts)));
}

/** Gives the running sum of `top`, and then `top / bottom`, which can fail. */
const pair = parseModel(
  model({
    inputs: [value("top", "int32", ["n"]), value("bottom", "int32", ["m"])],
    initializers: [ints("axis", 0)],
    nodes: [node("CumSum", ["top", "axis"], ["sums"]), node("Div", ["top", "bottom"], ["ratios"])],
    outputs: ["sums", "ratios"],
  }),
);
const feeds = { top: Int32Array.of(4, 6), bottom: Int32Array.of(2, 3) };

test("out takes some outputs, and the others are fresh", () => {
  const sums = new Int32Array(2);
  const results = pair.run(feeds, { out: { sums } });
  assert.equal(results.sums.data, sums);
  assert.deepEqual(results, { sums: i32([4, 10]), ratios: i32([2, 2]) });
});

test("an out that is also a feed is right for every output, or refused", () => {
  using(alloc("int32", [2]), (resident) => {
    for (const top of [i32([0, 0]), resident]) {
      top.data.set([4, 6]);
      try {
        assertSameBits(pair.run({ ...feeds, top }, { out: { sums: top } }).ratios, i32([2, 2]));
        assert.deepEqual([...top.data], [4, 10]);
      } catch (error) {
        refusal("invalid-argument", "out")(error);
        assert.deepEqual([...top.data], [4, 6]);
      }
    }
  });
});

// biome-ignore format: one row a line
const badRuns = [
  ["a missing feed", (sums) => [{ top: feeds.top }, { out: { sums } }], "bottom", "int32"],
  ["an unknown feed", (sums) => [{ ...feeds, botom: feeds.top }, { out: { sums } }], "botom", "bottom"],
  ["no feeds", (sums) => [undefined, { out: { sums } }]],
  ["a tensor in place of the feeds", (sums) => [feeds.top, { out: { sums } }], "Int32Array"],
  ["a misspelt option", (sums) => [feeds, { output: { sums } }], "output"],
  ["an out for no output", (sums) => [feeds, { out: { sums, ratio: new Int32Array(2) } }], "ratio", "ratios"],
  ["a later out of the wrong size", (sums) => [feeds, { out: { sums, ratios: new Int32Array(3) } }], "ratios", "3", "2"],
  ["a later out of the wrong type", (sums) => [feeds, { out: { sums, ratios: new Float32Array(2) } }], "ratios", "int32"],
  ["one out for two outputs", (sums) => [feeds, { out: { sums, ratios: sums } }], "out"],
  ["a later node that fails", (sums) => [{ ...feeds, bottom: Int32Array.of(1, 0) }, { out: { sums } }], "Div", "zero"],
  ["feeds that do not broadcast", (sums) => [{ ...feeds, bottom: six }, { out: { sums } }], "Div", "2", "6"],
];
for (const [name, argumentsFor, ...facts] of badRuns) {
  test(`refuses ${name}, and does not write to out`, () => {
    using(alloc("int32", [2]), (resident) => {
      for (const sums of [i32([0, 0]), resident]) {
        sums.data.fill(-1);
        assert.throws(() => pair.run(...argumentsFor(sums)), refusal("invalid-argument", ...facts));
        assert.deepEqual([...sums.data], [-1, -1]);
      }
    });
    assertSameBits(pair.run(feeds).ratios, i32([2, 2]));
  });
}

/** Adds an element to each end of "x". */
const onePad = model({
  inputs: [value("x", "uint8", ["n"])],
  initializers: [ints("pads", [1, 1])],
  nodes: [node("Pad", ["x", "pads"], ["y"])],
  outputs: ["y"],
});

for (const Bytes of [Uint8ClampedArray, Buffer]) {
  test(`a model that is fed a ${Bytes.name} returns a Uint8Array from every run`, () => {
    const loaded = parseModel(onePad);
    for (let run = 0; run < 3; run++)
      assert.deepEqual(loaded.run({ x: Bytes.from([7]) }).y.data, Uint8Array.of(0, 7, 0));
  });
}

function detached(Elements) {
  const array = new Elements(2);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

const withAttribute = (opType, name) => (gone) =>
  createNode(opType, { attributes: { [name]: gone }, opset: 9 });

/** Each passes a detached array of the class that ends its row. */
// biome-ignore format: one row a line
const detachedArguments = [
  ["a list attribute", withAttribute("Transpose", "perm"), Int32Array],
  ["a scalar attribute", withAttribute("Concat", "axis"), Int32Array],
  ["a tensor attribute", withAttribute("ConstantOfShape", "value"), Float32Array],
  ["a node's input", (gone) => createNode("CumSum").run([gone, 0]), Float32Array],
  ["inputDims", (gone) => parseModel(scanModel(), { inputDims: { x: gone } }), Int32Array],
  ["a feed", (gone) => parseModel(scanModel("int32", ["n"])).run({ x: gone }), Int32Array],
  ["a feed of fixed dims", (gone) => parseModel(scanModel("int64", [2])).run({ x: gone }), Int32Array],
  ["a feed's data", (gone) => pair.run({ ...feeds, top: { data: gone, dims: [2] } }), Int32Array],
  ["a feed's dims", (gone) => read("int32", undefined, { data: [1], dims: gone }), Int32Array],
  ["an out", (gone) => pair.run(feeds, { out: { sums: gone } }), Int32Array],
  ["externalData", (gone) => parseModel(onePad, { externalData: { "w.bin": gone } }), Uint8Array],
  ...[loadModel, parseModel, inspectModel, parseNode, decodeTensor, encodeTensor].map((call) => [`the argument of ${call.name}`, call, Uint8Array]),
];
for (const [name, call, Elements] of detachedArguments) {
  test(`a detached array as ${name} is named as the cause`, () =>
    assert.rejects(async () => call(detached(Elements)), refusal("invalid-argument", "detached")));
}

test("a feed whose strides are not dense is refused", () => {
  const transposed = { data: six, dims: [3, 2], stride: [1, 3] };
  assert.throws(() => read("int32", [3, 2], transposed), refusal("invalid-argument", "tokens", "stride"));
});

for (const Memory of [ArrayBuffer, SharedArrayBuffer]) {
  test(`a run looks at each out's ${Memory.name} a few times, not once for each feed`, () => {
    const indices = Array.from({ length: 100 }, (_, index) => index);
    const bytes = model({
      inputs: indices.map((i) => value(`x${i}`, "int32", [1])),
      nodes: indices.map((i) => node("Neg", [`x${i}`], [`y${i}`])),
      outputs: indices.map((i) => `y${i}`),
    });
    let looks = 0;
    const get = () => {
      looks++;
      return Memory.name;
    };
    const watched = () => new Int32Array(Object.defineProperty(new Memory(4), Symbol.toStringTag, { get }));
    const arrays = (prefix) => Object.fromEntries(indices.map((i) => [prefix + i, watched().fill(i)]));
    const out = arrays("y");
    parseModel(bytes).run(arrays("x"), { out });
    assert.equal(out.y99[0], -99);
    assert.ok(looks < 10 * indices.length, `${looks} looks`);
  });
}

test("an out may be a feed through another handle on the same shared memory", () => {
  const top = new Int32Array(new SharedArrayBuffer(12));
  top.set([4, 6]);
  const sums = new Int32Array(structuredClone(top.buffer), 4);
  const results = pair.run({ ...feeds, top: top.subarray(0, 2) }, { out: { sums } });
  assert.deepEqual(
    [[...sums], [...results.ratios.data]],
    [
      [4, 10],
      [2, 2],
    ],
  );
});

test("dims that share a symbol but differ give the computed result or a refusal", () => {
  const nodes = [
    node("Shape", ["a"], ["first"]),
    node("Shape", ["b"], ["second"]),
    node("Sub", ["first", "second"], ["y"]),
  ];
  const bytes = model({
    inputs: [value("a", "int32", ["n"]), value("b", "int32", ["n"])],
    nodes,
    outputs: ["y"],
  });
  try {
    assertSameBits(runOnce({ bytes, feeds: { a: counting(5), b: counting(2) } }).y, i64([3]));
  } catch (error) {
    refusal("invalid-argument", "5", "2")(error);
  }
});

test("one model takes feeds of changing types and dims", () => {
  const loaded = parseModel(scanModel());
  for (const [type, dims] of [
    ["int32", [4]],
    ["float32", [4]],
    ["float32", [1, 4]],
    ["uint64", [1, 1, 4]],
  ]) {
    assertSameBits(loaded.run({ x: of(type, [1, 2, 3, 4], dims) }).y, of(type, [1, 3, 6, 10], dims));
  }
  assert.throws(() => loaded.run({ x: of("uint8", [1]) }), refusal("invalid-argument", "uint8"));
});

for (const name of ["__proto__", "constructor", "toString", "0", 'a b\n"é"\\😀', "\ufeffx", "a\0b"]) {
  test(`a tensor may be named ${JSON.stringify(name)}`, () => {
    const negate = (from, to) =>
      model({ inputs: [value(from, "int32", ["n"])], nodes: [node("Neg", [from], [to])], outputs: [to] });
    const fed = parseModel(negate(name, "y"), { inputDims: { [name]: [1] } });
    assert.deepEqual(fed.inputs, [{ name, type: "int32", dims: [1] }]);
    assertSameBits(fed.run({ [name]: i32([1]) }).y, i32([-1]));
    assert.throws(() => fed.run({}), refusal("invalid-argument"));

    const results = parseModel(negate("x", name), { outputs: [name] }).run({ x: i32([1]) }, { out: {} });
    assert.deepEqual(Object.entries(results), [[name, i32([-1])]]);
  });
}

test("a disposed model refuses to run, and may be disposed again", () => {
  const loaded = parseModel(scanModel());
  loaded.dispose();
  const successor = parseModel(scanModel());
  assert.throws(() => loaded.run({ x: six }), refusal("disposed"));
  loaded[Symbol.dispose]();
  assertSameBits(successor.run({ x: i32([1, 2]) }).y, i32([1, 3]));
});

test("a model does not depend on its bytes once it is loaded", () => {
  const bytes = model({ initializers: [ints("y", Array(5000).fill(3))], outputs: ["y"] });
  const loaded = parseModel(bytes);
  bytes.fill(0);
  assertSameBits(loaded.run({}).y, i64(Array(5000).fill(3)));
});
