// @ts-check
// Models of one node, from each family of operators that works on a tensor's elements.

/** @import { ElementType, OperatorWorkload } from "../types.js" */
/** @typedef {OperatorWorkload["inputs"][number]} Input */

/** @type {(type: ElementType, ...dims: number[]) => Input} */
const fed = (type, ...dims) => ({ type, dims });

/** @type {(...values: number[]) => Input} */
const ints = (...values) => ({ type: "int64", dims: [values.length], values });

/** @type {(type: ElementType, value: number) => Input} */
const scalar = (type, value) => ({ type, dims: [], values: [value] });

/**
 * @param {string} opType
 * @param {[Input, ...Input[]]} inputs
 * @param {OperatorWorkload["attributes"]} attributes
 * @param {OperatorWorkload["resultType"]} resultType
 * @returns {OperatorWorkload}
 */
function operator(opType, inputs, attributes = {}, resultType = inputs[0].type) {
  const operands = inputs.map(({ type, dims, values }) => values?.join() ?? `${type} [${dims}]`);
  const name = [opType, operands.join("; "), ...Object.entries(attributes).flat()].join(" ");
  return { name, opType, inputs, attributes, resultType };
}

const MATRIX = fed("float32", 700, 701);

export const REDUCTIONS = [
  operator("ReduceSum", [fed("float32", 160001, 3), ints(1)]),
  operator("ReduceSum", [MATRIX, ints(0)]),
  operator("ReduceMax", [MATRIX, ints(1)]),
  operator("ReduceMax", [fed("int32", 60001, 8), ints(1)]),
];

export const OPERATORS = [
  operator("Add", [MATRIX, fed("float32", 701)]),
  operator("Less", [fed("int64", 500, 501), fed("int64", 500, 1)], {}, "bool"),
  operator("Exp", [MATRIX]),
  operator("Cast", [fed("uint8", 400, 401, 3)], { to: 1 }, "float32"),
  // Random integers are below 256.
  operator("Gather", [fed("float32", 256, 96), fed("int64", 5001)]),
  operator("Transpose", [fed("float32", 400, 401, 3)], { perm: [2, 0, 1] }),
  operator("Slice", [MATRIX, ints(1), ints(701), ints(1), ints(2)]),
  operator("Concat", [fed("float32", 80001, 3), fed("float32", 80001, 2)], { axis: 1 }),
  operator("CumSum", [MATRIX, scalar("int64", 1)]),
  operator("Pad", [MATRIX, ints(2, 2, 2, 2)], { mode: "reflect" }),
];
