// The quick way for a small pad. The wasm plans each once, and the last few plans are remembered.
import { type ArrayClass, set } from "../core/arrays.js";
import { countOf, toStored } from "../core/elements.js";
import { putLayout, putList, takeDims } from "../core/mailbox.js";
import { type Views, views } from "../core/memory.js";
import type { Parts } from "../core/operand.js";
import { link } from "../core/runtime.js";
import { sameDims } from "../core/target.js";
import type { Tensor, TypedArray } from "../types.js";
import { SMALL_PAD_BYTES, SMALL_PAD_SLOTS } from "../wasm/generated/abi.js";
import padModule from "../wasm/generated/pad.js";
import type { Amounts } from "./amounts.js";
import { deliver, goesPlainly, plainLength } from "./small.js";

/** What decides where each element goes. */
export interface PadShape {
  /** An index into PAD_MODES. */
  readonly mode: number;
  readonly dims: readonly number[];
  readonly axes: readonly number[];
  readonly amounts: Amounts;
}

interface Plan {
  readonly shape: PadShape;
  readonly arrayClass: ArrayClass;
  readonly inputLength: number;
  /** The address of the C++ SmallPad. */
  readonly address: number;
  readonly resultDims: readonly number[];
  readonly resultLength: number;
  /** The views that `input`, `result` and `fill` were made with, and hold as long as. */
  readonly memory: Views;
  readonly input: TypedArray;
  readonly result: TypedArray;
  readonly fill: TypedArray;
  /** The option that `fill` was last stored from. */
  value: unknown;
}

/** By slot. */
const plans: (Plan | undefined)[] = [];
let nextSlot = 0;
let latestSlot = 0;
const NO_VALUE = {};

function fits(plan: Plan | undefined, arrayClass: ArrayClass, length: number, shape: PadShape): plan is Plan {
  return (
    plan !== undefined &&
    plan.inputLength === length &&
    plan.arrayClass === arrayClass &&
    plan.shape.mode === shape.mode &&
    sameDims(plan.shape.amounts, shape.amounts) &&
    sameDims(plan.shape.dims, shape.dims) &&
    sameDims(plan.shape.axes, shape.axes) &&
    plan.memory === views()
  );
}

function makePlan(
  slot: number,
  arrayClass: ArrayClass,
  inputLength: number,
  shape: PadShape,
): Plan | undefined {
  const wasm = link(padModule);
  putLayout(arrayClass.type, shape.dims);
  putList(shape.axes);
  putList(shape.amounts, shape.axes.length);
  const address = wasm.planSmallPad(slot, shape.mode, shape.axes.length);
  if (address === 0) return undefined;
  const resultDims = takeDims();
  const resultLength = countOf(resultDims);
  const memory = views();
  return {
    shape,
    arrayClass,
    inputLength,
    address,
    resultDims,
    resultLength,
    memory,
    input: memory.part(arrayClass, wasm.smallPadInput(address), inputLength),
    result: memory.part(arrayClass, wasm.smallPadResult(address), resultLength),
    fill: new arrayClass.construct(memory.buffer, wasm.smallPadFill(address), 1),
    value: NO_VALUE,
  };
}

function findPlan(arrayClass: ArrayClass, length: number, shape: PadShape): Plan | undefined {
  for (let i = 0; i < SMALL_PAD_SLOTS; i++) {
    const slot = (latestSlot + i) % SMALL_PAD_SLOTS;
    const plan = plans[slot];
    if (!fits(plan, arrayClass, length, shape)) continue;
    latestSlot = slot;
    return plan;
  }
  latestSlot = nextSlot;
  plans[nextSlot] = undefined;
  const plan = makePlan(nextSlot, arrayClass, length, shape);
  plans[nextSlot] = plan;
  if (plan) nextSlot = (nextSlot + 1) % SMALL_PAD_SLOTS;
  return plan;
}

/** Gives the result, or undefined if the call is not for this way. It keeps `shape`, which must not change. */
export function padSmall(
  shape: PadShape,
  input: Parts,
  out: Parts | undefined,
  value: unknown,
  asTensor: boolean,
): TypedArray | Tensor | undefined {
  const length = plainLength(input);
  if (length === 0 || out?.data === input.data) return undefined;
  const arrayClass = input.arrayClass as ArrayClass;
  const { type } = arrayClass;
  // `set` need not keep the bits of a Float16Array's NaN.
  if (length * (type.bits >> 3) > SMALL_PAD_BYTES || type.name === "float16") return undefined;

  const plan = findPlan(arrayClass, length, shape);
  if (!plan || !goesPlainly(input, out, plan.resultLength, plan.resultDims)) return undefined;
  if (!Object.is(plan.value, value)) {
    const stored = toStored(type, value === undefined ? 0 : value);
    if (stored === undefined) return undefined;
    plan.fill[0] = stored;
    plan.value = value;
  }
  set.call(plan.input, input.data as TypedArray);
  link(padModule).padSmall(plan.address);
  const data = deliver(plan.result, out);
  return asTensor ? ({ type: type.name, data, dims: plan.resultDims.slice() } as Tensor) : data;
}
