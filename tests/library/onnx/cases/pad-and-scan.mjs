// Pad, CumSum and CumProd as nodes.
import { of, zeros } from "../../../support/elements.mjs";
import { float } from "../../../support/onnx.mjs";
import { bool, casesOf, counting, f32, f64, INT64_MAX, INT64_MIN, i32, i64 } from "./shorthand.mjs";

const row = f32([1, 2, 3]);
const grid = counting(2, 2);
const one = i64([1, 0]);

// biome-ignore format: one row a line
export const padAndScanCases = [
  ...casesOf("Pad-1", [
    ["paddings", [row], { paddings: [1, 0], value: float(7) }, f32([7, 1, 2, 3])],
    ["no paddings", [row], {}, ["paddings"]],
  ]),
  ...casesOf("Pad-2", [
    ["the value is a float32", [f64([1])], { pads: [1, 0], value: 0.1 }, f64([Math.fround(0.1), 1])],
    ["the value is converted to float16", [of("float16", [1])], { pads: [0, 1], value: 2.5 }, of("float16", [1, 2.5])],
    ["negative pads crop", [row], { pads: [-1, 1], mode: "edge" }, f32([2, 3, 3])],
    ["integers came later", [i32([1])], { pads: [1, 0] }, ["int32"]],
    ["the pads input came later", [row, one], {}, []],
  ]),
  ...casesOf("Pad-11", [
    ["wrap is accepted early", [row, one], { mode: "wrap" }, f32([3, 1, 2, 3])],
    ["bool came later", [bool([1]), one], {}, ["bool"]],
    ["axes came later", [row, one, null, i64([0])], {}, ["4"]],
  ]),
  ...casesOf("Pad-19", [["float8 came later", [zeros("float8e5m2", [1]), one], {}, ["float8e5m2"]]]),
  ...casesOf("Pad-24", [["int2 came later", [zeros("int2", [1]), one], {}, ["int2"]]]),
  ...casesOf("Pad", [
    ["all begins, then all ends", [grid, i64([1, 0, 0, 1]), i32(9)], {}, i32([[9, 9, 9], [0, 1, 9], [2, 3, 9]])],
    ["int32 pads", [row, i32([0, 1])], {}, f32([1, 2, 3, 0])],
    ["pads of shape [1, 2m]", [row, i64([[0, 1]])], {}, f32([1, 2, 3, 0])],
    ["pads and value as attributes", [row], { pads: [1, 0], value: 0.5 }, f32([0.5, 1, 2, 3])],
    ["a fill of rank 2", [row, one, f32([[5]])], {}, f32([5, 1, 2, 3])],
    ["unsorted negative int32 axes", [grid, i64([1, 0, 0, -1]), null, i32([-1, 0])], { mode: "edge" }, i32([[0, 0, 1]])],
    ["empty axes", [grid, i64([]), null, i64([])], {}, grid],
    ["rank 0", [f32(4), i64([])], {}, f32(4)],
    ["all zeros", [grid, i64([0, 0, 0, 0])], {}, grid],
    ["amounts that cancel still move the data", [row, i64([1, -1])], {}, f32([0, 1, 2])],
    ["huge amounts that cancel", [row, i64([-INT64_MAX, INT64_MAX])], {}, f32([0, 0, 0])],
    ["strings", [of("string", ["é"]), i64([1, 1]), of("string", "·")], {}, of("string", ["·", "é", "·"])],
    ["the wrong number of pads", [grid, i64([1, 1, 1, 1, 1, 1])], {}, ["6", "4"]],
    ["pads of shape [2, m]", [grid, i64([[1, 1], [1, 1]])], {}, ["pads"]],
    ["float pads", [row, f32([1, 1])], {}, ["float32"]],
    ["pads given both ways", [row, one], { pads: [1, 0] }, ["pads"]],
    ["no pads", [row], {}, []],
    ["a fill of two elements, though it is unused", [row, one, f32([1, 2])], { mode: "edge" }, ["2"]],
    ["a fill of another type", [row, one, i32(1)], {}, ["int32", "float32"]],
    ["numpy's symmetric", [row, one], { mode: "symmetric" }, ["symmetric", "reflect"]],
    ["an axis twice", [grid, i64([0, 0, 0, 0]), null, i64([1, -1])], {}, ["ax"]],
    ["an axis out of range", [grid, i64([0, 0]), null, i64([2])], {}, ["2"]],
    ["a negative length", [row, i64([-2, -2])], {}, []],
    ["amounts whose sum wraps to zero", [row, i64([INT64_MIN, INT64_MIN])], {}, []],
    ["an unknown attribute", [row, one], { fill: 1 }, ["fill"]],
  ]),
  ...casesOf("CumSum-11", [
    ["is inclusive and forward by default", [row, i64(0)], {}, f32([1, 3, 6])],
    ["float16 came later", [of("float16", [1]), i64(0)], {}, ["float16"]],
  ]),
  ...casesOf("CumSum", [
    ["an int32 axis of shape [1]", [grid, i32([-1])], { reverse: 1 }, i32([[1, 1], [5, 3]])],
    ["data shaped like the axis", [i64([7]), i64([0])], { exclusive: 1 }, i64([0])],
    ["exclusive", [grid, i64(0)], { exclusive: 1 }, i32([[0, 0], [0, 1]])],
    ["an empty tensor", [counting(0, 3), i64(1)], {}, counting(0, 3)],
    ["two axes", [grid, i64([0, 1])], {}, ["axis"]],
    ["an axis of shape [1, 1]", [grid, i64([[0]])], {}, ["axis"]],
    ["an axis whose low bits are good", [grid, i64(2n ** 32n)], {}, ["4294967296"]],
    ["the least axis", [grid, i64(INT64_MIN)], {}, [String(INT64_MIN)]],
    ["a bad axis of an empty tensor", [counting(0), i64(1)], {}, ["axis"]],
    ["rank 0", [f32(1), i64(0)], {}, []],
    ["a float axis", [row, f32(0)], {}, ["float32"]],
    ["no axis", [row], {}, []],
    ["exclusive of 2", [row, i64(0)], { exclusive: 2 }, ["exclusive", "2"]],
    ["reverse of -1", [row, i64(0)], { reverse: -1 }, ["reverse", "-1"]],
    ["reverse as a string", [row, i64(0)], { reverse: "1" }, ["reverse"]],
    ["uint8", [of("uint8", [1]), i64(0)], {}, ["uint8"]],
  ]),
  ...casesOf("CumProd", [["exclusive and reverse", [row, i64(0)], { exclusive: 1, reverse: 1 }, f32([6, 3, 1])]]),
  ...casesOf("CenterCropPad", [
    ["crops one axis and pads the other", [counting(2, 5), i64([5, 2])], {}, i32([[0, 0], [1, 2], [6, 7], [0, 0], [0, 0]])],
    ["negative axes and an int32 shape", [grid, i32([3])], { axes: [-1] }, i32([[0, 1, 0], [2, 3, 0]])],
    ["to nothing", [row, i64([0])], {}, f32([])],
    ["a negative length", [row, i64([-1])], {}, ["-1"]],
    ["too few lengths", [grid, i64([3])], {}, ["1", "2"]],
    ["an axis twice", [grid, i64([3, 3])], { axes: [0, -2] }, ["ax"]],
  ]),
];
