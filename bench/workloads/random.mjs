// @ts-check
// Random scans and pads, which find the slow shapes that nobody thought to choose.
import { ARRAYS, countOf, randomIntegers } from "../data.mjs";
import { MODES, pad, scan, summedTable } from "./describe.mjs";

/** @import { ElementType, ArrayWorkload } from "../types.js" */

const RANDOM_SHAPES = 40;
/** Results have between half of this and all of it. */
const RESULT_BYTES = 6e6;

/** @type {ElementType[]} */
const SCANNED = ["float16", "float32", "float32", "float64", "int32", "int64"];
/** @type {ElementType[]} */
const PADDED = ["uint8", "uint8", "float16", "float32", "float32", "int64"];

/** Shapes that are hard to do quickly: borders wider than the window or the axis, and tiny axes. */
const HARD_SHAPES = [
  pad("uint8", [2000000], [1000000], { mode: "reflect" }),
  pad("uint8", [8, 200000], [0, 150000], { mode: "symmetric" }),
  pad("uint8", [3], [2000000], { mode: "reflect" }),
  summedTable([40000, 2, 2, 2], [1, 2, 3]),
  summedTable([250000, 1, 1], [1, 2]),
  summedTable([2, 2, 2, 40000], [0, 1, 2]),
];

/**
 * Scans and pads of one to five axes. One axis is as long as it takes to fill the result; the others
 * are as likely to be tiny as long.
 * @param {number} seed
 */
export function randomShapes(seed) {
  const below = randomIntegers(seed);
  /** @type {<T>(items: T[]) => T} */
  const pick = (items) => /** @type {never} */ (items[below(items.length)]);
  const length = () => 1 + below(pick([2, 4, 8, 40, 300, 3000]));
  const amount = () => pick([0, 0, 1, 1, 2, length()]);

  /** @returns {ArrayWorkload | undefined} */
  function propose() {
    const kind = pick(["pad", "pad", "pad", "scan", "scan", "table"]);
    const type = kind === "table" ? "int32" : pick(kind === "pad" ? PADDED : SCANNED);
    const dims = Array.from({ length: 1 + below(5) }, length);
    const long = below(dims.length);
    /** @type {[number, number][]} */
    const growth = dims.map(() =>
      kind === "pad" ? [amount(), amount()] : [kind === "table" ? below(2) : 0, 0],
    );
    const grown = growth.map(
      ([before, after], axis) => before + (axis === long ? 0 : (dims[axis] ?? 0)) + after,
    );
    const sliceBytes = countOf(grown.with(long, 1)) * ARRAYS[type].BYTES_PER_ELEMENT;
    const longest =
      Math.floor((RESULT_BYTES / 2 + below(RESULT_BYTES / 2)) / sliceBytes) - (grown[long] ?? 0);
    if (longest < 2) return undefined;
    dims[long] = longest;

    if (kind === "scan") {
      const flags = pick([{}, {}, { reverse: true }, { exclusive: true }]);
      return scan(type, dims, { axis: below(dims.length), ...flags });
    }
    const axes = growth.flatMap(([before, after], axis) => (before + after ? axis : []));
    if (!axes.length) return undefined;
    return kind === "pad" ? pad(type, dims, growth, { mode: pick(MODES) }) : summedTable(dims, axes);
  }

  const workloads = [...HARD_SHAPES];
  while (workloads.length < RANDOM_SHAPES) workloads.push(...[propose() ?? []].flat());
  return workloads;
}
