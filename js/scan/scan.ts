import { invalid, within } from "../core/errors/error.js";
import { showDims } from "../core/errors/show.js";
import { CallContext } from "../core/runtime/call-context.js";
import { putList } from "../core/runtime/mailbox.js";
import { link, perform } from "../core/runtime/runtime.js";
import { dataType } from "../core/storage/data-types.js";
import { countOf } from "../core/storage/elements.js";
import { giveBack } from "../core/storage/spare-buffers.js";
import { checkOptions, givenNames, readAxes, readFlag } from "../core/tensor/arguments.js";
import { type Operand, operandOf, type Parts, release, takeApart } from "../core/tensor/operand.js";
import { apartFrom, overlap } from "../core/tensor/overlap.js";
import type { Result } from "../core/tensor/result.js";
import { outOf, Target } from "../core/tensor/target.js";
import type { DataType, TypedArray } from "../core/types.js";
import { EXCLUSIVE, INCLUDE_INITIAL, REVERSE, SEQUENTIAL, SKIP_NAN } from "../wasm/generated/abi.js";
import { productModule } from "../wasm/product.js";
import { scanModule } from "../wasm/scan.js";
import { fillGaps, refuseLeadingGap } from "./gaps.js";
import { offsetsOf, readInitial, takeOffsetsApart } from "./operands.js";
import type { Operation } from "./operation.js";
import type { ScanInput, ScanOptions } from "./options.js";
import { scanSmall } from "./small.js";

const OPTIONS = [
  "axis",
  "flatten",
  "exclusive",
  "reverse",
  "sequential",
  "type",
  "initial",
  "includeInitial",
  "skipNaN",
  "offsets",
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
  readonly operation: Operation;
  readonly flags: number;
  readonly flatten: boolean;
  readonly axis: unknown;
  readonly type: unknown;
  readonly initial: unknown;
  readonly offsets: unknown;
  readonly out: unknown;
}

function scanAny(request: Request, inputParts: Parts, outParts: Parts | undefined): unknown {
  const { operation, flags, flatten } = request;
  if (flags & EXCLUSIVE && flags & INCLUDE_INITIAL)
    throw invalid(
      "includeInitial cannot be used with exclusive, which already starts with the initial value",
    );
  const type = request.type === undefined ? undefined : dataType(request.type);

  const bounds = request.offsets === undefined ? undefined : takeOffsetsApart(request.offsets);
  const filled = flags & SKIP_NAN ? fillGaps(inputParts, type, operation.address) : inputParts;
  let input = operandOf(filled, "the input", type);
  let out = outParts && outOf(request.out, outParts, "out");
  const axes = chooseAxes(request.axis, flatten, input);
  if (flatten) {
    input = { ...input, dims: [countOf(input.dims)] };
    if (out && outParts === inputParts) out = { ...out, dims: undefined };
  }
  if (out && overlap(out.storage, input.storage) === "partial") {
    throw invalid("out partly overlaps the input; it must be the input itself, or apart from it");
  }
  const initial =
    request.initial === undefined ? undefined : readInitial(request.initial, type ?? input.type);
  const offsets = bounds && offsetsOf(bounds, out?.storage);
  if (filled.gaps && operation.isExtreme && !initial)
    refuseLeadingGap(filled.gaps, input, axes, (flags & REVERSE) !== 0, offsets);

  const source = out ? apartFrom(out.storage, input, true) : input;
  const target = new Target(out, input);
  const context = new CallContext([target]);
  const wasm = link(scanModule);
  perform(context, () => {
    context.putTensor(source);
    putList(axes);
    if (initial) putList(initial.dims, axes.length);
    const initialRank = initial?.dims.length ?? 0;
    if (offsets) putList(offsets.dims, axes.length + initialRank);
    return wasm.scan(
      operation.address,
      flags,
      type?.code ?? 0,
      axes.length,
      initial ? context.register(initial.storage) : 0,
      initialRank,
      offsets ? context.register(offsets.storage) : 0,
      offsets?.type.code ?? 0,
      offsets?.dims.length ?? 0,
    );
  });
  release(input);
  if (filled.data !== inputParts.data) giveBack(filled.data as TypedArray);
  return target.result(context);
}

export function scan(x: unknown, options: ScanOptions | undefined, operation: Operation): unknown {
  const names = givenNames(options, OPTIONS);
  const given = options as ScanOptions;
  let axis: unknown, type: unknown, initial: unknown, offsets: unknown, out: unknown;
  let flatten = false;
  let flags = 0;
  for (let i = 0; i < names.length; i++) {
    const name = names[i];
    if (name === "out") out = given.out;
    else if (name === "axis") axis = given.axis;
    else if (name === "initial") initial = given.initial;
    else if (name === "type") type = given.type;
    else if (name === "exclusive") flags |= readFlag(given.exclusive, name) ? EXCLUSIVE : 0;
    else if (name === "reverse") flags |= readFlag(given.reverse, name) ? REVERSE : 0;
    else if (name === "skipNaN") flags |= readFlag(given.skipNaN, name) ? SKIP_NAN : 0;
    else if (name === "sequential") flags |= readFlag(given.sequential, name) ? SEQUENTIAL : 0;
    else if (name === "includeInitial") flags |= readFlag(given.includeInitial, name) ? INCLUDE_INITIAL : 0;
    else if (name === "flatten") flatten = readFlag(given.flatten, name);
    else if (name === "offsets") offsets = given.offsets;
    else checkOptions(options, OPTIONS);
  }
  const input = takeApart(x, "the input", (flags & SKIP_NAN) !== 0);

  const keepsType = type === undefined || type === input.arrayClass?.type.name;
  if (keepsType && !flatten && offsets === undefined && !input.gaps) {
    // In place, a tensor's getters need not run again.
    const to = out === x && input.dims ? input.data : out;
    const data = scanSmall(operation, flags, input, to, axis, initial);
    if (data) return input.dims ? { type: input.arrayClass?.type.name, data, dims: input.dims } : data;
  }
  const outParts = out === undefined ? undefined : out === x ? input : takeApart(out, "out");
  return scanAny({ operation, flags, flatten, axis, type, initial, offsets, out }, input, outParts);
}

let sum: Operation | undefined;
let product: Operation | undefined;

/**
 * The running sum along an axis, as ONNX CumSum. Integers wrap on overflow.
 * @example
 * cumsum(Float32Array.of(1, 2, 3)); // Float32Array [1, 3, 6]
 * cumsum({ data: gray, dims: [height, width] }, { axis: [0, 1], type: "uint32", includeInitial: true });
 */
export function cumsum<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    sum ??= { address: link(scanModule).sumOperation(), isExtreme: false };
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
export function cumprod<X extends ScanInput, T extends DataType | undefined = undefined>(
  x: X,
  options?: ScanOptions<T>,
): Result<X, T> {
  try {
    product ??= { address: link(productModule).productOperation(), isExtreme: false };
    return scan(x, options, product) as Result<X, T>;
  } catch (error) {
    throw within("cumprod", error);
  }
}
