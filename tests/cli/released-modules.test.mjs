// Users keep the modules that `scanpad compile` wrote for them, so those of each release must run on
// every later library. The fixtures are those releases' output, and are never regenerated.
import assert from "node:assert/strict";
import { test } from "node:test";
import { alloc } from "scanpad";
import { refusal } from "../support/assertions.mjs";

const load = async (name) => (await import(`./fixtures/compiled-0.1.0/${name}.js`)).forward;

const tensor = (type, Elements) => (dims, values) => ({ type, data: Elements.from(values), dims });
const float32 = tensor("float32", Float32Array);
const int32 = tensor("int32", Int32Array);
const int64 = (dims, values) => tensor("int64", BigInt64Array)(dims, values.map(BigInt));

/** Both channels of the padded image, from the rows of one. */
const reflected = (top, bottom) => [bottom, top, bottom, top, bottom].flat();

// biome-ignore format: one row a line
const cases = [
  ["a direct call", "pad2d_reflect", { x: float32([1, 2, 2, 2], [1, 2, 3, 4, 5, 6, 7, 8]) },
    { output: float32([1, 2, 5, 7], [...reflected([2, 1, 2, 1, 2, 1, 2], [4, 3, 4, 3, 4, 3, 4]), ...reflected([6, 5, 6, 5, 6, 5, 6], [8, 7, 8, 7, 8, 7, 8])]) }],
  ["nodes, fed plain numbers", "position_ids", { input_ids: { data: [0, 7, 2, 1], dims: [1, 4] } }, { output: int64([1, 4], [2, 3, 4, 1]) }],
  ["nodes, fed int32 for int64", "position_ids", { input_ids: int32([2, 2], [5, 1, 5, 5]) }, { output: int64([2, 2], [2, 1, 2, 3]) }],
  ["the first branch of an If", "branching", { flag: true, x: [1, 2, 3] }, { y: float32([3], [6, 5, 3]) }],
  ["the second branch of an If", "branching", { flag: false, x: [1, 2, 3] }, { y: float32([3], [1, 2, 3]) }],
  ["a default", "default", { x: Int32Array.of(1, 2) }, { y: int32([3], [7, 1, 2]) }],
  ["a feed in place of a default", "default", { x: [1, 2], fill: -1 }, { y: int32([3], [-1, 1, 2]) }],
  ["operands at run time", "run-time-operands", { x: [1, 2, 3, 4, 5, 6], axis: -1, pads: [0, -1, 0, 1], fill: 0.5 }, { y: float32([2, 3], [1, 3, 0.5, 4, 9, 0.5]) }],
  ["a constant in base64", "long-constant", { x: -1 }, { y: int32([300], Array(75).fill([-1, -1, 1, 1]).flat()) }],
];

for (const [name, module, feeds, want] of cases) {
  test(`a released module with ${name}`, async () => assert.deepEqual((await load(module))(feeds), want));
}

test("a released module takes a resident tensor", async (t) => {
  const x = alloc("int32", [2]);
  t.after(() => x.dispose());
  x.data.set([4, 5]);
  assert.deepEqual((await load("default"))({ x }), { y: int32([3], [7, 4, 5]) });
});

test("a released module names the input that it refuses", async () => {
  const forward = await load("default");
  assert.throws(() => forward({}), refusal("invalid-argument", '"x" is missing'));
  assert.throws(() => forward({ x: [1, 2.5] }), refusal("invalid-argument", 'element 1 of the input "x"'));
});

test("a module of 0.2.0, which has `pad` check its feeds, takes a picture and plain numbers", async () => {
  const { forward } = await import("./fixtures/compiled-0.2.0/picture.js");
  const y = tensor("uint8", Uint8Array)([1, 2, 4], [1, 2, 3, 4, 1, 2, 3, 4]);
  assert.deepEqual(forward({ x: { data: Uint8ClampedArray.of(1, 2, 3, 4), width: 1, height: 1 } }), { y });
  assert.deepEqual(forward({ x: { data: [1, 2, 3, 4], dims: [1, 1, 4] } }), { y });
  assert.throws(() => forward({ x: [1, 2, 3, 256] }), refusal("invalid-argument", "256"));
});
