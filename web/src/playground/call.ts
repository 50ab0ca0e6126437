// Turns the text of the controls into the arguments of one library call.
import type { Scalar, Tensor } from "scanpad";
import { FieldError, inField } from "../errors.js";
import { readLists } from "../tensors/brackets.js";
import { ELEMENT_TYPES, type ElementType, isElementType } from "../tensors/elements.js";
import { plural } from "../tensors/shape.js";
import { RaggedError, readDims, reshape, type TextTensor } from "../tensors/text.js";
import { roundingNotes, typedTensor } from "../tensors/typed.js";
import { type Nested, scalarOf, wordsOf } from "../tensors/words.js";
import { type FieldName, readValues, type State, SWITCHES } from "./state.js";

export const OPERATIONS = ["pad", "padSequences", "cumsum", "cumprod", "cummax", "cummin"] as const;
export type Operation = (typeof OPERATIONS)[number];

const MAX_INPUT_CELLS = 512;

/** Arguments by the name of their control, `pads` among them. They are not validated yet. */
export type Arguments = Partial<Record<FieldName, Nested<Scalar>>>;

export interface Call {
  readonly op: Operation;
  readonly x: Tensor;
  /** For `padSequences`, the lengths of the sequences that lie end to end in `x`. */
  readonly lengths?: readonly number[] | undefined;
  readonly args: Arguments;
}

export function isScan(op: string): boolean {
  return op.startsWith("cum");
}

function readOrAdvise(state: State): TextTensor {
  try {
    return readValues(state);
  } catch (error) {
    if (!(error instanceof RaggedError)) throw error;
    throw new Error(`${error.message} For rows of different lengths, choose padSequences.`);
  }
}

export function readInput(state: State): TextTensor {
  const typed = inField("x", () => readOrAdvise(state));
  const hasShape = !typed.lengths && state.dims.trim() !== "";
  const input = hasShape ? inField("dims", () => reshape(typed, readDims(state.dims))) : typed;
  const { words, dims, lengths = [], type } = input;
  if (words.length === 0) throw new FieldError("x", "Type or paste some numbers.");
  if (type && !isElementType(type)) {
    throw new FieldError("x", `That is of type ${type}. This page draws floats, integers and bools.`);
  }
  for (const [noun, { length }] of Object.entries({ value: words, sequence: lengths })) {
    if (length <= MAX_INPUT_CELLS) continue;
    throw new FieldError("x", `That is ${plural(length, noun)}. This page draws up to ${MAX_INPUT_CELLS}.`);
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
  return state[name].trim() === "" ? undefined : inField(name, () => toScalars(readLists(state[name])));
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

function batchArguments(state: State): Arguments {
  const multipleOf = readValue(state, "multipleOf");
  return {
    maxLength: readValue(state, "maxLength"),
    length: multipleOf === undefined ? readValue(state, "length") : undefined,
    multipleOf,
    truncate: state.truncate === "end" ? undefined : state.truncate,
    align: state.align === "start" ? undefined : state.align,
    value: readValue(state, "value"),
    mask: state.mask || undefined,
  };
}

function scanArguments(state: State): Arguments {
  return {
    type: state.type || undefined,
    axis: state.flatten ? undefined : readValue(state, "axis"),
    initial: readValue(state, "initial"),
    offsets: readList(state, "offsets"),
    ...Object.fromEntries(SWITCHES.filter((name) => state[name]).map((name) => [name, true])),
  };
}

export function readCall(state: State, input: TextTensor): Call {
  const { dtype } = state;
  const op = OPERATIONS.find((name) => name === state.op);
  if (!op) throw new FieldError("op", `"${state.op}" is not one of ${OPERATIONS.join(", ")}.`);
  if (!isElementType(dtype))
    throw new FieldError("dtype", `"${dtype}" is not one of ${ELEMENT_TYPES.join(", ")}.`);
  const x = inField("x", () => typedTensor("x", dtype, input));
  const read = isScan(op) ? scanArguments : op === "pad" ? padArguments : batchArguments;
  const given = Object.entries(read(state)).filter(([, value]) => value !== undefined);
  return { op, x, lengths: input.lengths, args: Object.fromEntries(given) };
}

/** Where the numbers of a call that has succeeded are not the ones that were entered. */
export function notesOn({ x, args }: Call, { words, notes = [] }: TextTensor, state: State): string[] {
  const type = x.type as ElementType;
  const fills = args.value === undefined ? [] : wordsOf(readLists(state.value));
  return [...notes, ...roundingNotes(type, words), ...roundingNotes(type, fills, "the fill ")];
}

/** The options object that the library takes: all but `pads`, and with `multipleOf` inside `length`. */
export function optionsOf({ args }: Call): Record<string, Nested<Scalar> | { multipleOf: Nested<Scalar> }> {
  const { pads: _pads, multipleOf, ...options } = args;
  return multipleOf === undefined ? options : { length: { multipleOf }, ...options };
}

interface AxisPads {
  readonly axis: number;
  readonly before: number;
  readonly after: number;
}

/** A pad call's amounts for each axis that it names, whichever form they came in. */
export function padsByAxis({ x, args }: Call): AxisPads[] {
  const rank = x.dims.length;
  const axes = Array.isArray(args.axes) ? args.axes.map(Number) : [...x.dims.keys()];
  const amounts = [args.pads].flat(3).map(Number);
  const amount = (index: number) => amounts[index % amounts.length] || 0;
  return axes.map((axis, i) => ({
    axis: axis < 0 ? axis + rank : axis,
    before: amount(2 * i),
    after: amount(2 * i + 1),
  }));
}
