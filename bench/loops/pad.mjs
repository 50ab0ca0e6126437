// @ts-check
// The source of the loop that one would write for a single pad, from `x` into `y`: a loop for each
// axis, whose innermost copies a row and then its two borders. `to` walks through `y` in order.
import { countOf } from "../data.mjs";

/** @import { Pad, PadMode, ArrayWorkload } from "../types.js" */

/** From this many elements, `set` and `fill` beat a loop. */
const BULK_RUN = 48;
/** Up to this many elements, the loop is written out. */
const UNROLLED_RUN = 4;

/**
 * The index that a position `p` before, or after, an axis of length `n` reads.
 * For pads that are narrower than the axis.
 * @type {Record<Exclude<PadMode, "constant">, (p: string, n: number) => [string, string]>}
 */
const BORDER_INDEX = {
  edge: (_, n) => ["0", `${n - 1}`],
  wrap: (p, n) => [`${p} + ${n}`, `${p} - ${n}`],
  reflect: (p, n) => [`0 - ${p}`, `${2 * n - 2} - ${p}`],
  symmetric: (p, n) => [`-1 - ${p}`, `${2 * n - 1} - ${p}`],
};

/**
 * The same for any `p`. A mirrored axis repeats with a period of about twice its length.
 * @type {(mode: Exclude<PadMode, "constant">, p: string, n: number) => string}
 */
function farIndex(mode, p, n) {
  if (mode === "edge" || n === 1) return `(${p} < 0 ? 0 : ${n - 1})`;
  const period = { wrap: n, reflect: 2 * n - 2, symmetric: 2 * n }[mode];
  const phase = `((${p} % ${period} + ${period}) % ${period})`;
  return mode === "wrap" ? phase : `Math.min(${phase}, ${period - Number(mode === "symmetric")} - ${phase})`;
}

/** @param {ArrayWorkload<Pad>} workload */
export const paddedDims = ({ dims, op }) =>
  op.pads.map(([before, after], axis) => before + (dims[axis] ?? 0) + after);

/**
 * Writes the next `count` elements of `y`.
 * @param {number} count
 * @param {(index: string | number) => string} element
 * @param {string | false} bulk does the same in one call, where that is wanted
 */
function run(count, element, bulk) {
  const write = (/** @type {string | number} */ index) => `y[to + ${index}] = ${element(index)};`;
  let code = `for (let i = 0; i < ${count}; i++) ${write("i")}`;
  if (count <= UNROLLED_RUN) code = Array.from({ length: count }, (_, index) => write(index)).join(" ");
  return `${bulk || code} to += ${count};`;
}

/**
 * @param {ArrayWorkload<Pad>} workload
 * @param {boolean} zeroed whether `y` is known to hold zeros, which then need no writing
 */
export function padSource(workload, zeroed) {
  const { type, dims, op } = workload;
  const outputDims = paddedDims(workload);
  const lastPadded = op.pads.findLastIndex(([before, after]) => before !== 0 || after !== 0);
  const value = type === "int64" ? `${op.value}n` : `${op.value}`;

  /** @type {(from: string, count: number) => string} */
  function copy(from, count) {
    // `set` takes all of a plain array, but there is no view of a part of one.
    const part = !workload.plain && `x.subarray(${from}, ${from} + ${count})`;
    const source = count === countOf(dims) ? "x" : part;
    return run(
      count,
      (index) => `x[${from} + ${index}]`,
      count >= BULK_RUN && source && `y.set(${source}, to);`,
    );
  }

  /** @param {number} count */
  const fill = (count) =>
    zeroed && op.value === 0
      ? `to += ${count};`
      : run(count, () => value, count >= BULK_RUN && `y.fill(${value}, to, to + ${count});`);

  /**
   * Writes all the output of the block that starts at `x[from]` and spans the axes from `axis` on.
   * @param {number} axis
   * @param {string} from
   * @returns {string}
   */
  function block(axis, from) {
    if (axis > lastPadded) return copy(from, countOf(dims.slice(axis)));
    const [before, after] = op.pads[axis] ?? [0, 0];
    const stride = countOf(dims.slice(axis + 1));
    const kept = (dims[axis] ?? 0) + Math.min(before, 0) + Math.min(after, 0);
    const start = `${from} + ${Math.max(-before, 0) * stride}`;
    const p = `p${axis}`;

    /** @type {(first: number, end: number, index: string) => string} */
    const slices = (first, end, index) => `for (let ${p} = ${first}; ${p} < ${end}; ${p}++) {
      const from${axis} = ${start} + (${index}) * ${stride};
      ${block(axis + 1, `from${axis}`)}
    }`;
    /** @type {(side: 0 | 1, first: number, width: number) => string} */
    const border = (side, first, width) => {
      if (width <= 0) return "";
      if (op.mode === "constant") return fill(width * countOf(outputDims.slice(axis + 1)));
      const index = width < kept ? BORDER_INDEX[op.mode](p, kept)[side] : farIndex(op.mode, p, kept);
      return slices(first, first + width, index);
    };
    const middle = axis === lastPadded ? copy(start, kept * stride) : slices(0, kept, p);
    return [border(0, -before, before), middle, border(1, kept, after)].join("\n");
  }

  return `let to = 0;\n${block(0, "0")}`;
}
