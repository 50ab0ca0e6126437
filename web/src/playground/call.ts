// Turns the text of the controls into the arguments of one library call.
import type { Scalar, Tensor } from "scanpad";
import { blaming, FieldError } from "../errors.js";
import { ELEMENT_TYPES, isElementType, tensorOf } from "../tensors/elements.js";
import { plural } from "../tensors/shape.js";
import {
  type Nested,
  readDims,
  readNested,
  readTensor,
  reshape,
  scalarOf,
  type TextTensor,
} from "../tensors/text.js";
import { type FieldName, type State, SWITCHES } from "./state.js";

export const OPERATIONS = ["pad", "cumsum", "cumprod"] as const;
export type Operation = (typeof OPERATIONS)[number];

const MAX_INPUT_CELLS = 512;

/** Arguments by the name of their control, `pads` among them. The library has yet to judge them. */
export type Arguments = Partial<Record<FieldName, Nested<Scalar>>>;

export interface Call {
  readonly op: Operation;
  readonly x: Tensor;
  readonly args: Arguments;
}

export function readInput(state: State): TextTensor {
  const typed = blaming("x", () => readTensor(state.x));
  const hasShape = state.dims.trim() !== "";
  const input = hasShape ? blaming("dims", () => reshape(typed, readDims(state.dims))) : typed;
  const { words, dims } = input;
  if (words.length === 0) throw new FieldError("x", "Type or paste some numbers.");
  if (words.length > MAX_INPUT_CELLS) {
    throw new FieldError(
      "x",
      `That is ${plural(words.length, "value")}. This page draws up to ${MAX_INPUT_CELLS}.`,
    );
  }
  if (dims.length < 1 || dims.length > 3) {
    throw new FieldError(hasShape ? "dims" : "x", `That has ${dims.length} axes. This page draws 1 to 3.`);
  }
  return input;
}

function toScalars(nested: Nested<string>): Nested<Scalar> {
  return Array.isArray(nested) ? nested.map(toScalars) : scalarOf(nested);
}

function readList(state: State, name: FieldName): Nested<Scalar> | undefined {
  return state[name].trim() === "" ? undefined : blaming(name, () => toScalars(readNested(state[name])));
}

/** For an argument that is one value or a list of them. */
function readValue(state: State, name: FieldName): Nested<Scalar> | undefined {
  const list = readList(state, name);
  const isLone = Array.isArray(list) && list.length === 1 && !state[name].includes("[");
  return isLone ? list[0] : list;
}

function padArguments(state: State): Arguments {
  return {
    axes: readList(state, "axes"),
    pads: readValue(state, "pads") ?? 0,
    mode: state.mode,
    value: state.mode === "constant" ? readValue(state, "value") : undefined,
  };
}

function scanArguments(state: State): Arguments {
  return {
    type: state.type || undefined,
    axis: state.flatten ? undefined : readValue(state, "axis"),
    initial: readValue(state, "initial"),
    ...Object.fromEntries(SWITCHES.filter((name) => state[name]).map((name) => [name, true])),
  };
}

export function readCall(state: State, { words, dims }: TextTensor): Call {
  const { dtype } = state;
  const op = OPERATIONS.find((name) => name === state.op);
  if (!op) throw new FieldError("op", `"${state.op}" is not one of ${OPERATIONS.join(", ")}.`);
  if (!isElementType(dtype))
    throw new FieldError("dtype", `"${dtype}" is not one of ${ELEMENT_TYPES.join(", ")}.`);
  const x = blaming("x", () => tensorOf(dtype, dims, words.map(scalarOf)));
  const given = Object.entries(op === "pad" ? padArguments(state) : scanArguments(state));
  return { op, x, args: Object.fromEntries(given.filter(([, value]) => value !== undefined)) };
}

export interface AxisPads {
  readonly axis: number;
  readonly before: number;
  readonly after: number;
}

/** A pad call's amounts for each axis that it names, whichever form they came in. */
export function padsByAxis({ x, args }: Call): AxisPads[] {
  const rank = x.dims.length;
  const axes = Array.isArray(args.axes) ? args.axes.map(Number) : [...x.dims.keys()];
  const amounts = [args.pads].flat(3).map(Number);
  const amount = (index: number) => amounts[index % amounts.length] ?? 0;
  return axes.map((axis, i) => ({
    axis: (axis + rank) % rank,
    before: amount(2 * i),
    after: amount(2 * i + 1),
  }));
}
