// The fast path for a small pad. The wasm plans each once, and the last few plans are remembered.
import { type ArrayClass, bufferOf, isView, lengthOf, set } from "../core/arrays.js";
import { countOf, toStored } from "../core/elements.js";
import { putLayout, putList, takeDims } from "../core/mailbox.js";
import { onGrowth, views } from "../core/memory.js";
import { bufferClassOf } from "../core/node-buffers.js";
import type { Parts } from "../core/operand.js";
import { link } from "../core/runtime.js";
import { sameDims } from "../core/target.js";
import type { Tensor, TypedArray } from "../types.js";
import { PAD_MODES, SMALL_PAD_BYTES, SMALL_PAD_SLOTS } from "../wasm/generated/abi.js";
import padModule from "../wasm/generated/pad.js";
import type { Amounts } from "./amounts.js";
import { dataOf, deliver, fits } from "./small.js";

/** What decides where each element goes, once it has been read and checked. */
export interface PadShape {
  /** An index into PAD_MODES. */
  readonly mode: number;
  readonly dims: readonly number[];
  readonly axes: readonly number[];
  readonly amounts: Amounts;
}

export interface Plan extends PadShape {
  readonly slot: number;
  readonly modeName: string;
  /** Whether `axes` is every axis, in order. */
  readonly padsAll: boolean;
  /** The amount, if it is the same everywhere, and otherwise NaN. */
  readonly amount: number;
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
  /** The option that `fill` holds. */
  value: unknown;
}

/** By slot. */
const plans: Plan[] = [];
let nextSlot = 0;
let latest: Plan | undefined;
let listening = false;

/** Their views are detached when the memory grows. */
function forgetPlans(): void {
  plans.length = nextSlot = 0;
  latest = undefined;
}

function isPair(pair: unknown, before: unknown, after: unknown): boolean {
  return Array.isArray(pair) && pair.length === 2 && pair[0] === before && pair[1] === after;
}

/** Whether `pads` is a usual way to write the plan's amounts. */
function hasPads({ amount, amounts }: Plan, pads: unknown): boolean {
  if (!Array.isArray(pads)) return pads === amount;
  const count = amounts.length >> 1;
  if (pads.length !== count) return count === 1 && isPair(pads, amounts[0], amounts[1]);
  for (let i = 0; i < count; i++) if (!isPair(pads[i], amounts[i], amounts[count + i])) return false;
  return true;
}

function hasAxes({ padsAll, axes: own }: Plan, axes: unknown): boolean {
  if (axes === undefined) return padsAll;
  return Array.isArray(axes) ? sameDims(own, axes) : own.length === 1 && own[0] === axes;
}

function isCallOf(plan: Plan, pads: unknown, axes: unknown, mode: unknown = PAD_MODES[0]): boolean {
  return mode === plan.modeName && hasPads(plan, pads) && hasAxes(plan, axes);
}

function takes(plan: Plan, { data, arrayClass, type, dims }: Parts): boolean {
  if (arrayClass !== plan.arrayClass || lengthOf(data) !== plan.inputLength) return false;
  return dims ? (!type || type === arrayClass.type) && sameDims(plan.dims, dims) : plan.dims.length === 1;
}

/** The quickest way of all: the latest call again, with no argument copied. Undefined for any other call. */
export function padAgain(
  x: unknown,
  pads: unknown,
  axes: unknown,
  mode: unknown,
  value: unknown,
  out: unknown,
): TypedArray | Tensor | undefined {
  const plan = latest;
  if (plan === undefined || !isCallOf(plan, pads, axes, mode)) return undefined;
  if (isView(x)) return plan.dims.length === 1 ? padSmall(plan, x, out, value) : undefined;
  return padSmallTensor(plan, dataOf(x, plan.arrayClass, plan.dims), out, value);
}

/** A plan for these arguments as the caller wrote them, which saves reading them. */
export function recallPlan(input: Parts, pads: unknown, axes: unknown, mode: unknown): Plan | undefined {
  for (const plan of plans) {
    if (!takes(plan, input) || !isCallOf(plan, pads, axes, mode)) continue;
    latest = plan;
    return plan;
  }
  return undefined;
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
    modeName: PAD_MODES[mode] as string,
    padsAll: axes.length === dims.length && axes.every((axis, i) => axis === i),
    amount: amounts.every((each) => each === amounts[0]) ? (amounts[0] ?? Number.NaN) : Number.NaN,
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

/** A plan for a shape that has been read, or undefined if the pad is not for this way. */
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
  const matches = (plan: Plan) =>
    takes(plan, input) &&
    plan.mode === shape.mode &&
    sameDims(plan.amounts, shape.amounts) &&
    sameDims(plan.axes, shape.axes);
  const found =
    latest && matches(latest) ? latest : (plans.find(matches) ?? makePlan(arrayClass, length, shape));
  latest = found ?? latest;
  return found;
}

/** Gives the result's array, or undefined if an argument is not for this way. */
export function padSmall(plan: Plan, data: unknown, out: unknown, value: unknown): TypedArray | undefined {
  const { arrayClass } = plan;
  const to = out === undefined || isView(out) ? out : dataOf(out, arrayClass, plan.resultDims);
  // A Buffer's result is a Buffer.
  if (out === undefined && arrayClass.type.bits === 8 && bufferClassOf(data)) return undefined;
  // A getter of the caller's may have made other plans.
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
