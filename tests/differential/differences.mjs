// Nodes on which onnxruntime's answer is not the specification's. The generator leaves them out.
// Those that onnxruntime refuses, such as a reflection wider than the axis, never get this far.

const numbersOf = (x) => Array.from(x?.data ?? [], Number);

function padsAnEmptyAxis([x, pads, , axes], { mode = "constant", pads: amounts = numbersOf(pads) }) {
  const padded = axes ? numbersOf(axes) : [...x.dims.keys()];
  const isExtended = (axis, index) => {
    const [length, before, after] = [x.dims.at(axis), amounts[index], amounts[index + padded.length]];
    return length + Math.min(before, 0) + Math.min(after, 0) <= 0 && length + before + after > 0;
  };
  return mode !== "constant" && padded.some(isExtended);
}

const reducesNothingFromTheEnd = ([x, axes], { axes: listed = numbersOf(axes) }) =>
  x.data.length === 0 && listed.some((axis) => axis < 0);

/** By operator: whether these inputs and attributes are such a node. */
const DIFFERENCES = {
  // There is nothing to copy. onnxruntime lets that pass when another axis makes the result empty.
  Pad: padsAnEmptyAxis,
  // onnxruntime ignores a negative axis of an empty tensor, and gives the wrong dims.
  ReduceSum: reducesNothingFromTheEnd,
  ReduceMax: reducesNothingFromTheEnd,
  // The specification calls this invalid. onnxruntime makes up a length for the -1.
  Reshape: ([, shape], { allowzero }) =>
    allowzero === 1 && [0, -1].every((dim) => numbersOf(shape).includes(dim)),
  // No tensor has a negative length. onnxruntime gives an empty one.
  CenterCropPad: ([, shape]) => numbersOf(shape).some((length) => length < 0),
};

export const isKnownDifference = ({ op, attributes = {} }, inputs) =>
  DIFFERENCES[op]?.(inputs, attributes) ?? false;
