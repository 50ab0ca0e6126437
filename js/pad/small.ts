// The fast path for a small pad. The wasm works out the copies for one shape of call once, and the last few
// such plans are cached.

import { putLayout, putList, takeDims } from "../core/runtime/mailbox.js";
import { link } from "../core/runtime/runtime.js";
import { type ArrayClass, bufferOf, isView, lengthOf, set } from "../core/storage/arrays.js";
import { countOf, toStored } from "../core/storage/elements.js";
import { onGrowth, views } from "../core/storage/memory.js";
import { bufferClassOf } from "../core/storage/node-buffers.js";
import type { Parts } from "../core/tensor/operand.js";
import { dataOf, deliver, fits } from "../core/tensor/small-calls.js";
import { sameDims } from "../core/tensor/target.js";
import type { Tensor, TypedArray } from "../core/types.js";
import { SMALL_PAD_BYTES, SMALL_PAD_SLOTS } from "../wasm/generated/abi.js";
import { padModule } from "../wasm/pad.js";
import type { Amounts } from "./amounts.js";

/** The arguments of a pad that decide where each element goes. */
export interface PadShape {
  /** An index into PAD_MODES. */
  readonly mode: number;
  readonly dims: readonly number[];
  readonly axes: readonly number[];
  readonly amounts: Amounts;
}

export interface Plan extends PadShape {
  readonly slot: number;
  readonly arrayClass: ArrayClass;
  readonly inputLength: number;
  readonly resultDims: readonly number[];
  readonly resultLength: number;
  /** Runs the C++ SmallPad at `address`. */
  readonly run: (address: number) => void;
  readonly address: number;
  readonly input: TypedArray;
  readonly result: TypedArray;
  readonly fill: TypedArray;
  /** The option `value` that was last stored in `fill`. */
  value: unknown;
}

/** The cached plans, indexed by `slot`. */
const plans: Plan[] = [];
let nextSlot = 0;
let listening = false;

/** A plan's views are detached when the wasm memory grows. */
function forgetPlans(): void {
  plans.length = nextSlot = 0;
}

function makePlan(
  arrayClass: ArrayClass,
  inputLength: number,
  { mode, dims, axes, amounts }: PadShape,
): Plan | undefined {
  const wasm = link(padModule);
  if (!listening) onGrowth(forgetPlans);
  listening = true;
  putLayout(arrayClass.type, dims);
  putList(axes);
  putList(amounts, axes.length);
  const slot = nextSlot;
  const address = wasm.planSmallPad(slot, mode, axes.length);
  if (address === 0) return undefined;
  const resultDims = takeDims();
  const resultLength = countOf(resultDims);
  const memory = views();
  const plan = {
    mode,
    dims: dims.slice(),
    axes,
    amounts,
    slot,
    arrayClass,
    inputLength,
    resultDims,
    resultLength,
    run: wasm.padSmall,
    address,
    input: memory.part(arrayClass, wasm.smallPadInput(address), inputLength),
    result: memory.part(arrayClass, wasm.smallPadResult(address), resultLength),
    fill: memory.part(arrayClass, wasm.smallPadFill(address), 1),
    value: undefined,
  };
  plans[slot] = plan;
  nextSlot = (slot + 1) % SMALL_PAD_SLOTS;
  return plan;
}

/** The cached plan for this shape, or a new one. Undefined if the pad is not for the fast path. */
export function findPlan(input: Parts, shape: PadShape): Plan | undefined {
  const { arrayClass, type } = input;
  if (!arrayClass || (type && type !== arrayClass.type)) return undefined;
  const length = lengthOf(input.data);
  // `set` need not keep the bits of a Float16Array's NaN.
  if (
    length === 0 ||
    length !== countOf(shape.dims) ||
    length * arrayClass.type.bits > 8 * SMALL_PAD_BYTES ||
    arrayClass.type.name === "float16"
  )
    return undefined;
  for (const plan of plans) {
    if (plan.inputLength !== length || plan.arrayClass !== arrayClass || plan.mode !== shape.mode) continue;
    if (
      sameDims(plan.amounts, shape.amounts) &&
      sameDims(plan.axes, shape.axes) &&
      sameDims(plan.dims, shape.dims)
    )
      return plan;
  }
  return makePlan(arrayClass, length, shape);
}

/** Gives the result's array, or undefined if an argument is not for the fast path. */
export function padSmall(plan: Plan, data: unknown, out: unknown, value: unknown): TypedArray | undefined {
  const { arrayClass } = plan;
  const to = out === undefined || isView(out) ? out : dataOf(out, arrayClass, plan.resultDims);
  // A Buffer must give a Buffer, which only the general path makes.
  if (out === undefined && arrayClass.type.bits === 8 && bufferClassOf(data)) return undefined;
  // A getter on `out` may have called `pad` and taken this plan's slot.
  if (plans[plan.slot] !== plan || !fits(data, arrayClass, plan.inputLength)) return undefined;
  if (out !== undefined && (!fits(to, arrayClass, plan.resultLength) || bufferOf(to) === bufferOf(data)))
    return undefined;
  if (!Object.is(plan.value, value)) {
    const stored = toStored(arrayClass.type, value === undefined ? 0 : value);
    if (stored === undefined) return undefined;
    plan.fill[0] = stored;
    plan.value = value;
  }
  set.call(plan.input, data);
  plan.run(plan.address);
  return deliver(plan.result, to as TypedArray | undefined);
}

/** `padSmall`, with the result as a tensor. */
export function padSmallTensor(plan: Plan, input: unknown, out: unknown, value: unknown): Tensor | undefined {
  const data = padSmall(plan, input, out, value);
  return data && ({ type: plan.arrayClass.type.name, data, dims: plan.resultDims.slice() } as Tensor);
}
