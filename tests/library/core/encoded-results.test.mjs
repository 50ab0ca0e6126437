// An array of bits or parts of elements comes in a tensor, so that the next call knows its type.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cummax, cumsum, pad, padTo } from "scanpad";

for (const type of ["float16", "bfloat16"]) {
  test(`a plain array that is scanned or padded as ${type} can be scanned again`, () => {
    const maxima = (x) => cummax(x, { type: "float32" }).data;
    const out = new Uint16Array(2);
    assert.deepEqual(maxima(cumsum([-1.5, 2], { type })), Float32Array.of(-1.5, 0.5));
    assert.deepEqual(maxima(cumsum([-1.5, 2], { type, out })), Float32Array.of(-1.5, 0.5));
    assert.deepEqual(maxima(padTo([-1.5], 2, { type, value: 2 })), Float32Array.of(-1.5, 2));
  });
}

for (const type of ["int4", "uint4", "int2", "uint2", "complex64", "complex128"]) {
  test(`two pads of a plain array as ${type} equal one`, () =>
    assert.deepEqual(pad(pad([1, 0, 1, 1], 1, { type }), 2), pad([1, 0, 1, 1], 3, { type })));
}

test("an array whose entries are its elements stays bare", () => {
  assert.deepEqual(pad([true], 1), Uint8Array.of(0, 1, 0));
  assert.deepEqual(pad([7], 1, { type: "uint16" }), Uint16Array.of(0, 7, 0));
  assert.deepEqual(pad(["a"], 1), ["", "a", ""]);
  const { Float16Array } = globalThis;
  if (Float16Array) assert.deepEqual(cumsum(Float16Array.of(-1.5, 2)), Float16Array.of(-1.5, 0.5));
});
