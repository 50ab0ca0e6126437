// The playground's state is the text of its controls, so that a link restores mistakes too.
import { isElementType } from "../tensors/elements.js";
import { NO_FORMAT } from "../tensors/table.js";
import { readBatch, readTensor, type TextTensor } from "../tensors/text.js";

export const DEFAULT_STATE = {
  op: "pad",
  x: "1 2 3 4\n5 6 7 8\n9 10 11 12",
  ...NO_FORMAT,
  dims: "",
  dtype: "float32",
  mode: "reflect",
  pads: "2",
  axes: "",
  value: "",
  axis: "-1",
  type: "",
  initial: "",
  offsets: "",
  exclusive: "",
  reverse: "",
  includeInitial: "",
  flatten: "",
  sequential: "",
  skipNaN: "",
  align: "start",
  length: "",
  multipleOf: "",
  maxLength: "",
  truncate: "end",
  mask: "",
};

export type State = typeof DEFAULT_STATE;
export const STATE_KEYS = Object.keys(DEFAULT_STATE) as (keyof State)[];

/** The parts of the state that have a control each. The table's format is set in one control. */
export type FieldName = Exclude<keyof State, keyof typeof NO_FORMAT>;

export const SWITCHES = [
  "exclusive",
  "reverse",
  "includeInitial",
  "flatten",
  "sequential",
  "skipNaN",
] as const;

/** The text of Values, before Shape is applied. */
export function readValues(state: State): TextTensor {
  return (state.op === "padSequences" ? readBatch : readTensor)(state.x, state);
}

/** The element type that Values itself states, as a printed tensor does. */
export function statedType(state: State): string | undefined {
  try {
    const { type } = readValues(state);
    return type && isElementType(type) ? type : undefined;
  } catch {
    return undefined;
  }
}

/** The values that an address may omit. The default element type is the one that `x` states, if any. */
function defaultsFor(state: State): State {
  return { ...DEFAULT_STATE, dtype: statedType(state) ?? DEFAULT_STATE.dtype };
}

export function stateFrom(parameters: URLSearchParams): State {
  const state = { ...DEFAULT_STATE };
  for (const name of STATE_KEYS) state[name] = parameters.get(name) ?? state[name];
  for (const name of SWITCHES) state[name] = /^(0|false|)$/.test(state[name]) ? "" : "1";
  return { ...state, dtype: parameters.get("dtype") ?? defaultsFor(state).dtype };
}

/** Holds only what differs from the opening example. */
export function parametersFrom(state: State): URLSearchParams {
  const defaults = defaultsFor(state);
  const changed = STATE_KEYS.filter((name) => state[name] !== defaults[name]);
  return new URLSearchParams(changed.map((name) => [name, state[name]]));
}
