// padImage and padSequences one step and one element at a time, on top of the reference pad.
import { convert, of, tabulate, valuesOf, zeros } from "../../support/elements.mjs";
import { referencePad, referencePadsFor } from "../../support/reference.mjs";

/** The elements of `x` in another order. */
function picked(x, dims, indexOf) {
  const y = zeros(x.type, dims);
  for (let index = 0; index < y.data.length; index++) y.data[index] = x.data[indexOf(index)];
  return y;
}

function pairsOf([height, width], { pads = 0, size, align }) {
  if (size === undefined) {
    const side = (name) => (typeof pads === "number" ? pads : (pads[name] ?? 0));
    return [
      [side("top"), side("bottom")],
      [side("left"), side("right")],
    ];
  }
  const side = size === "square" ? Math.max(height, width) : size;
  const target = size.multipleOf ? size : [size.height ?? side, size.width ?? side];
  return referencePadsFor([height, width], target, { align });
}

/** What `padImage` gives for a tensor, or undefined where the pad must be refused. */
export function referenceImage(x, options) {
  const { mode, format, layout = "hwc", type = x.type, scale, mean, std, value = 0 } = options;
  const channels = format ? 3 : x.dims[2];
  const pixels = picked(x, x.dims.with(2, channels), (index) => {
    const channel = index % channels;
    return Math.floor(index / channels) * x.dims[2] + (format === "bgr" ? 2 - channel : channel);
  });

  const values = valuesOf(pixels);
  const at = (list, index, otherwise) => list?.[index % channels] ?? list ?? otherwise;
  const normalised = (index) =>
    (Number(values[index]) * at(scale, index, 1) - at(mean, index, 0)) / at(std, index, 1);
  const normalises = (scale ?? mean ?? std) !== undefined;
  const converted = normalises ? tabulate(type, pixels.dims, normalised) : convert(pixels, type);

  const pairs = pairsOf(x.dims, options);
  const padded = referencePad(converted, pairs, { axes: [0, 1], mode, fill: of(type, value) });
  if (!padded) return undefined;
  const [height, width] = padded.dims;
  const area = height * width;
  const { data, dims } = layout.endsWith("chw")
    ? picked(padded, [channels, height, width], (i) => (i % area) * channels + Math.floor(i / area))
    : padded;
  const [[top], [left]] = pairs;
  return {
    type,
    data,
    dims: layout.startsWith("n") ? [1, ...dims] : dims,
    width,
    height,
    channels,
    left,
    top,
  };
}

/** What `padSequences` gives for a list of tensors that is not empty. `fill` is a tensor. */
export function referenceSequences(tensors, options, fill) {
  const { maxLength = Infinity, length, truncate, align, type = tensors[0].type, mask } = options;
  const limit = Math.min(maxLength, typeof length === "number" ? length : Infinity);
  const lengths = Int32Array.from(tensors, ({ dims }) => Math.min(dims[0], limit));
  const longest = lengths.reduce((most, each) => Math.max(most, each));
  const multiple = length?.multipleOf ?? 1;
  const width = typeof length === "number" ? length : Math.ceil(longest / multiple) * multiple;

  const atStart = (amount, isStart) => [isStart ? [amount, 0] : [0, amount]];
  function stack(rows, rowType, rowFill) {
    const batch = zeros(rowType, [rows.length, width, ...rows[0].dims.slice(1)]);
    rows.forEach((x, row) => {
      const cut = referencePad(x, atStart(lengths[row] - x.dims[0], truncate === "start"), { axes: [0] });
      const typed = cut.type === rowType ? cut : convert(cut, rowType);
      const { data } = referencePad(typed, atStart(width - lengths[row], align === "end"), {
        axes: [0],
        fill: rowFill,
      });
      if (rowType === "string") batch.data.splice(row * data.length, data.length, ...data);
      else batch.data.set(data, row * data.length);
    });
    return batch;
  }
  const ones = ({ dims }) => tabulate(mask, [dims[0]], () => 1);
  return { ...stack(tensors, type, fill), lengths, ...(mask && { mask: stack(tensors.map(ones), mask) }) };
}
