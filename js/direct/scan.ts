import { checkOptions, readAxes, readFlag } from "../core/arguments.js";
import { Crossing } from "../core/crossing.js";
import { dataType } from "../core/data-types.js";
import { countOf } from "../core/elements.js";
import { invalid, within } from "../core/error.js";
import { putList } from "../core/mailbox.js";
import { type Operand, operandOf, type Parts, takeApart } from "../core/operand.js";
import { apartFrom, overlap } from "../core/overlap.js";
import { link, perform } from "../core/runtime.js";
import { showDims } from "../core/show.js";
import { outOf, Target } from "../core/target.js";
import type { DataType, Input, Output } from "../types.js";
import { EXCLUSIVE, INCLUDE_INITIAL, REVERSE, SEQUENTIAL } from "../wasm/generated/abi.js";
import scanModule from "../wasm/generated/scan.js";
import { readConstant } from "./constants.js";
import type { Result } from "./result.js";
import { scanSmall } from "./small-scan.js";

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

/** The options, each read once. */
interface Request {
  readonly operation: number;
  readonly flags: number;
  readonly flatten: boolean;
  readonly axis: unknown;
  readonly type: unknown;
  readonly initial: unknown;
  readonly out: unknown;
}

function scanAny(request: Request, inputParts: Parts, outParts: Parts | undefined): unknown {
  const { operation, flags, flatten, initial: start } = request;
  if (flags & EXCLUSIVE && flags & INCLUDE_INITIAL)
    throw invalid(
      "includeInitial cannot be used with exclusive, which already starts with the initial value",
    );
  const type = request.type === undefined ? undefined : dataType(request.type);

  let input = operandOf(inputParts, "the input");
  let out = outParts && outOf(request.out, outParts, "out");
  const axes = chooseAxes(request.axis, flatten, input);
  if (flatten) {
    input = { ...input, dims: [countOf(input.dims)] };
    if (out && outParts === inputParts) out = { ...out, dims: undefined };
  }
  if (out && overlap(out.storage, input.storage) === "partial") {
    throw invalid("out partly overlaps the input; it must be the input itself, or apart from it");
  }
  if (start !== undefined && axes.length > 1)
    throw invalid(`initial works with one axis, but axis has ${axes.length}`);
  const initial = start === undefined ? undefined : readConstant(start, type ?? input.type, "initial");
  if (initial && initial.count !== 1)
    throw invalid(`initial has ${initial.count} elements, and must be a scalar`);

  const source = out ? apartFrom(out.storage, input, true) : input;
  const target = new Target(out, input);
  const crossing = new Crossing([target]);
  const wasm = link(scanModule);
  perform(crossing, () => {
    crossing.putTensor(source);
    putList(axes);
    return wasm.scan(
      operation,
      flags,
      type?.code ?? 0,
      axes.length,
      initial ? crossing.lend(initial.storage) : 0,
    );
  });
  return input.bare ? target.array(crossing) : target.tensor(crossing);
}

/** `operation` is the address of a C++ ScanOperation. */
export function scan(x: unknown, options: ScanOptions | undefined, operation: number): unknown {
  const given = checkOptions(options, OPTIONS);
  const {
    axis,
    type,
    initial,
    out,
    flatten: flattens,
    exclusive,
    reverse,
    sequential,
    includeInitial,
  } = given;
  const flatten = readFlag(flattens, "flatten");
  const flags =
    (readFlag(exclusive, "exclusive") ? EXCLUSIVE : 0) |
    (readFlag(includeInitial, "includeInitial") ? INCLUDE_INITIAL : 0) |
    (readFlag(reverse, "reverse") ? REVERSE : 0) |
    (readFlag(sequential, "sequential") ? SEQUENTIAL : 0);
  const input = takeApart(x, "the input");
  const outParts = out === undefined ? undefined : out === x ? input : takeApart(out, "out");

  if (!flatten && (type === undefined || type === input.arrayClass?.type.name)) {
    const data = scanSmall(operation, flags, input, outParts, axis, initial);
    if (data) return input.dims ? { type: input.arrayClass?.type.name, data, dims: input.dims } : data;
  }
  return scanAny({ operation, flags, flatten, axis, type, initial, out }, input, outParts);
}

let sum = 0;
let product = 0;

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
    sum ||= link(scanModule).sumOperation();
    return scan(x, options, sum) as Result<X, T>;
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
    product ||= link(scanModule).productOperation();
    return scan(x, options, product) as Result<X, T>;
  } catch (error) {
    throw within("cumprod", error);
  }
}
