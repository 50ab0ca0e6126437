import { checkOptions, readAxes, readFlag } from "../core/arguments.js";
import { Call } from "../core/call.js";
import { dataType } from "../core/data-types.js";
import { countOf } from "../core/elements.js";
import { perform } from "../core/engine.js";
import { invalid, within } from "../core/error.js";
import { type Operand, readOperand } from "../core/operand.js";
import { overlap } from "../core/overlap.js";
import { showDims } from "../core/show.js";
import { readOut, Target } from "../core/target.js";
import type { DataType, Input, Output } from "../types.js";
import { readConstant } from "./constants.js";
import type { Result } from "./result.js";

/** The options of `cumsum` and `cumprod`. */
export interface ScanOptions<T extends DataType | undefined = DataType | undefined> {
  /** One axis, or several that are scanned in the order given. Required above rank 1, unless `flatten` is set. */
  readonly axis?: number | readonly number[] | undefined;
  /** Scan all elements in row-major order, giving a result of rank 1. */
  readonly flatten?: boolean | undefined;
  /** Leave each element out of its own result. */
  readonly exclusive?: boolean | undefined;
  /** Scan from the far end. */
  readonly reverse?: boolean | undefined;
  /** Add floats strictly in axis order, as NumPy and onnxruntime do. The default is faster and more accurate. */
  readonly sequential?: boolean | undefined;
  /** Accumulate and return in this type. Required for bool and for 8-bit and 16-bit integers. */
  readonly type?: T;
  /** The value to start from, with one axis only. */
  readonly initial?: number | bigint | undefined;
  /** Make each scanned axis one longer, with the starting value first (last, with `reverse`). */
  readonly includeInitial?: boolean | undefined;
  /** Where to write the result. It may be the input. */
  readonly out?: Output | undefined;
}

const OPTIONS = [
  "axis",
  "flatten",
  "exclusive",
  "reverse",
  "sequential",
  "type",
  "initial",
  "includeInitial",
  "out",
];
const FIRST_AXIS = [0];

function chooseAxes(axis: unknown, flatten: boolean, { dims }: Operand): readonly number[] {
  if (axis === undefined) {
    if (flatten || dims.length <= 1) return FIRST_AXIS;
    throw invalid(
      `the input has dims ${showDims(dims)}, so the option axis is required, or flatten: true to scan it all`,
    );
  }
  if (flatten) throw invalid("flatten scans every element, so it cannot be used with axis");
  const axes = readAxes(axis, "axis");
  if (axes.length === 0) throw invalid("axis is [], and must name at least one axis");
  return axes;
}

function scan(x: unknown, options: ScanOptions | undefined, product: boolean): unknown {
  const given = checkOptions(options, OPTIONS);
  const { axis, type: typeName, initial: start, out: outValue } = given;
  const flatten = readFlag(given.flatten, "flatten");
  const exclusive = readFlag(given.exclusive, "exclusive");
  const includeInitial = readFlag(given.includeInitial, "includeInitial");
  const reverse = readFlag(given.reverse, "reverse");
  const sequential = readFlag(given.sequential, "sequential");
  if (exclusive && includeInitial)
    throw invalid(
      "includeInitial cannot be used with exclusive, which already starts with the initial value",
    );
  const flags = +product | (+exclusive << 1) | (+reverse << 2) | (+sequential << 3) | (+includeInitial << 4);
  const type = typeName === undefined ? undefined : dataType(typeName);

  let input = readOperand(x, "the input");
  let out = outValue === undefined ? undefined : readOut(outValue, "out");
  const axes = chooseAxes(axis, flatten, input);
  if (flatten) {
    input = { ...input, dims: [countOf(input.dims)] };
    if (out && outValue === x) out = { ...out, dims: undefined };
  }
  if (out && overlap(out.storage, input.storage) === "partial") {
    throw invalid("out partly overlaps the input; it must be the input itself, or apart from it");
  }
  if (start !== undefined && axes.length > 1)
    throw invalid(`initial works with one axis, but axis has ${axes.length}`);
  const initial = start === undefined ? undefined : readConstant(start, type ?? input.type, "initial");
  if (initial && initial.count !== 1)
    throw invalid(`initial has ${initial.count} elements, and must be a scalar`);

  const target = new Target(out, input);
  const call = new Call([target]);
  perform(call, (wasm) => {
    if (initial) call.lend(initial.storage);
    call.putTensor(input);
    call.putList(axes);
    return wasm.scan(flags, type?.code ?? 0, axes.length, initial !== undefined);
  });
  return input.bare ? target.array(call) : target.tensor(call);
}

/**
 * The running sum along an axis, as ONNX CumSum. Integers wrap on overflow.
 * @example
 * cumsum(Float32Array.of(1, 2, 3)); // Float32Array [1, 3, 6]
 * cumsum({ data: gray, dims: [height, width] }, { axis: [0, 1], type: "uint32", includeInitial: true });
 */
export function cumsum<X extends Input, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    return scan(x, options, false) as Result<X, T>;
  } catch (error) {
    throw within("cumsum", error);
  }
}

/**
 * The running product along an axis, as ONNX CumProd. Floats are always multiplied in order.
 * @example
 * cumprod(Int32Array.of(2, 3, 5)); // Int32Array [2, 6, 30]
 */
export function cumprod<X extends Input, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    return scan(x, options, true) as Result<X, T>;
  } catch (error) {
    throw within("cumprod", error);
  }
}
