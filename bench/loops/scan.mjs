// @ts-check
// The source of the loop that one would write for a single scan, from `x` into `y`.
import { countOf } from "../data.mjs";
import { NativeFloat16Array } from "./float16.mjs";
import { paddedDims, padSource } from "./pad.mjs";

/** @import { ElementType, Pad, Scan, ScanName, SummedTable, ArrayWorkload } from "../types.js" */

/** Up to this many columns, each running sum has a variable. Beyond, a row is added to the one before. */
const MAX_VARIABLES = 4;

/**
 * @typedef {object} Arithmetic
 * @property {string} identity
 * @property {(sum: string, element: string) => string} combine
 * @property {(sum: string) => string} [store]
 */

/** @type {Arithmetic} */
const SUM = { identity: "0", combine: (sum, element) => `${sum} + ${element}` };

/** @type {Arithmetic} */
const SUM_OF_FLOAT16_BITS = {
  identity: "0",
  combine: (sum, element) => `${sum} + HALF_VALUES[${element}]`,
  store: (sum) => `toHalf(${sum})`,
};

/**
 * On floats a comparison is faster than Math.max. A NaN spreads, as it does in cummax.
 * @type {(operator: ">" | "<", identity: string) => Arithmetic}
 */
const floatExtreme = (operator, identity) => ({
  identity,
  combine: (best, element) => `(value = ${element}) ${operator} ${best} || value !== value ? value : ${best}`,
});

/** @type {(call: string, identity: number) => Arithmetic} */
const calling = (call, identity) => ({ identity: `${identity}`, combine: (a, b) => `${call}(${a}, ${b})` });

/**
 * An int32 result wraps at every step, which lets the engine keep it in a register.
 * @type {Record<ScanName, Partial<Record<ElementType, Arithmetic>>>}
 */
const ARITHMETIC = {
  cumsum: {
    float16: NativeFloat16Array ? SUM : SUM_OF_FLOAT16_BITS,
    float32: SUM,
    float64: SUM,
    int32: { ...SUM, combine: (sum, element) => `(${sum} + ${element}) | 0` },
    int64: { ...SUM, identity: "0n" },
  },
  cumprod: { float32: { identity: "1", combine: (a, b) => `${a} * ${b}` }, int32: calling("Math.imul", 1) },
  cummax: {
    float32: floatExtreme(">", "-Infinity"),
    int32: calling("Math.max", -(2 ** 31)),
    uint8: calling("Math.max", 0),
  },
  cummin: { float32: floatExtreme("<", "Infinity"), int32: calling("Math.min", 2 ** 31 - 1) },
};

/** @param {ArrayWorkload<Scan>} workload */
export function scanSource({ type, dims, op: { name, axis, reverse, exclusive } }) {
  const arithmetic = ARITHMETIC[name][type];
  if (!arithmetic) throw new Error(`there is no loop for ${name} of ${type}`);
  const { identity, combine, store = (sum) => sum } = arithmetic;
  const inner = countOf(dims.slice(axis + 1));
  const plane = countOf(dims.slice(axis));
  const eachPlane = `for (let start = 0, value; start < ${countOf(dims)}; start += ${plane})`;

  // V8 allocates a BigInt that lives in a variable, but not one that goes from array to array.
  if (inner <= MAX_VARIABLES && type !== "int64") {
    const columns = Array.from({ length: inner }, (_, column) => column);
    const steps = columns.flatMap((column) => {
      const [sum, at] = [`sum${column}`, `i + ${column}`];
      const lines = [`${sum} = ${combine(sum, `x[${at}]`)};`, `y[${at}] = ${store(sum)};`];
      return exclusive ? lines.reverse() : lines;
    });
    const eachRow = reverse
      ? `for (let i = start + ${plane - inner}; i >= start; i -= ${inner})`
      : `for (let i = start, end = start + ${plane}; i < end; i += ${inner})`;
    return `${eachPlane} {
      let ${columns.map((column) => `sum${column} = ${identity}`).join(", ")};
      ${eachRow} { ${steps.join("\n")} }
    }`;
  }

  const first = reverse ? `start + ${plane - inner}` : "start";
  const previous = `i ${reverse ? "+" : "-"} ${inner}`;
  const eachLater = reverse
    ? `for (let i = ${first} - 1; i >= start; i--)`
    : `for (let i = start + ${inner}, end = start + ${plane}; i < end; i++)`;
  if (type === "float16") {
    return `const sums = new Float32Array(${inner});
    ${eachPlane} {
      sums.fill(0);
      for (let n = 0, row = ${first}; n < ${dims[axis]}; n++, row += ${reverse ? -inner : inner}) {
        for (let i = 0; i < ${inner}; i++) {
          const sum = ${combine("sums[i]", "x[row + i]")};
          y[row + i] = ${store(exclusive ? "sums[i]" : "sum")};
          sums[i] = sum;
        }
      }
    }`;
  }
  return `${eachPlane} {
    for (let i = ${first}, end = i + ${inner}; i < end; i++) y[i] = ${exclusive ? identity : "x[i]"};
    ${eachLater} y[i] = ${combine(`y[${previous}]`, `x[${exclusive ? previous : "i"}]`)};
  }`;
}

/**
 * An integral image in one pass: each row's running sum is added to the row above.
 * @param {number[]} dims
 */
export function integralSource([height = 0, width = 0]) {
  return `for (let i = 0, sum = 0; i < ${width}; i++) y[i] = sum = (sum + x[i]) | 0;
  for (let start = ${width}; start < ${height * width}; start += ${width}) {
    for (let i = start, end = start + ${width}, sum = 0; i < end; i++) {
      sum = (sum + x[i]) | 0;
      y[i] = y[i - ${width}] + sum;
    }
  }`;
}

/**
 * A border of zeros before each of the axes, and then a scan of `y` along each, in place.
 * @param {ArrayWorkload<SummedTable>} workload
 */
export function summedTableLoop(workload) {
  const { axes } = workload.op;
  /** @type {Pad["pads"]} */
  const pads = workload.dims.map((_, axis) => [Number(axes.includes(axis)), 0]);
  /** @type {ArrayWorkload<Pad>} */
  const border = { ...workload, op: { kind: "pad", pads, mode: "constant", value: 0 } };
  const dims = paddedDims(border);
  const scans = axes.map((axis) =>
    scanSource({ ...workload, dims, op: { kind: "scan", name: "cumsum", axis } }),
  );
  return { source: [padSource(border, false), "x = y;", ...scans].join("\n"), dims };
}
