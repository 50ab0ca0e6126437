// Makes the call, and finds which control is at fault when the library refuses it.
import { cummax, cummin, cumprod, cumsum, pad, padSequences, type Tensor } from "scanpad";
import { FieldError, inPageWords } from "../errors.js";
import { formatList, sizeOf } from "../tensors/shape.js";
import { cutInto } from "../tensors/text.js";
import { type Arguments, type Call, isScan, optionsOf, padsByAxis } from "./call.js";
import type { FieldName } from "./state.js";

const MAX_RESULT_CELLS = 4096;

export type Result = Tensor & { readonly mask?: Tensor };

/** The visitor's arguments go to the library unchecked, so that the page shows the library's own errors. */
type Unchecked = (x: unknown, ...rest: unknown[]) => Result;

const FUNCTIONS = { pad, padSequences, cumsum, cumprod, cummax, cummin };

export function sequencesOf({ x: { type, data }, lengths = [] }: Call): Tensor[] {
  return cutInto<Tensor["data"]>(data, lengths).map(
    (run) => ({ type, data: run, dims: [run.length] }) as Tensor,
  );
}

export function invoke(call: Call): Result {
  const { op, x, lengths, args } = call;
  const options = optionsOf(call);
  const run = FUNCTIONS[op] as Unchecked;
  return op === "pad" ? run(x, args.pads, options) : run(lengths ? sequencesOf(call) : x, options);
}

function attempt(field: FieldName, call: Call): Result {
  try {
    return invoke(call);
  } catch (error) {
    throw new FieldError(field, inPageWords(error));
  }
}

function checkSize(field: FieldName, dims: readonly number[]): void {
  if (!dims.every((dim) => dim >= 0) || sizeOf(dims) <= MAX_RESULT_CELLS) return;
  const limit = `This page draws up to ${MAX_RESULT_CELLS} cells.`;
  throw new FieldError(field, `The result would be ${formatList(dims)}. ${limit}`);
}

/** Refuses, before it is made, a result that could take gigabytes. */
function checkAmounts(call: Call): void {
  const { op, x, lengths = [], args } = call;
  for (const field of ["length", "multipleOf"] as const)
    checkSize(field, [lengths.length, Number(args[field])]);
  if (op !== "pad") return;
  attempt("axes", { ...call, args: { pads: 0, axes: args.axes } });
  const dims = [...x.dims];
  for (const { axis, before, after } of padsByAxis(call)) dims[axis] = (dims[axis] ?? 0) + before + after;
  checkSize("pads", dims);
}

/** Starts from arguments that always work and brings in the visitor's one at a time, until one fails. */
function tryEachArgument(call: Call): void {
  let args: Arguments = isScan(call.op) ? { axis: 0 } : { pads: 0 };
  const first: FieldName[] = isScan(call.op) ? ["type", "axis"] : [];
  for (const name of new Set([...first, ...(Object.keys(call.args) as FieldName[])])) {
    args = { ...args, [name]: call.args[name] };
    if (name === "axis") args.flatten = call.args.flatten;
    attempt(name, { ...call, args });
  }
}

/** Throws a FieldError. */
export function evaluate(call: Call): Result {
  checkAmounts(call);
  tryEachArgument(call);
  const y = invoke(call);
  checkSize("x", y.dims);
  return y;
}
