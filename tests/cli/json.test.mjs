import assert from "node:assert/strict";
import { test } from "node:test";
import { decodeJson } from "../../build/js/cli/formats/json-reader.js";
import { encodeJson } from "../../build/js/cli/formats/json-writer.js";

const tensor = (type, data, dims = [data.length]) => ({ type, data, dims });
const floats = (values, dims) => tensor("float32", Float32Array.from(values), dims);
const int64s = (values, dims) => tensor("int64", BigInt64Array.from(values, BigInt), dims);
const read = (text, type, dims) => decodeJson(Buffer.from(text), { type, dims });
const write = (given) => [...encodeJson(given)].join("");

const bothWays = [
  ["a scalar", "2.5", floats([2.5], [])],
  [
    "the fewest digits",
    "[0.1, 16777216, 3.4028235e+38, 1.0000001]",
    floats([0.1, 2 ** 24, 3.4028235e38, 1 + 2 ** -23]),
  ],
  ["float64 in full", "[0.30000000000000004, 5e-324]", tensor("float64", Float64Array.of(0.1 + 0.2, 5e-324))],
  [
    "what JSON has no number for",
    '["NaN", "Infinity", "-Infinity", -0.0]',
    floats([NaN, Infinity, -Infinity, -0]),
  ],
  [
    "one row a line",
    "[[[1, 2],\n  [3, 4]],\n [[5, 6],\n  [7, 8]]]",
    floats([1, 2, 3, 4, 5, 6, 7, 8], [2, 2, 2]),
  ],
  ["axes of one", "[[[1]],\n [[2]]]", floats([1, 2], [2, 1, 1])],
  ["int64 beyond 2^53", "[9007199254740993, -9223372036854775808]", int64s([2n ** 53n + 1n, -(2n ** 63n)])],
  ["the largest uint64", "[18446744073709551615]", tensor("uint64", BigUint64Array.of(2n ** 64n - 1n))],
  ["float16 as values", "[1, -2.5, 65504]", tensor("float16", Uint16Array.of(0x3c00, 0xc100, 0x7bff))],
  ["bool", "[true, false]", tensor("bool", Uint8Array.of(1, 0))],
  ["packed integers", "[-8, 7, 1]", tensor("int4", Uint8Array.of(0x78, 0x01), [3])],
  ["complex pairs", "[[1, 2], [3, -4]]", tensor("complex64", Float32Array.of(1, 2, 3, -4), [2])],
  ["strings", '["NaN", "a\\"]\\\\", "é\\u001b"]', tensor("string", ["NaN", 'a"]\\', "é\x1b"])],
  ["an empty list", "[]", floats([])],
  ["empty with huge dims", '{"dims": [1000000000000, 0], "data": []}', floats([], [1e12, 0])],
];

for (const [name, text, want] of bothWays) {
  test(`reads and writes ${name}`, () => {
    assert.deepEqual(read(text, want.type), want);
    assert.equal(write(want), text);
    assert.doesNotThrow(() => JSON.parse(text));
  });
}

test("every float16 and a spread of float32 patterns survive writing and reading", () => {
  const halves = Uint16Array.from(Array(65536).keys()).filter((bits) => (bits & 0x7fff) <= 0x7c00);
  const singles = new Float32Array(Uint32Array.from(Array(65536).keys(), (index) => index * 65521).buffer);
  for (const given of [tensor("float16", halves), floats(singles.filter((value) => !Number.isNaN(value)))]) {
    assert.deepEqual(read(write(given), given.type), given);
  }
});

const alsoRead = [
  ["Python's NaN and Infinity", "[NaN, -Infinity]", floats([NaN, -Infinity])],
  ["a byte order mark and Windows line ends", "\ufeff[\r\n\t1,\r\n\t2\r\n]\r\n", floats([1, 2])],
  [
    "whole numbers written as floats",
    "[1.0, -0.0, 1e18, 250E-1, 9007199254740993.0]",
    int64s([1, 0, 10n ** 18n, 25, 2n ** 53n + 1n]),
  ],
  ["integers in quotes", '["9007199254740993"]', int64s([2n ** 53n + 1n])],
  ["a mask of booleans as integers", "[true, false]", int64s([1, 0])],
  ["0 and 1 as bool", "[0, 1]", tensor("bool", Uint8Array.of(0, 1))],
  ["empty rows", "[[], []]", floats([], [2, 0])],
  ["dims written like any other integers", '{"dims": [1.0, "2"], "data": [1, 2]}', floats([1, 2], [1, 2])],
  ["flat data with dims", '{"data": [1, 2], "dims": [2, 1]}', floats([1, 2], [2, 1])],
  ["a flat list that fits the declared dims", "[1, 2, 3, 4]", floats([1, 2, 3, 4], [2, 2]), ["batch", 2]],
  ["a scalar for one declared element", "3", floats([3], [1]), [1]],
  ["a flat list as it is, if it has two readings", "[1, 2]", floats([1, 2]), ["batch", "length"]],
  ["nested arrays as they are, never reshaped", "[[1, 2]]", floats([1, 2], [1, 2]), [2, 1]],
];

for (const [name, text, want, dims] of alsoRead) {
  test(`reads ${name}`, () => assert.deepEqual(read(text, want.type, dims), want));
}

test("reads the type from the file, even after the data", () => {
  assert.deepEqual(read('{"data": [[9007199254740993]], "type": "int64"}'), int64s([2n ** 53n + 1n], [1, 1]));
});

const refused = [
  [
    "ragged rows",
    "[[1, 2],\r\n [3]]",
    /line 2, column 2: this array has 1 item, but the first at its depth has 2/,
  ],
  ["a value among rows", "[[1], 2]", /expected an array/],
  ["a row among values", "[1, [2]]", /expected a single value/],
  ["a row after an empty one", "[[], [[1]]]", /expected a single value/],
  ["null", "[1, null]", /column 5: expected a number.*found "null"/],
  ["a missing comma", "[1 2]", /expected "," or "\]", but found "2"/],
  ["a last comma", "[1, 2,]", /no comma before "\]"/],
  ["a comment", "[1, // one\n2]", /column 5: JSON allows no comments/],
  ["a Markdown fence", "```json\n[1]\n```", /Markdown fence/],
  ["a length beyond 2^53", '{"dims": [0, 1e16], "data": []}', /a length below 2\^53/],
  ["a cut file", "[[1, 2], [3,", /found the end of the text/],
  ["two values", "[1]\n[2]", /line 2.*expected the end of the text/],
  ["text after an object", '{"data": 1}}', /expected the end of the text/],
  ["a decimal comma", '["1,5"]', /found the string "1,5"/],
  ["a hexadecimal number", "[0x10]", /found "0x10"/],
  ["an empty string as a number", '[""]', /expected a number/],
  ["a float that overflows", "[1e39]", /range of float32/],
  ["a float16 that overflows", "[65520]", /range of float16/, "float16"],
  ["a fraction as an integer", "[1.5]", /whole number/, "int32"],
  ["a fraction too small for a double", "[1.00000000000000000001]", /whole number/, "int64"],
  ["an integer out of range", "[256]", /from 0 to 255 for uint8/, "uint8"],
  ["2^63 as int64", "[9223372036854775808]", /to 9223372036854775807/, "int64"],
  ["a huge exponent", "[1e999999999]", /whole number/, "int64"],
  ["2 as bool", "[2]", /true, false, 0 or 1/, "bool"],
  ["a number as a string", "[1]", /a string in double quotes/, "string"],
  ["an open string", '["a\\"]', /never closed/, "string"],
  ["a bad escape", '["\\x"]', /bad escape/, "string"],
  ["complex without pairs", "[1, 2, 3]", /\[real, imaginary\]/, "complex64"],
  ["float8", "[1]", /use a \.pb file/, "float8e5m2"],
  ["an open type", "[1]", /leaves the type open/, null],
  ["an unknown type", '{"type": "float", "data": 1}', /a type such as "float32"/],
  ["an unknown key", '{"shape": [1], "data": [1]}', /"type", "dims" or "data", but found the string "shape"/],
  ["a repeated key", '{"data": 1, "data": 2}', /given twice/],
  ["an object without data", "{}", /no "data"/],
  ["dims that disagree", '{"dims": [3], "data": [1, 2]}', /"dims" is \[3\], but "data" has the dims \[2\]/],
  ["endless nesting", "[".repeat(1e6), /more than 32 deep/],
  ["UTF-16", Buffer.from("\ufeff[1]", "utf16le"), /not UTF-8/],
  ["a file over the limit", Buffer.alloc(2 ** 26 + 1), /64 MiB/],
];

for (const [name, text, message, type = "float32"] of refused) {
  test(`refuses ${name}`, () => assert.throws(() => read(text, type), message));
}
