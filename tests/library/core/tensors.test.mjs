// The forms that a tensor may take on the way in, and the form that comes back.
import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { cumsum, pad, padTo } from "scanpad";
import { INTEGERS, of } from "../../support/elements.mjs";

class WithGetters {
  get type() {
    return "int32";
  }
  get data() {
    return Int32Array.of(1, 2);
  }
  get dims() {
    return Object.freeze([1, 2]);
  }
}

function shared(...values) {
  const array = new Int32Array(new SharedArrayBuffer(4 * values.length));
  array.set(values);
  return array;
}

const pixel = Uint8ClampedArray.of(1, 2, 3, 4);
const tensorOf = (type, data, dims) => ({ type, data, dims });

// biome-ignore format: one row a line
const forms = [
  ["a bare array gives a bare array", () => cumsum(Float32Array.of(1, 2)), Float32Array.of(1, 3)],
  ["plain numbers give a Float64Array", () => cumsum([0.1, 0.2]), Float64Array.of(0.1, 0.1 + 0.2)],
  ["an empty list gives a Float64Array", () => cumsum([]), new Float64Array(0)],
  ["type changes the class", () => cumsum(Uint8Array.of(255, 1), { type: "uint64" }), BigUint64Array.of(255n, 256n)],
  ["a Uint8ClampedArray keeps its class", () => pad(pixel, [0, -2]), Uint8ClampedArray.of(1, 2)],
  ["a Uint8ClampedArray wraps as uint8", () => cumsum(Uint8ClampedArray.of(200, 100), { type: "uint8" }), Uint8ClampedArray.of(200, 44)],
  ["a Buffer counts as uint8", () => [...pad(Buffer.from("ab"), [1, 0])], [0, 97, 98]],
  ["strings give strings", () => padTo(["a"], 2, { value: "b" }), ["a", "b"]],
  ["properties may be getters on a prototype", () => cumsum(new WithGetters(), { axis: 1 }), of("int32", [[1, 3]])],
  ["an image has four channels", () => pad({ data: pixel, width: 1, height: 1 }, 0), { ...tensorOf("uint8", pixel, [1, 1, 4]), width: 1, height: 1, channels: 4 }],
  ["an image may name its channels", () => pad({ data: pixel, width: 4, height: 1, channels: 1 }, 0), { ...tensorOf("uint8", pixel, [1, 4, 1]), width: 4, height: 1, channels: 1 }],
  ["an array of another realm", () => [...cumsum(runInNewContext("Int32Array.of(1, 2)"))], [1, 3]],
  ["a view of shared memory", () => cumsum(shared(1, 2)), Int32Array.of(1, 3)],
  ["options that are undefined are absent", () => cumsum([1, 2], { axis: undefined, type: undefined, out: undefined }), Float64Array.of(1, 3)],
  ["any byte but zero is true", () => cumsum(tensorOf("bool", Uint8Array.of(1, 255, 0, 2), [4]), { type: "int32" }), of("int32", [1, 2, 2, 3])],
];
for (const [name, call, want] of forms) test(name, () => assert.deepEqual(call(), want));

test("the class of the array implies the type", () => {
  for (const type of ["float32", "float64", ...INTEGERS]) {
    const { data, dims } = of(type, [1, 2]);
    assert.deepEqual(pad({ data, dims }, [0, 1]), of(type, [1, 2, 0]));
  }
});

test("a result owns its memory, even if it equals the input", () => {
  for (const length of [1, 100_000]) {
    const x = { data: shared(...Array(length).fill(0)), dims: [length, 1] };
    for (const y of [pad(x, 0), cumsum(x, { axis: 1 })]) {
      assert.ok(y.data.buffer instanceof ArrayBuffer);
      assert.equal(y.data.buffer.byteLength, 4 * length);
      assert.notEqual(y.dims, x.dims);
    }
  }
});

test("changing a result does not reach the next call", () => {
  const call = () => pad({ data: Int32Array.of(1), dims: [1] }, 1);
  const first = call();
  first.dims[0] = 99;
  first.data.fill(99);
  assert.deepEqual(call(), of("int32", [0, 1, 0]));
});

test("changing an argument between calls is noticed", () => {
  const x = { data: Int32Array.of(1, 2, 3, 4), dims: [2, 2] };
  const [pair, options] = [[1, 0], { axes: [0], value: 5 }];
  pad(x, pair, options);
  x.dims.splice(0, 2, 1, 4);
  pair.reverse();
  options.axes[0] = 1;
  options.value = 6;
  assert.deepEqual(pad(x, pair, options), of("int32", [[1, 2, 3, 4, 6]]));
});

test("a getter that calls the library does not disturb the call that reads it", () => {
  const meddle = (result) => {
    pad(new Float64Array(9), 3, { mode: "wrap" });
    return result;
  };
  const x = {
    get data() {
      return meddle(Int32Array.of(1, 2, 3, 4));
    },
    dims: [2, 2],
  };
  const options = {
    axis: 1,
    get reverse() {
      return meddle(true);
    },
  };
  assert.deepEqual(cumsum(x, options), of("int32", [3, 2, 7, 4], [2, 2]));
});

test("with out, the result is that array", () => {
  const out = new Int32Array(2);
  assert.equal(cumsum(Int32Array.of(1, 2), { out }), out);
  assert.equal(pad(of("int32", [1]), [0, 1], { out }).data, out);
});

test("out may lie beside the input in one buffer", () => {
  const whole = Int32Array.of(1, 2, 0, 0);
  cumsum(whole.subarray(0, 2), { out: whole.subarray(2) });
  assert.deepEqual([...whole], [1, 2, 1, 3]);
});
