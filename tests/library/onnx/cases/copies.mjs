// The operators that move elements without reading them.
import { of } from "../../../support/elements.mjs";
import { casesOf, counting, f32, INT64_MAX, INT64_MIN, i32, i64 } from "./shorthand.mjs";

const row = counting(5);
const grid = counting(2, 3);
/** The inputs of a Slice along one axis. */
const slice = (x, start, end, step, axis = 0) => [x, i64([start]), i64([end]), i64([axis]), i64([step])];

// biome-ignore format: one row a line
export const copyCases = [
  ...casesOf("Concat", [
    ["one input", [grid], { axis: 0 }, grid],
    ["a negative axis", [grid, i32([[7], [8]])], { axis: -1 }, i32([[0, 1, 2, 7], [3, 4, 5, 8]])],
    ["an empty part", [i64([1]), i64([]), i64([2, INT64_MIN])], { axis: 0 }, i64([1, 2, INT64_MIN])],
    ["only empty parts", [counting(0, 2), counting(0, 3)], { axis: 1 }, counting(0, 5)],
    ["other dims that differ", [grid, counting(2, 4)], { axis: 0 }, ["3", "4"]],
    ["ranks that differ", [grid, row], { axis: 0 }, []],
    ["types that differ", [row, f32([1])], { axis: 0 }, ["int32", "float32"]],
    ["scalars", [i32(1), i32(2)], { axis: 0 }, []],
    ["no axis", [row, row], {}, ["axis"]],
    ["no inputs", [], { axis: 0 }, []],
    ["an input left out", [row, null, row], { axis: 0 }, []],
  ]),
  ...casesOf("Slice-9", [
    ["attributes", [grid], { starts: [1], ends: [INT64_MAX], axes: [1] }, i32([[1, 2], [4, 5]])],
    ["the leading axes by default", [grid], { starts: [0, -2], ends: [-1, 1000] }, i32([[1, 2]])],
    ["no ends", [grid], { starts: [0] }, ["ends"]],
  ]),
  ...casesOf("Slice", [
    ["int32 operands", [grid, i32([1, 0]), i32([2, -1])], {}, i32([[3, 4]])],
    ["steps with no axes", [grid, i64([0, 0]), i64([2, 3]), null, i64([1, 2])], {}, i32([[0, 2], [3, 5]])],
    ["a flip, as PyTorch writes it", slice(grid, -1, INT64_MIN + 1n, -1, -1), {}, i32([[2, 1, 0], [5, 4, 3]])],
    ["a flip between the extremes", slice(row, INT64_MAX, INT64_MIN, -1), {}, i32([4, 3, 2, 1, 0])],
    ["backward to -1 is empty", slice(row, 3, -1, -1), {}, i32([])],
    ["backward by 2", slice(row, -1, 0, -2), {}, i32([4, 2])],
    ["a backward start is clamped to the first element", slice(row, -9, INT64_MIN, -1), {}, i32([0])],
    ["the greatest step", slice(row, 1, INT64_MAX, INT64_MAX), {}, i32([1])],
    ["the least step", slice(row, 3, INT64_MIN, INT64_MIN), {}, i32([3])],
    ["a step whose low bits are 1", slice(row, 0, 5, 2n ** 32n + 1n), {}, i32([0])],
    ["a start past the end", slice(row, 9, 20, 1), {}, i32([])],
    ["a start after the end", slice(row, 3, 2, 2), {}, i32([])],
    ["a flip of nothing", slice(i32([]), -1, INT64_MIN, -1), {}, i32([])],
    ["the whole", slice(grid, 0, INT64_MAX, 1), {}, grid],
    ["a step of zero", slice(row, 0, 5, 0), {}, ["step"]],
    ["an axis out of range", slice(row, 0, 5, 1, 1), {}, ["ax"]],
    ["lists of different lengths", [grid, i64([0, 0]), i64([1])], {}, ["ends"]],
    ["more starts than axes", [row, i64([0, 0]), i64([1, 1])], {}, []],
  ]),
  ...casesOf("Gather", [
    ["a scalar index drops the axis", [grid, i64(-1)], {}, i32([3, 4, 5])],
    ["an element of a list", [i64([7, INT64_MAX]), i32(1)], {}, i64(INT64_MAX)],
    ["indices of rank 2", [grid, i32([[2, 0]])], { axis: -1 }, i32([[[2, 0]], [[5, 3]]])],
    ["the least index", [row, i64([-5, -5])], {}, i32([0, 0])],
    ["no indices", [grid, i64([])], { axis: 1 }, counting(2, 0)],
    ["an index past the end", [row, i64([0, 5])], {}, ["5"]],
    ["an index before the start", [row, i32([-6])], {}, ["-6"]],
    ["an index whose low bits are good", [row, i64([2n ** 32n])], {}, ["4294967296"]],
    ["an index into an empty axis", [i32([]), i64(0)], {}, ["0"]],
    ["an axis out of range", [row, i64(0)], { axis: 1 }, ["axis"]],
    ["float indices", [row, f32([0])], {}, ["float32"]],
  ]),
  ...casesOf("Transpose", [
    ["reverses the axes by default", [grid], {}, i32([[0, 3], [1, 4], [2, 5]])],
    ["perm names the source of each axis", [counting(1, 2, 3)], { perm: [2, 0, 1] }, i32([[[0, 3]], [[1, 4]], [[2, 5]]])],
    ["a square", [counting(2, 2)], { perm: [1, 0] }, i32([[0, 2], [1, 3]])],
    ["a scalar", [f32(2)], {}, f32(2)],
    ["an empty tensor", [counting(0, 3)], {}, counting(3, 0)],
    ["an axis twice", [grid], { perm: [0, 0] }, [/perm|axes/]],
    ["a short perm", [grid], { perm: [0] }, ["perm"]],
    ["an axis out of range", [grid], { perm: [0, 2] }, ["2"]],
  ]),
  ...casesOf("Expand", [
    ["broadcasts both ways", [i32([[1], [2]]), i64([2, 1, 2])], {}, i32([1, 1, 2, 2, 1, 1, 2, 2], [2, 2, 2])],
    ["a shorter shape", [grid, i64([1])], {}, grid],
    ["an empty shape", [grid, i64([])], {}, grid],
    ["a scalar", [of("float16", 1.5), i64([3])], {}, of("float16", [1.5, 1.5, 1.5])],
    ["1 to 0", [counting(1, 3), i64([0, 1])], {}, counting(0, 3)],
    ["dims that do not broadcast", [grid, i64([4])], {}, ["3", "4"]],
    ["a negative dim", [counting(1), i64([-1])], {}, ["-1"]],
  ]),
];
