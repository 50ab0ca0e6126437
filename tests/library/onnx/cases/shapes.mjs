// The operators that make tensors, measure them or change only their dims.
import { of } from "../../../support/elements.mjs";
import { float } from "../../../support/onnx.mjs";
import { bool, casesOf, counting, f32, f64, INT64_MAX, INT64_MIN, i32, i64 } from "./shorthand.mjs";

const cube = counting(2, 3, 4);
const thin = counting(1, 3, 1);

// biome-ignore format: one row a line
export const shapeCases = [
  ...casesOf("Constant", [
    ["value", [], { value: of("uint64", [[2n ** 64n - 1n]]) }, of("uint64", [[2n ** 64n - 1n]])],
    ["value_int", [], { value_int: INT64_MIN }, i64(INT64_MIN)],
    ["value_ints", [], { value_ints: [1, -2] }, i64([1, -2])],
    ["value_float", [], { value_float: float(2) }, f32(2)],
    ["value_floats", [], { value_floats: [0.5, 2] }, f32([0.5, 2])],
    ["value_string", [], { value_string: "é" }, of("string", "é")],
    ["value_strings", [], { value_strings: ["a", ""] }, of("string", ["a", ""])],
    ["no value", [], {}, ["value"]],
    ["two values", [], { value_int: 1, value_ints: [1] }, ["value"]],
  ]),
  ...casesOf("Constant-11", [["value_int came later", [], { value_int: 1 }, ["value_int"]]]),
  ...casesOf("Identity", [["keeps strings", [of("string", [["a"]])], {}, of("string", [["a"]])]]),
  ...casesOf("ConstantOfShape", [
    ["is float32 zero by default", [i64([1, 2])], {}, f32([[0, 0]])],
    ["takes the type of its value", [i64([2])], { value: i64([INT64_MAX]) }, i64([INT64_MAX, INT64_MAX])],
    ["an empty shape gives a scalar", [i64([])], { value: bool([1]) }, bool(1)],
    ["a zero gives an empty tensor", [i64([3, 0])], {}, f32([], [3, 0])],
    ["a negative dim", [i64([-2])], {}, ["-2"]],
    ["a value of two elements", [i64([2])], { value: f32([1, 2]) }, ["value"]],
  ]),
  ...casesOf("Shape", [
    ["of a scalar", [f32(1)], {}, i64([])],
    ["of an empty tensor", [counting(0, 7)], {}, i64([0, 7])],
    ["from a negative start", [cube], { start: -2 }, i64([3, 4])],
    ["to a negative end", [cube], { end: -1 }, i64([2, 3])],
    ["clamps both", [cube], { start: INT64_MIN, end: INT64_MAX }, i64([2, 3, 4])],
    ["a start after the end", [cube], { start: 2, end: 1 }, i64([])],
    ["an end of zero", [cube], { end: 0 }, i64([])],
  ]),
  ...casesOf("Shape-14", [["start came later", [cube], { start: 1 }, ["start"]]]),
  ...casesOf("Size", [
    ["counts elements", [cube], {}, i64(24)],
    ["of a scalar", [f32(1)], {}, i64(1)],
    ["of an empty tensor", [counting(3, 0)], {}, i64(0)],
  ]),
  ...casesOf("Reshape", [
    ["infers -1", [cube, i64([4, -1])], {}, counting(4, 6)],
    ["0 copies a dim", [cube, i64([0, -1, 2])], {}, counting(2, 6, 2)],
    ["to a scalar", [counting(1, 1), i64([])], {}, i32(0)],
    ["from a scalar", [i32(0), i64([-1, 1])], {}, counting(1, 1)],
    ["allowzero keeps 0", [counting(3, 0), i64([0, 5])], { allowzero: 1 }, counting(0, 5)],
    ["-1 may be zero", [counting(0, 4), i64([-1, 2])], {}, counting(0, 2)],
    ["another size", [cube, i64([5, 5])], {}, ["5"]],
    ["a size that does not divide", [cube, i64([5, -1])], {}, ["5"]],
    ["-1 twice", [cube, i64([-1, -1])], {}, ["-1"]],
    ["-2", [cube, i64([-2, -12])], {}, ["-2"]],
    ["0 beyond the rank", [counting(1), i64([1, 0])], {}, []],
    ["0 and -1 with allowzero", [counting(0, 4), i64([0, -1])], { allowzero: 1 }, []],
    
  ]),
  ...casesOf("Flatten", [
    ["at axis 1 by default", [cube], {}, counting(2, 12)],
    ["at axis 0", [cube], { axis: 0 }, counting(1, 24)],
    ["at the rank", [cube], { axis: 3 }, counting(24, 1)],
    ["at a negative axis", [cube], { axis: -1 }, counting(6, 4)],
    ["a scalar", [i32(0)], { axis: 0 }, counting(1, 1)],
    ["an empty tensor", [counting(2, 0, 3)], { axis: 2 }, counting(0, 3)],
    ["beyond the rank", [cube], { axis: 4 }, ["4"]],
  ]),
  ...casesOf("Squeeze-11", [
    ["axes as an attribute", [thin], { axes: [-1] }, counting(1, 3)],
    ["the axes input came later", [thin, i64([0])], {}, []],
  ]),
  ...casesOf("Squeeze", [
    ["every 1 by default", [thin], {}, counting(3)],
    ["unsorted axes", [thin, i64([2, -3])], {}, counting(3)],
    ["empty axes squeeze nothing", [thin, i64([])], {}, thin],
    ["to a scalar", [counting(1), i64([0])], {}, i32(0)],
    ["a dim that is not 1", [thin, i64([1])], {}, ["3"]],
    ["an axis out of range", [thin, i64([3])], {}, ["3"]],
    ["the attribute is gone", [thin], { axes: [0] }, ["axes"]],
  ]),
  ...casesOf("Unsqueeze-9", [
    ["axes as an attribute", [counting(3)], { axes: [0, 2] }, thin],
    ["no axes", [counting(3)], {}, ["axes"]],
  ]),
  ...casesOf("Unsqueeze", [
    ["axes count in the result", [counting(2, 3), i64([-1, 1])], {}, counting(2, 1, 3, 1)],
    ["a scalar", [i32(0), i64([0])], {}, counting(1)],
    ["an axis twice", [counting(3), i64([0, -3])], {}, ["ax"]],
    ["an axis out of range", [counting(3), i64([2])], {}, ["2"]],
  ]),
  ...casesOf("Range", [
    ["rounds the count up", [i32(3), i32(10), i32(3)], {}, i32([3, 6, 9])],
    ["counts down", [i64(10), i64(4), i64(-2)], {}, i64([10, 8, 6])],
    ["is empty in the wrong direction", [i64(0), i64(1), i64(-2)], {}, i64([])],
    ["is exact beyond 2^53", [i64(INT64_MAX - 2n), i64(INT64_MAX), i64(1)], {}, i64([INT64_MAX - 2n, INT64_MAX - 1n])],
    ["spans all of int64", [i64(INT64_MIN), i64(INT64_MAX), i64(INT64_MAX)], {}, i64([INT64_MIN, -1, INT64_MAX - 1n])],
    ["steps by the least int64", [i64(5), i64(-5), i64(INT64_MIN)], {}, i64([5])],
    ["spans all of int16", [-32768, 32767, 30000].map((each) => of("int16", each)), {}, of("int16", [-32768, -2768, 27232])],
    ["fractions", [f32(1), f32(-0.1), f32(-0.5)], {}, f32([1, 0.5, 0])],
    ["multiplies and does not accumulate", [f64(0), f64(0.85), f64(0.1)], {}, f64([0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => i * 0.1))],
    ["float16 counts in float32", [2048, 2052, 1].map((each) => of("float16", each)), {}, of("float16", [2048, 2048, 2050, 2052])],
    ["an integer step of zero", [i64(0), i64(1), i64(0)], {}, ["delta"]],
    ["a float step of zero", [f32(0), f32(1), f32(0)], {}, ["delta"]],
    ["a limit of NaN", [f32(0), f32(NaN), f32(1)], {}, []],
    ["mixed types", [i32(0), i64(1), i32(1)], {}, ["int32", "int64"]],
    ["a start of two elements", [i32([0, 1]), i32(5), i32(1)], {}, ["start"]],
  ]),
];
