// TensorProtos in every storage form, written field by field.
import { bytesOf, of, typeCode } from "../../../support/elements.mjs";
import { concat, externalTensor, message } from "../../../support/onnx.mjs";

const proto = (type, dims, ...fields) => message([[1, dims], [2, typeCode(type)], ...fields]);
/** Varints end to end: each is a field's bytes, less its tag. */
const packed = (...integers) => concat(integers.map((integer) => message([[1, integer]]).subarray(1)));
const floats = (...numbers) => bytesOf(Float32Array.from(numbers));
const doubles = (...numbers) => bytesOf(Float64Array.from(numbers));
const stored = (type, data, dims) => ({ type, data, dims });

// biome-ignore format: one row a line
export const wellFormed = [
  ["packed float_data", proto("float32", [2], [4, floats(1.5, -0)]), of("float32", [1.5, -0])],
  ["unpacked float_data", proto("float32", [2], [4, [Float32Array.of(1), Float32Array.of(2)]]), of("float32", [1, 2])],
  ["float_data in mixed runs", proto("float32", [4], [4, floats(1, 2)], [4, Float32Array.of(3)], [4, floats()], [4, floats(4)]), of("float32", [1, 2, 3, 4])],
  ["complex64 in float_data", proto("complex64", [1], [4, floats(1, 2)]), stored("complex64", Float32Array.of(1, 2), [1])],
  ["packed double_data", proto("float64", [2], [10, doubles(0.1, 2)]), of("float64", [0.1, 2])],
  ["unpacked double_data", concat([proto("float64", []), [10 * 8 + 1], doubles(0.1)]), of("float64", 0.1)],
  ["complex128 in double_data", proto("complex128", [], [10, doubles(1, 2)]), stored("complex128", Float64Array.of(1, 2), [])],
  ["int64_data", proto("int64", [3], [7, packed(-(2n ** 63n), -1)], [7, 2n ** 63n - 1n]), of("int64", [-(2n ** 63n), -1, 2n ** 63n - 1n])],
  ["uint64_data", proto("uint64", [1], [11, packed(2n ** 64n - 1n)]), of("uint64", [2n ** 64n - 1n])],
  ["uint32 in uint64_data", proto("uint32", [1], [11, 2 ** 32 - 1]), of("uint32", [2 ** 32 - 1])],
  ...[["int8", -128], ["uint8", 255], ["int16", -32768], ["uint16", 65535], ["int32", -(2 ** 31)], ["bool", 1]].map(([type, end]) =>
    [`${type} in int32_data`, proto(type, [2], [5, packed(end, 0)]), of(type, [end, 0])]),
  ["float16 bits in int32_data", proto("float16", [1], [5, packed(0xc100)]), of("float16", [-2.5])],
  ["bfloat16 bits in int32_data", proto("bfloat16", [1], [5, 0xc020]), of("bfloat16", [-2.5])],
  ["float8 bits in int32_data", proto("float8e5m2", [1], [5, 0xfe]), stored("float8e5m2", Uint8Array.of(0xfe), [1])],
  ["int4 bytes in int32_data", proto("int4", [3], [5, packed(0xf1, 0x07)]), stored("int4", Uint8Array.of(0xf1, 0x07), [3])],
  ["uint2 bytes in int32_data", proto("uint2", [5], [5, packed(0xe4, 0x03)]), stored("uint2", Uint8Array.of(0xe4, 0x03), [5])],
  ["string_data", proto("string", [3], [6, ["é", "", "\ufeffa"]]), of("string", ["é", "", "\ufeffa"])],
  ["raw_data before a typed field", proto("float32", [], [9, floats(1)], [4, floats(2)]), of("float32", 1)],
  ["the last of two raw_data", proto("float32", [], [9, floats(1)], [9, floats(2)]), of("float32", 2)],
  ["packed dims, after the data", message([[9, floats(1, 2)], [1, packed(1, 2)], [2, 1], [1, 1]]), of("float32", [[[1], [2]]])],
  ["unknown fields", proto("int32", [], [77, "text"], [5, 9], [78, 2n ** 63n], [79, Float32Array.of(1)]), of("int32", 9)],
  ["an empty tensor with no data field", proto("int64", [0, 2 ** 40]), of("int64", [], [0, 2 ** 40])],
  ["external_data that data_location does not ask for", proto("int32", [], [13, message([[1, "location"], [2, "a"]])], [5, 9]), of("int32", 9)],
];

// biome-ignore format: one row a line
export const malformed = [
  ["no type", message([[1, 0]]), "type"],
  ["an unknown type", proto(99, [0]), "99"],
  ["a negative dim", proto("float32", [-1, -1], [4, floats(1)]), "-1"],
  ["too little raw_data", proto("float32", [3], [9, floats(1, 2)]), "8"],
  ["too much raw_data", proto("uint8", [3], [9, floats(1)]), "4"],
  ["too few values", proto("int64", [3], [7, packed(1, 2)]), "2", "3"],
  ["too many values", proto("int32", [1], [5, packed(1, 2)]), "2"],
  ["too few strings", proto("string", [2], [6, "a"]), "1", "2"],
  ["a scalar with no value", proto("float32", [])],
  ["values in the field of another type", proto("float32", [1], [7, 1])],
  ["strings in raw_data", proto("string", [1], [9, "a"])],
  ["a packed run that ends inside a float", proto("float32", [1], [4, new Uint8Array(5)])],
  ["a packed run that ends inside a varint", proto("int64", [1], [7, Uint8Array.of(1, 0x80)])],
  ["a varint of eleven bytes", proto("int64", [1], [7, Uint8Array.of(...Array(10).fill(0x80), 1)])],
  ["a length beyond the message", concat([proto("uint8", [1]), [9 * 8 + 2, 2, 1]])],
  ["a length whose low 32 bits fit", concat([proto("uint8", [1]), [9 * 8 + 2], packed(2 ** 32 + 1), [1]])],
  ["a length that wraps the cursor", concat([proto("uint8", [0]), [15 * 8 + 2], packed(2 ** 32 - 6)])],
  ["dims whose product wraps to the size", proto("uint8", [2n ** 62n + 1n, 4], [9, floats(1)])],
  ["dims whose bytes wrap 32 bits to the size", proto("float32", [2 ** 30 + 1], [9, floats(1)])],
  ["a billion strings that are not there", proto("string", [10 ** 9])],
  ["external data", externalTensor("w", "float32", [1], { location: "w.bin" }), "external"],
];
