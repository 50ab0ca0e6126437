// The elementwise operators and the reductions.
import { of, typeCode } from "../../../support/elements.mjs";
import { float } from "../../../support/onnx.mjs";
import { bool, casesOf, counting, f32, f64, INT64_MAX, INT64_MIN, i32, i64 } from "./shorthand.mjs";

const grid = counting(2, 3);
const to = (type) => ({ to: typeCode(type) });
/** Arrays of bytes, such as masks of 0 and 255, are passed as bool without being cleaned. */
const looseBool = (...bytes) => ({ type: "bool", data: Uint8Array.from(bytes), dims: [bytes.length] });
const INT32_MIN = -(2 ** 31);
const [dividends, divisors] = [
  [7, -7, 7, -7, 6],
  [2, 2, -2, -2, -3],
];

// biome-ignore format: one row a line
export const arithmeticCases = [
  ...casesOf("Cast", [
    ["floats truncate", [f32([1.9, -1.9])], to("int64"), i64([1, -1])],
    ["integers keep their low bits", [i32([200, -129])], to("int8"), of("int8", [-56, 127])],
    ["int64 to int32 keeps its low bits", [i64([2n ** 32n + 5n])], to("int32"), i32([5])],
    ["only zeros are false", [f32([0, -0, 0.25, NaN])], to("bool"), bool([0, 0, 1, 1])],
    ["high bits are true", [i64([2n ** 40n, 0])], to("bool"), bool([1, 0])],
    ["large floats to uint64", [f64([2 ** 63 + 2048])], to("uint64"), of("uint64", [2n ** 63n + 2048n])],
    ["overflow gives infinity", [f32([65519, 65520, -1e9])], to("float16"), of("float16", [65504, Infinity, -Infinity])],
    ["float64 to float16 rounds once", [f64([1 + 2 ** -11 + 2 ** -40])], to("float16"), of("float16", [1 + 2 ** -10])],
    ["int64 to float32 rounds once", [i64([2n ** 60n + 2n ** 36n + 1n])], to("float32"), f32([2 ** 60 + 2 ** 37])],
    ["any byte but zero is 1", [looseBool(255, 0, 2)], to("float32"), f32([1, 0, 1])],
    ["no target", [f32([1])], {}, ["to"]],
    ["a target of 0", [f32([1])], { to: 0 }, ["to is 0"]],
  ]),
  ...casesOf("CastLike", [["reads only the type of its target", [f32([2.5]), counting(0, 2)], {}, i32([2])]]),
  ...casesOf("Add", [
    ["broadcasts both ways", [i32([[10], [20]]), i32([1, 2])], {}, i32([[11, 12], [21, 22]])],
    ["int64 is exact and wraps", [i64([2n ** 60n, INT64_MAX]), i64(1)], {}, i64([2n ** 60n + 1n, INT64_MIN])],
    ["a zero of higher rank", [f32([1]), f32([[0]])], {}, f32([[1]])],
    ["1 against 0", [counting(0, 1), counting(3)], {}, counting(0, 3)],
    ["dims that do not broadcast", [grid, counting(2)], {}, ["3", "2"]],
    ["types that differ", [grid, f32(1)], {}, ["int32", "float32"]],
    ["bool", [bool([1]), bool([1])], {}, ["bool"]],
    ["one input", [grid], {}, []],
    ["three inputs", [grid, grid, grid], {}, ["3"]],
  ]),
  ...casesOf("Add-13", [["uint8 came later", [of("uint8", 1), of("uint8", 1)], {}, ["uint8"]]]),
  ...casesOf("Sub", [["a scalar on the left", [i64(1), i64([3, INT64_MIN])], {}, i64([-2, INT64_MIN + 1n])]]),
  ...casesOf("Mul", [["zero times infinity", [f32([Infinity, 2]), f32(0)], {}, f32([NaN, 0])]]),
  ...casesOf("Div", [
    ["integers truncate", [i64(dividends), i64(divisors)], {}, i64([3, -3, -3, 3, -2])],
    ["the least int32 by -1 wraps", [i32([INT32_MIN]), i32(-1)], {}, i32([INT32_MIN])],
    ["the least int64 by -1 wraps", [i64([INT64_MIN]), i64(-1)], {}, i64([INT64_MIN])],
    ["uint64 is unsigned", [of("uint64", [2n ** 64n - 1n]), of("uint64", 2)], {}, of("uint64", [INT64_MAX])],
    ["floats by zero", [f32([1, -1, 0]), f32(0)], {}, f32([Infinity, -Infinity, NaN])],
    ["nothing by zero", [i32([]), i32(0)], {}, i32([])],
    ["int32 by zero", [i32([1, 2]), i32([1, 0])], {}, ["zero"]],
    ["int64 by zero", [i64([0]), i64(0)], {}, ["zero"]],
    ["uint8 by zero", [of("uint8", 1), of("uint8", 0)], {}, ["zero"]],
  ]),
  ...casesOf("Mod", [
    ["has the sign of the divisor", [i64(dividends), i64(divisors)], {}, i64([1, 1, -1, -1, 0])],
    ["fmod has the sign of the dividend", [i32(dividends), i32(divisors)], { fmod: 1 }, i32([1, -1, 1, -1, 0])],
    ["the least int64 by -1", [i64([INT64_MIN]), i64(-1)], {}, i64([0])],
    ["fmod is exact on int64", [i64([INT64_MAX]), i64(10)], { fmod: 1 }, i64([7])],
    ["fmod on floats", [f64([-5.5, Infinity, 1, 3, 1e300]), f64([2, 1, 0, Infinity, 7])], { fmod: 1 }, f64([-1.5, NaN, NaN, 3, 1e300 % 7])],
    ["fmod of far exponents", [f64([1.7e308, -1.7e308, 1]), f64([1.1e-300, 7e-323, 3e-20])], { fmod: 1 }, f64([1.7e308 % 1.1e-300, -1.7e308 % 7e-323, 1 % 3e-20])],
    ["floats need fmod", [f32([1]), f32([2])], {}, ["fmod"]],
    ["by zero", [i64([1]), i64([0])], {}, ["zero"]],
  ]),
  ...casesOf("Neg", [
    ["flips the sign of zero", [f32([0, -0, 2])], {}, f32([-0, 0, -2])],
    ["the least int64 wraps", [i64([INT64_MIN, 3])], {}, i64([INT64_MIN, -3])],
    ["unsigned", [of("uint32", [1])], {}, ["uint32"]],
  ]),
  ...casesOf("Min", [
    ["of one", [grid], {}, grid],
    ["of three, broadcast", [i32([5, 1]), i32(4), i32([[3], [9]])], {}, i32([[3, 1], [4, 1]])],
    ["keeps a NaN from either side", [f32([NaN, 1]), f32([1, NaN])], {}, f32([NaN, NaN])],
  ]),
  ...casesOf("Max", [
    ["int64 is exact", [i64([INT64_MAX - 1n]), i64([INT64_MAX])], {}, i64([INT64_MAX])],
    ["keeps a NaN from either side", [f64([NaN, 1]), f64([1, NaN])], {}, f64([NaN, NaN])],
    ["of four, of which only the last is as large as the result", [i32(1), i32([2]), i32(0), i32([9, -9])], {}, i32([9, 2])],
    ["of three alike", [i32([1, 5]), i32([2, 0]), i32([9, 0])], {}, i32([9, 5])],
    ["of none", [], {}, []],
  ]),
  ...casesOf("Clip-9", [
    ["bounds as attributes", [f32([-5, 0.25, 5])], { min: float(0), max: 0.5 }, f32([0, 0.25, 0.5])],
    ["one attribute", [f64([-5, 5])], { max: float(1) }, f64([-5, 1])],
    ["an absent min is the lowest float32", [f32([-Infinity, 5])], { max: float(1) }, f32([-3.4028235e38, 1])],
  ]),
  ...casesOf("Clip", [
    ["no bounds", [i64([INT64_MIN, INT64_MAX])], {}, i64([INT64_MIN, INT64_MAX])],
    ["only max", [i32([-9, 9]), null, i32(2)], {}, i32([-9, 2])],
    ["an absent max is the largest float32", [f32([Infinity, -Infinity, 1]), f32(0)], {}, f32([3.4028235e38, 0, 1])],
    ["absent bounds of float64", [f64([Infinity, -Infinity, -0])], {}, f64([Number.MAX_VALUE, -Number.MAX_VALUE, -0])],
    ["absent bounds of float16", [of("float16", [Infinity, -Infinity])], {}, of("float16", [65504, -65504])],
    ["absent bounds of bfloat16", [of("bfloat16", [Infinity, -Infinity])], {}, of("bfloat16", [255 * 2 ** 120, -255 * 2 ** 120])],
    ["an infinite max is no bound", [f32([Infinity]), null, f32(Infinity)], {}, f32([Infinity])],
    ["only min", [f32([-9, 9, NaN]), f32(2)], {}, f32([2, 9, NaN])],
    ["max wins over a greater min", [i32([0, 9]), i32(5), i32(3)], {}, i32([3, 3])],
    ["a scalar", [i32(9), i32(1), i32(5)], {}, i32(5)],
    ["a bound of another type", [f32([1]), i32(0)], {}, ["int32"]],
  ]),
  ...casesOf("Floor", [
    ["goes down", [f64([1.5, -1.5, -0, 1e300])], {}, f64([1, -2, -0, 1e300])],
    ["integers", [i32([1])], {}, ["int32"]],
  ]),
  ...casesOf("Ceil", [["goes up", [f32([1.5, -0.5, NaN])], {}, f32([2, -0, NaN])]]),
  ...casesOf("Sin", [["at the ends", [f32([-0, Infinity])], {}, f32([-0, NaN])]]),
  ...casesOf("Cos", [["at the ends", [f64([0, -Infinity, NaN])], {}, f64([1, NaN, NaN])]]),
  ...casesOf("Exp", [["at the ends", [f32([0, -Infinity, 89, -200, NaN])], {}, f32([1, 0, Infinity, 0, NaN])]]),
  ...casesOf("Log", [["at the ends", [f32([1, 0, -1, Infinity])], {}, f32([0, -Infinity, NaN, Infinity])]]),
  ...casesOf("Equal", [
    ["compares values, not bits", [of("float16", [0, NaN]), of("float16", [-0, NaN])], {}, bool([1, 0])],
    ["int64 is exact", [i64([INT64_MAX, 1]), i64([INT64_MAX - 1n, 1])], {}, bool([0, 1])],
    ["bool", [bool([0, 1]), bool(0)], {}, bool([1, 0])],
    ["any byte but zero is true", [looseBool(255, 0), bool(1)], {}, bool([1, 0])],
  ]),
  ...casesOf("Less", [["uint32 is unsigned", [of("uint32", [1, 2 ** 31]), of("uint32", 2)], {}, bool([1, 0])]]),
  ...casesOf("LessOrEqual", [["is false for NaN", [f32([1, 2, NaN]), f32(1)], {}, bool([1, 0, 0])]]),
  ...casesOf("Greater", [["is strict", [i64([1, 2]), i64(1)], {}, bool([0, 1])]]),
  ...casesOf("GreaterOrEqual", [["is false for NaN", [f32(1), f32([1, 2, NaN])], {}, bool([1, 0, 0])]]),
  ...casesOf("Not", [
    ["inverts", [bool([0, 1])], {}, bool([1, 0])],
    ["any byte but zero is true", [looseBool(2, 255)], {}, bool([0, 0])],
  ]),
  ...casesOf("And", [
    ["broadcasts", [bool([[0], [1]]), bool([0, 1])], {}, bool([[0, 0], [0, 1]])],
    ["any byte but zero is true", [looseBool(2), bool([1])], {}, bool([1])],
    ["integers", [i32([1]), i32([1])], {}, ["int32"]],
  ]),
  ...casesOf("Or", [["broadcasts", [bool([[0], [1]]), bool([0, 1])], {}, bool([[0, 1], [1, 1]])]]),
  ...casesOf("Where", [
    ["broadcasts all three", [bool([[1], [0]]), i64([1, 2]), i64(INT64_MIN)], {}, i64([[1, 2], [INT64_MIN, INT64_MIN]])],
    ["the side not taken still shapes the result", [bool(1), f32(1), f32([NaN, NaN])], {}, f32([1, 1])],
    ["any byte but zero is true", [looseBool(2, 0, 128), of("uint8", 255), of("uint8", 0)], {}, of("uint8", [255, 0, 255])],
    ["a condition that is not bool", [i32([1]), f32(1), f32(2)], {}, ["int32"]],
    ["sides of different types", [bool(1), f32(1), f64(2)], {}, ["float32", "float64"]],
  ]),
  ...casesOf("ReduceSum-11", [["axes as an attribute", [grid], { axes: [-1], keepdims: 0 }, i32([3, 12])]]),
  ...casesOf("ReduceSum", [
    ["everything by default", [grid], {}, i32([[15]])],
    ["empty axes mean everything", [grid, i64([])], { keepdims: 0 }, i32(15)],
    ["noop_with_empty_axes", [grid, i64([])], { noop_with_empty_axes: 1, keepdims: 0 }, grid],
    ["noop_with_empty_axes and no axes", [grid], { noop_with_empty_axes: 1 }, grid],
    ["two axes with a gap", [counting(2, 2, 2), i64([2, 0])], {}, i32([[[10], [18]]])],
    ["a scalar", [f32(3)], {}, f32(3)],
    ["nothing sums to zero", [counting(2, 0), i64([1])], {}, i32([[0], [0]])],
    ["int64 is exact", [i64([2n ** 60n, 1])], {}, i64([2n ** 60n + 1n])],
    ["float16 does not stall", [of("float16", Array(3000).fill(1))], {}, of("float16", [3000])],
    ["an axis out of range", [grid, i64([2])], {}, ["2"]],
  ]),
  ...casesOf("ReduceMax-17", [["axes as an attribute", [grid], { axes: [0] }, i32([[3, 4, 5]])]]),
  ...casesOf("ReduceMax", [
    ["of negative numbers", [f32([[-3, -2]]), i64([1])], { keepdims: 0 }, f32([-2])],
    ["keeps a NaN", [f32([[1, NaN, 2], [NaN, 1, 2]]), i64([1])], { keepdims: 0 }, f32([NaN, NaN])],
    ["of no floats", [f32([])], {}, f32([-Infinity])],
    ["of no int8", [of("int8", [])], {}, of("int8", [-128])],
    ["of no int64", [i64([])], {}, i64([INT64_MIN])],
    ["of no bool", [bool([])], {}, bool([0])],
    ["of bool", [bool([[0, 1], [0, 0]]), i64([-1])], {}, bool([[1], [0]])],
    ["uint64 is unsigned", [of("uint64", [2n ** 63n, 1])], {}, of("uint64", [2n ** 63n])],
  ]),
];
