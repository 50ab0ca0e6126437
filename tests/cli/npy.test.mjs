// The fixtures are NumPy's own files: see fixtures/npy/make.py.
import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeNpy, encodeNpy } from "../../build/js/cli/formats/npy.js";
import { fixture } from "./support.mjs";

const npy = (name) => fixture(`npy/${name}.npy`);
const tensor = (type, data, dims = [data.length]) => ({ type, data, dims });
const ramp = (type, Elements, convert = Number) =>
  tensor(type, Elements.from(Array(24).keys(), convert), [2, 3, 4]);

function float16Bits(whole) {
  const exponent = Math.floor(Math.log2(whole));
  return whole && ((exponent + 15) << 10) + (whole / 2 ** exponent - 1) * 1024;
}

const nativeOrder = {
  int8: ramp("int8", Int8Array),
  uint8: ramp("uint8", Uint8Array),
  int16: ramp("int16", Int16Array),
  uint16: ramp("uint16", Uint16Array),
  int32: ramp("int32", Int32Array),
  uint32: ramp("uint32", Uint32Array),
  int64: ramp("int64", BigInt64Array, BigInt),
  uint64: ramp("uint64", BigUint64Array, BigInt),
  float16: ramp("float16", Uint16Array, float16Bits),
  float32: ramp("float32", Float32Array),
  float64: ramp("float64", Float64Array),
  bool: tensor("bool", Uint8Array.of(1, 0, 1), [1, 3]),
  complex64: tensor("complex64", Float32Array.of(1, 2, -0, -3.5), [2]),
  complex128: tensor("complex128", Float64Array.of(1, 2, -0, -3.5), [2]),
  strings: tensor("string", ["", "a\0b", "é", "😀 x"], [2, 2]),
  scalar: tensor("float32", Float32Array.of(2.5), []),
  empty: tensor("float32", new Float32Array(0), [0, 3]),
  "int64-limits": tensor("int64", BigInt64Array.of(-(2n ** 63n), 2n ** 53n + 1n, 2n ** 63n - 1n)),
};

const otherForms = {
  bytes: tensor("string", ["ab", "é"]),
  fortran: nativeOrder.float32,
  "fortran-big-endian": nativeOrder.int64,
  "fortran-strings": tensor("string", ["a", "bb", "c", "d", "e", "ff"], [2, 3]),
  "big-endian-float16": nativeOrder.float16,
  "big-endian-float32": nativeOrder.float32,
  "big-endian-complex64": nativeOrder.complex64,
  "big-endian-strings": tensor("string", ["é", "😀 x"]),
  "version-2": nativeOrder.float32,
  "version-3": nativeOrder.float32,
};

for (const [name, want] of Object.entries({ ...nativeOrder, ...otherForms })) {
  test(`reads ${name}.npy`, () => assert.deepEqual(decodeNpy(npy(name)), want));
}

for (const [name, given] of Object.entries(nativeOrder)) {
  test(`writes ${name}.npy as NumPy does`, () =>
    assert.deepEqual(Buffer.concat(encodeNpy(given)), npy(name)));
}

function withHeader(header, body = []) {
  const start = Buffer.from("\x93NUMPY\x01\0\0\0", "latin1");
  start.writeUInt16LE(header.length, 8);
  return Buffer.concat([start, Buffer.from(header), Buffer.from(body)]);
}

const described = (descr, shape, body) =>
  withHeader(`{'descr': '${descr}', 'fortran_order': True, 'shape': (${shape}), }`, body);

const unusual = [
  [
    "the header of another writer",
    withHeader('{"shape":(1L,),"fortran_order":False,"descr":"<u2"}', [1, 2]),
    tensor("uint16", Uint16Array.of(513)),
  ],
  ["any byte but zero as true", described("|b1", "2,", [0, 7]), tensor("bool", Uint8Array.of(0, 1))],
  [
    "an empty array with huge dims",
    described("<f4", `${2 ** 52}, ${2 ** 52}, 0`),
    tensor("float32", new Float32Array(0), [2 ** 52, 2 ** 52, 0]),
  ],
];

for (const [name, bytes, want] of unusual) {
  test(`reads ${name}`, () => assert.deepEqual(decodeNpy(bytes), want));
}

const refused = [
  ["objects", npy("objects"), /pickled Python objects/],
  ["a structured array", npy("structured"), /structured array/],
  ["dates", npy("dates"), /"<M8\[D\]" matches no ONNX type/],
  ["text", Buffer.from("1,2,3"), /not a \.npy file: it starts with "1,2,3"/],
  ["a cut header", npy("float32").subarray(0, 50), /ends inside its header/],
  ["cut data", npy("float32").subarray(0, -1), /cut short: float32 \[2, 3, 4\] takes 96 bytes, not 95/],
  ["two arrays in one file", Buffer.concat([npy("bool"), npy("bool")]), /more than one array/],
  ["a later version", Buffer.from(npy("bool")).fill(4, 6, 7), /version 4/],
  ["a shape of terabytes", described("<f8", "1000000, 1000000"), /cut short/],
  ["a negative length", described("<f4", "-1,"), /not a list of lengths/],
  ["a length beyond 2^53", described("<f4", "0, 9007199254740993"), /not a list of lengths/],
  ["too many axes", described("|u1", "1,".repeat(33), [1]), /33 axes; the limit is 32/],
  ["endless strings of no width", described("<U0", "1000000000000,"), /"<U0"/],
  ["too many strings", described("|S1", `${2 ** 24 + 1},`, Buffer.alloc(2 ** 24 + 1)), /limit is 16777216/],
  ["a character beyond Unicode", described("<U1", "", [0, 0, 0x11, 0]), /not a Unicode character/],
  ["bytes that are not UTF-8", described("|S1", "", [0xe9]), /not UTF-8/],
  ["a header without a shape", withHeader("{'descr': '<f4', 'fortran_order': False}"), /no valid shape/],
  ["a very long header", withHeader(" ".repeat(10_001)), /limit is 10000/],
];

for (const [name, bytes, message] of refused) {
  test(`refuses ${name}`, () => assert.throws(() => decodeNpy(bytes), message));
}

test("refuses to write what NumPy cannot hold", () => {
  assert.throws(() => encodeNpy(tensor("bfloat16", Uint16Array.of(1))), /no bfloat16 type; use --format pb/);
  assert.throws(() => encodeNpy(tensor("string", ["a\0"])), /NUL/);
});
