// Scans and pads, one element at a time: slow, and simple enough to check by eye.
import {
  bitsOf,
  bytesOf,
  convert,
  countOf,
  isBig,
  isFloat,
  rangeOf,
  tabulate,
  valuesOf,
  zeros,
} from "./elements.mjs";

const fromStart = (axis, rank) => (axis < 0 ? axis + rank : axis);

/** What the scan of this name gives with `sequential`. */
export function referenceScan(name, x, { axis = 0, flatten, type = x.type, ...options } = {}) {
  const start = convert({ ...x, dims: flatten ? [countOf(x.dims)] : x.dims }, type);
  return [axis].flat().reduce((y, each) => scanAxis(name, y, fromStart(each, y.dims.length), options), start);
}

/** One step of a scan. 16-bit floats run in float32, and narrow integers wrap when they are stored. */
function stepOf(name, type, skipNaN) {
  if (name === "cummax") return (a, b) => (b > a || Number.isNaN(skipNaN ? a : b) ? b : a);
  if (name === "cummin") return (a, b) => (b < a || Number.isNaN(skipNaN ? a : b) ? b : a);
  const exact = name === "cumsum" ? (a, b) => a + b : (a, b) => a * b;
  if (type === "float64") return exact;
  if (isFloat(type)) return (a, b) => Math.fround(exact(a, b));
  if (isBig(type)) return (a, b) => BigInt.asIntN(64, exact(a, b));
  return name === "cumsum" ? (a, b) => (a + b) | 0 : Math.imul;
}

function identityOf(name, type) {
  if (name === "cumsum" || name === "cumprod") return name === "cumsum" ? 0 : 1;
  return (isFloat(type) ? [-Infinity, Infinity] : rangeOf(type))[name === "cummax" ? 0 : 1];
}

function scanAxis(name, x, axis, { exclusive, reverse, initial, includeInitial, skipNaN, offsets = [] }) {
  const step = stepOf(name, x.type, skipNaN);
  const identity = identityOf(name, x.type);
  const given = initial?.dims
    ? valuesOf(initial)
    : initial?.length === undefined
      ? [initial ?? identity]
      : initial;
  const starts = Array.from(given, isBig(x.type) ? BigInt : Number);
  const length = x.dims[axis];
  const dims = x.dims.with(axis, includeInitial ? length + 1 : length);
  const inner = countOf(dims.slice(axis + 1));
  const fillsGaps = skipNaN && (name === "cumsum" || name === "cumprod");
  const input = valuesOf(x).map((element) => (fillsGaps && Number.isNaN(element) ? identity : element));
  const output = Array(countOf(dims));
  const restarts = new Set([
    0,
    ...Array.from(offsets, (offset) => (reverse ? length - Number(offset) : Number(offset))),
  ]);

  for (let line = 0; line < countOf(dims.with(axis, 1)); line++) {
    const at = (position, size) =>
      (Math.floor(line / inner) * size + (reverse ? size - 1 - position : position)) * inner + (line % inner);
    const lag = exclusive || includeInitial ? 1 : 0;
    let running;
    let first = 0;
    for (let position = 0; position < dims[axis]; position++) {
      if (restarts.has(position)) [running, first] = [starts[line % starts.length], position + lag];
      if (position >= first) {
        const element = input[at(position - lag, length)];
        running = position === first && initial === undefined ? element : step(running, element);
      }
      output[at(position, dims[axis])] = running;
    }
  }
  return tabulate(x.type, dims, (index) => output[index]);
}

/** For each output index of one axis, its input index or -1 for the fill. Undefined if there is no answer. */
function sourcesOf(length, [before, after], mode) {
  const first = Math.max(-before, 0);
  const kept = Math.max(length - first - Math.max(-after, 0), 0);
  const size = length + before + after;
  if (size < 0 || (kept === 0 && size > 0 && mode !== "constant")) return undefined;

  const modulo = (position, period) => ((position % period) + period) % period;
  const outside = {
    constant: () => -1 - first,
    edge: (position) => (position < 0 ? 0 : kept - 1),
    wrap: (position) => modulo(position, kept),
    reflect: (position) =>
      kept === 1 ? 0 : Math.min(modulo(position, 2 * kept - 2), modulo(-position, 2 * kept - 2)),
    symmetric: (position) => Math.min(modulo(position, 2 * kept), modulo(-1 - position, 2 * kept)),
  }[mode];
  return Array.from({ length: size }, (_, index) => {
    const position = index - Math.max(before, 0);
    return first + (position >= 0 && position < kept ? position : outside(position));
  });
}

/** A function that copies the bits of one element between two arrays of this type. */
function copierOf(type, source, target) {
  if (type === "string") {
    return (from, to) => {
      target[to] = source[from];
    };
  }
  const [input, output, bits] = [bytesOf(source), bytesOf(target), bitsOf(type)];
  return (from, to) => {
    for (let bit = 0; bit < bits; bit += 8) {
      const [read, write] = [from * bits + bit, to * bits + bit];
      const piece = (input[read >>> 3] >> (read & 7)) & ((1 << Math.min(bits, 8)) - 1);
      output[write >>> 3] |= piece << (write & 7);
    }
  };
}

/**
 * What `pad` gives, or undefined where it must refuse. `fill` is a tensor of one element, or of one for
 * each index of the last axis.
 */
export function referencePad(x, pairs, { axes, mode = "constant", fill = zeros(x.type, []) } = {}) {
  const padded = axes?.map((axis) => fromStart(axis, x.dims.length)) ?? [...x.dims.keys()];
  const sources = x.dims.map((dim, axis) => sourcesOf(dim, pairs[padded.indexOf(axis)] ?? [0, 0], mode));
  if (sources.includes(undefined)) return undefined;

  const y = zeros(
    x.type,
    sources.map(({ length }) => length),
  );
  const [copyData, copyFill] = [x, fill].map(({ data }) => copierOf(x.type, data, y.data));
  const channels = countOf(fill.dims);
  let to = 0;
  const visit = (axis, from, isFill) => {
    if (axis < sources.length) {
      for (const source of sources[axis]) visit(axis + 1, from * x.dims[axis] + source, isFill || source < 0);
    } else if (isFill) copyFill(to % channels, to++);
    else copyData(from, to++);
  };
  visit(0, 0, false);
  return y;
}

/** What `padsFor` gives, for `target` as a list of lengths or `{ multipleOf }`. */
export function referencePadsFor(dims, target, { axes = [...dims.keys()], align = "start" } = {}) {
  return axes.map((axis, index) => {
    const length = dims.at(axis);
    const wanted = target[index] ?? Math.ceil(length / target.multipleOf) * target.multipleOf;
    const growth = wanted - length;
    const before = { start: 0, center: Math.trunc(growth / 2) + 0, end: growth }[align];
    return [before, growth - before];
  });
}
