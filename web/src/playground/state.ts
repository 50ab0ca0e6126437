// The playground's state is the text of its controls, so that a link restores mistakes too.

export const DEFAULT_STATE = {
  op: "pad",
  x: "1 2 3 4\n5 6 7 8\n9 10 11 12",
  dims: "",
  dtype: "float32",
  mode: "reflect",
  pads: "2",
  axes: "",
  value: "",
  axis: "-1",
  type: "",
  initial: "",
  exclusive: "",
  reverse: "",
  includeInitial: "",
  flatten: "",
  sequential: "",
  out: "",
};

export type State = typeof DEFAULT_STATE;
export type FieldName = keyof State;
export const FIELD_NAMES = Object.keys(DEFAULT_STATE) as FieldName[];

export const SWITCHES = ["exclusive", "reverse", "includeInitial", "flatten", "sequential"] as const;

export function stateFrom(parameters: URLSearchParams): State {
  const state = { ...DEFAULT_STATE };
  for (const name of FIELD_NAMES) state[name] = parameters.get(name) ?? state[name];
  for (const name of [...SWITCHES, "out"] as const) state[name] = /^(0|false|)$/.test(state[name]) ? "" : "1";
  return state;
}

/** Holds only what differs from the opening example. */
export function parametersFrom(state: State): URLSearchParams {
  const changed = FIELD_NAMES.filter((name) => state[name] !== DEFAULT_STATE[name]);
  return new URLSearchParams(changed.map((name) => [name, state[name]]));
}
