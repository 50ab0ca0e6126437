// Makes the call, and finds which control is at fault when the library refuses it.
import { cumprod, cumsum, pad, type Tensor } from "scanpad";
import { blaming, FieldError } from "../errors.js";
import { formatList, sizeOf } from "../tensors/shape.js";
import { type Arguments, type Call, padsByAxis } from "./call.js";
import type { FieldName } from "./state.js";

const MAX_RESULT_CELLS = 4096;

/** The library checks its arguments at run time, and showing its verdict on any of them is the point. */
type Unchecked = (x: Tensor, ...rest: unknown[]) => Tensor;

export function invoke({ op, x, args }: Call, out?: Tensor["data"]): Tensor {
  const { pads, ...options } = { ...args, ...(out && { out }) };
  if (op === "pad") return (pad as Unchecked)(x, pads, options);
  return ((op === "cumsum" ? cumsum : cumprod) as Unchecked)(x, options);
}

function checkResultSize(call: Call): void {
  const dims = [...call.x.dims];
  for (const { axis, before, after } of padsByAxis(call)) dims[axis] = (dims[axis] ?? 0) + before + after;
  if (dims.every((dim) => dim >= 0) && sizeOf(dims) > MAX_RESULT_CELLS) {
    const limit = `This page draws up to ${MAX_RESULT_CELLS} cells.`;
    throw new FieldError("pads", `The result would be ${formatList(dims)}. ${limit}`);
  }
}

/** Starts from arguments that always work and brings in the visitor's one at a time, until one fails. */
function tryEachArgument(call: Call): void {
  let args: Arguments = call.op === "pad" ? { pads: 0 } : { axis: 0 };
  const names = new Set([
    call.op === "pad" ? "axes" : "type",
    call.op === "pad" ? "pads" : "axis",
  ] as FieldName[]);
  for (const name of Object.keys(call.args) as FieldName[]) names.add(name);
  for (const name of names) {
    args = { ...args, [name]: call.args[name] };
    if (name === "axis") args.flatten = call.args.flatten;
    blaming(name, () => invoke({ ...call, args }));
  }
}

/** Throws a FieldError. With `useOut`, the result is the array that the call was given to fill. */
export function evaluate(call: Call, useOut: boolean): Tensor {
  if (call.op === "pad") {
    blaming("axes", () => invoke({ ...call, args: { pads: 0, axes: call.args.axes } }));
    checkResultSize(call);
  }
  tryEachArgument(call);
  const y = invoke(call);
  if (!useOut) return y;
  const out = structuredClone(y.data).reverse();
  blaming("out", () => invoke(call, out));
  return { ...y, data: out } as Tensor;
}
